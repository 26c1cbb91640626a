"""Who changed what and when, and taking it back."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from afp_console import roles
from afp_console.editor import saving
from afp_console.editor.differences import differences
from afp_console.editor.workshop import asked_for, workshop
from afp_console.site import catalogue, paging
from afp_engine import AfpError
from afp_engine.editing import Clash, Edit, Entry, Revert
from afp_engine.editing.contents import label

routes = Blueprint("history", __name__, url_prefix="/history")

SHOWN_ENTRIES = 20


@routes.get("")
def page() -> str:
    subject = asked_for(request.args["kind"]) if "kind" in request.args else None
    return render_template(
        "editor/history.html",
        subject=subject,
        row=subject and catalogue().rows[subject.kind][subject.id],
        edits=workshop().edits.history(workshop().folder, subject, **paging()),
    )


@routes.get("/<int:id>")
def edit(id: int) -> ResponseReturnValue:
    return _shown(_find(id), None)


@routes.post("/<int:id>")
def revert(id: int) -> ResponseReturnValue:
    roles.require_editor()
    found = _find(id)
    return saving.begin(Revert(found.id), lambda error: _shown(found, error))


def _find(id: int) -> Edit:
    found = workshop().edits.find(id)
    if not found or found.folder != str(workshop().folder.resolve()):
        abort(404, "There is no such edit.")
    return found


def _shown(edit: Edit, error: AfpError | None) -> ResponseReturnValue:
    pairs, since = _pairs(edit), []
    if isinstance(error, Clash):
        left = next((new for _, new in pairs if new.subject == error.theirs.subject), edit.after)
        since = differences(left.fields, error.theirs.fields)
    page = render_template(
        "editor/edit.html",
        edit=edit,
        error=error,
        entries=[
            (label(new if new.fields else old), differences(old.fields, new.fields))
            for old, new in pairs[:SHOWN_ENTRIES]
        ],
        more=len(pairs[SHOWN_ENTRIES:]),
        since=since,
    )
    return page, 409 if error else 200


def _pairs(edit: Edit) -> list[tuple[Entry, Entry]]:
    """Each entry before and after. A renamed one is recorded as one that went and one that came."""
    pairs = [(each.before, each.after) for each in edit.differences]
    went = [old for old, new in pairs if not new.fields]
    came = [new for old, new in pairs if not old.fields]
    if went and came:
        return [
            (went[0], came[0]),
            *((old, new) for old, new in pairs if old.fields and new.fields),
        ]
    return pairs
