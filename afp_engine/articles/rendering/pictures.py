"""The pictures that may be shown, and which of them are icons."""

import io
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from afp_engine.articles.markdown import Node, is_web_address, parse
from afp_engine.knowledge import KnowledgeBase
from afp_engine.knowledge.articles import MAX_PICTURE_MEGABYTES, picture

UNDESCRIBED = "Picture"
MAX_PIXELS = 50_000_000
ICON_PIXELS = 48
# Icons are often drawn at several times the size at which they are meant to be seen.
ICON_PIXELS_IN_SENTENCE = 256
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")


class Picture(NamedTuple):
    article: str
    source: str
    """Its address as the article writes it."""
    path: Path
    media_type: str
    width: int
    height: int
    size: int
    version: str
    """Changes when the file does."""


type Finder = Callable[[str, str], Picture | None]
"""`find_picture`, for one knowledge base."""


def find_picture(knowledge: KnowledgeBase, article: str, source: str) -> Picture | None:
    """The picture at `source`, if the article shows that file and it really is a picture."""
    fix = next((fix for fix in knowledge.recommendations.values() if fix.article == article), None)
    if not fix or source not in _local_sources(fix.markdown):
        return None
    if not (path := picture(knowledge.folder, article, source)):
        return None
    try:
        status = path.stat()
        with Image.open(path, formats=_FORMATS) as image:
            # A camera's JPEG with a preview inside has a format of its own.
            kind, (width, height) = str(image.format).replace("MPO", "JPEG"), image.size
    except OSError, ValueError, Image.DecompressionBombError:
        return None
    if status.st_size > MAX_PICTURE_MEGABYTES * 1e6 or width * height > MAX_PIXELS:
        return None
    media_type, version = f"image/{kind.lower()}", f"{status.st_mtime_ns:x}-{status.st_size:x}"
    return Picture(article, source, path, media_type, width, height, status.st_size, version)


def as_jpeg(found: Picture, *, longest_side: int) -> bytes:
    """For a service that does not take the file as it is. Raises OSError if that is damaged."""
    with Image.open(found.path, formats=_FORMATS) as image:
        image.thumbnail((longest_side, longest_side))
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    on_white = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
    on_white.convert("RGB").save(content := io.BytesIO(), "JPEG", quality=80)
    return content.getvalue()


def is_icon(image: Node, found: Picture | None) -> bool:
    """Whether a picture is small enough to stay in the line of text. A remote one's size is unknown."""
    side = max(found.width, found.height) if found else ICON_PIXELS_IN_SENTENCE
    if side <= ICON_PIXELS or side > ICON_PIXELS_IN_SENTENCE:
        return side <= ICON_PIXELS
    neighbours = (image.previous_sibling, image.next_sibling)
    return all(
        node and node.tag not in ("br", "img") and not node.content.isspace() for node in neighbours
    )


@lru_cache(maxsize=256)
def _local_sources(markdown: str) -> frozenset[str]:
    sources = (str(node.attrs["src"]) for node in parse(markdown).walk() if node.type == "image")
    return frozenset(source for source in sources if not is_web_address(source))
