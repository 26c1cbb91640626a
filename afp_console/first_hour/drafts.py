"""Going through what was imported: approving, rewriting or withdrawing each fix and question."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from flask import Blueprint, abort, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from afp_console.editor import saving
from afp_console.editor.workshop import today
from afp_console.first_hour import checklist
from afp_console.first_hour.checklist import Checklist, Item, Kind, Verdict
from afp_console.site import paging, site
from afp_engine.editing import Clash, Edit, Entry, Set, Subject, read_entry
from afp_engine.editing.contents import is_true
from afp_engine.errors import AfpError, InputError
from afp_engine.language.people import SOMEONE
from afp_engine.text.cleaning import ADDRESS, PHONE
from afp_engine.text.lang.en import templates
from afp_engine.text.rich_text import ATTACHMENT
from afp_engine.text.secrets.finder import MASK

KINDS: tuple[Kind, ...] = ("fix", "question")
_TEXTS = {"fix": ("title", "text"), "question": ("ask", "help")}
_MASKS = (SOMEONE, ADDRESS, PHONE, ATTACHMENT, MASK)

routes = Blueprint("drafts", __name__, url_prefix="/drafts")


@routes.get("")
def listing() -> ResponseReturnValue:
    lists = {kind: Checklist(site().live.desk, kind) for kind in KINDS}
    shown, page = lists["question" if request.args.get("kind") == "question" else "fix"], paging()
    rows = shown.items[page["skip"] :][: page["limit"]]
    return render_template("first_hour/drafts.html", lists=lists, shown=shown, rows=rows)


@routes.get("/next")
def resume() -> ResponseReturnValue:
    """Where the full form comes back to."""
    kind, id = session.get("draft", ("fix", ""))
    drafts = Checklist(site().live.desk, kind)
    if drafts.find(id := today(kind, id).id):
        return redirect(url_for(".draft", kind=kind, id=id))
    return redirect(url_for(".listing", kind=kind))


@routes.route("/<any(fix, question):kind>", methods=["GET", "POST"])
def draft(kind: Kind) -> ResponseReturnValue:
    item = Checklist(site().live.desk, kind).find(request.args.get("id", ""))
    if not item:
        abort(404, "There is no such draft.")
    entry = read_entry(site().folder, Subject(kind, item.id))
    session["draft"] = (kind, item.id)
    if request.method == "GET":
        return _render(kind, item, _proposed(kind, entry), entry.version, None)
    fields, version = _typed(kind, entry), request.form.get("version", "")
    again = partial(_render, kind, item, fields, version)
    if "approve" not in request.form and "withdraw" not in request.form:
        return again(None)
    verdict: Verdict = "withdrawn" if "withdraw" in request.form else "approved"
    try:
        changes = _changes(kind, entry, fields, verdict)
    except InputError as error:
        return again(error)
    # Also when nothing is changed, a newer version than the one shown must not be approved unseen.
    if version != entry.version:
        return again(Clash(entry))
    folder, person = site().folder, g.person
    onward = _address_after(kind, item.id)

    def mark(_: Edit | None = None) -> None:
        checklist.mark(folder, kind, item.id, verdict, person)

    if changes:
        return saving.begin(Set(entry.subject, changes, version), again, onward, mark)
    mark()
    flash(f"{verdict.capitalize()} “{item.title[:200]}”.", "message")
    return redirect(onward, 303)


def _render(
    kind: Kind, item: Item, fields: dict[str, Any], version: str, error: AfpError | None
) -> ResponseReturnValue:
    entry, theirs = read_entry(site().folder, Subject(kind, item.id)), None
    if isinstance(error, Clash):
        # They will have seen the other version, so their next save may go over it.
        theirs, version = error.theirs.fields, error.theirs.version
    html = render_template(
        f"first_hour/{kind}.html",
        drafts=Checklist(site().live.desk, kind),
        item=item,
        saved=entry.fields,
        escalates=is_true(entry.fields.get("escalate")),
        fields=fields,
        version=version,
        problem=not theirs and error,
        theirs=theirs,
    )
    return html, 409 if theirs else 400 if error else 200


def _proposed(kind: Kind, entry: Entry) -> dict[str, Any]:
    """A topic's steps begin as the drafts in its notes."""
    fields: dict[str, Any] = {key: entry.fields.get(key, "") for key in _TEXTS[kind]}
    if kind == "question":
        return fields | {"answers": _statements(entry)}
    heading, _, drafts = entry.fields.get("notes", "").partition("\n")
    has_steps = any(entry.fields.get(key) for key in ("text", "article", "url"))
    is_topic = not (has_steps or is_true(entry.fields.get("escalate")))
    if is_topic and heading == templates.PAST_SOLUTIONS:
        fields["text"] = drafts.strip()
    return fields


def _typed(kind: Kind, entry: Entry) -> dict[str, Any]:
    form = request.form
    fields: dict[str, Any] = {
        key: form.get(key, "").replace("\r\n", "\n").strip() for key in _TEXTS[kind]
    }
    if kind == "question":
        statements = _statements(entry).items()
        fields["answers"] = {a: form.get(f"answer:{a}", said).strip() for a, said in statements}
    return fields


def _statements(entry: Entry) -> Mapping[str, str]:
    answers = entry.fields.get("answers")
    return answers if isinstance(answers, dict) else {}


def _changes(kind: Kind, entry: Entry, fields: dict[str, Any], verdict: Verdict) -> dict[str, Any]:
    is_withdrawn = verdict == "withdrawn"
    changes = (
        {}
        if is_withdrawn == is_true(entry.fields.get("withdrawn"))
        else {"withdrawn": is_withdrawn}
    )
    if is_withdrawn:
        return changes
    _require_presentable(kind, fields)
    before = {key: entry.fields.get(key, "").strip() for key in _TEXTS[kind]}
    before["answers"] = _statements(entry)
    return changes | {key: value for key, value in fields.items() if value != before[key]}


def _require_presentable(kind: Kind, fields: Mapping[str, Any]) -> None:
    if not fields[_TEXTS[kind][0]]:
        raise InputError("a fix needs a title" if kind == "fix" else "the question is empty")
    shown = " ".join([*(fields[key] for key in _TEXTS[kind]), *fields.get("answers", {}).values()])
    if mask := next((mask for mask in _MASKS if mask in shown), None):
        raise InputError(
            f"users would see “{mask}”, which stands for something private in a ticket",
            "Reword that part.",
        )


def _address_after(kind: Kind, id: str) -> str:
    if following := Checklist(site().live.desk, kind).after(id):
        return url_for(".draft", kind=kind, id=following.id)
    return url_for(".listing", kind=kind)
