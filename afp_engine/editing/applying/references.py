"""Keeps the places that name a fix, a question or an answer in step with it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from afp_engine.editing.contents import CONDITIONS, Contents, Fields, label, listed, mapping
from afp_engine.errors import InputError
from afp_engine.knowledge.questions import PROBABLY, UNKNOWN, fold
from afp_engine.knowledge.writing import updated
from afp_engine.knowledge.yaml_editing import is_same
from afp_engine.store.edits import Kind, Subject


def redirect(contents: Contents, old: Subject, new: str) -> None:
    """What named `old` names `new`. An entry that then would wait for itself no longer waits."""
    for subject, key, value in list(_mentions(contents, old)):
        is_own = subject == Subject(old.kind, new)
        if key == "after":
            ids = (new if id == old.id else id for id in listed(value))
            value = _like(value, [id for id in ids if not (is_own and id == new)])
        elif key == "next":
            target = _target(old)
            value = {
                answer: route | {target: new} if mapping(route).get(target) == old.id else route
                for answer, route in value.items()
            }
        elif is_own:
            value = {id: wanted for id, wanted in value.items() if id != old.id}
        else:
            value = _joined(contents, subject, value, old.id, new)
        _change(contents, subject, {key: value})


def is_referred_to(contents: Contents, subject: Subject) -> bool:
    return any(_mentions(contents, subject))


def rename_answers(contents: Contents, question: Subject, names: Mapping[str, str]) -> None:
    """`names` has each old name's new one."""
    folded = {fold(old): new for old, new in names.items()}

    def today(answer: Any) -> Any:
        return folded.get(fold(str(answer)), answer)

    for subject, key, value in list(_mentions(contents, question)):
        if key != "next":
            wanted = _like(value[question.id], [*map(today, listed(value[question.id]))])
            _change(contents, subject, {key: value | {question.id: wanted}})
    fields = contents.entries("question")[question.id]
    changes: Fields = {
        key: _by_answer(fields[key], today, join)
        for key, join in (("next", _same_route), ("keywords", _all_keywords))
        if mapping(fields.get(key))
    }
    # The file's default goes by an answer's name, so a renamed answer would lose it.
    silence = str(fields.get("unrecorded") or contents.source("question").top.get("unrecorded", ""))
    hedge = PROBABLY if silence.lower().startswith(PROBABLY) else ""
    if (answer := fold(silence[len(hedge) :])) in folded and answer != UNKNOWN:
        changes["unrecorded"] = hedge + folded[answer]
    _change(contents, question, changes)


def _mentions(contents: Contents, named: Subject) -> Iterator[tuple[Subject, str, Any]]:
    """Each field that names it."""
    target = _target(named)
    for id, fields in contents.entries("question").items():
        routes = mapping(fields.get("next"))
        if any(mapping(route).get(target) == named.id for route in routes.values()):
            yield Subject("question", id), "next", routes
    places: dict[Kind, tuple[str, ...]] = {"fix": ("after",)} if named.kind == "fix" else CONDITIONS
    for kind, keys in places.items():
        for id, fields in contents.entries(kind).items():
            for key in keys:
                value = fields.get(key)
                if named.id in (listed(value) if key == "after" else mapping(value)):
                    yield Subject(kind, id), key, value


def _target(subject: Subject) -> str:
    """The key under which a flowchart's arrow names it."""
    return "fix" if subject.kind == "fix" else "ask"


def _change(contents: Contents, subject: Subject, changes: Fields) -> None:
    entries = contents.entries(subject.kind)
    entries[subject.id] = updated(entries[subject.id], changes)


def _like(written: Any, names: list[str]) -> Any:
    names = list(dict.fromkeys(names))
    return names[0] if isinstance(written, str) and len(names) == 1 else tuple(names)


def _joined(contents: Contents, subject: Subject, conditions: Fields, old: str, new: str) -> Fields:
    if new not in conditions:
        return {new if id == old else id: wanted for id, wanted in conditions.items()}
    allowed = {fold(answer) for answer in listed(conditions[old])}
    both = [answer for answer in listed(conditions[new]) if fold(answer) in allowed]
    if not both:
        raise InputError(
            f"{label(contents.entry(subject))} needs different answers to these two questions",
            "Change that first, or keep the questions apart.",
        )
    return updated(conditions, {old: None, new: _like(conditions[new], both)})


def _by_answer(
    values: Fields, today: Callable[[str], str], join: Callable[[Any, Any], Any]
) -> Fields:
    renamed: Fields = {}
    for answer, value in values.items():
        name = today(answer)
        renamed[name] = join(renamed[name], value) if name in renamed else value
    return renamed


def _same_route(one: Any, other: Any) -> Any:
    if not is_same(one, other):
        raise InputError(
            "these answers lead to different places in the flowchart", "Keep them apart."
        )
    return one


def _all_keywords(one: Any, other: Any) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*listed(one), *listed(other)]))
