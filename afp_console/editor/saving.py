"""Every change is saved from here: in the background, and only once the tests have run."""

import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from afp_console import roles
from afp_console.editor import gate
from afp_console.editor.gate import Verdict
from afp_console.editor.workshop import (
    Memory,
    Workshop,
    address_of,
    catalogue,
    per_console,
    workshop,
)
from afp_console.tasks import REFRESH, Task
from afp_engine import AfpError, progress
from afp_engine.dialogue.phrasing import counted
from afp_engine.editing import Edit, Operation, Subject, plan, save

routes = Blueprint("saving", __name__, url_prefix="/saves")
routes.before_request(roles.require_editor)

MAX_SAVES, SHOWN_FAILURES = 50, 20

type Origin = Callable[[AfpError | None], ResponseReturnValue]
"""Shows again the page that a change came from, as it was filled in, and what went wrong."""


class Saved(NamedTuple):
    message: str
    subject: Subject


class Held(NamedTuple):
    operation: Operation
    summary: str
    verdict: Verdict


class Save(NamedTuple):
    origin: Origin
    onward: str
    job: Task[Saved | Held]


@per_console
def _saves() -> Memory[Save]:
    return Memory(MAX_SAVES)


def begin(
    operation: Operation, origin: Origin, onward: str = "", *, is_tested: bool = True
) -> ResponseReturnValue:
    shop, person = workshop(), g.person
    return in_background(lambda: _carry_out(shop, operation, person, is_tested), origin, onward)


def in_background(
    work: Callable[[], Saved | Held], origin: Origin, onward: str
) -> ResponseReturnValue:
    """It ends at the address `onward`, or else at the entry's page."""
    roles.require_editor()
    files, id = workshop().files, secrets.token_urlsafe(9)

    def work_and_reload() -> Saved | Held:
        if isinstance(result := work(), Saved):
            files.reload()
        return result

    _saves().put(id, Save(origin, onward, job := Task(work_and_reload)))
    job.is_over()
    return redirect(url_for("editor.saving.status", id=id), 303)


@routes.route("/<id>", methods=["GET", "POST"])
def status(id: str) -> ResponseReturnValue:
    """A POST saves what the tests hold."""
    if not (found := _saves().get(id)):
        abort(404, "This save is no longer kept. History shows whether it was made.")
    if not found.job.is_over():
        return render_template("editor/saving.html", job=found.job), REFRESH
    try:
        result = found.job.future.result()
    except AfpError as error:
        return found.origin(error)
    if isinstance(result, Saved):
        flash(result.message)
        return redirect(found.onward or address_of(result.subject), 303)
    if request.method == "POST":
        return begin(result.operation, found.origin, found.onward, is_tested=False)
    if "return" in request.args:
        return found.origin(None)
    return render_template("editor/held.html", id=id, result=result, most=SHOWN_FAILURES)


def _carry_out(shop: Workshop, operation: Operation, person: str, is_tested: bool) -> Saved | Held:
    progress.report("Checking the change")
    knowledge, verdict = shop.files.current().knowledge, Verdict()
    tests, skipped = gate.find_tests(knowledge) if is_tested else ({}, [])
    if any(tests.values()):
        change = plan(shop.folder, operation, shop.edits)
        if change.files and (verdict := gate.judge(knowledge, change, tests)).holds:
            return Held(operation, change.summary, verdict)
    progress.report("Saving")
    edit = save(shop.folder, operation, shop.edits, person)
    return Saved(_confirmation(edit, verdict, skipped) if edit.id else edit.summary, edit.subject)


def _confirmation(edit: Edit, verdict: Verdict, skipped: list[Path]) -> str:
    notes = [f"Saved. {edit.summary}"]
    if verdict.passed:
        notes.append(f"{counted(verdict.passed, 'conversation test')} passed.")
    if verdict.failed_already:
        notes.append(f"{counted(verdict.failed_already, 'test')} failed, as before this change.")
    if skipped:
        names = ", ".join(file.name for file in skipped)
        notes.append(f"Tests that do not fit the knowledge base were not run: {names}.")
    return " ".join([*notes, "Users get it as soon as the bot has refitted."])


@routes.app_template_filter()
def titled(text: str) -> str:
    """What a test expected or got, on one line, and with titles for its ids."""
    verb, _, ids = text.partition(" ")
    if verb not in ("recommends", "asks", "asked", "never", "tried"):
        # A quoted reply has its line breaks escaped.
        return re.sub(r"(?:\\n)+", " ", text)
    rows = catalogue().rows["question"] | catalogue().rows["fix"]
    named = re.sub(r"[^\s,]+", lambda id: f"“{rows[id[0]].title}”" if id[0] in rows else id[0], ids)
    return f"{verb} {named}"
