"""draw.io's files: plain or compressed, and embedded in the pictures that it exports."""

import base64
import html
import io
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import hypot, inf
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree
from PIL import Image

from afp_engine.errors import InputError, quoted
from afp_engine.knowledge.ledger import Arrow, Box, Chart
from afp_engine.mining.flowcharts.formats.labels import is_question, plain
from afp_engine.mining.flowcharts.formats.notes import (
    add_note,
    connected,
    drop_legend,
    separate_notes,
)
from afp_engine.text.lang.en import flowcharts

MAX_UNPACKED = 50_000_000
# In pixels: how near an arrow's loose end must be to a box, and a loose text to an arrow's start.
TOUCHING, BESIDE = 20, 80


class _Cell(NamedTuple):
    element: Any
    text: str
    style: dict[str, str]
    link: str


def read_drawio(content: bytes, problems: list[str]) -> list[Chart]:
    """One for each page."""
    try:
        root = _document(content)
        pages = [root] if root.tag == "mxGraphModel" else root.findall("diagram")
        return [_Page(page, problems).chart() for page in pages]
    except (etree.XMLSyntaxError, zlib.error, ValueError, OSError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(
            f"this is not as draw.io saves a diagram ({error})", "Open it there, and save it again."
        ) from None


def _document(content: bytes) -> Any:
    if content.startswith(b"\x89PNG"):
        embedded = unquote(Image.open(io.BytesIO(content)).info.get("mxfile", ""))
    elif etree.QName(root := _xml(content)).localname == "svg":
        embedded = root.get("content", "")
    else:
        return root
    if not embedded:
        raise InputError(
            "this picture holds no diagram", "Export it with “Include a copy of my diagram”."
        )
    return _xml((embedded if embedded.startswith("<") else unquote(embedded)).encode())


def _xml(content: bytes) -> Any:
    return etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False))


def _model(page: Any) -> Any:
    if len(page) or not (page.text or "").strip():
        return page
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    packed = inflater.decompress(base64.b64decode(page.text), MAX_UNPACKED)
    if inflater.unconsumed_tail:
        raise InputError(f"a page unpacks to over {MAX_UNPACKED // 10**6} MB", "Split it.")
    return _xml(unquote(packed.decode()).encode())


def _cells(model: Any) -> Iterator[tuple[str, _Cell]]:
    for element in model.iter("mxCell"):
        # A cell with a link or other data is wrapped in an element that holds its id and label.
        owner = element if element.get("id") else element.getparent()
        style = dict(part.partition("=")[::2] for part in element.get("style", "").split(";"))
        label = owner.get("label") or element.get("value", "")
        text = plain(label if style.get("html") == "1" else html.escape(label))
        within = re.search(r'<a [^<>]*href="([^"]*)"', label)
        link = owner.get("link") or (html.unescape(within[1]) if within else "")
        yield owner.get("id", ""), _Cell(element, text, style, link)


def _is_diamond(cell: _Cell) -> bool:
    return "rhombus" in cell.style or cell.style.get("shape", "").endswith(("rhombus", "decision"))


def _heads(style: Mapping[str, str]) -> tuple[bool, bool]:
    """Whether a line has an arrowhead at its start, and at its end."""
    return style.get("startArrow", "none") != "none", style.get("endArrow") != "none"


class _Page:
    """Positions and sizes are complex numbers, x + yj, for their vector arithmetic."""

    def __init__(self, page: Any, problems: list[str]) -> None:
        self._page, self._problems = page, problems
        self._cells = dict(_cells(_model(page)))
        self._edges = {id: cell for id, cell in self._cells.items() if cell.element.get("edge")}
        self._labels = {id: [cell.text] for id, cell in self._edges.items()}
        self._children: dict[str, list[str]] = defaultdict(list)
        for id, cell in self._cells.items():
            self._children[cell.element.get("parent")].append(id)
        attached = {
            c.element.get(end) for c in self._edges.values() for end in ("source", "target")
        }
        self._boxes, self._loose = dict[str, Box](), list[str]()
        for id, cell in self._cells.items():
            if (parent := cell.element.get("parent")) in self._edges:
                self._labels[parent].append(cell.text)
            elif not cell.element.get("vertex"):
                continue
            elif id not in attached and ("text" in cell.style or flowcharts.bare_answer(cell.text)):
                self._loose += [id] * bool(cell.text)
            elif id in attached or id not in self._children:
                self._boxes[id] = Box(cell.text, _is_diamond(cell), cell.link)
        self._fill_blank_boxes(attached)

    def chart(self) -> Chart:
        arrows = {id: arrow for id in self._edges if (arrow := self._arrow(id))}
        # Attach loose "Yes" and "No" texts first, so that a nearby title or remark cannot take
        # their arrow.
        for id in sorted(self._loose, key=lambda id: not flowcharts.polarity(self._cells[id].text)):
            self._attach(id, arrows)
        chart = Chart("", self._boxes, list(arrows.values()), anchor=self._page.get("id", ""))
        styles = {arrow: self._edges[id].style for id, arrow in arrows.items()}
        notes = {id for id in self._boxes if self._cells[id].style.get("shape") == "note"}
        dashed = {arrow for arrow, style in styles.items() if style.get("dashed") == "1"}
        separate_notes(
            chart,
            dashed | {arrow for arrow in styles if {arrow.source, arrow.target} & notes},
            {arrow for arrow, style in styles.items() if _heads(style) == (False, False)},
        )
        for id, cell in self._cells.items():
            if flowcharts.LEGEND.fullmatch(cell.text):
                drop_legend(chart, self._children[id])
        in_flow, name = connected(chart.arrows), self._page.get("name", "")
        is_unnamed = not name or flowcharts.UNNAMED_PAGE.fullmatch(name)
        chart.title = self._take_heading(chart, in_flow) if is_unnamed else name
        for id in [id for id in chart.boxes if id not in in_flow]:
            self._annotate(chart, id, in_flow)
        return chart

    def _fill_blank_boxes(self, attached: set[str]) -> None:
        """A node may be a group of a shape and a text, or a blank shape with a text laid over it."""
        for id, box in list(self._boxes.items()):
            if box.text or id not in self._boxes:
                continue
            parts = [part for part in self._children[id] if part not in attached] or [
                text
                for text in self._loose
                if id in attached and not self._gap(id, self._centre(text))
            ]
            box.text = " ".join(filter(None, (self._cells[part].text for part in parts)))
            for part in parts:
                box.is_diamond |= _is_diamond(self._cells[part])
                self._boxes.pop(part, None)
            self._loose = [text for text in self._loose if text not in parts]

    def _take_heading(self, chart: Chart, in_flow: set[str]) -> str:
        """The topmost text, as the chart's title, if no arrow touches it."""
        texts = (id for id, box in chart.boxes.items() if box.text)
        top = min(texts, key=lambda id: self._centre(id).imag, default="")
        is_heading = top in self._loose and top not in in_flow
        return chart.boxes.pop(top).text if is_heading else ""

    def _arrow(self, id: str) -> Arrow | None:
        style, ends = self._edges[id].style, [self._end(id, "source"), self._end(id, "target")]
        if _heads(style) == (True, False):
            ends.reverse()
        if all(ends):
            return Arrow(ends[0], ends[1], " ".join(filter(None, self._labels[id])))
        for box in filter(None, ends):
            self._problems.append(f"{quoted(self._boxes[box].text)} has an arrow with a loose end")
        return None

    def _end(self, edge: str, which: str, depth: int = 0) -> str:
        """The box that it is attached to or touches. An arrow may also join another."""
        element = self._edges[edge].element
        if (id := element.get(which)) in self._boxes:
            return str(id)
        if id in self._edges and depth < len(self._edges):
            return self._end(id, which, depth + 1)
        if (point := element.find(f"mxGeometry/mxPoint[@as='{which}Point']")) is None:
            return ""
        place = self._absolute(point, element.get("parent"))
        gap, nearest = min(((self._gap(id, place), id) for id in self._boxes), default=(inf, ""))
        return nearest if gap <= TOUCHING else ""

    def _attach(self, text: str, arrows: dict[str, Arrow]) -> None:
        """Makes a loose text, such as "Yes", the label of the arrow whose start it is beside."""
        point, gaps = self._centre(text), []
        for id, arrow in arrows.items():
            if not arrow.label and is_question(self._boxes[arrow.source]):
                gaps.append((self._gap_to_line(point, id, arrow), id))
        gap, id = min(gaps, default=(inf, ""))
        if gap <= BESIDE:
            arrows[id] = Arrow(arrows[id].source, arrows[id].target, self._cells[text].text)
        else:
            self._boxes[text] = Box(self._cells[text].text)

    def _annotate(self, chart: Chart, note: str, in_flow: set[str]) -> None:
        """A box with no arrow is a remark on the one that it touches."""
        gaps = ((self._gap(id, self._centre(note), self._size(note)), id) for id in in_flow)
        gap, id = min(gaps, default=(inf, ""))
        if gap <= TOUCHING:
            add_note(chart, id, chart.boxes.pop(note).text)

    def _gap_to_line(self, point: complex, id: str, arrow: Arrow) -> float:
        """The distance from a point to an arrow's first segment."""
        start, end = self._centre(arrow.source), self._centre(arrow.target)
        element, style = self._edges[id].element, self._edges[id].style
        if (bend := element.find("mxGeometry/Array/mxPoint")) is not None:
            end = self._absolute(bend, element.get("parent"))
        elif "exitX" in style and "exitY" in style:
            way = complex(float(style["exitX"]) - 0.5, float(style["exitY"]) - 0.5)
            end = start + 2 * way * abs(end - start)
        along = ((point - start) / (end - start)).real if end != start else 0
        return abs(start + min(max(along, 0), 1) * (end - start) - point)

    def _absolute(self, place: Mapping[str, str], parent: str | None) -> complex:
        """Positions are relative to the group that holds the cell."""
        x, y, seen = float(place.get("x", 0)), float(place.get("y", 0)), set()
        while parent in self._cells and parent not in seen:
            seen.add(parent)
            element = self._cells[parent].element
            if (geometry := element.find("mxGeometry")) is not None:
                x, y = x + float(geometry.get("x", 0)), y + float(geometry.get("y", 0))
            parent = element.get("parent")
        return complex(x, y)

    def _size(self, id: str) -> complex:
        geometry = self._cells[id].element.find("mxGeometry")
        sides = (0 if geometry is None else geometry.get(side, 0) for side in ("width", "height"))
        return complex(*map(float, sides))

    def _centre(self, id: str) -> complex:
        return self._absolute({}, id) + self._size(id) / 2

    def _gap(self, id: str, centre: complex, size: complex = 0) -> float:
        """The distance from a box to a point, or to a rectangle of this size around the point."""
        offset, half = centre - self._centre(id), (self._size(id) + size) / 2
        return hypot(max(abs(offset.real) - half.real, 0), max(abs(offset.imag) - half.imag, 0))
