"""Takes an edit back, whatever has been done to other entries since."""

from pathlib import Path

from afp_engine.editing import articles, passages
from afp_engine.editing.applying import identity, references
from afp_engine.editing.contents import Contents, Fields, all_cases, listed, mapping, version_of
from afp_engine.errors import InputError
from afp_engine.knowledge import KnowledgeBase
from afp_engine.knowledge.articles import read_article
from afp_engine.knowledge.questions import fold
from afp_engine.knowledge.writing import updated
from afp_engine.knowledge.yaml_editing import is_same
from afp_engine.store.edits import Difference, Edit, Edits, Subject

_FORMER = ("formerly", "former_answers")


def revert(contents: Contents, edit: Edit, edits: Edits) -> tuple[Subject, str]:
    own = [difference for difference in edit.differences if not difference.is_reference]
    for difference in own:
        _require_as_left(contents, difference, edit)
    for difference in edit.differences:
        if difference.is_reference:
            _restore_references(contents, difference)
    returning = [difference for difference in own if difference.before.fields]
    for difference in returning:
        _restore(contents, difference)
    summary = f"Reverted: {edit.summary}"
    for added in (difference.after.subject for difference in own if not difference.before.fields):
        if returning:
            identity.succeed(contents, added, returning[0].before.subject)
        elif added.kind in ("fix", "question") and _is_used(contents, added, edit, edits):
            fields = contents.entries(added.kind)[added.id]
            contents.put(added, updated(fields, {"withdrawn": "true"}))
            return added, f"{summary} It has been used, so it is kept as withdrawn."
        else:
            contents.put(added, {})
    _remove_new_articles(contents, own)
    for kind, source in contents.sources.items():
        if source.is_changed:
            contents.arrange(kind, passages.restore(source, edit.passages))
    return edit.before.subject, summary


def _require_as_left(contents: Contents, difference: Difference, edit: Edit) -> None:
    """Raises Clash if the entry was edited since. Gaining former names does not count."""
    left = difference.after
    now = contents.entry(left.subject)
    if len({version_of(updated(one.fields, dict.fromkeys(_FORMER))) for one in (left, now)}) > 1:
        raise contents.clash(left.subject)
    if not left.fields and contents.today(left.subject) not in (left.subject, edit.subject):
        raise contents.clash(left.subject)


def _restore_references(contents: Contents, difference: Difference) -> None:
    """A field that has been edited since stays as it is."""
    before, after = difference.before.fields, difference.after.fields
    subject = contents.today(difference.after.subject)
    entries = contents.entries(subject.kind)
    if (now := entries.get(subject.id)) is None:
        return
    changes = {
        key: before.get(key)
        for key in before | after
        if before.get(key) != after.get(key) and is_same(now.get(key), after.get(key))
    }
    fields = updated(now, changes)
    entries[subject.id] = {key: fields[key] for key in before if key in fields} | fields


def _restore(contents: Contents, difference: Difference) -> None:
    subject = difference.before.subject
    before, after = difference.before.fields, difference.after.fields
    now = contents.entries(subject.kind).get(subject.id, {})
    fields = {key: value for key, value in before.items() if key != "markdown"}
    known = [*listed(before.get("formerly")), *listed(after.get("formerly"))]
    if gained := [id for id in listed(now.get("formerly")) if id not in known]:
        fields["formerly"] = (*listed(before.get("formerly")), *gained)
    if "markdown" in before:
        fields["article"] = _restore_article(contents, before, after)
    contents.put(subject, fields)
    if subject.kind == "question" and now:
        renamed, left = _answers_back(before, now), mapping(after.get("former_answers"))
        since = {
            old: new for old, new in mapping(now.get("former_answers")).items() if old not in left
        }
        if renamed or since:
            former = mapping(before.get("former_answers")) | since | renamed
            contents.put(subject, identity.with_former_answers(fields, former))
            references.rename_answers(contents, subject, renamed)


def _answers_back(before: Fields, now: Fields) -> dict[str, str]:
    """Maps each answer that the revert removes to the one that it was renamed from.

    Conversations may have been recorded with it meanwhile, so it is kept as a former name.
    """
    old = {fold(answer): answer for answer in identity.answers_of(before)}
    pairs = reversed(mapping(now.get("former_answers")).items())
    back = {new: old[fold(name)] for name, new in pairs if fold(name) in old}
    back |= mapping(before.get("former_answers"))
    going = (answer for answer in identity.answers_of(now) if fold(answer) not in old)
    return {answer: back[answer] for answer in going if answer in back}


def _restore_article(contents: Contents, before: Fields, after: Fields) -> str:
    def is_intact(name: str) -> bool:
        try:
            return bool(read_article(contents.folder, name) == before["markdown"])
        except InputError:
            return False

    name: str = before["article"]
    if name != after.get("article"):
        # Its old file may have been put to another use.
        name = articles.free_name(contents, name, is_intact)
    if not is_intact(name):
        contents.articles[name] = before["markdown"]
    return name


def _remove_new_articles(contents: Contents, differences: list[Difference]) -> None:
    """Deletes the edit's articles that no fix uses any more. The history still has their text."""
    for difference in differences:
        if name := difference.after.fields.get("article"):
            fixes = contents.entries("fix").values()
            if not any(Path(fix.get("article", "")) == Path(name) for fix in fixes):
                contents.articles[name] = None


def _is_used(contents: Contents, subject: Subject, edit: Edit, edits: Edits) -> bool:
    if contents.entry(subject).fields.get("formerly"):
        return True
    if references.is_referred_to(contents, subject) or edits.is_mentioned(subject.id, edit.at):
        return True
    cases = all_cases(KnowledgeBase.read(contents.folder))
    if subject.kind == "fix":
        return list(cases.recommendations).index(subject.id) in cases.labels
    return any(fact and fact[0] == subject.id for fact in cases.facts)
