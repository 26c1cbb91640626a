"""An article's syntax tree as plain text, for whatever cannot show Markdown."""

from textwrap import indent
from urllib.parse import unquote

from afp_engine.articles.markdown import Node


def plain_text(node: Node) -> str:
    """The node as text, with steps' numbers, links' addresses and pictures' descriptions."""
    match node.type:
        case "inline":
            return _inline(node, in_full=True).strip()
        case "fence" | "code_block":
            return node.content.rstrip()
        case "bullet_list" | "ordered_list":
            first, is_numbered = int(node.attrs.get("start", 1)), node.type == "ordered_list"
            return "\n".join(
                _item(f"{number}. " if is_numbered else "• ", item)
                for number, item in enumerate(node.children, first)
            )
        case "tr":
            return " | ".join(plain_text(cell) for cell in node.children)
    gap = "\n\n" if node.type == "root" else "\n"
    return gap.join(filter(None, map(plain_text, node.children)))


def wording(node: Node) -> str:
    """Only the words, on one line."""
    if node.type == "inline":
        return " ".join(_inline(node, in_full=False).split())
    if node.type in ("fence", "code_block"):
        return " ".join(node.content.split())
    return " ".join(filter(None, map(wording, node.children)))


def address_after(text: str, link: str) -> str:
    """ " (address)", to follow a link's text where it cannot be clicked, unless the two are the same."""
    address = link.removeprefix("mailto:")
    return f" ({address})" if address and unquote(address) != unquote(text) else ""


def _item(marker: str, item: Node) -> str:
    return marker + indent(plain_text(item), " " * len(marker)).lstrip()


def _inline(node: Node, *, in_full: bool) -> str:
    match node.type:
        case "text" | "code_inline":
            return node.content
        case "softbreak":
            return " "
        case "hardbreak":
            return "\n"
        case "image":
            return f"[{node.content}]" if in_full and node.content else ""
    text = "".join(_inline(child, in_full=in_full) for child in node.children)
    return text + address_after(text, str(node.attrs.get("href", ""))) if in_full else text
