"""Graphviz's DOT language."""

import re
import warnings
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from pyparsing import ParseBaseException

from afp_engine.errors import InputError
from afp_engine.knowledge.ledger import Arrow, Box, Chart
from afp_engine.mining.flowcharts.formats.labels import plain
from afp_engine.mining.flowcharts.formats.notes import drop_legend, separate_notes
from afp_engine.text.lang.en import flowcharts
from afp_engine.text.sentences import spoken

# pydot builds its grammar with names that pyparsing has deprecated.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from pydot.dot_parser import GraphParser

_NAME = re.compile(r'"(?:\\.|[^"\\])*"|<.*>|[^:]*', re.DOTALL)
_FIELD = re.compile(r"\s*(?:<(\w+)>)?((?:\\.|[^{}|\\])+)")
_DEFAULTS = ("node", "edge", "graph")

type _Defaults = Mapping[str, Mapping[str, Any]]


def read_graphviz(source: str, problems: list[str]) -> list[Chart]:
    try:
        # pydot's own entry point prints the error and returns nothing.
        graphs = GraphParser.parser.parse_string(source, parse_all=True)
    except ParseBaseException as error:
        raise InputError(
            f"this is not valid DOT at line {error.lineno}, column {error.col}", "Mend it there."
        ) from None
    return [_Reader().chart(graph) for graph in graphs]


class _Reader:
    def __init__(self) -> None:
        self._chart = Chart()
        self._dotted, self._headless = set[Arrow](), set[Arrow]()
        self._notes, self._legends = set[str](), list[list[str]]()
        self._ports: dict[tuple[str, str], str] = {}
        """(node, port) → the text of that field of a record."""

    def chart(self, graph: Any) -> Chart:
        chart = self._chart
        self._add(graph.obj_dict, {})
        for members in self._legends:
            drop_legend(chart, members)
        to_notes = {a for a in chart.arrows if {a.source, a.target} & self._notes}
        separate_notes(chart, self._dotted | to_notes, self._headless)
        # A name is a title only if it has several words: most are "G".
        name = spoken(_text(graph.get_name()))
        chart.title = _label(graph.obj_dict) or name * (" " in name)
        return chart

    def _add(self, graph: Mapping[str, Any], inherited: _Defaults) -> list[str]:
        """Adds a graph's statements in their order, as defaults hold from there on. Returns its nodes."""
        defaults, ids = {kind: dict(inherited.get(kind, {})) for kind in _DEFAULTS}, list[str]()
        kinds = (graph[kind].values() for kind in ("nodes", "edges", "subgraphs"))
        statements = (each for groups in kinds for group in groups for each in group)
        for statement in sorted(statements, key=lambda each: each["sequence"]):
            attributes = statement["attributes"]
            if "points" in statement:
                ids += self._edge(
                    statement["points"], defaults["edge"] | dict(attributes), defaults
                )
            elif "nodes" in statement:
                ids += (members := self._add(statement, defaults))
                self._legends += [members] * bool(flowcharts.LEGEND.fullmatch(_label(statement)))
            elif statement["name"] in _DEFAULTS:
                defaults[statement["name"]] |= attributes
            else:
                ids.append(self._node(statement["name"], attributes, defaults))
        return list(dict.fromkeys(ids))

    def _node(self, name: str, attributes: Mapping[str, Any], defaults: _Defaults) -> str:
        id, boxes = _split(name)[0], self._chart.boxes
        given = {**({} if id in boxes else defaults["node"]), **attributes}
        box, shape = boxes.setdefault(id, Box(id)), _text(given.get("shape"))
        if "label" in given:
            is_record = "record" in shape and given["label"].startswith('"')
            label = self._record(id, given["label"]) if is_record else given["label"]
            box.text = _text(label).replace("\\N", id)
        if shape:
            box.is_diamond = "diamond" in shape
        if shape == "note":
            self._notes.add(id)
        box.link = _text(given.get("URL") or given.get("href")) or box.link
        return id

    def _record(self, id: str, label: str) -> str:
        """A record's text, from its fields without a port.

        Those with a port label the arrows that leave them.
        """
        fields = _FIELD.findall(label[1:-1])
        self._ports |= {(id, port): _text(text) for port, text in fields if port}
        texts = [text for port, text in fields if text.strip() and not port]
        return "\n- ".join(texts or [text for _, text in fields])

    def _edge(
        self, points: Sequence[Any], given: Mapping[str, Any], defaults: _Defaults
    ) -> list[str]:
        """Each of its two `points` is a node or a subgraph. Returns their nodes."""
        sources, targets = (
            [self._node(point, {}, defaults)]
            if isinstance(point, str)
            else self._add(point, defaults)
            for point in points
        )
        labels = (_text(given.get(key)) for key in ("label", "xlabel", "taillabel", "headlabel"))
        field = self._ports.get(_split(points[0]), "") if isinstance(points[0], str) else ""
        label, style = next(filter(None, labels), field), _text(given.get("style"))
        ends = (targets, sources) if _text(given.get("dir")) == "back" else (sources, targets)
        arrows = [Arrow(*pair, label) for pair in product(*ends) if "invis" not in style]
        self._chart.arrows += arrows
        if "dashed" in style or "dotted" in style:
            self._dotted.update(arrows)
        if "none" in (_text(given.get("dir")), _text(given.get("arrowhead"))):
            self._headless.update(arrows)
        return sources + targets


def _split(name: str) -> tuple[str, str]:
    """`node:port:side` → the node and the port."""
    node = next(_NAME.finditer(name))[0]
    return _text(node), _text(name[len(node) + 1 :].partition(":")[0])


def _label(graph: Mapping[str, Any]) -> str:
    settings = (each["attributes"] for each in (graph, *graph["nodes"].get("graph", ())))
    return next((_text(each["label"]) for each in settings if each.get("label")), "")


def _text(value: object) -> str:
    text = str(value or "")
    if text[:1] + text[-1:] in ('""', "<>"):
        text = text[1:-1]
    escapes = {"n": "\n", "l": "\n", "r": "\n", "\n": "", '"': '"', "\\": "\\"}
    return plain(re.sub(r"\\(.)", lambda found: escapes.get(found[1], found[0]), text, flags=re.S))
