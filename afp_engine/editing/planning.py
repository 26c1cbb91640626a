"""Works out the files that an operation leads to, and an order in which it is safe to write them."""

from pathlib import Path, PurePosixPath

from afp_engine.editing import articles, passages
from afp_engine.editing.applying import identity, reverting, setting
from afp_engine.editing.contents import Contents, Fields, Source
from afp_engine.editing.encoding import encoded_like
from afp_engine.editing.operations import Change, Merge, Operation, Rename, Revert, Set, Write
from afp_engine.editing.validation import validate
from afp_engine.errors import InputError, quoted
from afp_engine.knowledge.articles import SUFFIXES, inside
from afp_engine.knowledge.files import read_text
from afp_engine.knowledge.yaml_editing import is_same
from afp_engine.store.edits import Difference, Edits, Subject


def plan(folder: Path, operation: Operation, edits: Edits) -> Change:
    """Works out and validates what an operation would write, without changing any file.

    Parameters
    ----------
    folder : Path
        The knowledge base.
    operation : Set, Rename, Merge or Revert
    edits : Edits
        The history, in which a revert finds its edit.

    Raises
    ------
    Clash
        If the entry is no longer at the version that the operation names.
    InputError
        If the knowledge base would not load with the change.
    """
    contents = Contents(folder)
    match operation:
        case Set():
            subject, summary = setting.apply(contents, operation)
            former = subject
        case Rename():
            former, (subject, summary) = operation.subject, identity.rename(contents, operation)
        case Merge():
            former, (subject, summary) = operation.subject, identity.merge(contents, operation)
        case Revert():
            edit = edits.find(operation.edit_id)
            if edit is None or edit.folder != str(folder.resolve()):
                raise InputError("there is no such edit of this knowledge base", "Reload the page.")
            former, (subject, summary) = edit.subject, reverting.revert(contents, edit, edits)
    texts = {s: s.text(s.entries) for s in contents.sources.values() if s.is_changed}
    writes = _writes(contents, texts, subject)
    originals = {name: read_bytes(folder / name) for name, _ in writes}
    change = Change(
        summary if writes else "Nothing was changed.",
        contents.entry(former, old=True),
        contents.entry(subject),
        _differences(contents),
        [passage for source, text in texts.items() for passage in passages.rewritten(source, text)],
        writes,
        originals | {source.path.name: source.original for source in contents.sources.values()},
    )
    if writes:
        validate(contents, change)
    return change


def read_bytes(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _differences(contents: Contents) -> list[Difference]:
    subjects = contents.edited | {
        Subject(kind, id): None
        for kind, source in contents.sources.items()
        for id, fields in source.entries.items()
        if not is_same(source.old.get(id), fields)
    }
    return [
        Difference(contents.entry(s, old=True), contents.entry(s), s not in contents.edited)
        for s in subjects
    ]


def _writes(contents: Contents, texts: dict[Source, str], subject: Subject) -> list[Write]:
    """Orders the writes so that a crash after any of them leaves the old or the new knowledge base.

    New pictures and articles come first, since nothing refers to them yet. The YAML files follow,
    and files are deleted last.
    """
    own = contents.source(subject.kind)
    # Other files may refer to an entry by a former id, but not by one that it does not have yet.
    # So the entry's own file is written first, unless it takes a former id or answer back into use.
    is_last = _names(own.old) < _names(own.entries)
    order = sorted(texts, key=lambda source: (source is own) == is_last)
    listings = [(source.path.name, source.encoded(texts[source])) for source in order]
    first: list[Write] = [*contents.pictures.items()]
    last: list[Write] = []
    for name, markdown in contents.articles.items():
        path = inside(contents.folder, name)
        if path is None or not name.lower().endswith(SUFFIXES):
            raise InputError(f"{quoted(name)} cannot be an article", "Name one under articles/.")
        real = str(path.relative_to(contents.folder.resolve()))
        if markdown is None:
            last.append((real, None))
        elif (original := read_bytes(path)) is None:
            first.append((real, markdown.encode()))
        else:
            content = encoded_like(original, read_text(path).replace("\r\n", "\n"), markdown)
            if own in texts:
                # No one write changes both an article and its entry. So for a moment the entry
                # names a copy of the new article.
                path_in_kb = PurePosixPath(name)
                copy = articles.free_name(contents, str(path_in_kb.with_suffix(".new.md")))
                moved = {
                    id: fields | {"article": copy} if fields.get("article") == name else fields
                    for id, fields in own.entries.items()
                }
                first += [(copy, content), (own.path.name, own.encoded(own.text(moved)))]
                last.append((copy, None))
            first.append((real, content))
    return [*first, *listings, *last]


def _names(entries: dict[str, Fields]) -> set[tuple[str, str]]:
    return {
        (id, answer)
        for id, fields in entries.items()
        for answer in ("", *identity.answers_of(fields))
    }
