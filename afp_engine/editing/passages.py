"""The pieces of a file that an edit rewrote, by which a revert restores comments and positions."""

import contextlib
from collections.abc import Iterable

from afp_engine.editing.contents import Source
from afp_engine.errors import InputError
from afp_engine.knowledge.yaml_spans import layout_of
from afp_engine.store.edits import Passage


def rewritten(source: Source, text: str) -> list[Passage]:
    before, after = _split(source, source.read), _split(source, text)
    follows = dict(zip(before, ["", *before], strict=False))
    return [
        Passage(source.kind, name, before.get(name), after.get(name), follows.get(name, ""))
        for name in before | after
        if before.get(name) != after.get(name)
    ]


def restore(source: Source, passages: Iterable[Passage]) -> list[str]:
    """Puts back those that are as the edit left them, and gives the ids in their order then.

    This sets only how the entries are written. What they hold is for the caller to set.
    """
    pieces = _split(source, source.read)
    names = list(pieces)
    for passage in (passage for passage in passages if passage.kind == source.kind):
        if pieces.get(passage.name) != passage.after:
            if passage.before is None:
                # It has gained a comment by hand, which would go with it.
                return []
            continue
        pieces[passage.name] = passage.before or ""
        if passage.after is None:
            is_placed = passage.follows in ("", *names)
            place = ["", *names].index(passage.follows) if is_placed else len(names) - 1
            names.insert(place, passage.name)
    text = "".join(pieces[name] for name in names)
    # Later edits may have left the old passages nothing to fit into.
    with contextlib.suppress(InputError):
        if (entries := source.entries_in(text)).keys() == source.entries.keys():
            source.base = text
            return list(entries)
    return []


def _split(source: Source, text: str) -> dict[str, str]:
    """Each entry, what stands above it, and the rest."""
    layout, pieces, done = layout_of(text), {}, 0
    items = layout.items(layout.root) if layout.root else []
    if source.kind != "wording":
        listings = [item.value for item in items if item.name == source.path.stem]
        items = [item for listing in listings for item in layout.items(listing)]
    for number, item in enumerate(items):
        if not number:
            done = max(text.rfind("\n", 0, item.start), 0)
            pieces["start"] = text[:done]
        pieces[f"above {item.name}"] = text[done : item.start]
        pieces[f"entry {item.name}"] = text[item.start : (done := item.end)]
    return pieces | {"end": text[done:]}
