"""The form for a notice that has been posted."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from afp_console import limits
from afp_console.editor.forms.form import (
    Form,
    block,
    line,
    lines,
    shown_conditions,
    written_conditions,
)
from afp_console.site import catalogue
from afp_engine import InputError
from afp_engine.editing import Set
from afp_engine.editing.contents import Fields, listed
from afp_engine.errors import quoted
from afp_engine.knowledge import posting

routes = Blueprint("notices", __name__, url_prefix="/notice")

_TIMES = ("from", "until")


class NoticeForm(Form):
    kind = "notice"

    def shown(self, fields: Mapping[str, Any]) -> Fields:
        notice = catalogue().knowledge.notices.get(self.subject.id)
        moments = (notice.start, notice.until) if notice else (None, None)
        return {
            "title": line(fields.get("title")),
            "text": block(fields.get("text")),
            "examples": [*map(line, listed(fields.get("examples")))],
            "when": shown_conditions(fields.get("when")),
            **{
                key: moment.replace(tzinfo=None).isoformat(timespec="minutes") if moment else ""
                for key, moment in zip(_TIMES, moments, strict=True)
            },
        }

    def typed(self) -> Fields:
        form = request.form
        return {
            **{key: line(form.get(key)) for key in ("title", *_TIMES)},
            "text": block(form.get("text")),
            "examples": lines(form.get("examples")),
            "when": self.typed_conditions("when"),
        }

    def operation(self, changed: Fields) -> Set:
        posting.check(self.values["title"], changed.get("text", ""), changed.get("examples", ()))
        fields = dict(changed)
        if "when" in changed:
            fields["when"] = written_conditions(changed["when"])
        for key in changed.keys() & _TIMES:
            fields[key] = posting.written(moment) if (moment := moment_of(changed[key])) else ""
        return super().operation(fields)


def moment_of(typed: str) -> datetime | None:
    """In the server's time zone, which the form names."""
    if not typed.strip():
        return None
    try:
        moment = datetime.fromisoformat(typed.strip()).astimezone()
    except ValueError, OverflowError:
        moment = None
    if moment is None or moment.year == datetime.max.year:
        raise InputError(f"{quoted(typed)} is not a time", "Write it like 2030-01-31 17:00.")
    return moment


@routes.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    return NoticeForm.respond()


@routes.post("/try")
@limits.framed
def try_out() -> ResponseReturnValue:
    return NoticeForm.try_out()
