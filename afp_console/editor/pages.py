from flask import Blueprint

routes = Blueprint("editor", __name__, url_prefix="/knowledge")


@routes.get("")
def page() -> str:
    return ""
