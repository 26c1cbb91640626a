"""What the forms share: only what was changed in one is saved, and a mistake loses nothing."""

import contextlib
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Self

import msgspec
from flask import abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.routing import BuildError

from afp_console import roles
from afp_console.catalogue import Picker
from afp_console.editor import saving, trial
from afp_console.editor.differences import differences, label
from afp_console.editor.workshop import address_of, asked_for, workshop
from afp_console.site import catalogue
from afp_engine import AfpError, InputError, cache
from afp_engine.editing import Clash, Entry, Kind, Set, Subject, read_entry
from afp_engine.editing.contents import Fields, listed


class Form(ABC):
    """`values` are what its controls hold. The page carries a hash of each as it was first shown."""

    kind: ClassVar[Kind]

    def __init__(self, id: str) -> None:
        self.subject, self.back = Subject(self.kind, id), request.args.get("back")
        self.values: Fields = {}
        self.version, self.hashes = "", dict[str, str]()
        self.mistakes: dict[str, InputError] = {}
        """By the name of their control."""

    @abstractmethod
    def shown(self, fields: Mapping[str, Any]) -> Fields:
        """An entry's values, exactly as `typed` gives them if they are left alone."""

    @abstractmethod
    def typed(self) -> Fields:
        """The request's values. It notes its mistakes, and raises none."""

    def operation(self, changed: Fields) -> Set:
        return Set(self.subject, changed, self.version)

    @classmethod
    def respond(cls) -> ResponseReturnValue:
        roles.require_editor()
        if request.method == "GET":
            form = cls(asked_for(cls.kind).id if request.args.get("id") else "")
            form._start_from(
                read_entry(workshop().folder, form.subject) if form.subject.id else None
            )
            return form.render()
        form = cls.received()
        if form.mistakes or request.form.get("do") == "add":
            return form.render(next(iter(form.mistakes.values()), None))
        if form.subject.id and not form.changed:
            flash("Nothing was changed, so there was nothing to save.")
            return redirect(form.onward or address_of(form.subject), 303)
        try:
            return saving.begin(form.operation(form.changed), form.render, form.onward)
        except InputError as error:
            return form.render(error)

    @classmethod
    def try_out(cls) -> ResponseReturnValue:
        form = cls.received()
        if form.mistakes:
            return trial.refusal(next(iter(form.mistakes.values())))
        try:
            draft = workshop().drafts.start(form.operation(form.changed)) if form.changed else None
        except InputError as error:
            return trial.refusal(error)
        return redirect(url_for("editor.trial.chat", draft=draft), 303)

    @classmethod
    def received(cls) -> Self:
        roles.require_editor()
        form = cls(request.args.get("id", ""))
        try:
            form.hashes = msgspec.json.decode(request.form.get("shown", ""), type=dict[str, str])
        except msgspec.DecodeError:
            abort(400, "This form is incomplete. Reload its page.")
        form.version, form.values = request.form.get("version", ""), form.typed()
        return form

    @property
    def changed(self) -> Fields:
        return {key: v for key, v in self.values.items() if _hash(v) != self.hashes.get(key)}

    def render(self, error: AfpError | None = None) -> ResponseReturnValue:
        template = f"editor/{self.kind}_form.html"
        if isinstance(error, Clash) and (error.theirs.fields or self.kind == "wording"):
            return render_template(template, **self._beside(error.theirs)), 409
        return render_template(template, form=self, error=error), 400 if error else 200

    def picked[T](self, name: str, picker: Picker[T]) -> list[T]:
        """What a text box with suggestions names, if anything."""
        try:
            return [picker.pick(typed)] if (typed := line(request.form.get(name))) else []
        except InputError as error:
            self.mistakes[name] = error
            return []

    def typed_conditions(self, key: str) -> dict[str, list[str]]:
        conditions = {
            id: request.form.getlist(f"{key}:{number}")
            for number, id in enumerate(request.form.getlist(key))
        }
        for id, answer in self.picked(f"add_{key}", catalogue().answers):
            conditions[id] = [*conditions.get(id, ()), answer]
        return {id: sorted(set(answers)) for id, answers in conditions.items() if answers}

    def _beside(self, theirs: Entry) -> dict[str, Any]:
        """A form for their version, with the typed changes on top, and how the two differ."""
        form = type(self)(theirs.subject.id)
        form._start_from(theirs)
        touched = [label(key) for key, each in form.hashes.items() if each != self.hashes.get(key)]
        form.back, form.values = self.back, form.values | self.changed
        mine = {**theirs.fields, **self.operation(self.changed).fields}
        latest = workshop().edits.history(workshop().folder, theirs.subject, limit=1)
        clash = {
            "by": next((edit for edit in latest if edit.after.version == theirs.version), None),
            "touched": touched,
            "differences": differences(theirs.fields, mine),
        }
        return {"form": form, "clash": clash}

    def _start_from(self, entry: Entry | None) -> None:
        self.values = self.shown(entry.fields if entry else {})
        self.version = entry.version if entry else ""
        self.hashes = {key: _hash(value) for key, value in self.values.items()}

    @property
    def onward(self) -> str:
        if self.back in current_app.view_functions:
            with contextlib.suppress(BuildError):
                return url_for(self.back, _method="GET")
        return ""


def shown_conditions(written: Any) -> dict[str, list[str]]:
    """With today's names for the questions and their answers."""
    knowledge, conditions = catalogue().knowledge, dict[str, set[str]]()
    for name, answers in (written or {}).items():
        question = knowledge.all_questions.get(id := knowledge.question_id(name))
        for answer in listed(answers):
            spelt = answer
            with contextlib.suppress(InputError):
                spelt = str(question.parse(answer)) if question else answer
            conditions.setdefault(id, set()).add(spelt)
    return {id: sorted(answers) for id, answers in conditions.items()}


def written_conditions(conditions: Mapping[str, list[str]]) -> Fields:
    return {id: tuple(each) if each[1:] else each[0] for id, each in conditions.items()}


def line(text: str | None) -> str:
    return " ".join(block(text).split())


def lines(text: str | None) -> list[str]:
    return [*filter(None, map(line, block(text).split("\n")))]


def block(text: str | None) -> str:
    """Browsers send line breaks as CR LF, and cannot show control characters."""
    joined = "\n".join(unicodedata.normalize("NFC", text or "").splitlines())
    kept = (c for c in joined if c in "\n\t" or unicodedata.category(c) != "Cc")
    return "".join(kept).rstrip().lstrip("\n")


def _hash(value: Any) -> str:
    return cache.digest(msgspec.json.encode(value))
