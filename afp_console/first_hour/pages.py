"""Pages that take an owner from an export to a live bot."""

from functools import partial

from flask import Blueprint, current_app, flash, g, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from afp_console import limits
from afp_console.errors import sentence
from afp_console.first_hour import choices, drafts, going_live
from afp_console.first_hour.importing import unpacking
from afp_console.first_hour.importing.workflow import IDLE_HOURS, Workflow
from afp_console.roles import require_editor
from afp_console.site import site
from afp_engine import InputError
from afp_engine.dialogue.phrasing import counted
from afp_engine.mining import summary, terms

VERSIONS_SHOWN = 10
REFRESH = {"Refresh": "2"}

routes = Blueprint("first_hour", __name__, url_prefix="/start")
routes.before_request(require_editor)
routes.register_blueprint(drafts.routes)
routes.register_blueprint(going_live.routes)


@routes.record_once
def _install(state: BlueprintSetupState) -> None:
    state.app.extensions["first_hour"] = Workflow(state.app.extensions["afp"])
    # Each file of a folder is a part of the form. The size of a request is limited apart from this.
    state.app.config["MAX_FORM_PARTS"] = 2 * unpacking.MAX_FILES


def workflow() -> Workflow:
    found: Workflow = current_app.extensions["first_hour"]
    return found


@routes.get("")
def page() -> ResponseReturnValue:
    """Whichever step the upload has come to."""
    flow = workflow()
    status, upload = flow.job.status, flow.upload
    if status.activity:
        html = render_template("first_hour/progress.html", status=status, upload=upload)
        return html, REFRESH
    flow.job.forget()
    shared = {"status": status, "upload": upload, "IDLE_HOURS": IDLE_HOURS}
    if upload and upload.draft:
        with terms.for_a_form():
            return render_template("first_hour/report.html", summary=summary, **shared)
    is_example = choices.is_example(site().folder)
    if upload and upload.source:
        return render_template(
            "first_hour/choices.html",
            options=upload.options or choices.proposed(upload.source, replaces=is_example),
            is_example=is_example,
            FIELDS=terms.FIELDS,
            **shared,
        )
    return render_template(
        "first_hour/upload.html",
        is_example=is_example,
        is_source_code=choices.is_source_code(site().folder),
        archive=flow.archive,
        versions=flow.archive.versions()[:VERSIONS_SHOWN],
        limits=unpacking,
        **shared,
    )


@routes.post("/upload")
@limits.accepts(megabytes=unpacking.MAX_UPLOAD_MEGABYTES)
def upload() -> ResponseReturnValue:
    if choices.is_source_code(site().folder):
        raise InputError("nothing was uploaded, because this bot is part of the source code")
    picked = {field: request.files.getlist(field) for field in ("files", "folder")}
    files = [(f.filename, f.stream) for sent in picked.values() for f in sent if f.filename]
    if not files:
        raise InputError("no file was chosen", "Choose files or a folder, and upload again.")
    tops = {name.partition("/")[0] for name, _ in files}
    workflow().receive(
        tops.pop() if len(tops) == 1 else counted(len(files), "file"), files, g.person
    )
    return _back()


@routes.post("/import")
def run() -> ResponseReturnValue:
    workflow().run(request.form.get("upload", ""), partial(choices.chosen, request.form))
    return _back()


@routes.post("/reconsider")
def reconsider() -> ResponseReturnValue:
    workflow().reconsider(request.form.get("upload", ""))
    return _back()


@routes.post("/accept")
def accept() -> ResponseReturnValue:
    workflow().accept(request.form.get("upload", ""), request.form.get("draft", ""), g.person)
    return _back()


@routes.post("/discard")
def discard() -> ResponseReturnValue:
    workflow().discard(request.form.get("upload", ""))
    flash("The upload was deleted.", "message")
    return _back()


@routes.post("/put-back")
def put_back() -> ResponseReturnValue:
    workflow().put_back(request.form.get("version", ""), g.person)
    return _back()


@routes.errorhandler(InputError)
def _refuse(error: InputError) -> ResponseReturnValue:
    flash(sentence(error), "problem")
    return _back()


@routes.errorhandler(RequestEntityTooLarge)
def _refuse_size(error: RequestEntityTooLarge) -> ResponseReturnValue:
    if not (g.is_editor and request.endpoint == "first_hour.upload"):
        return render_template("error.html", error=error), 413
    most = f"{unpacking.MAX_UPLOAD_MEGABYTES} MB or {unpacking.MAX_FILES:,} files"
    return _refuse(InputError(f"that is over the limit of {most}", "Upload a part at a time."))


def _back() -> ResponseReturnValue:
    return redirect(url_for("first_hour.page"), 303)
