"""Where each value of a YAML text stands, and the comments between them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

import yaml

from afp_engine.knowledge.yaml_hashes import STAND_IN, protect

_DASH = re.compile(r"^ *(-)", re.MULTILINE)
_COMMENT_LINE = re.compile(r"\n(?:[ \t]*\n)*( *)#.*")


@dataclass(slots=True, eq=False)
class Span:
    kind: Literal["scalar", "alias", "list", "mapping"]
    start: int
    end: int
    """Where its last value ends. PyYAML's end of a block would include the comments after it."""
    style: str = ""
    """A scalar's quote or block mark, or "flow" for what is in brackets."""
    name: str = ""
    """Its anchor, or the one that an alias refers to."""
    children: list[Span] = field(default_factory=list)
    text: str = ""

    def walk(self) -> Iterator[Span]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(slots=True)
class Item:
    """A list's item, or a key with its value. In a block it includes its own trailing comments."""

    key: Span | None
    value: Span
    start: int
    end: int

    @property
    def name(self) -> str:
        """Its key, as `parse_yaml` reads it."""
        return as_read(self.key.text) if self.key else ""


def as_read(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().replace(STAND_IN, "#")


class Layout:
    """The positions of a YAML text's values. The text must be valid, with line feeds as line ends."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.aliases: list[Span] = []
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        # `protect` moves no character.
        self._events: Iterator[Any] = yaml.parse(protect(text, loader), Loader=loader)
        roots = [self._span(event) for event in self._events if isinstance(event, yaml.NodeEvent)]
        self.root = next((root for root in roots if root.kind == "mapping"), None)

    def items(self, span: Span) -> list[Item]:
        if span.kind == "mapping":
            pairs = zip(span.children[::2], span.children[1::2], strict=True)
            items = [Item(key, value, key.start, max(key.end, value.end)) for key, value in pairs]
        else:
            items = [Item(None, value, value.start, value.end) for value in span.children]
        if span.style != "flow":
            done = span.start - self.column(span.start)
            for item in items:
                if not item.key and (dash := _DASH.search(self.text, done)):
                    item.start = dash.start(1)
                elif self.text.endswith("? ", 0, item.start):
                    item.start -= len("? ")
                done = item.end = self._with_comments(item)
        return items

    def comments(self, start: int, end: int, *within: Span | None) -> list[str]:
        """The comments from `start` to `end`. `within` must hold all the values in that range."""
        between = []
        for span in (span for top in within if top for span in top.walk()):
            if span.kind in ("scalar", "alias"):
                between.append(self.text[start : span.start])
                if span.style in ("|", ">"):
                    between.append(self.text[span.start : self.line_end(span.start)])
                start = span.end
        return re.findall(r"#.*", "\n".join([*between, self.text[start:end]]))

    def column(self, index: int) -> int:
        return index - self.text.rfind("\n", 0, index) - 1

    def line_end(self, index: int) -> int:
        return end if (end := self.text.find("\n", index)) >= 0 else len(self.text)

    def _with_comments(self, item: Item) -> int:
        end, column = self.line_end(item.end), self.column(item.start)
        while (line := _COMMENT_LINE.match(self.text, end)) and len(line[1]) > column:
            end = line.end()
        return end

    def _span(self, event: Any) -> Span:
        start, end, name = event.start_mark.index, event.end_mark.index, event.anchor or ""
        if isinstance(event, yaml.ScalarEvent):
            if event.style in ("|", ">"):
                end = start + len(self.text[start:end].rstrip(" \n"))
            return Span("scalar", start, end, event.style or "", name, text=event.value)
        if isinstance(event, yaml.AliasEvent):
            self.aliases.append(alias := Span("alias", start, end, name=name))
            return alias
        children = []
        while not isinstance(last := next(self._events), yaml.CollectionEndEvent):
            children.append(self._span(last))
        assert last.end_mark, "the parser marks every event"
        return Span(
            "list" if isinstance(event, yaml.SequenceStartEvent) else "mapping",
            start,
            last.end_mark.index if event.flow_style else children[-1].end,
            "flow" if event.flow_style else "",
            name,
            children,
        )


@lru_cache(maxsize=2)
def layout_of(text: str) -> Layout:
    """Cached, because an edit needs the old and new layouts, and the next edit starts from the new."""
    return Layout(text)
