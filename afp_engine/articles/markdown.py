"""Parses untrusted Markdown into a tree that is safe to show."""

import re
from collections.abc import Iterator

from lxml.html import defs
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph, table
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from afp_engine.text.markup import html_text, parse_html

__all__ = ["BARE_ADDRESS", "Node", "is_web_address", "parse", "references"]

MAX_DEPTH = 16
"""The deepest nesting of blocks; a list and its item are two levels. Emphasis has its own count."""
MAX_CELLS = 10_000
MAX_ADDRESS = 2_000

BARE_ADDRESS = re.compile(r"""(https?://[^\s<>"']*[^\s<>"'.,;:!?)])""", re.IGNORECASE)
_LINK = re.compile(r"https?://[^/\s\\]|mailto:\w", re.IGNORECASE)
_HAS_SCHEME_OR_ROOT = re.compile(r"[\w+.-]*:|[/\\]")
_TAG = re.compile(r"</?([\w-]+)")
# GitHub's alerts, such as [!NOTE], which a hand-written article may use.
_ALERT = re.compile(r"\[!([A-Z]+)\]")
_UNSEEN = ("script", "style")
_HTML_TAGS = {*defs.tags, "embed", "svg"}
# An escape sequence would be a command to a terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_EMPHASIS = ("em", "strong", "s")


def parse(markdown: str) -> Node:
    """CommonMark with tables, strikethrough and bare web addresses as links.

    The tree holds no HTML and no control characters. A `link` leads to a web or mail address. An
    `image` has an https address, or a relative path that `knowledge.articles.picture` may yet refuse.
    What goes beyond the limits on depth, cells and addresses stays as text.
    """
    return Node(_PARSER.parse(markdown))


def references(markdown: str) -> dict[str, str]:
    """Label → address, for the links that are defined apart from their use."""
    found: dict[str, dict[str, dict[str, str]]] = {}
    if "]:" in markdown:
        _PARSER.parse(markdown, found)
    return {label: link["href"] for label, link in found.get("references", {}).items()}


def is_web_address(address: str) -> bool:
    return address.lower().startswith(("http://", "https://"))


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keeps over-deep text as a paragraph. At its own limit, the parser would drop all that follows."""
    return state.level >= MAX_DEPTH and paragraph(state, start, end, silent)


def _bounded_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Limits a table's cells. Short rows are padded, so a few kilobytes could make a million."""
    if not table(state, start, end, True):
        return False
    columns = (
        state.getLines(start + 1, start + 2, state.blkIndent, False).strip(" |").count("|") + 1
    )
    used = state.env.get("cells", 0)
    if (rows := (MAX_CELLS - used) // columns) < 2:
        return False
    if not silent:
        table(state, start, min(end, start + 1 + rows), False)
        state.env["cells"] = used + columns * (state.line - start - 1)
    return True


def _sanitise(state: StateCore) -> None:
    state.tokens[:] = [safe for token in state.tokens for safe in _safe_block(token)]
    # Limit the addresses' total length, since one that is defined once can be used any number of
    # times.
    room = 3 * len(state.src) + 50 * MAX_ADDRESS
    for token in state.tokens:
        if token.children:
            token.children, room = _safe_addresses(list(_linkified(token.children)), room)


def _safe_block(token: Token) -> Iterator[Token]:
    if token.type != "html_block":
        token.content = _CONTROL.sub("", token.content)
        token.children = token.children and list(_safe_inline(token.children))
        yield token
    elif text := _CONTROL.sub("", " ".join(html_text(parse_html(token.content)).split())):
        yield Token("paragraph_open", "p", 1, map=token.map, block=True)
        yield Token("inline", "", 0, map=token.map, content=text, children=[_text(text)])
        yield Token("paragraph_close", "p", -1, block=True)


def _safe_inline(tokens: list[Token]) -> Iterator[Token]:
    depth, is_unseen = 0, False
    for token in tokens:
        token.content = _CONTROL.sub("", token.content)
        if token.type == "html_inline":
            name = found[1].lower() if (found := _TAG.match(token.content)) else ""
            if name in _UNSEEN:
                is_unseen = not token.content.startswith("</")
            elif name == "br":
                yield Token("hardbreak", "br", 0)
            elif name and name not in _HTML_TAGS and "=" not in token.content:
                # A placeholder, such as <your name>.
                yield _text(token.content)
        elif token.tag in _EMPHASIS:
            # The parser sets no limit here, and the tree is built by recursion.
            outside, depth = min(depth, depth + token.nesting), depth + token.nesting
            if outside < MAX_DEPTH:
                yield token
        elif token.type == "image":
            parts = _safe_inline(token.children or [])
            words = "".join(" " if part.tag == "br" else part.content for part in parts)
            token.content, token.children = words, [_text(words)]
            yield token
        elif token is tokens[0] and token.type == "text" and (alert := _ALERT.match(token.content)):
            yield from (Token("strong_open", "strong", 1), _text(f"{alert[1].capitalize()}:"))
            yield from (Token("strong_close", "strong", -1), _text(token.content[alert.end() :]))
        elif not (is_unseen and token.type in ("text", "code_inline")):
            yield token


def _linkified(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.type != "text":
            yield token
            continue
        for index, part in enumerate(BARE_ADDRESS.split(token.content)):
            if index % 2:
                yield Token("link_open", "a", 1, attrs={"href": _PARSER.normalizeLink(part)})
                yield from (_text(part), Token("link_close", "a", -1))
            elif part:
                yield _text(part)


def _safe_addresses(tokens: list[Token], room: int) -> tuple[list[Token], int]:
    """The tokens without unsafe or over-long addresses, and how much of `room` is left."""
    kept: list[Token] = []
    open_links: list[bool] = []
    for token in tokens:
        address = str(token.attrs.get("href") or token.attrs.get("src", ""))
        is_kept = len(address) <= min(room, MAX_ADDRESS)
        if token.type == "link_open":
            is_kept &= bool(_LINK.match(address)) and not any(open_links)
            open_links.append(is_kept)
        elif token.type == "link_close":
            is_kept = open_links.pop()
        elif token.type == "image":
            is_kept &= address[:8].lower() == "https://" or not _HAS_SCHEME_OR_ROOT.match(address)
        if is_kept:
            kept.append(token)
            room -= len(address)
    return kept, room


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Accepts all, as a refused link would show as raw Markdown.

        `_sanitise` removes the unsafe ones.
        """
        return True


_PARSER = _Parser("commonmark").enable(["table", "strikethrough"])
_PARSER.block.ruler.at("table", _bounded_table, {"alt": ["paragraph", "reference"]})
_PARSER.block.ruler.before("blockquote", "too_deep", _too_deep)
_PARSER.core.ruler.push("sanitise", _sanitise)
