"""Articles as elements with their pictures: those in a knowledge base, and uploads not yet saved."""

import io
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, abort, request, send_file, url_for
from PIL import Image
from werkzeug.datastructures import FileStorage

from afp_console import roles
from afp_console.editor.workshop import Memory, per_console
from afp_engine import InputError, cache
from afp_engine.articles.rendering.elements import Element, elements
from afp_engine.articles.rendering.pictures import Finder, Picture, find_picture
from afp_engine.editing.articles import picture_name
from afp_engine.errors import quoted
from afp_engine.knowledge import KnowledgeBase
from afp_engine.knowledge.files import MEGABYTE

routes = Blueprint("pictures", __name__)

KEPT_MEGABYTES = 200


class Upload(NamedTuple):
    content: bytes
    media_type: str
    width: int
    height: int


@per_console
def _uploads() -> Memory[Upload]:
    return Memory(KEPT_MEGABYTES * MEGABYTE, lambda upload: len(upload.content))


def keep(file: FileStorage) -> str:
    """Returns its name, which no other picture has, since its content is part of it."""
    content = file.read()
    checked = Path(picture_name(file.filename or "", content))
    with Image.open(io.BytesIO(content)) as image:
        upload = Upload(
            content, Image.MIME[Image.registered_extensions()[checked.suffix]], *image.size
        )
    # Other letters would be escaped in the article's tree.
    stem = checked.stem.encode("ascii", "ignore").decode().strip("-") or "picture"
    _uploads().put(name := f"{stem}-{cache.digest(content)[:8]}{checked.suffix}", upload)
    return name


def kept(names: Iterable[str]) -> dict[str, bytes]:
    contents = {}
    for name in names:
        if not (upload := _uploads().get(name)):
            fix = "Delete its line from the steps, and add it again."
            raise InputError(f"the picture {quoted(name)} is no longer kept", fix)
        contents[name] = upload.content
    return contents


def markdown_for(name: str, description: str) -> str:
    return f"![{re.sub(r'[][\\`*_<]', r'\\\g<0>', description)}]({name})"


def rendered(
    article: str, markdown: str, find: Finder, address: Callable[..., str] | None = None
) -> Element:
    """`address` takes a picture's `article` and `source`, for one that is not the live bot's."""

    def address_of(found: Picture) -> str:
        build = address or partial(url_for, "articles.picture")
        return build(article=found.article, source=found.source)

    # The console loads nothing from other sites.
    return elements(article, markdown, find, address_of, embeds_remote=False)


def previewed(knowledge: KnowledgeBase, article: str, markdown: str) -> Element:
    def find(article: str, source: str) -> Picture | None:
        if not (new := _uploads().get(source)):
            return find_picture(knowledge, article, source)
        size = (new.width, new.height, len(new.content))
        return Picture("", source, Path(source), new.media_type, *size, version="")

    def address(article: str, source: str) -> str:
        if article:
            return url_for("articles.picture", article=article, source=source)
        return url_for("editor.pictures.upload", name=source)

    return rendered(article, markdown, find, address)


def sent(knowledge: KnowledgeBase) -> Response:
    """The picture that the address names."""
    article, source = request.args.get("article", ""), request.args.get("source", "")
    if not (found := find_picture(knowledge, article, source)):
        abort(404, "No article shows this picture.")
    response = send_file(found.path, found.media_type)
    response.cache_control.private = True
    return response


@routes.get("/uploads/<name>")
def upload(name: str) -> Response:
    roles.require_editor()
    found = _uploads().get(name) or abort(404, "This picture is no longer kept.")
    return Response(found.content, mimetype=found.media_type)
