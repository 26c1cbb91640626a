"""Loads a change as the bot would, and words what is wrong for someone who sees only a form."""

import os
from pathlib import Path

from afp_engine.dialogue.wording import Wording
from afp_engine.editing.contents import FILES, Contents, label
from afp_engine.editing.drafts import drafted
from afp_engine.editing.identity import answers_of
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
        if any(map(_concerns_cases, change.differences)):
            try:
                _ = knowledge.cases
            except InputError as error:
                raise _about_cases(error, change) from None


def _concerns_cases(difference: Difference) -> bool:
    """A fix's id only ever passes to another. A new question may claim a table's column."""
    before, after = difference.before.fields, difference.after.fields
    if difference.after.subject.kind != "question":
        return False
    is_narrower = not set(answers_of(before)) <= set(answers_of(after))
    keys = ("unit", "formerly", "former_answers")
    return not (before and after) or is_narrower or any(before.get(k) != after.get(k) for k in keys)


def _for_a_form(error: InputError, contents: Contents, change: Change, draft: Path) -> InputError:
    if not error.file:
        return error
    if (subject := _subject_at(error)) is None:
        return error.at(contents.folder / os.path.relpath(error.file, draft), error.line)
    if subject == change.subject:
        return InputError(error.cause, error.fix)
    other = label(contents.entry(subject))
    if dropped := _dropped_answers(change):
        return InputError(
            f"{other} depends on an answer that would go ({dropped})",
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


def _about_cases(error: InputError, change: Change) -> InputError:
    place = f"{error.file.name}, line {error.line}" if error.file and error.line else "the cases"
    if dropped := _dropped_answers(change):
        return InputError(
            f"past cases have an answer that would go ({dropped}; see {place})",
            "Keep it, or merge it into another answer. Or withdraw this question and add a new one.",
        )
    return InputError(f"past cases could not be read with this ({place}): {error.cause}", error.fix)


def _dropped_answers(change: Change) -> str:
    before, after = change.before.fields, change.after.fields
    if change.subject.kind != "question" or not before:
        return ""
    kept = set(map(fold, [*answers_of(after), *after.get("former_answers", ())]))
    return ", ".join(f"“{answer}”" for answer in answers_of(before) if fold(answer) not in kept)
