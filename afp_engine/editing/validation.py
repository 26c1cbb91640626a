"""Loads a change as the bot would, and words what is wrong for someone who sees only a form."""

import os
from pathlib import Path

from afp_engine.dialogue.wording import Wording
from afp_engine.editing.applying.identity import answers_of
from afp_engine.editing.contents import FILES, Contents, all_cases, is_true, label
from afp_engine.editing.drafts import drafted
from afp_engine.editing.operations import Change
from afp_engine.errors import InputError
from afp_engine.inference.charts import require_ends
from afp_engine.knowledge import KnowledgeBase
from afp_engine.knowledge.questions import fold
from afp_engine.knowledge.yaml_nodes import read_yaml
from afp_engine.store.edits import Difference, Subject


def validate(contents: Contents, change: Change) -> None:
    with drafted(contents.folder, change) as draft:
        try:
            knowledge = KnowledgeBase.read(draft)
            Wording(draft)
            require_ends(knowledge)
        except InputError as error:
            raise _for_a_form(error, contents, change, draft) from None
        if any(map(_changes_columns, change.differences)):
            try:
                all_cases(knowledge)
            except InputError as error:
                place = (
                    f"{error.file.name}, line {error.line}"
                    if error.file and error.line
                    else "cases"
                )
                raise InputError(
                    f"with this, past cases cannot be read ({place}: {error.cause})",
                    "Word it differently, or ask whoever keeps the cases to mend that.",
                ) from None
    _require_unused(contents.folder, change)


def _changes_columns(difference: Difference) -> bool:
    """Whether a question's id comes or goes, which changes how the cases' columns are read.

    A fix's id only ever passes to another fix, so no change to a fix can make a case unreadable.
    """
    before, after = difference.before, difference.after
    return after.subject.kind == "question" and bool(before.fields) != bool(after.fields)


def _require_unused(folder: Path, change: Change) -> None:
    """Refuses to remove an answer or a unit that past cases use.

    Without it, the owner's cases would no longer load, and learned ones would silently be skipped.
    """
    dropped = _dropped_answers(change)
    loses_numbers = change.before.fields.get("unit") and not change.after.fields.get("unit")
    if not (dropped or (loses_numbers and change.after.fields)):
        return
    facts = all_cases(KnowledgeBase.read(folder)).facts
    given = {fact[1] for fact in facts if fact and fact[0] == change.before.subject.id}
    if loses_numbers and given:
        raise InputError(
            "past cases answer this question with a number",
            "Keep a unit, or withdraw this question and add a new one.",
        )
    if used := [answer for answer in dropped if answer in given]:
        raise InputError(
            f"past cases have the answer {_listing(used)}",
            "Keep it, or merge it into another answer. Or withdraw this question and add a new one.",
        )


def _for_a_form(error: InputError, contents: Contents, change: Change, draft: Path) -> InputError:
    if not error.file:
        return error
    if (subject := _subject_at(error)) is None:
        return error.at(contents.folder / os.path.relpath(error.file, draft), error.line)
    if subject == change.subject:
        return InputError(error.cause, error.fix)
    other = label(contents.entry(subject))
    was, is_now = (is_true(e.fields.get("withdrawn")) for e in (change.before, change.after))
    if is_now and not was and change.subject.kind == "question":
        return InputError(f"{other} depends on this question", "Change that first.")
    if dropped := _dropped_answers(change):
        return InputError(
            f"{other} depends on the answer {_listing(dropped)}",
            "Change that first, or merge the answer into another.",
        )
    return InputError(f"in {other}, {error.cause}", error.fix)


def _subject_at(error: InputError) -> Subject | None:
    kind = next((k for k, name in FILES.items() if error.file and error.file.name == name), None)
    if not (kind and error.file and error.line):
        return None
    try:
        nodes = read_yaml(error.file).mapping("the file")
        if kind != "wording":
            nodes = nodes[error.file.stem].mapping("its entries")
    except InputError, KeyError:
        return None
    above = [id for id, node in nodes.items() if node.line <= error.line]
    return Subject(kind, above[-1]) if above else None


def _dropped_answers(change: Change) -> list[str]:
    before, after = change.before.fields, change.after.fields
    if change.subject.kind != "question" or not (before and after):
        return []
    kept = set(map(fold, [*answers_of(after), *after.get("former_answers", ())]))
    return [answer for answer in answers_of(before) if fold(answer) not in kept]


def _listing(answers: list[str]) -> str:
    return " or ".join(f"“{answer}”" for answer in answers)
