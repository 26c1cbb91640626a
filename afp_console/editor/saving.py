"""Every change is saved from here: in the background, and only once the tests have run."""

import re
import secrets
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from afp_console import roles
from afp_console.editor import gate
from afp_console.editor.gate import Verdict
from afp_console.editor.workshop import Memory, Workshop, address_of, per_console, workshop
from afp_console.site import catalogue
from afp_console.tasks import REFRESH, Task
from afp_engine import AfpError, progress
from afp_engine.dialogue.phrasing import counted
from afp_engine.editing import Edit, Operation, Subject, plan, save

routes = Blueprint("saving", __name__, url_prefix="/saves")
routes.before_request(roles.require_editor)

MAX_SAVES, SHOWN_FAILURES = 50, 20

type Origin = Callable[[AfpError | None], ResponseReturnValue]
"""Shows again the page that a change came from, as it was filled in, and what went wrong."""

type Sequel = Callable[[Edit], str | None]
"""Work that depends on a save, and may return a sentence for the confirmation.

It runs on the save's thread, outside any request, so it is done even if the page has been left.
"""


class Saved(NamedTuple):
    message: str
    subject: Subject


class Held(NamedTuple):
    summary: str
    verdict: Verdict
    save_anyway: Callable[[], Saved | Held]


class Save(NamedTuple):
    origin: Origin
    onward: str
    job: Task[Saved | Held]


@per_console
def _saves() -> Memory[Save]:
    return Memory(MAX_SAVES)


def begin(
    operation: Operation, origin: Origin, onward: str = "", sequel: Sequel | None = None
) -> ResponseReturnValue:
    """Saves a change, unless it breaks a conversation test. See `in_background` for the rest."""
    return in_background(
        partial(_test_and_save, workshop(), operation, g.person, sequel), origin, onward
    )


def in_background(
    work: Callable[[], Saved | Held], origin: Origin, onward: str
) -> ResponseReturnValue:
    """Starts `work` on a thread, and sends the browser to the page that follows it.

    That page leads back to `origin` if the work raises AfpError. Otherwise it leads to the address
    `onward`, or without one to the entry's page.
    """
    roles.require_editor()
    id = secrets.token_urlsafe(9)
    _saves().put(id, Save(origin, onward, Task(work)))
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
        return in_background(result.save_anyway, found.origin, found.onward)
    if "return" in request.args:
        return found.origin(None)
    return render_template("editor/held.html", id=id, result=result, most=SHOWN_FAILURES)


def _test_and_save(
    shop: Workshop, operation: Operation, person: str, sequel: Sequel | None
) -> Saved | Held:
    progress.report("Checking the change")
    knowledge, verdict = shop.files.current().knowledge, Verdict()
    tests, skipped = gate.find_tests(knowledge)
    carry_out = partial(_save, shop, operation, person, sequel)
    if any(tests.values()):
        change = plan(shop.folder, operation, shop.edits)
        if change.files and (verdict := gate.judge(knowledge, change, tests)).holds:
            return Held(change.summary, verdict, carry_out)
    return carry_out(*_test_results(verdict, skipped))


def _save(
    shop: Workshop, operation: Operation, person: str, sequel: Sequel | None, *results: str
) -> Saved:
    progress.report("Saving")
    edit = save(shop.folder, operation, shop.edits, person)
    shop.files.reload()
    told = [edit.summary]
    if edit.id:
        told = ["Saved.", *told, *results, "Users get it as soon as the bot has refitted."]
    if sequel and (done := sequel(edit)):
        told.append(done)
    return Saved(" ".join(told), edit.subject)


def _test_results(verdict: Verdict, skipped: list[Path]) -> Iterator[str]:
    if verdict.passed:
        yield f"{counted(verdict.passed, 'conversation test')} passed."
    if verdict.failed_already:
        yield f"{counted(verdict.failed_already, 'test')} failed, as before this change."
    if skipped:
        names = shorten(", ".join(file.name for file in skipped), 300, placeholder=" …")
        yield f"Tests that do not fit the knowledge base were not run: {names}."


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
