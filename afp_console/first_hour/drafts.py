"""Going through what was imported: approving, rewriting or withdrawing each fix and question."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, abort, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from afp_console import display
from afp_console.first_hour import checklist
from afp_console.first_hour.checklist import Checklist, Item, Kind, Verdict
from afp_console.site import paging, site
from afp_engine.editing import Clash, Edits, Entry, Set, Subject, read_entry, save
from afp_engine.errors import InputError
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
    if drafts.find(id):
        return redirect(url_for(".draft", kind=kind, id=id))
    return redirect(url_for(".listing", kind=kind))


@routes.route("/<any(fix, question):kind>", methods=["GET", "POST"])
def draft(kind: Kind) -> ResponseReturnValue:
    drafts = Checklist(site().live.desk, kind)
    item = drafts.find(request.args.get("id", "")) or abort(404, "There is no such draft.")
    entry = read_entry(site().folder, Subject(kind, item.id))
    fields, version, problem, theirs = _proposed(kind, entry), entry.version, "", None
    if request.method == "POST":
        fields, version = _typed(kind, entry), request.form.get("version", "")
        try:
            if "approve" in request.form or "withdraw" in request.form:
                _decide(kind, item, entry, fields, version)
                return _onward(drafts, item)
        except Clash as clash:
            # They have now seen the other version, so their next save may go over it.
            theirs, version = clash.theirs.fields, clash.theirs.version
        except InputError as error:
            problem = display.sentence(InputError(error.cause, error.fix))
    session["draft"] = (kind, item.id)
    html = render_template(
        f"first_hour/{kind}.html",
        drafts=drafts,
        item=item,
        saved=entry.fields,
        fields=fields,
        version=version,
        problem=problem,
        theirs=theirs,
    )
    return html, 409 if theirs else 400 if problem else 200


def _proposed(kind: Kind, entry: Entry) -> dict[str, Any]:
    """A topic's steps begin as the drafts in its notes."""
    fields: dict[str, Any] = {key: entry.fields.get(key, "") for key in _TEXTS[kind]}
    if kind == "question":
        return fields | {"answers": _statements(entry)}
    heading, _, drafts = entry.fields.get("notes", "").partition("\n")
    has_steps = any(entry.fields.get(key) for key in ("text", "article", "url", "escalate"))
    if heading == templates.PAST_SOLUTIONS and not has_steps:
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


def _decide(kind: Kind, item: Item, entry: Entry, fields: dict[str, Any], version: str) -> None:
    verdict: Verdict = "withdrawn" if "withdraw" in request.form else "approved"
    if verdict == "approved":
        _require_presentable(kind, fields)
        before = {key: entry.fields.get(key, "") for key in _TEXTS[kind]}
        before = {key: text.strip() for key, text in before.items()}
        saved = before | {"answers": _statements(entry)}
        fields = {key: value for key, value in fields.items() if value != saved[key]}
    else:
        fields = {}
    if (is_withdrawn := verdict == "withdrawn") != _is_withdrawn(entry):
        fields["withdrawn"] = is_withdrawn
    # Also when nothing is changed, a newer version than the one shown must not be approved unseen.
    if fields or version != entry.version:
        operation = Set(Subject(kind, item.id), fields, version)
        save(site().folder, operation, Edits(site().engine), g.person)
    checklist.mark(site().folder, kind, item.id, verdict, g.person)
    title = fields.get(_TEXTS[kind][0], item.title)
    flash(f"{'Withdrew' if is_withdrawn else 'Approved'} “{title[:200]}”.", "message")


def _is_withdrawn(entry: Entry) -> bool:
    return str(entry.fields.get("withdrawn", "")).lower() == "true"


def _require_presentable(kind: Kind, fields: Mapping[str, Any]) -> None:
    if not fields[_TEXTS[kind][0]]:
        raise InputError("a fix needs a title" if kind == "fix" else "the question is empty")
    shown = " ".join(fields[key] for key in _TEXTS[kind])
    if mask := next((mask for mask in _MASKS if mask in shown), None):
        raise InputError(
            f"users would see “{mask}”, which stands for something private in a ticket",
            "Reword that part.",
        )


def _onward(drafts: Checklist, item: Item) -> ResponseReturnValue:
    if following := drafts.after(item.id):
        return redirect(url_for(".draft", kind=drafts.kind, id=following.id), 303)
    return redirect(url_for(".listing", kind=drafts.kind), 303)
