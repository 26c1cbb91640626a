"""Gives an entry the fields that were typed into a form."""

import re
import unicodedata
from typing import Any

from afp_engine.editing import articles
from afp_engine.editing.applying import references
from afp_engine.editing.applying.identity import answers_of, require_free, with_former_answers
from afp_engine.editing.contents import (
    CONDITIONS,
    FLAGS,
    Contents,
    Fields,
    is_true,
    label,
    listed,
    mapping,
)
from afp_engine.editing.operations import Clash, Set
from afp_engine.errors import InputError
from afp_engine.knowledge.questions import CASE_COLUMNS, fold
from afp_engine.knowledge.writing import new_id, updated
from afp_engine.knowledge.yaml_editing import is_same
from afp_engine.knowledge.yaml_spans import as_read
from afp_engine.store.edits import Entry, Kind, Subject

MAX_TITLE, MAX_TEXT = 200, 10_000
_NAMES = {"fix": "title", "notice": "title", "question": "ask"}
_SHORT_LISTS = ("after", "formerly", "answers")


def apply(contents: Contents, operation: Set) -> tuple[Subject, str]:
    """What it was applied to, and a sentence for the record."""
    subject = operation.subject
    if not subject.id:
        subject = _new_subject(contents, operation)
    elif not (operation.version or subject.kind == "wording" or contents.entry(subject).fields):
        require_free(contents, subject)
    old = contents.entry(subject)
    is_current = old.version == operation.version
    if not (is_current or old.fields or subject.kind == "wording"):
        raise contents.clash(subject)
    changes = _changes(old, operation.fields)
    _check(old, changes)
    fields = updated(old.fields, {key: changes[key] for key in changes if key != "markdown"})
    if subject.kind == "fix":
        markdown = changes.get("markdown", old.fields.get("markdown"))
        if markdown is not None or operation.pictures:
            pictures = operation.pictures
            fields = articles.with_steps(contents, subject.id, fields, markdown or "", pictures)
    renamed: dict[str, str] = {}
    if subject.kind == "question" and changes.keys() & {"answers", "former_answers"}:
        renamed = _renamed_answers(old, fields, mapping(changes.get("former_answers")))
        fields = with_former_answers(fields, mapping(old.fields.get("former_answers")) | renamed)
    contents.put(subject, fields)
    if renamed:
        references.rename_answers(contents, subject, renamed)
    new = contents.entry(subject)
    # A form that is sent twice asks for what is there already, and overwrites nothing.
    if not is_current and (new.version != old.version or contents.pictures):
        if not operation.subject.id:
            name = "title" if subject.kind == "fix" else "wording"
            raise InputError(
                f"there is a {subject.kind} with this {name}", f"Pick it, or change the {name}."
            )
        raise Clash(old)
    return subject, _summary(old, new)


def as_typed(text: str) -> str:
    """Less what no file of ours keeps: carriage returns, no-break spaces and NULs."""
    text = re.sub("[\0\ud800-\udfff]", "", text).replace("\xa0", " ")
    return unicodedata.normalize("NFC", re.sub("\r\n?", "\n", text))


def _new_subject(contents: Contents, operation: Set) -> Subject:
    """A new id for the entry, unless a fix or a question has this title or wording already.

    Then it is that one's id. A notice always gets a new id, since outages recur.
    """
    kind = operation.subject.kind
    if kind == "wording":
        raise InputError("the bot has no such sentence", "Pick one from the list.")
    name = _written(operation.fields.get(_NAMES[kind], ""))
    if kind != "notice" and (twin := _named(contents, kind, name)):
        return Subject(kind, twin)
    taken = {fold(id).replace(" ", "_") for id, _ in contents.ids(kind)}
    return Subject(kind, new_id(name, {*taken, *CASE_COLUMNS}))


def _named(contents: Contents, kind: Kind, name: str) -> str | None:
    entries, key, name = contents.entries(kind).items(), _NAMES[kind], fold(name)
    return next((id for id, fields in entries if fold(str(fields.get(key))) == name), None)


def _changes(old: Entry, given: Fields) -> Fields:
    """The given fields whose meaning differs from the file's. So `yes` is not rewritten as `true`."""
    changes = {}
    for key, typed in given.items():
        before = old.fields.get(key, "")
        if key == "markdown" and old.subject.kind == "fix":
            changes[key] = as_typed(typed or "").lstrip("\n")
        elif key in FLAGS and isinstance(typed, bool):
            if typed != is_true(before):
                changes[key] = _written(typed)
        else:
            value = _as_before(before, _written(typed))
            if key in CONDITIONS.get(old.subject.kind, ()):
                value = {id: _short(wanted) for id, wanted in mapping(value).items()} or value
            elif key in _SHORT_LISTS and isinstance(value, list):
                value = tuple(value)
            if not is_same(before, value):
                changes[key] = value
    return changes


def _written(value: Any) -> Any:
    match value:
        case dict():
            return {_written(key): _written(inner) for key, inner in value.items()}
        case list() | tuple():
            return [written for inner in value if (written := _written(inner))]
        case None | False:
            return ""
        case True:
            return "true"
    return as_read(as_typed(str(value)))


def _as_before(before: Any, value: Any) -> Any:
    """Keeps the file's spelling where that gives a list of one item without brackets."""
    if isinstance(value, dict):
        return {key: _as_before(mapping(before).get(key), inner) for key, inner in value.items()}
    return before if before and listed(before) == listed(value) else value


def _short(wanted: Any) -> Any:
    return tuple(wanted) if isinstance(wanted, list) else wanted


def _check(old: Entry, changes: Fields) -> None:
    """What the loader would accept, or would explain in the terms of a file."""
    kind = old.subject.kind
    if kind == "wording" and changes.keys() - {"text"}:
        raise InputError("wording has only a text", "Leave the rest out.")
    if changes.keys() & {"formerly", "article"}:
        raise InputError(
            "former ids and an article's file cannot be set", "Rename, or edit the steps."
        )
    if (key := _NAMES.get(kind)) and not (old.fields | changes).get(key):
        if kind == "question":
            raise InputError("a question needs its wording", "Write what the bot should ask.")
        hint = "what to do" if kind == "fix" else "what is not working"
        raise InputError(f"a {kind} needs a title", f"Say in a few words {hint}.")
    if len(changes.get("title", "")) > MAX_TITLE:
        raise InputError("the title is too long", f"Keep it to {MAX_TITLE} characters.")
    if len(changes.get("text", "")) > MAX_TEXT:
        raise InputError("the text is too long", f"Keep it to {MAX_TEXT:,} characters.")


def _renamed_answers(old: Entry, fields: Fields, given: Fields) -> dict[str, str]:
    known, answers = mapping(old.fields.get("former_answers")), set(map(fold, answers_of(fields)))
    renamed = {name: new for name, new in given.items() if known.get(name) != new and name != new}
    meanings = {fold(name): fold(new) for name, new in known.items()}
    for name, new in renamed.items():
        if fold(name) in answers and fold(name) != fold(new):
            raise InputError(
                f"“{name}” cannot both stay an answer and become “{new}”",
                "Past cases would be misread. Give the answer a name that is not in use.",
            )
        if meanings.get(fold(new), fold(name)) not in (fold(name), meanings.get(fold(name))):
            raise InputError(
                f"in past cases, “{new}” stands for another answer",
                "Give the answer a name that has not been used.",
            )
        if fold(new) not in answers:
            raise InputError(f"“{new}” is not one of the answers", f"Pick another for “{name}”.")
    return renamed


def _summary(old: Entry, new: Entry) -> str:
    if new.subject.kind == "wording":
        return f"{'Changed' if new.fields else 'Reset'} {label(new)}."
    if not old.fields:
        return f"Added {label(new)}."
    was, is_now = (is_true(entry.fields.get("withdrawn")) for entry in (old, new))
    return f"{'Changed' if was == is_now else 'Withdrew' if is_now else 'Restored'} {label(new)}."
