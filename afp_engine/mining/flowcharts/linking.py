"""Joins all charts into one graph, and finds where a user can start."""

import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

import networkx as nx

from afp_engine.articles.markdown import is_web_address
from afp_engine.errors import quoted
from afp_engine.knowledge.ledger import Box, Chart
from afp_engine.text.lang.en import flowcharts
from afp_engine.text.sentences import key

# An off-page connector is a circle with a letter or a number in it.
CONNECTOR_CHARACTERS = 2
_PAGE_LINK = "data:page/id,"
_SUFFIX = re.compile(r"\.(?:mdx?|mmd|mermaid|dot|gv|drawio)\W*$", re.IGNORECASE)


class Node(NamedTuple):
    chart: int
    id: str


class Edge(NamedTuple):
    label: str
    target: Node


class Graph:
    def __init__(self, charts: Sequence[Chart]) -> None:
        self.charts = charts
        self.boxes: dict[Node, Box] = {}
        self.edges: dict[Node, list[Edge]] = {}
        self.problems: dict[tuple[Node, str], None] = {}
        self.starts = [start for at in range(len(charts)) for start in self._add(at)]
        self.references: set[Node] = set()
        """The ends that only point to another chart."""
        for node in [node for node, edges in self.edges.items() if not edges]:
            if target := self._linked(node) or self._named(node):
                self.edges[node] = [Edge("", target)]
                self.references.add(node)
            elif (link := self.boxes[node].link) and not is_web_address(link):
                self.report(node, f"links to {quoted(link)}, which is no imported chart")
            elif (found := flowcharts.REFERENCE.fullmatch(self.boxes[node].text)) and (
                flowcharts.A_CHART.search(found[1])
            ):
                self.report(node, "names no imported chart, and was kept as an end")
        continued = {self.edges[node][0].target for node in self.references}
        self.entries = [
            start for start in self.starts if not (start in continued and self._is_connector(start))
        ] or self.starts

    def report(self, node: Node, problem: str) -> None:
        if node.id in self.charts[node.chart].boxes:
            self.problems[node, problem] = None

    def _add(self, at: int) -> list[Node]:
        """Returns the chart's starts: where no arrow arrives, or else the first node of a loop."""
        chart, drawn = self.charts[at], nx.DiGraph()
        drawn.add_edges_from((arrow.source, arrow.target) for arrow in chart.arrows)
        for id, box in chart.boxes.items():
            self.boxes[node := Node(at, id)] = box
            if id in drawn:
                self.edges[node] = []
            elif box.text:
                self.report(node, "has no arrow, and was left out")
        for arrow in dict.fromkeys(chart.arrows):
            self.edges[Node(at, arrow.source)].append(Edge(arrow.label, Node(at, arrow.target)))
        parts, order = nx.condensation(drawn), {id: place for place, id in enumerate(chart.boxes)}
        unentered = (parts.nodes[part]["members"] for part, count in parts.in_degree if not count)
        firsts = (min(members, key=order.__getitem__) for members in unentered)
        return [Node(at, id) for id in sorted(firsts, key=order.__getitem__)]

    def _linked(self, node: Node) -> Node | None:
        link, file = unquote(self.boxes[node].link), self.charts[node.chart].file
        if not link or is_web_address(link):
            return None
        path, _, anchor = link.replace(_PAGE_LINK, "#").partition("#")
        if path:
            file = posixpath.normpath(posixpath.join(posixpath.dirname(file), path))
        # A link may name the page or the picture that is built from the file.
        stem = posixpath.splitext(file)[0]
        return next(
            (
                start
                for start in self.starts
                if posixpath.splitext((chart := self.charts[start.chart]).file)[0] == stem
                and anchor in ("", chart.anchor)
            ),
            None,
        )

    def _named(self, node: Node) -> Node | None:
        """The start that "Go to the printer chart" names, or that a connector stands for."""
        text, file = self.boxes[node].text, self.charts[node.chart].file
        reference = flowcharts.REFERENCE.fullmatch(text)
        name = _SUFFIX.sub("", reference[1] if reference else text)
        page = flowcharts.UNNAMED_PAGE.fullmatch(name) if reference else None
        pages = [at for at, chart in enumerate(self.charts) if chart.file == file]
        wanted = set(flowcharts.subject(name).split())
        is_connector = 0 < len(key(name)) <= CONNECTOR_CHARACTERS

        def is_named(start: Node) -> bool:
            chart, shown = self.charts[start.chart], self.boxes[start].text
            if flowcharts.START_OVER.fullmatch(text):
                return start.chart == node.chart
            if page and page[1]:
                return start.chart in pages and pages.index(start.chart) + 1 == int(page[1])
            if is_connector:
                return chart.file == file and key(shown) == key(name)
            if start.chart == node.chart:
                return bool(reference) and key(shown) == key(name)
            if not reference:
                return flowcharts.names_subject(name) and key(name) in (
                    key(chart.title),
                    key(shown),
                )
            names = (chart.title, shown, posixpath.basename(chart.file).partition(".")[0])
            subjects = [set(flowcharts.subject(each).split()) for each in names]
            # A name may be partial if it says "chart", as in "See the performance chart". "See a
            # doctor" must match a title in full.
            is_partial = bool(flowcharts.A_CHART.search(name))
            return bool(wanted) and any(
                wanted == s or (is_partial and wanted < s) for s in subjects
            )

        named = filter(is_named, self.starts)
        return min(named, key=lambda start: self.charts[start.chart].file != file, default=None)

    def _is_connector(self, node: Node) -> bool:
        return len(key(self.boxes[node].text)) <= CONNECTOR_CHARACTERS
