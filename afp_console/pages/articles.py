"""Articles inside other pages, and their pictures."""

from functools import partial

from flask import Blueprint, Response

from afp_console.editor.pictures import rendered, sent
from afp_console.site import catalogue
from afp_engine.articles.rendering.elements import Element
from afp_engine.articles.rendering.pictures import find_picture

routes = Blueprint("articles", __name__)


@routes.app_template_global()
def article_of(id: str) -> Element | None:
    knowledge = catalogue().knowledge
    if not ((fix := knowledge.recommendations.get(id)) and fix.article):
        return None
    return rendered(fix.article, fix.markdown, partial(find_picture, knowledge))


@routes.get("/picture")
def picture() -> Response:
    return sent(catalogue().knowledge)
