"""Learning what was accepted, and the record of who did what."""

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from afp_console.roles import require_editor
from afp_console.site import PAGE_SIZE, paging, site

routes = Blueprint("learn", __name__, url_prefix="/learn")


@routes.get("")
def page() -> ResponseReturnValue:
    status, reviews = site().learner.status, site().reviews
    html = render_template(
        "learn.html",
        status=status,
        count=reviews.count_to_learn(),
        outcomes=reviews.to_learn(limit=PAGE_SIZE),
        history=reviews.history(**paging()),
    )
    return html, {"Refresh": "2"} if status.activity else {}


@routes.post("")
def start() -> ResponseReturnValue:
    require_editor()
    site().learner.start(g.person, force="force" in request.form)
    return redirect(url_for(".page"), 303)
