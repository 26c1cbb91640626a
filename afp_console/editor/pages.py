"""Searching and reading, which agents may do too."""

from collections.abc import Mapping

from flask import Blueprint, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from afp_console.catalogue import KINDS, default_wording
from afp_console.editor import history, pictures, restructuring, saving, trial
from afp_console.editor.forms import fixes, notices, questions, wording
from afp_console.editor.workshop import Workshop, address_of, asked_for, workshop
from afp_console.errors import sentence
from afp_console.site import catalogue, paging
from afp_engine import AfpError, InputError

routes = Blueprint("editor", __name__, url_prefix="/knowledge")
for part in (fixes, questions, notices, wording, history, pictures, restructuring, saving, trial):
    routes.register_blueprint(part.routes)

MAX_QUERY = 200
FORMS = {"fix": "fixes", "question": "questions", "notice": "notices", "wording": "wording"}


@routes.record_once
def _install(setup: BlueprintSetupState) -> None:
    app = setup.app
    app.extensions["afp_editor"] = Workshop(app.extensions["afp"])
    app.jinja_env.filters["explained"] = _explained
    app.jinja_env.globals.update(
        address_of=address_of,
        placeholders=wording.placeholders,
        KINDS=KINDS,
        FORMS=FORMS,
    )


@routes.get("")
def page() -> str:
    query, window = request.args.get("q", "")[:MAX_QUERY].strip(), paging()
    found = {kind: catalogue().search(kind, query) for kind in KINDS}
    asked = (kind for kind in KINDS if kind == request.args.get("kind"))
    kind = next(asked, None) or next((kind for kind in KINDS if found[kind]), "fix")
    return render_template(
        "editor/search.html",
        query=query,
        kind=kind,
        counts={kind: len(rows) for kind, rows in found.items()},
        rows=found[kind][window["skip"] :][: window["limit"]],
    )


@routes.get("/<any(fix, question, notice, wording):kind>")
def read(kind: str) -> ResponseReturnValue:
    subject, knowledge = asked_for(kind), catalogue().knowledge
    if subject.id != request.args["id"]:
        return redirect(url_for(".read", kind=kind, id=subject.id))
    entries: dict[str, Mapping[str, object]] = {
        "fix": knowledge.recommendations,
        "question": knowledge.all_questions,
        "notice": knowledge.notices,
        "wording": default_wording(),
    }
    return render_template(
        f"editor/{kind}.html",
        subject=subject,
        entry=entries[kind][subject.id],
        row=catalogue().rows[subject.kind][subject.id],
        latest=workshop().edits.history(workshop().folder, subject, limit=1, skip=0),
    )


def _explained(error: AfpError | str) -> str:
    """Without its file and line, which may be a draft's, and mean nothing beside a form."""
    if isinstance(error, InputError):
        return sentence(InputError(error.cause, error.fix))
    return str(error)
