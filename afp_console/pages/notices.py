"""Outages that users are told of: posting one, ending it, and how many it reached."""

from datetime import UTC, datetime

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from afp_console.display import sentence, zoned
from afp_console.editor.forms.notices import moment_of
from afp_console.editor.workshop import catalogue
from afp_console.roles import require_editor
from afp_console.site import paging, site
from afp_engine import InputError
from afp_engine.knowledge import posting
from afp_engine.knowledge.conditions import Conditions
from afp_engine.knowledge.notices import Notice
from afp_engine.store.notices import reach

routes = Blueprint("notices", __name__, url_prefix="/notices")

STATUSES = ("In force", "Scheduled", "Expired")


@routes.get("")
def page() -> str:
    now, knowledge, window = datetime.now(UTC), site().live.desk.knowledge, paging()
    notices = sorted(catalogue().knowledge.notices.values(), key=lambda notice: _order(notice, now))
    return render_template(
        "notices.html",
        rows=[
            (notice, _status(notice, now), reach(site().engine, notice))
            for notice in notices[window["skip"] :][: window["limit"]]
        ],
        area=knowledge.area,
        label=site().live.desk.dialogue.replies.phrasing.label,
        now=now,
        posting=posting,
    )


@routes.post("")
def post() -> ResponseReturnValue:
    require_editor()
    form, before = request.form, catalogue().knowledge.notices
    try:
        notice = posting.post(
            catalogue().knowledge,
            title=form.get("title", ""),
            text=form.get("text", ""),
            examples=form.get("examples", ""),
            when=_when(form.get("area", "")),
            start=moment_of(form.get("from", "")),
            until=moment_of(form.get("until", "")),
        )
    except InputError as error:
        flash(sentence(error), "problem")
        return page(), 400
    if notice.id not in before:
        site().reviews.log(g.person, f"Posted the notice “{notice.title}”.")
    is_later = notice.start and notice.start > datetime.now(UTC)
    begins = f"from {zoned(notice.start)}" if notice.start and is_later else "within seconds"
    _confirm(f"Posted. Users are told {begins}.")
    return redirect(url_for(".page"), 303)


@routes.post("/end")
def end() -> ResponseReturnValue:
    require_editor()
    try:
        if notice := posting.end(catalogue().knowledge, request.form.get("id", "")):
            site().reviews.log(g.person, f"Ended the notice “{notice.title}”.")
        _confirm("Ended. Within seconds, nobody else is told.")
    except InputError as error:
        flash(sentence(error), "problem")
    return redirect(url_for(".page"), 303)


def _confirm(message: str) -> None:
    if site().live.is_edit_rejected:
        flash("Saved, but the bot will not follow it until that mistake is mended.", "problem")
    else:
        flash(message)


def _status(notice: Notice, now: datetime) -> str:
    if notice.is_in_force(now):
        return "In force"
    return "Expired" if notice.until and notice.until <= now else "Scheduled"


def _order(notice: Notice, now: datetime) -> tuple[int, float]:
    """By status, and then the nearest to now."""
    status = _status(notice, now)
    moment = notice.until if status == "Expired" else notice.start
    return STATUSES.index(status), abs((moment or now).timestamp() - now.timestamp())


def _when(answer: str) -> Conditions:
    if not answer:
        return {}
    if (area := site().live.desk.knowledge.area) is None:
        raise InputError("the knowledge base has no areas", "Reload this page.")
    return {area.id: (str(area.parse(answer)),)}
