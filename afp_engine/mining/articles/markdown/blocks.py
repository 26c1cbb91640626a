"""A markdown-it rule for the containers that dialects add: `:::`, `!!!`, shortcodes and components.

The stock plugins each want a fixed name and an unindented body, and know nothing of tabs.
"""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from lxml.html import defs
from markdown_it.rules_block import StateBlock

from afp_engine.errors import InputError
from afp_engine.mining.articles.markdown.components import CODE, HIDDEN, callout, component, tab
from afp_engine.text.lang.en import help_sites

# Braces hold JavaScript, in which `>` does not end the tag.
ATTRIBUTES = r"""(?:"[^"]*"|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}|[^<>"{]){0,2000}+"""
_LINE_END = r"[ \t]*(?=\n|$)"
_TAG = re.compile(rf"<([A-Za-z][\w.]*)({ATTRIBUTES})>")
_SUMMARY = re.compile(r"\s*<summary[^>]*>(.{0,1000}?)</summary>", re.DOTALL)
_SHORTCODE = re.compile(
    rf"(?:\{{\{{[<%]|\{{%)-?\s*([\w/-]++)((?:[^}}]){{0,2000}}?)-?(?:[>%]\}}\}}|%\}}){_LINE_END}"
)
_FENCED = re.compile(r"(:{3,}|/{3,}) *\{?([A-Za-z][\w-]*)\}?(.*)")
_INDENTED = re.compile(r'(?:!!!|\?\?\?\+?) *([\w-]+)[^"\n]*(?:"(.*)")?|===[!+]* +"(.*)"')
_MODULE = re.compile(
    r"""import\s+(?:(\w+)|[\w\s,*]*\{[^}]*\}|\* as \w+)\s+from\s+['"](.+?)['"];?|import ['"].+"""
    r"|export (?:const|default|function) (?:.+\n?)+"
)
_CODE_FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")


MAX_SEARCHED = 500_000


class _Container(NamedTuple):
    before: str
    after: str
    start: int
    """The first line of the content."""
    end: int
    following: int
    """The first line after the container."""
    name: str = ""


def container(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.is_code_block(line) or not (text := _text(state, line)):
        return False
    reader = _READERS.get(text[0])
    if not reader or not (found := reader(state, line, end)):
        return False
    if not silent:
        _emit(state, found)
    return True


def _emit(state: StateBlock, found: _Container) -> None:
    lines = [line for line in range(found.start, found.end) if not state.isEmpty(line)]
    indent = min((state.sCount[line] for line in lines), default=0)
    if found.name in CODE:
        state.push("fence", "code", 0).content = state.getLines(
            found.start, found.end, indent, True
        )
    elif found.name not in HIDDEN:
        state.push("dialect", "", 1).content = found.before
        outer = state.blkIndent, state.lineMax
        state.blkIndent, state.lineMax = indent, found.end
        state.md.block.tokenize(state, found.start, found.end)
        state.blkIndent, state.lineMax = outer
        state.push("dialect", "", -1).content = found.after
    state.line = found.following


def _indented(state: StateBlock, line: int, end: int) -> _Container | None:
    """MkDocs: `!!! note "Title"` and `=== "Tab"`."""
    if not (found := _INDENTED.fullmatch(_text(state, line))):
        return None
    outside = (
        at
        for at in range(line + 1, end)
        if not state.isEmpty(at) and state.sCount[at] <= state.sCount[line]
    )
    last, kind = next(outside, end), (found[1] or "").lower()
    title = escape(found[2] or found[3] or "")
    if not kind:
        html = tab(title), "</section>"
    elif title and found[0].startswith("?") and kind not in help_sites.CALLOUTS:
        html = f"<details><summary>{title}</summary>", "</details>"
    else:
        html = callout(kind, title), "</blockquote>"
    return _Container(*html, line + 1, last, last)


def _fenced(state: StateBlock, line: int, end: int) -> _Container | None:
    """Docusaurus, VitePress and MyST's `:::note`, DocFX's `::: zone`, and PyMdown's `/// note`."""
    found = _FENCED.fullmatch(_text(state, line))
    if not found or ":::" in found[3].rstrip(":"):
        return None
    marker, name, rest = found[1], found[2].lower(), found[3].strip()
    if name in ("image", "no-loc", "code", "video") and rest.endswith(":::"):
        return None
    if "=" not in rest:
        rest = f'title="{rest.strip("[]|: ").replace('"', "")}"'

    def depth(text: str) -> int:
        if not text.startswith(marker[:3]):
            return 0
        if re.fullmatch(r"[:/]+(?: *[\w-]+-end:*)?", text):
            return -1
        return int(not text.endswith(":::") or text[3:].strip(": ") in ("row", "column"))

    last = _closing_line(state, line + 1, end, depth)
    if last is None and marker[0] == "/":
        return None
    return _closed(name, component(name, rest), line + 1, last)


def _shortcode(state: StateBlock, line: int, end: int) -> _Container | None:
    """Hugo's `{{< name >}}`, and Jekyll's and GitBook's `{% name %}`."""
    if not (found := _SHORTCODE.match(state.src, _start(state, line))):
        return None
    name, start = found[1], line + 1 + found[0].count("\n")
    tag = re.compile(rf"\{{[{{%][<%-]?\s*(/\s*|end)?{re.escape(name)}(?![\w-])")

    def depth(text: str) -> int:
        return sum(-1 if closing else 1 for closing in tag.findall(text))

    if not any(f"{word}{name}" in state.src for word in ("/", "/ ", "end")):
        return None
    last = _closing_line(state, start, end, depth)
    if last is None or not _SHORTCODE.fullmatch(_text(state, last)):
        return None
    return _closed(name, component(name, found[2]), start, last)


def _element(state: StateBlock, line: int, end: int) -> _Container | None:
    """An MDX component, or an HTML element whose content is Markdown."""
    if not (found := _TAG.match(state.src, _start(state, line))):
        return None
    name, attributes, position = found[1], found[2], found.end()
    if name.lower() == "details":
        summary = _SUMMARY.match(state.src, position)
        label = state.md.renderInline(summary[1], state.env) if summary else ""
        html = f"<details><summary>{label}</summary>", "</details>"
        position = summary.end() if summary else position
    elif name.istitle() or not (name.isupper() or name[0].islower()):
        html = component(name, attributes)
    elif name in defs.tags and ("markdown" in attributes or "className" in attributes):
        html = found[0], f"</{name}>"
    else:
        return None
    start = line + 1 + state.src.count("\n", found.start(), position)
    if start > end or state.src[position : state.eMarks[start - 1]].strip():
        return None
    if attributes.endswith("/"):
        imported = state.env["imports"].get(name)
        html = component("include", f'"{imported}"') if imported else html
        return _closed("", html, start, None)
    if f"</{name}>" not in state.src:
        return None

    def depth(text: str) -> int:
        return len(re.findall(rf"<{re.escape(name)}(?![\w.])", text)) - text.count(f"</{name}>")

    last = _closing_line(state, start, end, depth)
    if last is not None and _text(state, last) == f"</{name}>":
        return _closed(name, html, start, last)
    # Its end tag shares a line with text, and is left to the inline rules.
    return _Container(html[0], "", start, start, start)


def _module(state: StateBlock, line: int, end: int) -> _Container | None:
    """MDX's `import` and `export`."""
    if state.level or not (found := _MODULE.match(state.src, _start(state, line))):
        return None
    if found[1] and found[2].endswith((".md", ".mdx")):
        state.env["imports"][found[1]] = found[2]
    return _closed("", ("", ""), min(end, line + 1 + found[0].rstrip().count("\n")), None)


def _closed(name: str, html: tuple[str, str], start: int, last: int | None) -> _Container:
    """A container that ends at line `last`. With no closing line, it has no content."""
    end, following = (start, start) if last is None else (last, last + 1)
    return _Container(*html, start, end, following, name.lower())


def _closing_line(
    state: StateBlock, start: int, end: int, depth: Callable[[str], int]
) -> int | None:
    level, fence = 1, ""
    for line in range(start, end):
        # An unclosed container searches to the end of the file, so limit the total work.
        state.env["searched"] += 1
        if state.env["searched"] > MAX_SEARCHED:
            raise InputError("too many of its containers are never closed", "Close them.")
        text = _text(state, line)
        if fence:
            fence = "" if text.startswith(fence) and not text.strip(fence[0]) else fence
        elif opening := _CODE_FENCE.match(text):
            fence = opening[0]
        elif (level := level + depth(re.sub(r"`[^`]*`", "", text))) <= 0:
            return line
    return None


def _start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _text(state: StateBlock, line: int) -> str:
    return state.src[_start(state, line) : state.eMarks[line]].rstrip()


_READERS = {
    **dict.fromkeys("!?=", _indented),
    **dict.fromkeys(":/", _fenced),
    **dict.fromkeys("ie", _module),
    "{": _shortcode,
    "<": _element,
}
"""The readers to try, by a line's first character."""
