"""Every change is saved from here: in the background, and only once the tests have run."""

import re
import secrets
from collections.abc import Callable
from typing import NamedTuple

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from afp_console import roles
from afp_console.editor import gate
from afp_console.editor.gate import Verdict
from afp_console.editor.jobs import REFRESH, Job
from afp_console.editor.workshop import (
    Memory,
    Workshop,
    address_of,
    catalogue,
    per_console,
    workshop,
)
from afp_console.site import site
from afp_engine import AfpError, progress
from afp_engine.dialogue.phrasing import counted
from afp_engine.editing import Edit, Operation, plan, save

routes = Blueprint("saving", __name__, url_prefix="/saves")
routes.before_request(roles.require_editor)

MAX_SAVES, SHOWN_FAILURES = 50, 20

type Origin = Callable[[AfpError | None], ResponseReturnValue]
"""Shows again the page that a change came from, as it was filled in, and what went wrong."""


class Result(NamedTuple):
    summary: str
    edit: Edit | None
    """None if the tests hold it."""
    verdict: Verdict
    skipped: list[str]
    """Files of tests that could not be loaded even before."""


class Save(NamedTuple):
    operation: Operation
    origin: Origin
    onward: str
    job: Job[Result]


@per_console
def _saves() -> Memory[Save]:
    return Memory(MAX_SAVES)


def begin(
    operation: Operation, origin: Origin, onward: str = "", *, is_tested: bool = True
) -> ResponseReturnValue:
    """It ends at the address `onward`, or else at the entry's page."""
    roles.require_editor()
    shop, person, id = workshop(), g.person, secrets.token_urlsafe(9)
    job = Job(lambda: _carry_out(shop, operation, person, is_tested))
    _saves().put(id, Save(operation, origin, onward, job))
    job.is_over()
    return redirect(url_for("editor.saving.status", id=id), 303)


@routes.get("/<id>")
def status(id: str) -> ResponseReturnValue:
    found = _find(id)
    if not found.job.is_over():
        return render_template("editor/saving.html", job=found.job), REFRESH
    try:
        result = found.job.future.result()
    except AfpError as error:
        return found.origin(error)
    if result.edit:
        flash(_confirmation(result) if result.edit.id else result.summary)
        return redirect(found.onward or address_of(result.edit.subject), 303)
    if "return" in request.args:
        return found.origin(None)
    return render_template("editor/held.html", id=id, result=result, most=SHOWN_FAILURES)


@routes.post("/<id>")
def anyway(id: str) -> ResponseReturnValue:
    found = _find(id)
    return begin(found.operation, found.origin, found.onward, is_tested=False)


def _find(id: str) -> Save:
    return _saves().get(id) or abort(
        404, "This save is no longer kept. See History for how it went."
    )


def _carry_out(shop: Workshop, operation: Operation, person: str, is_tested: bool) -> Result:
    progress.report("Checking the change")
    knowledge, verdict = shop.files.current().knowledge, Verdict()
    tests, skipped = gate.find_tests(knowledge) if is_tested else ({}, [])
    if any(tests.values()):
        change = plan(shop.folder, operation, shop.edits)
        if change.files and (verdict := gate.judge(knowledge, change, tests)).holds:
            return Result(change.summary, None, verdict, [])
    progress.report("Saving")
    edit = save(shop.folder, operation, shop.edits, person)
    shop.files.reload()
    return Result(edit.summary, edit, verdict, [file.name for file in skipped])


def _confirmation(result: Result) -> str:
    verdict, notes = result.verdict, [f"Saved. {result.summary}"]
    if verdict.passed:
        notes.append(f"{counted(verdict.passed, 'conversation test')} passed.")
    if verdict.failed_already:
        notes.append(f"{counted(verdict.failed_already, 'test')} failed, as before this change.")
    if result.skipped:
        notes.append(f"These tests have a mistake, and were not run: {', '.join(result.skipped)}.")
    if not site().live.is_edit_rejected:
        notes.append("Users get it as soon as the bot has refitted.")
    return " ".join(notes)


@routes.app_template_filter()
def titled(text: str) -> str:
    """What a test expected or got, with titles for its ids."""
    verb, _, ids = text.partition(" ")
    if verb not in ("recommends", "asks", "asked", "never", "tried"):
        return text
    rows = catalogue().rows["question"] | catalogue().rows["fix"]
    named = re.sub(r"[^\s,]+", lambda id: f"“{rows[id[0]].title}”" if id[0] in rows else id[0], ids)
    return f"{verb} {named}"
