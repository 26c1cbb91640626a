"""Finds the charts in a file or a folder, and tells such a source from articles and exports."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from textwrap import dedent

from markdown_it import MarkdownIt
from msgspec import Struct

from afp_engine import progress
from afp_engine.errors import InputError
from afp_engine.knowledge import ledger
from afp_engine.knowledge.files import read_text, require_readable
from afp_engine.knowledge.ledger import Chart
from afp_engine.mining.articles.html.tree import slug
from afp_engine.mining.articles.page import HTML_SUFFIXES, MARKDOWN_SUFFIXES
from afp_engine.mining.flowcharts.formats.drawio import read_drawio
from afp_engine.mining.flowcharts.formats.graphviz import read_graphviz
from afp_engine.mining.flowcharts.formats.labels import is_question, plain
from afp_engine.mining.flowcharts.formats.mermaid import read_mermaid
from afp_engine.mining.labels import readable
from afp_engine.mining.sources.front_matter import split_front_matter
from afp_engine.mining.sources.site_folder import files_in
from afp_engine.text.lang.en import flowcharts

MAX_MEGABYTES = 20
MAX_NODES = 2_000
_BY_LANGUAGE: dict[str, Callable[[str, list[str]], list[Chart]]] = {
    "mermaid": read_mermaid,
    "mmd": read_mermaid,
    "dot": read_graphviz,
    "gv": read_graphviz,
    "graphviz": read_graphviz,
}
_DRAWIO = (".drawio", ".dio", ".drawio.xml", ".drawio.svg", ".drawio.png")
_CHART_FILES = (*_DRAWIO, *(f".{language}" for language in _BY_LANGUAGE))
# Opened only when named directly, because a folder's pictures are seldom diagrams.
_MAYBE_DRAWIO = (".svg", ".png")
# A quick test that saves parsing nearly all of a help site's pages.
_MAY_HAVE_CHART = re.compile(r"mermaid|mmd|digraph|graph\b[^\n]*\s*\{", re.IGNORECASE)
# Azure DevOps and Hugo have their own marks for a fence, and Jekyll sites use HTML.
_OTHER_FENCE = re.compile(
    r"""^(?::::+ *mermaid|\{\{[<%] *mermaid.*?\}\}|<(?:div|pre) class=["']mermaid["']>)[ \t]*$"""
    r"(.*?)^(?::::|\{\{[<%] */mermaid.*?\}\}|</(?:div|pre)>)",
    re.DOTALL | re.MULTILINE,
)


class Source(Struct):
    charts: list[Chart] = []
    errors: dict[str, str] = {}
    """A file that could not be read → what is wrong with it."""
    problems: list[str] = []
    """What was left out of the others."""


def holds_charts(location: Path, folder: Path) -> bool:
    """Whether to read a source as charts.

    A folder is if it was before, or if half of its documents have one.
    """
    if not location.is_dir():
        suffixes = (*_CHART_FILES, *_MAYBE_DRAWIO, *MARKDOWN_SUFFIXES)
        return location.name.lower().endswith(suffixes) or _is_drawio_xml(location)
    record, here = ledger.Ledger.read(folder), relative(location, folder)
    is_site = any(site.location == here for site in record.sites)
    if is_site or here in record.flowcharts.locations:
        return not is_site
    documents = _documents(location, HTML_SUFFIXES)
    needed = len(documents) / 2
    for read, path in enumerate(documents):
        needed -= _has_chart(path)
        if not 0 < needed < len(documents) - read:
            return needed <= 0
    return False


def read_charts(location: Path, folder: Path) -> Source:
    """Reads the charts in a file or a folder.

    Their paths are relative to the knowledge base's `folder`.
    """
    source = Source()
    paths = _documents(location) if location.is_dir() else [location]
    for path in progress.track(paths, "Reading charts"):
        problems: list[str] = []
        try:
            charts = _read_file(path, problems)
        except InputError as error:
            if path == location:
                raise error.at(path, error.line) from None
            source.errors[relative(path, folder)] = f"{error.cause}. {error.fix}"
            continue
        for chart in charts:
            chart.file = relative(path, folder)
            name = readable(path.name.partition(".")[0] or path.name)
            chart.title = next(filter(flowcharts.names_subject, [chart.title, name]), name)
        source.charts += charts
        source.problems += [f"{path.name}: {problem}." for problem in problems]
    return source


def relative(location: Path, folder: Path) -> str:
    return os.path.relpath(location.resolve(), folder.resolve())


def _documents(root: Path, more: tuple[str, ...] = ()) -> list[Path]:
    suffixes = (*_CHART_FILES, *MARKDOWN_SUFFIXES, *more)
    paths = files_in(root).values()
    return [p for p in paths if p.name.lower().endswith(suffixes) or _is_drawio_xml(p)]


def _is_drawio_xml(path: Path) -> bool:
    if path.suffix.lower() != ".xml" or not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return bool(re.search(rb"<mx(?:file|GraphModel)\b", file.read(1_000)))


def _has_chart(path: Path) -> bool:
    if not path.name.lower().endswith(MARKDOWN_SUFFIXES + HTML_SUFFIXES):
        return True
    try:
        return path.suffix.lower() in MARKDOWN_SUFFIXES and bool(_read_file(path, []))
    except InputError:
        return False


def _read_file(path: Path, problems: list[str]) -> list[Chart]:
    require_readable(path, megabytes=MAX_MEGABYTES)
    suffix = path.suffix.lower()
    try:
        if suffix in MARKDOWN_SUFFIXES:
            charts = list(_in_markdown(_text(path), problems))
        elif read := _BY_LANGUAGE.get(suffix[1:]):
            text = _text(path)
            # A chart that was copied from a page may have brought its fence along.
            charts = read(text, problems) or list(_in_markdown(text, problems))
        else:
            charts = read_drawio(path.read_bytes(), problems)
    except RecursionError:
        raise InputError("it is nested too deeply", "Flatten it.") from None
    if any(len(chart.boxes) > MAX_NODES for chart in charts):
        raise InputError(f"a chart has over {MAX_NODES:,} nodes", "Split it into linked charts.")
    charts = [chart for chart in charts if chart.arrows]
    # A page's other diagrams, as of an architecture, are no troubleshooting.
    if suffix in MARKDOWN_SUFFIXES:
        has_decisions = any(map(_has_decision, charts))
        return [c for c in charts if _has_decision(c) or (has_decisions and _has_instruction(c))]
    return charts


def _text(path: Path) -> str:
    # A decomposed accent, as macOS writes it, would end a node's id.
    return unicodedata.normalize("NFC", read_text(path)).replace("\r\n", "\n")


def _has_decision(chart: Chart) -> bool:
    return any(map(is_question, chart.boxes.values())) or any(
        flowcharts.polarity(arrow.label) for arrow in chart.arrows
    )


def _has_instruction(chart: Chart) -> bool:
    return any(flowcharts.is_instruction(box.text) for box in chart.boxes.values())


def _in_markdown(text: str, problems: list[str]) -> Iterator[Chart]:
    """Each is titled by the heading above it, or by the nearest one that names a subject."""
    if not _MAY_HAVE_CHART.search(text):
        return
    about, body = split_front_matter(text)
    body = _OTHER_FENCE.sub(r"```mermaid\1```", body)
    # Without HTML blocks, a fence within <details> is found too.
    tokens = MarkdownIt("commonmark", {"html": False}).disable("code").parse(body)
    headings = {"h0": str(about.get("title", ""))}
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            words = (
                child.content or " " * (child.type == "softbreak")
                for child in tokens[at + 1].children or ()
            )
            headings = {tag: name for tag, name in headings.items() if tag < token.tag}
            headings[token.tag] = plain("".join(words))
        language = re.match(r"\W*(\w*)", token.info.lower()) if token.type == "fence" else None
        if not (language and (read := _BY_LANGUAGE.get(language[1]))):
            continue
        nearest = list(headings.values())[::-1]
        try:
            charts = read(dedent(token.content), problems)
        except InputError as error:
            problems.append(f"the chart under “{nearest[0]}” was left out: {error.cause}")
            continue
        for chart in charts:
            chart.anchor = slug(nearest[0])
            chart.title = chart.title or next(filter(flowcharts.names_subject, nearest), "")
            yield chart
