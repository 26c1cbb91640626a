"""Gives a YAML text new content, and rewrites only what differs. No comment is ever lost."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from afp_engine.errors import InputError
from afp_engine.knowledge.yaml_nodes import Node, parse_yaml
from afp_engine.knowledge.yaml_spans import Item, Layout, Span, as_read, layout_of

type _Match = tuple[int | None, str | None, Any, Any]
"""An item to write: the index of the old item that it replaces, its key, and its old and new values."""

_MERGE = "<<"
_QUOTES = ("'", '"')
_OTHER_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")


@lru_cache(maxsize=8)
def content_of(path: Path, text: str) -> Mapping[str, Any]:
    """A YAML text as strings, lists and dicts. The result is cached, so change only copies of it."""
    return {key: _plain(node) for key, node in parse_yaml(path, text).mapping("the file").items()}


def with_content(path: Path, text: str, content: Mapping[str, Any]) -> str:
    """`text`, changed as little as possible to hold `content`.

    A tuple is written as a one-line list.
    """
    if "\r\n" in text:
        return with_content(path, re.sub("\r+\n", "\n", text), content).replace("\n", "\r\n")
    old, wanted = content_of(path, text), _read_back(content)
    if is_same(old, content):
        return text
    layout = layout_of(text)
    # An unquoted string can be changed by what follows it, such as `#2`, so retry with quotes.
    for quote_all in (False, True):
        changed = _Rewriter(layout, quote_all).document(old, content)
        with contextlib.suppress(InputError):
            if _read_back(content_of(path, changed)) == wanted:
                return changed
    raise InputError(
        "this file cannot be changed safely as it is laid out",
        "Write one key a line, in the form 'key: value'.",
        file=path,
    )


def is_same(one: Any, other: Any) -> bool:
    """Whether two values would be read back the same, including the order of keys."""
    if one is other:
        return True
    if isinstance(one, dict) and isinstance(other, dict):
        return list(one) == list(other) and all(
            map(is_same, one.values(), other.values(), strict=True)
        )
    return bool(_read_back(one) == _read_back(other))


def dumped(value: Any, *, style: str = "", step: int = 2, indent_lists: bool = False) -> str:
    """A value as YAML. Strings get the quoting or block `style` where they can."""

    class Dumper(_Dumper):
        text_style = style

        def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
            super().increase_indent(flow, indentless and not indent_lists)

    options: Any = {"sort_keys": False, "allow_unicode": True, "width": 1 << 30, "indent": step}
    return str(yaml.dump(value, Dumper=Dumper, **options)).removesuffix("\n...\n").rstrip("\n")


def indented(text: str, margin: str) -> str:
    """The text with `margin` before every line but the first."""
    return re.sub(r"\n(?=.)", f"\n{margin}", text)


def _plain(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: _plain(child) for key, child in node.value.items()}
    return [_plain(child) for child in node.value] if isinstance(node.value, list) else node.value


def _read_back(value: Any) -> Any:
    if isinstance(value, str):
        return as_read(value)
    if isinstance(value, dict):
        return {_read_back(key): _read_back(child) for key, child in value.items()} or ""
    if isinstance(value, list | tuple):
        return [_read_back(child) for child in value] or ""
    return str(value).lower()


class _Rewriter:
    def __init__(self, layout: Layout, quote_all: bool) -> None:
        self._layout, self._text = layout, layout.text
        self._quote_all = quote_all
        # Anchors whose value has changed or gone. Their aliases are replaced by the old value.
        self._stale: set[str] = set()
        nested = re.search(r"(?m)^[^\s#].*\n(?:[ \t]*(?:#.*)?\n)*( +)[^\s#]", self._text)
        self._step = len(nested[1]) if nested else 2
        self._indent_lists = not re.search(r"(?m)^( *)\w+:\n\1- ", self._text)

    def document(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
        if not (root := self._layout.root):
            return f"{self._text.rstrip()}\n{self._dumped(new)}\n".lstrip("\n")
        while True:
            stale = set(self._stale)
            if root.style == "flow":
                text = self._text[: root.start] + self._flow(root, old, new)
                text += self._text[root.end :]
            else:
                start = self._text.rfind("\n", 0, root.children[0].start)
                block, end = self._block(root, max(start, 0), old, new)
                head = self._text[:start] + block if start >= 0 else block.removeprefix("\n")
                text = head + self._text[end:]
            if not any(alias.name in self._stale - stale for alias in self._layout.aliases):
                return text

    def _block(self, span: Span, start: int, old: Any, new: Any) -> tuple[str, int]:
        """Rewrites a block's items. Returns the new text from `start`, and where the old text ended."""
        items = self._layout.items(span)
        margin = " " * self._layout.column(items[0].start)
        ends = [start, *(item.end for item in items)]
        gaps = [self._text[end : item.start] for end, item in zip(ends, items, strict=False)]
        gaps[0] = gaps[0] if gaps[0].startswith("\n") else f"\n{gaps[0]}"
        matches = self._matches(items, old, new)
        kept = {index for index, *_ in matches}
        # A comment whose item goes stays where it was: above the next one, or at the end.
        left = ""
        for at, item in enumerate(items):
            if at in kept:
                gaps[at], left = left + gaps[at], ""
                continue
            self._drop(item.value)
            comments = self._layout.comments(item.start, item.end, item.key, item.value)
            if "#" in gaps[at] or comments:
                left += gaps[at].rpartition("\n")[0]
                left += "".join(f"\n{margin}{comment}" for comment in comments)
        is_listing = span.kind == "mapping" and span in (self._layout.root or span).children
        is_spaced = is_listing and (len(items) == 1 or gaps[-1].count("\n") > 1)
        pieces = []
        for index, key, before, after in matches:
            if index is None:
                fresh = self._dumped([after] if key is None else {key: after})
                pieces += ["\n" * (1 + is_spaced), margin, indented(fresh, margin)]
            else:
                pieces += [gaps[index], self._block_item(items[index], key, before, after)]
        text = "".join(pieces) + left
        return text if 0 in kept else re.sub(r"^\n+", "\n", text), ends[-1]

    def _block_item(self, item: Item, key: str | None, old: Any, new: Any) -> str:
        span, text = item.value, self._text
        start = item.key.end if item.key else item.start + 1
        head = self._key(item, key) if key is not None else "-"
        if self._stays(span, old, new):
            return head + text[start : item.end]
        margin = " " * self._layout.column(item.start)
        if item.key and item.start < item.key.start:
            self._drop(span)
            comments = self._layout.comments(item.start, item.end, item.key, span)
            return indented("\n".join([*comments, self._dumped({key: new})]), margin)
        if _fits(span, new) and span.style == "flow":
            inner = self._flow(span, old, new)
            return head + text[start : span.start] + inner + text[span.end : item.end]
        if _fits(span, new) and item.key:
            block, end = self._block(span, line_end := self._layout.line_end(start), old, new)
            return head + text[start:line_end] + block + text[end : item.end]
        self._drop(span)
        value, newline, lines = self._value(span, new, item.key is not None).partition("\n")
        if not value and span.start == span.end and item.key:
            # Entries for a heading that had none, or only some that are commented out.
            lines = (
                re.sub(rf"\n(?= {{{self._step}}}\S.*:\n)", "\n\n", lines) if not margin else lines
            )
            return head + text[start : item.end] + indented(newline + lines, margin)
        is_inline = span.kind in ("scalar", "alias") and "\n" not in text[start : span.end]
        if is_inline and value and not newline and span.start < span.end:
            return head + text[start : span.start] + value + text[span.end : item.end]
        comments = self._layout.comments(start, item.end, span)
        first_line = text[start : self._layout.line_end(start)]
        beside = ""
        if comments and first_line.endswith(comments[0]):
            before = first_line.removesuffix(comment := comments.pop(0))
            beside = before[len(before.rstrip()) :] + comment
        above = "".join(f"{comment}\n{margin}" for comment in comments)
        line = f"{head}{':' if item.key else ''} {value}".rstrip(" ")
        return above + line + beside + indented(newline + lines, margin)

    def _value(self, span: Span, new: Any, has_key: bool) -> str:
        """What follows the colon or the dash, in the style of the value that it replaces."""
        if not new:
            return "" if has_key else "''"
        if not (has_key or isinstance(new, str)):
            return self._inline(new)
        style = span.style if isinstance(new, str) and span.style in _QUOTES else ""
        if isinstance(new, str) and span.style in ("|", ">") and "\n" in new:
            new = new.rstrip("\n") + "\n" * (self._text[span.start + 1] != "-")
        written = self._dumped({0: new} if has_key else [new], style)
        return (written.partition(":")[2] if has_key else written[1:]).lstrip(" ")

    def _flow(self, span: Span, old: Any, new: Any) -> str:
        items, text = self._layout.items(span), self._text
        commas = {i: text[a.end : b.start] for i, (a, b) in enumerate(pairwise(items))}
        margin = " " * self._layout.column(items[-1].start)
        usual = f",\n{margin}" if any("\n" in comma for comma in commas.values()) else ", "
        matches, pieces, comments = self._matches(items, old, new), [], list[str]()
        for number, (index, key, before, after) in enumerate(matches, 1):
            if index is None:
                pieces.append(f"{self._inline(key)}: " * (key is not None) + self._inline(after))
            else:
                pieces.append(self._flow_item(items[index], key, before, after, comments))
            if number < len(matches):
                pieces.append(usual if index is None else commas.pop(index, usual))
        kept = {index for index, *_ in matches}
        for item in (item for index, item in enumerate(items) if index not in kept):
            self._drop(item.value)
            comments += self._layout.comments(item.start, item.end, item.key, item.value)
        comments += re.findall(r"#.*", "\n".join(commas.values()))
        pieces += [f"  {comment}\n{margin}" for comment in comments]
        return text[span.start : items[0].start] + "".join(pieces) + text[items[-1].end : span.end]

    def _flow_item(
        self, item: Item, key: str | None, old: Any, new: Any, comments: list[str]
    ) -> str:
        span, head = item.value, ""
        start = item.key.end if item.key else item.start
        if key is not None:
            head = self._key(item, key)
        if self._stays(span, old, new):
            return head + self._text[start : item.end]
        if _fits(span, new):
            return head + self._text[start : span.start] + self._flow(span, old, new)
        self._drop(span)
        comments += self._layout.comments(start, item.end, span)
        style = span.style if isinstance(new, str) and span.style in _QUOTES else ""
        return f"{head}: " * (key is not None) + self._inline(new, style)

    def _matches(self, items: Sequence[Item], old: Any, new: Any) -> list[_Match]:
        matches = self._paired(items, old, new)
        if (order := [index for index, *_ in matches if index is not None]) != sorted(order):
            # An alias may not come before its anchor.
            for item in items:
                self._drop(item.value)
        return matches

    def _paired(self, items: Sequence[Item], old: Any, new: Any) -> list[_Match]:
        if not isinstance(new, dict):
            places = _places([repr(_read_back(v)) for v in old], [repr(_read_back(v)) for v in new])
            pairs = zip(places, new, strict=True)
            return [(i, None, None if i is None else old[i], value) for i, value in pairs]
        keys = [item.name for item in items]
        if _MERGE in keys:
            # An inherited key can be overridden, but not taken away.
            merge = items[keys.index(_MERGE)].value
            inherits = old.keys() <= new.keys() and self._stays(merge, "", "")
            own = [key for key in keys if key in new or (key == _MERGE and inherits)]
            more = (key for key in new if not (inherits and is_same(old.get(key), new[key])))
            return [
                (keys.index(key) if key in keys else None, key, old.get(key), new.get(key))
                for key in dict.fromkeys([*own, *more])
            ]
        pairs = zip(_places(keys, list(new)), new, strict=True)
        return [(i, key, None if i is None else old[keys[i]], new[key]) for i, key in pairs]

    def _key(self, item: Item, key: str) -> str:
        start, end = (item.key.start, item.key.end) if item.key else (item.start, item.start)
        written = self._text[start:end] if item.name == key else self._inline(key)
        return self._text[item.start : start] + written

    def _stays(self, span: Span, old: Any, new: Any) -> bool:
        if not is_same(old, new):
            if span.name and span.kind != "alias":
                self._stale.add(span.name)
            return False
        return not (self._stale and any(self._is_stale(inner) for inner in span.walk()))

    def _is_stale(self, span: Span) -> bool:
        return span.kind == "alias" and span.name in self._stale

    def _drop(self, span: Span) -> None:
        self._stale |= {inner.name for inner in span.walk() if inner.name and inner.kind != "alias"}

    def _inline(self, value: Any, style: str = "") -> str:
        written = self._dumped((value,), style)
        return (self._dumped((value,), '"') if "\n" in written else written)[1:-1]

    def _dumped(self, value: Any, style: str = "") -> str:
        style = '"' if self._quote_all else style
        return dumped(value, style=style, step=self._step, indent_lists=self._indent_lists)


def _fits(span: Span, value: Any) -> bool:
    """Whether a collection can become `value` item by item."""
    kind = "mapping" if isinstance(value, dict) else "list"
    is_filled = isinstance(value, dict | list | tuple) and bool(value)
    return is_filled and span.kind == kind and bool(span.children)


def _places(old: Sequence[str], new: Sequence[str]) -> list[int | None]:
    """Each new name's index in `old`, or None. One that takes a removed name's place is its rename."""
    free: dict[str, list[int]] = {}
    for index, name in enumerate(old):
        free.setdefault(name, []).append(index)
    places = [free[name].pop(0) if free.get(name) else None for name in new]
    gone = {index for indices in free.values() for index in indices}
    following = 0
    for number, place in enumerate(places):
        if place is None and following in gone:
            gone.remove(place := following)
            places[number] = place
        following = following if place is None else place + 1
    return places


class _Dumper(yaml.SafeDumper):
    """Our reader takes every scalar for text, so `yes` and `1.10` need no quotes."""

    yaml_implicit_resolvers: dict[Any, Any] = {}
    text_style = ""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def check_simple_key(self) -> bool:
        """Always write `key:`. PyYAML would write a long key as `? key`, which few people know."""
        super().check_simple_key()
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    style = dumper.text_style
    if _OTHER_LINE_BREAKS.search(text):
        style = '"'
    elif "\n" in text and style != '"':
        style = "|"
    elif text in ("", "null", "~", _MERGE):
        style = style or "'"
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style or None)


_Dumper.add_representer(str, _represent_text)
for _kind in (bool, int, float):
    _Dumper.add_representer(_kind, lambda dumper, value: _represent_text(dumper, _read_back(value)))
# Tuples are the short lists, which read best on one line.
_Dumper.add_representer(
    tuple, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True)
)
