"""Renaming, merging, withdrawing and bringing back. Each first says what it affects."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from afp_console import roles
from afp_console.editor import saving
from afp_console.editor.case_counts import case_counts
from afp_console.editor.differences import differences, label
from afp_console.editor.workshop import asked_for, today, workshop
from afp_console.site import catalogue, site
from afp_engine import AfpError, InputError
from afp_engine.editing import Merge, Operation, Rename, Set, Subject, read_entry
from afp_engine.editing.contents import CONDITIONS

routes = Blueprint("restructuring", __name__)
routes.before_request(roles.require_editor)

SHOWN_USES = 20
# A merge loses neither, so they are no part of the choice.
_PASSED_ON = {"examples": "", "formerly": ""}


class Use(NamedTuple):
    subject: Subject
    rule: str


@routes.route(
    "/<any(fix, question):kind>/<any(rename, merge, withdraw, restore):action>",
    methods=["GET", "POST"],
)
def page(kind: str, action: str) -> ResponseReturnValue:
    subject, typed = asked_for(kind), request.values.get("to", "").strip()

    def shown(error: AfpError | None) -> ResponseReturnValue:
        return _shown(subject, action, typed, error)

    if request.method == "GET":
        return shown(None)
    return saving.begin(_operation(subject, action, typed, request.form), shown)


def _operation(subject: Subject, action: str, to: str, form: Mapping[str, str]) -> Operation:
    version = form.get("version", "")
    if action == "rename":
        return Rename(subject, to, version)
    if action == "merge":
        return Merge(subject, form.get("into", ""), version, form.get("into_version", ""))
    return Set(subject, {"withdrawn": action == "withdraw"}, version)


def _shown(subject: Subject, action: str, to: str, error: AfpError | None) -> ResponseReturnValue:
    files, folder = catalogue(), workshop().folder
    entry, merging = read_entry(folder, subject), dict[str, Any]()
    if action == "merge" and to:
        try:
            into = Subject(subject.kind, files.pickers[subject.kind].pick(to))
            if into == subject:
                raise InputError("it cannot be merged into itself", "Pick the one that stays.")
            merging = {"into": into, "other": (other := read_entry(folder, into))}
            merging["differences"] = differences(
                entry.fields | _PASSED_ON, other.fields | _PASSED_ON
            )
        except InputError as mistake:
            error = mistake
    page = render_template(
        "editor/restructure.html",
        subject=subject,
        action=action,
        to=to,
        error=error,
        entry=entry,
        cases=_cases(subject),
        uses=list(_uses(subject)),
        most=SHOWN_USES,
        **merging,
    )
    return page, 400 if error else 200


def _cases(subject: Subject) -> int | None:
    """None if the bot has no count of it. The bot may still know it by its former ids."""
    counts = case_counts(site().live.desk, subject.kind)
    own = [count for id, count in counts.items() if today(subject.kind, id) == subject]
    return sum(own) if own else None


def _uses(subject: Subject) -> Iterator[Use]:
    knowledge, is_fix = catalogue().knowledge, subject.kind == "fix"
    for fix in knowledge.recommendations.values():
        for rule in ("after",) if is_fix else CONDITIONS["fix"]:
            if subject.id in getattr(fix, rule):
                yield Use(Subject("fix", fix.id), label(rule))
    for question in knowledge.questions.values():
        if not is_fix and subject.id in question.requires:
            yield Use(Subject("question", question.id), label("requires"))
        if any(subject.id == (to.fix if is_fix else to.ask) for to in question.next.values()):
            yield Use(Subject("question", question.id), "A flowchart's arrow")
    for notice in () if is_fix else knowledge.notices.values():
        if subject.id in notice.when:
            yield Use(Subject("notice", notice.id), label("when"))
