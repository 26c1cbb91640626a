"""A fix's steps in Markdown, and the pictures beside them."""

import io
import itertools
import os
import re
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath
from urllib.parse import quote

from PIL import Image

from afp_engine.editing.contents import Contents, Fields
from afp_engine.errors import InputError, quoted
from afp_engine.knowledge import articles
from afp_engine.knowledge.files import MEGABYTE
from afp_engine.knowledge.writing import new_id

FOLDER = "articles"
MAX_PICTURES = 20
MAX_MEGAPIXELS = 40
_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "GIF": ".gif", "WEBP": ".webp"}


def with_steps(
    contents: Contents, id: str, fields: Fields, markdown: str, pictures: Mapping[str, bytes]
) -> Fields:
    """The fix's fields once it has these steps, whose files are noted in `contents`."""
    old = fields.get("markdown", "")
    fields = {key: value for key, value in fields.items() if key != "markdown"}
    if not markdown.strip():
        if pictures:
            raise InputError("a picture needs steps to stand in", "Write the steps first.")
        return {key: value for key, value in fields.items() if key != "article"}
    if not fields.get("article"):
        name = free_name(contents, f"{FOLDER}/{new_id(id, ()).replace('_', '-')}.md")
        fields.pop("article", None)
        # It takes the place of the plain text, and so the comments on that.
        fields = {"article" if key == "text" else key: value for key, value in fields.items()}
        fields["article"] = name
    if len(pictures) > MAX_PICTURES:
        raise InputError("there are too many pictures", f"Add up to {MAX_PICTURES} at a time.")
    for name, content in pictures.items():
        stored = _store(contents, PurePosixPath(fields["article"]).parent, name, content)
        markdown = _relinked(markdown, old, name, stored)
    if len(markdown.encode()) >= articles.MAX_MEGABYTES * MEGABYTE:
        raise InputError(f"the steps are over {articles.MAX_MEGABYTES} MB", "Split them up.")
    if markdown.strip("\n").rstrip() != old.strip("\n").rstrip():
        contents.articles[fields["article"]] = markdown.rstrip() + "\n"
    return fields


def picture_name(name: str, content: bytes) -> str:
    """A safe name, ending as befits what it really is. Raises InputError if that is no picture."""
    if len(content) > articles.MAX_PICTURE_MEGABYTES * MEGABYTE:
        raise InputError(
            f"the picture {quoted(name)} is over {articles.MAX_PICTURE_MEGABYTES} MB",
            "Make it smaller.",
        )
    too_large = InputError(
        f"the picture {quoted(name)} has over {MAX_MEGAPIXELS} million pixels", "Make it smaller."
    )
    try:
        with Image.open(io.BytesIO(content), formats=list(_SUFFIXES)) as image:
            if is_small := image.width * image.height <= MAX_MEGAPIXELS * 1_000_000:
                image.load()
            # A phone's JPEG may be of the kind that Pillow calls MPO.
            suffix = _SUFFIXES.get(image.format or "", ".jpg")
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError, ValueError, SyntaxError:
        raise InputError(
            f"{quoted(name)} is not a whole PNG, JPEG, GIF or WebP picture",
            "Save it in one of these formats.",
        ) from None
    if not is_small:
        raise too_large
    return new_id(PurePosixPath(name.replace("\\", "/")).stem, ()).replace("_", "-") + suffix


def free_name(
    contents: Contents, wanted: str, is_reusable: Callable[[str], bool] = lambda _: False
) -> str:
    """In any letter case, since the folder may be checked out on Windows or a Mac."""
    path = PurePosixPath(wanted)
    if articles.inside(contents.folder, str(path.parent)) is None:
        raise InputError(
            f"the folder {quoted(path.parent)} leads out of the knowledge base",
            "Ask its owner to make that an ordinary folder.",
        )
    parent = contents.folder / path.parent
    present = [path.parent / name for name in (os.listdir(parent) if parent.is_dir() else ())]
    taken = {str(name).casefold() for name in (*present, *contents.pictures, *contents.articles)}
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    names = map(str, itertools.chain([path], numbered))
    return next(name for name in names if name.casefold() not in taken or is_reusable(name))


def _store(contents: Contents, parent: PurePosixPath, name: str, content: bytes) -> str:
    def is_stored(name: str) -> bool:
        path = articles.inside(contents.folder, name)
        return bool(path and path.is_file() and path.read_bytes() == content)

    stored = free_name(contents, str(parent / picture_name(name, content)), is_stored)
    if not is_stored(stored):
        contents.pictures[stored] = content
    return PurePosixPath(stored).name


def _relinked(markdown: str, old: str, name: str, stored: str) -> str:
    """If the steps showed a picture of that name before and now show one more, the first stays."""
    spellings = "|".join(map(re.escape, (name, quote(name), f"<{name}>")))
    link = re.compile(rf"(?<=\]\()(?:{spellings})(?=\)|\s+[\"'])")
    earlier, numbers = len(link.findall(old)), itertools.count()
    staying = earlier if len(link.findall(markdown)) > earlier else 0
    return link.sub(lambda found: found[0] if next(numbers) < staying else stored, markdown)
