"""Outages that users are told of: posting one, ending it, and how many it reached."""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial

from flask import Blueprint, flash, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from afp_console.display import zoned
from afp_console.editor.forms.notices import moment_of
from afp_console.editor.saving import Saved, in_background
from afp_console.editor.workshop import workshop
from afp_console.errors import sentence
from afp_console.roles import require_editor
from afp_console.site import catalogue, paging, site
from afp_engine import AfpError, InputError
from afp_engine.editing import Subject, notices
from afp_engine.knowledge import KnowledgeBase, posting
from afp_engine.knowledge.conditions import Conditions
from afp_engine.knowledge.notices import Notice
from afp_engine.store.notices import reach

routes = Blueprint("notices", __name__, url_prefix="/notices")

STATUSES = ("In force", "Scheduled", "Expired")


@routes.get("")
def page() -> str:
    return _page({})


@routes.post("")
def post() -> ResponseReturnValue:
    """An outage cannot wait for the conversation tests, and neither can its end."""
    require_editor()
    form, person, shop, log = request.form, g.person, workshop(), site().reviews.log
    knowledge = catalogue().knowledge

    def work() -> Saved:
        notice = notices.post(
            knowledge,
            shop.edits,
            person,
            title=form.get("title", ""),
            text=form.get("text", ""),
            examples=form.get("examples", ""),
            when=_when(knowledge, form.get("area", "")),
            start=moment_of(form.get("from", "")),
            until=moment_of(form.get("until", "")),
        )
        shop.files.reload()
        if notice.id not in knowledge.notices:
            log(person, f"Posted the notice “{notice.title}”.")
        is_later = notice.start and notice.start > datetime.now(UTC)
        begins = f"from {zoned(notice.start)}" if notice.start and is_later else "within seconds"
        return Saved(f"Posted. Users are told {begins}.", Subject("notice", notice.id))

    return in_background(work, partial(_refused, form), url_for(".page"))


@routes.post("/end")
def end() -> ResponseReturnValue:
    require_editor()
    id, person, shop, log = request.form.get("id", ""), g.person, workshop(), site().reviews.log

    def work() -> Saved:
        if notice := notices.end(shop.files.current().knowledge, shop.edits, person, id):
            log(person, f"Ended the notice “{notice.title}”.")
        shop.files.reload()
        return Saved("Ended. Within seconds, nobody else is told.", Subject("notice", id))

    return in_background(work, partial(_refused, {}), url_for(".page"))


def _page(typed: Mapping[str, str]) -> str:
    now, knowledge, window = datetime.now(UTC), catalogue().knowledge, paging()
    posted = sorted(knowledge.notices.values(), key=lambda notice: _order(notice, now))
    return render_template(
        "notices.html",
        rows=[
            (notice, _status(notice, now), reach(site().engine, notice))
            for notice in posted[window["skip"] :][: window["limit"]]
        ],
        area=knowledge.area,
        label=site().live.desk.dialogue.replies.phrasing.label,
        now=now,
        posting=posting,
        typed=typed,
    )


def _refused(typed: Mapping[str, str], error: AfpError | None) -> ResponseReturnValue:
    if error:
        flash(sentence(error), "problem")
    return _page(typed), 400


def _status(notice: Notice, now: datetime) -> str:
    if notice.is_in_force(now):
        return "In force"
    return "Expired" if notice.until and notice.until <= now else "Scheduled"


def _order(notice: Notice, now: datetime) -> tuple[int, float]:
    """By status, and then the nearest to now."""
    status = _status(notice, now)
    moment = notice.until if status == "Expired" else notice.start
    return STATUSES.index(status), abs((moment or now).timestamp() - now.timestamp())


def _when(knowledge: KnowledgeBase, answer: str) -> Conditions:
    if not answer:
        return {}
    if (area := knowledge.area) is None:
        raise InputError("the knowledge base has no areas", "Reload this page.")
    return {area.id: (str(area.parse(answer)),)}
