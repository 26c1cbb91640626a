from flask import Blueprint

routes = Blueprint("first_hour", __name__, url_prefix="/start")


@routes.get("")
def page() -> str:
    return ""
