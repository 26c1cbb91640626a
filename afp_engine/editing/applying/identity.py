"""Renaming and merging. The old id is kept as a former one, so what was recorded stays right."""

import re
from collections.abc import Mapping

from afp_engine.editing.applying import references
from afp_engine.editing.contents import Contents, Fields, is_true, label, listed, mapping
from afp_engine.editing.operations import Merge, Rename
from afp_engine.errors import InputError, quoted
from afp_engine.knowledge.questions import NO, YES, fold
from afp_engine.knowledge.writing import updated
from afp_engine.knowledge.yaml_editing import is_same
from afp_engine.knowledge.yaml_spans import as_read
from afp_engine.store.edits import Entry, Subject

MAX_ID = 64


def rename(contents: Contents, operation: Rename) -> tuple[Subject, str]:
    old = _present(contents, operation.subject, operation.version)
    subject = Subject(old.subject.kind, as_read(operation.new_id))
    if subject != old.subject:
        require_free(contents, subject, old.subject.id)
        contents.put(subject, contents.entries(subject.kind)[old.subject.id])
        succeed(contents, old.subject, subject)
    return subject, f"Renamed {label(old)} from {old.subject.id} to {subject.id}."


def merge(contents: Contents, operation: Merge) -> tuple[Subject, str]:
    old = _present(contents, operation.subject, operation.version)
    into = _present(contents, Subject(old.subject.kind, operation.into), operation.into_version)
    if old.subject == into.subject:
        raise InputError(f"a {old.subject.kind} cannot be merged into itself", "Pick another.")
    if is_true(into.fields.get("withdrawn")) and not is_true(old.fields.get("withdrawn")):
        raise InputError(f"{label(into)} is withdrawn", "Restore it first, or pick another.")
    fields = contents.entries(into.subject.kind)[into.subject.id]
    if old.subject.kind == "fix":
        fields = _extended(fields, "examples", listed(old.fields.get("examples")))
    else:
        _require_alike(old, into)
    contents.put(into.subject, fields)
    succeed(contents, old.subject, into.subject)
    return into.subject, f"Merged {label(old)} into {label(into)}."


def succeed(contents: Contents, old: Subject, heir: Subject) -> None:
    """Removes an entry. Its ids, and what refers to them, pass to another."""
    entries = contents.entries(old.kind)
    passing = [*listed(entries[old.id].get("formerly")), old.id]
    ids = dict.fromkeys([*listed(entries[heir.id].get("formerly")), *passing])
    formerly = tuple(id for id in ids if id != heir.id)
    fields = updated(entries[heir.id], {"formerly": formerly})
    if inherited := mapping(entries[old.id].get("former_answers")):
        fields = with_former_answers(fields, inherited | mapping(fields.get("former_answers")))
    contents.put(heir, fields)
    contents.put(old, {})
    if heir.id not in (present := contents.source(old.kind).old):
        contents.arrange(old.kind, [heir.id if id == old.id else id for id in present])
    for id in passing:
        if id != heir.id:
            references.redirect(contents, Subject(old.kind, id), heir.id)


def require_free(contents: Contents, subject: Subject, owner: str = "") -> None:
    """An entry may go back to an id of its own. Spreadsheets ignore case, so that is no difference."""
    if not re.fullmatch(rf"\w[\w.-]{{0,{MAX_ID - 1}}}", subject.id):
        raise InputError(
            f"{quoted(subject.id)} cannot be an id",
            f"Use up to {MAX_ID} letters, digits and underscores, as in reset_password.",
        )
    for id, today in contents.ids(subject.kind):
        if fold(id) == fold(subject.id) and today != owner:
            holder = label(contents.entry(Subject(subject.kind, today)))
            if id == today:
                raise InputError(f"{holder} has the id {id}", "Choose another, or merge the two.")
            raise InputError(
                f"{holder} had the id {id}, and past cases still know it by that", "Choose another."
            )


def answers_of(fields: Fields) -> list[str]:
    if fields.get("unit"):
        return []
    names = [*map(str, mapping(fields.get("answers")) or listed(fields.get("answers")))]
    folded = set(map(fold, names))
    return [YES, NO] if folded <= {YES, NO} or folded <= {"true", "false"} else names


def with_former_answers(fields: Fields, former: Mapping[str, str]) -> Fields:
    """Sets `former_answers`, following each chain of renames to a present answer.

    A former name whose chain ends at no present answer is left out.
    """
    answers = {fold(answer): answer for answer in answers_of(fields)}
    steps = {fold(old): fold(str(new)) for old, new in former.items()}
    kept = {}
    for old in former:
        name = fold(old)
        for _ in steps:
            name = name if name in answers else steps.get(name, name)
        if name in answers and fold(old) not in answers:
            kept[old] = answers[name]
    return updated(fields, {"former_answers": kept})


def _present(contents: Contents, subject: Subject, version: str) -> Entry:
    if subject.kind not in ("fix", "question"):
        raise InputError("only fixes and questions can be renamed or merged", "Edit it instead.")
    if not (entry := contents.require(subject, version)).fields:
        raise InputError(f"there is no {subject.kind} {quoted(subject.id)}", "Pick another.")
    return entry


def _extended(fields: Fields, key: str, more: list[str]) -> Fields:
    own = listed(fields.get(key))
    known = set(map(fold, own))
    added = [text for text in dict.fromkeys(more) if fold(text) not in known]
    return updated(fields, {key: [*own, *added]}) if added else fields


def _require_alike(old: Entry, into: Entry) -> None:
    """Whatever answers the one question must answer the other, and lead to the same place."""
    fields = into.fields
    if fold(old.fields.get("unit", "")) != fold(fields.get("unit", "")):
        raise InputError(
            "these questions are not answered in the same unit", "Keep them apart, or withdraw one."
        )
    former = mapping(fields.get("former_answers"))
    meanings = {fold(name): fold(new) for name, new in former.items()}
    meanings |= {fold(answer): fold(answer) for answer in answers_of(fields)}
    if missing := [answer for answer in answers_of(old.fields) if fold(answer) not in meanings]:
        raise InputError(
            f"{label(into)} has no answer “{missing[0]}”",
            "Add it there, or rename the answers so that they match, and then merge.",
        )
    for name, new in mapping(old.fields.get("former_answers")).items():
        if meanings.get(fold(name)) not in (None, meanings.get(fold(new))):
            raise InputError(
                f"past cases mean different things by the answer “{name}” to these questions",
                "Keep them apart, or withdraw one.",
            )
    if old.fields.get("next") and not is_same(old.fields["next"], fields.get("next", "")):
        raise InputError(
            "these questions lead to different places in a flowchart",
            "Keep them apart, or merge them the other way round.",
        )
