"""Makes a page's links absolute, and finds its pictures."""

import base64
import binascii
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, urlsplit

from lxml.html import HtmlElement
from xxhash import xxh3_64_hexdigest

from afp_engine.articles.markdown import is_web_address
from afp_engine.knowledge.articles import MAX_PICTURE_MEGABYTES, PICTURE_SUFFIXES
from afp_engine.knowledge.files import MEGABYTE
from afp_engine.mining.articles.html.tree import text_of

PICTURES = "pictures"
_DATA = re.compile(r"data:image/(png|jpe?g|gif|webp);base64,(.*)", re.DOTALL | re.IGNORECASE)


def is_relative(address: str) -> bool:
    return not re.match(r"[a-zA-Z][\w+.-]*:|//", address)


def resolve_links(body: HtmlElement, public: Callable[[str], str]) -> None:
    """Makes links absolute with `public`. Where that returns "", only the link's text is kept."""
    for link in list(body.iter("a")):
        address = _absolute(link.get("href", ""), public)
        if is_web_address(address) or address.lower().startswith("mailto:"):
            link.set("href", address)
        else:
            link.drop_tag()


def resolve_pictures(
    body: HtmlElement, find: Callable[[str], Path | None], public: Callable[[str], str]
) -> tuple[dict[str, Path | bytes], int]:
    """The pictures to store, by their new addresses, and the number that cannot be shown."""
    pictures: dict[str, Path | bytes] = {}
    lost = 0
    for image in list(body.iter("img")):
        address = (image.get("data-src") or image.get("src", "")).strip()
        image.set("alt", " ".join(image.get("alt", "").split()))
        if stored := _stored(address, find):
            image.set("src", stored[0])
            pictures[stored[0]] = stored[1]
        elif (remote := _absolute(address, public)).lower().startswith("https://"):
            image.set("src", remote)
        else:
            lost += 1
            # A lost picture within a sentence is an icon, so keep its name in the sentence.
            if text_of(image.getparent()) and (image.tail or "").strip():
                image.tail = image.get("alt") + image.tail
            image.drop_tree()
    return pictures, lost


def _absolute(address: str, public: Callable[[str], str]) -> str:
    address = address.strip()
    try:
        if address and is_relative(address):
            address = public(address)
        address = f"https:{address}" if address.startswith("//") else address
        urlsplit(address)
    except ValueError:
        return ""
    return quote(address, safe="%/:?#@!$&'*+,;=~", errors="replace")


def _stored(address: str, find: Callable[[str], Path | None]) -> tuple[str, Path | bytes] | None:
    """A picture's new name and its source.

    The name has a hash, so an update never overwrites one in use.
    """
    limit = MAX_PICTURE_MEGABYTES * MEGABYTE
    try:
        if data := _DATA.match(address):
            content, name, path = base64.b64decode(data[2]), Path(f"picture.{data[1]}"), None
        elif is_relative(address) and (path := find(address)) and path.stat().st_size <= limit:
            content, name = path.read_bytes(), path
        else:
            return None
    except OSError, binascii.Error, ValueError:
        return None
    if name.suffix.lower() not in PICTURE_SUFFIXES or not 0 < len(content) <= limit:
        return None
    stem = re.sub(r"[^a-zA-Z\d]+", "-", name.stem)[:60]
    mark = xxh3_64_hexdigest(content)[:8]
    return f"{PICTURES}/{stem}-{mark}{name.suffix.lower()}", path or content
