"""One markdown-it parser for all dialects, since a folder does not say which it is written in."""

import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from afp_engine.mining.articles.markdown.blocks import container
from afp_engine.mining.articles.markdown.components import HIDDEN, component
from afp_engine.mining.articles.markdown.spans import rewrite_spans

LONG_LINE = 400


def render(markdown: str, *, is_mdx: bool = False) -> str:
    return str((_MDX if is_mdx else _MARKDOWN).render(markdown, {"imports": {}, "searched": 0}))


def _dialect(self: RendererHTML, tokens: Sequence[Token], at: int, *_: Any) -> str:
    return tokens[at].content


def _line_break(self: RendererHTML, tokens: Sequence[Token], *_: Any) -> str:
    """Keeps a line break among very long lines, where it cannot come from wrapping."""
    return "<br>" if any(len(token.content) > LONG_LINE for token in tokens[:50]) else "\n"


def _fence(self: RendererHTML, tokens: Sequence[Token], at: int, *rest: Any) -> str:
    """MyST and Docusaurus also use fences for what is not code."""
    token = tokens[at]
    if token.info.strip() == "mdx-code-block":
        return render(token.content, is_mdx=True)
    if found := re.fullmatch(r"\{([\w-]+)\}(.*)", token.info.strip()):
        before, after = component(found[1], f'"{found[2].strip()}"')
        if before or found[1] in HIDDEN:
            return before and before + render(re.sub(r"\A(:.*\n)+", "", token.content)) + after
    return RendererHTML.fence(self, tokens, at, *rest)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Accepts all, as a refused link would stay as raw Markdown.

        The `links` module removes bad ones.
        """
        return True


def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"maxNesting": 60}).enable(["table", "strikethrough"])
    parser.use(deflist_plugin).use(footnote_plugin, inline=False)
    parser.block.ruler.before(
        "table", "container", container, {"alt": ["paragraph", "reference", "blockquote", "list"]}
    )
    parser.core.ruler.after("block", "spans", rewrite_spans)
    parser.add_render_rule("dialect", _dialect)
    parser.add_render_rule("softbreak", _line_break)
    parser.add_render_rule("fence", _fence)
    return parser


# MDX has no indented code, so its authors indent freely.
_MARKDOWN, _MDX = _parser(), _parser().disable("code")
