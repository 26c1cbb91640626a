"""The HTML for a directive, shortcode or MDX component. Site generators name them much alike."""

import re
from html import escape

from afp_engine.text.lang.en import help_sites

_ARGUMENT = re.compile(
    r"""(?:([\w-]+)\s*[=:]\s*)?(?:\{?(?:require\()?(?:"([^"]*)"|'([^']*)')|([^\s"'{}=]+))"""
)
_TABS = {"tab", "tabitem", "tab-item", "tabpanel", "codetab"}
_SECTIONS = {"details", "accordion", "expand", "expandable", "collapse", "collapsible", "dropdown"}
_PICTURES = {"image", "img", "figure", "picture", "screenshot", "themedimage"}
_INCLUDES = {"include", "include_relative", "include_cached", "readfile", "snippet", "partial"}
_LINKS = {"link", "card", "linkcard", "button", "content-ref"}
_WRAPPERS = {"steps": "ol", "stepper": "ol", "step": "li", "kbd": "kbd", "summary": "summary"}
CODE = {"highlight", "code-block", "codeblock"}
HIDDEN = {"comment", "toctree", "capture", "head", "contents"}


def component(name: str, arguments: str) -> tuple[str, str]:
    """The HTML before and after its content. One that is not known leaves only its content."""
    name, given = name.lower(), _arguments(arguments)

    def first(*keys: str) -> str:
        return escape(next((given[key] for key in keys if given.get(key)), ""))

    title = first("label", "title", "header", "heading", "summary", "tabname", "name")
    if name in help_sites.CALLOUTS:
        kinds = (first("type", "style", "color", "kind", "variant"), first(""), name)
        kind = next(kind.lower() for kind in kinds if kind.lower() in help_sites.CALLOUTS)
        return callout(kind, title), "</blockquote>"
    if name in _TABS:
        return tab(title or first("", "value")), "</section>"
    if name in ("zone", "moniker") and (pivot := first("pivot", "range")):
        return tab(_pivot(pivot)), "</section>"
    if name in _SECTIONS:
        return f"<details><summary>{title or first('')}</summary>", "</details>"
    if name in _PICTURES:
        alt = first("alt-text", "alt", "caption", "title")
        return f'<img src="{first("source", "src", "img", "light", "")}" alt="{alt}">', ""
    if name in _INCLUDES:
        if (file := first("file", "")).removesuffix(".html") in help_sites.CALLOUTS:
            return f"{callout(file.removesuffix('.html'), '')}{first('content')}</blockquote>", ""
        return include(file), ""
    if name in ("embed", "video", "youtube"):
        address = first("url", "source", "src", "id", "")
        host = "https://www.youtube.com/watch?v=" * (name == "youtube")
        return f'<video src="{host}{address}"></video>', ""
    if name in _LINKS and (address := first("to", "href", "url")):
        return f'<a href="{address}">{title} ', "</a>"
    if tag := _WRAPPERS.get(name):
        return f"<{tag}>" + f"<p><b>{title}</b></p>" * bool(title), f"</{tag}>"
    return (first("text") if name in ("no-loc", "glossary_tooltip", "badge") else ""), ""


def callout(kind: str, title: str) -> str:
    return f'<blockquote data-callout="{kind}" data-title="{title}">'


def tab(label: str) -> str:
    return f'<section data-tab="{label}">'


def include(file: str) -> str:
    return f'<span data-include="{file}"></span>'


def _arguments(text: str) -> dict[str, str]:
    """A component's arguments by name. The first unnamed one is under ""."""
    found: dict[str, str] = {}
    for name, *values in _ARGUMENT.findall(text):
        found.setdefault(name.lower(), "".join(values))
    return found


def _pivot(pivot: str) -> str:
    words = re.split(r"[-_ ]", pivot.replace(",", ", "))
    named = (help_sites.PLATFORMS.get(word, word.capitalize()) for word in words if word)
    return " ".join(named)
