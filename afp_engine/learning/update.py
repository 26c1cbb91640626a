"""One run of `afp learn`. Its only change to the knowledge base is one rename, at the end."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from msgspec import Struct

from afp_engine.dialogue.phrasing import counted
from afp_engine.errors import InputError
from afp_engine.knowledge import Cases, KnowledgeBase
from afp_engine.knowledge.base import LEARNED_FILE
from afp_engine.knowledge.writing import replace_file
from afp_engine.learning import comparison, sources
from afp_engine.learning.learned_file import CaseLine, read_lines, sole_writer, text_of
from afp_engine.store.reviews import Reviews


class Update(Struct):
    added: int = 0
    removed: int = 0
    """Cases that were dismissed, or given another fix, after they had been learned."""
    known: int = 0
    """Offered again, and left as they were."""
    skipped: list[str] = []
    """Accepted conversations whose fix is no longer in the knowledge base."""
    orphans: dict[str, str] = {}
    """Cases that were learned earlier → their fix, which is gone. They stay in the file."""
    existing: comparison.Comparison | None = None
    new: comparison.Comparison | None = None
    regression: bool = False
    mislabelled: bool = False
    """The new cases' fixes look unrelated to their problems."""
    refused: bool = False
    """If so, nothing was written, and the counts say what would have been."""

    @property
    def summary(self) -> str:
        if not (self.added or self.removed):
            return "Nothing new to learn."
        cases = counted(self.added, "case")
        if self.refused and not self.regression:
            return f"Refused to learn {cases}: their fixes look unrelated to their problems."
        if self.refused:
            return f"Refused to learn {cases}: the bot would clearly get worse."
        taken_out = f", and took out {self.removed:,}" if self.removed else ""
        return f"Learned {cases}{taken_out}{', despite a regression' if self.regression else ''}."

    @property
    def comparisons(self) -> dict[str, comparison.Comparison]:
        """Under headings that say what was measured."""
        return {
            f"{kind} cases, {'held out' if tried.is_held_out else 'too few to hold out'}": tried
            for kind, tried in (("existing", self.existing), ("new", self.new))
            if tried
        }


def learn_file(folder: Path, path: Path, *, force: bool = False) -> Update:
    with _locked(folder) as knowledge:
        changes = sources.from_file(path, knowledge)
        # The owner may have edited a line since, and that stands.
        present = {line.id for line in read_lines(folder / LEARNED_FILE)}
        update = _apply(knowledge, {id: c for id, c in changes.items() if id not in present}, force)
        update.known = len(changes.keys() & present)
        return update


def learn_reviewed(
    folder: Path, reviews: Reviews, person: str, *, force: bool = False, again: bool = False
) -> Update:
    with _locked(folder) as knowledge:
        outcomes = reviews.to_learn(again=again)
        changes = sources.from_reviews(outcomes, knowledge)
        update = _apply(knowledge, changes, force)
        update.skipped = [outcome.id for outcome in outcomes if outcome.id not in changes]
        # After a crash just here, the next run finds these lines in place and adds nothing.
        if not update.refused:
            reviews.mark_learned(outcome for outcome in outcomes if outcome.id in changes)
        if update.added or update.removed:
            reviews.log(person, update.summary)
        return update


def orphans(knowledge: KnowledgeBase) -> dict[str, str]:
    path = knowledge.folder / LEARNED_FILE
    return dict(knowledge.read_cases(path, learned=path).skipped) if path.exists() else {}


@contextmanager
def _locked(folder: Path) -> Iterator[KnowledgeBase]:
    # Read before the lock, to report a wrong folder at once, and again after, as another run may
    # have changed it meanwhile.
    KnowledgeBase.read(folder)
    with sole_writer(folder):
        yield KnowledgeBase.read(folder)


def _apply(knowledge: KnowledgeBase, changes: sources.Changes, force: bool) -> Update:
    path = knowledge.folder / LEARNED_FILE
    lines = read_lines(path)
    present = set(lines)
    removed = [line for line in lines if line.id and changes.get(line.id, line) != line]
    added = [line for line in changes.values() if line and line not in present]
    known = sum(line in present for line in changes.values())
    update = Update(len(added), len(removed), known)
    # A broken line is reported here, where the owner can mend it, and not in a draft.
    going = set(removed)
    replaced = {line.id for line in going}
    update.orphans = {id: fix for id, fix in orphans(knowledge).items() if id not in replaced}
    if not (added or removed):
        return update
    if not os.access(knowledge.folder, os.W_OK):
        raise InputError("cannot write in this folder", "Make it writable.", file=knowledge.folder)
    kept = [line for line in lines if line not in going]
    own = [path for path in knowledge.case_files if path.name != LEARNED_FILE]
    cases = _read(knowledge, kept + removed + added, *own)
    # Not every line is a case, as some may be skipped.
    first_added = len(cases) - len(added)
    first_removed = first_added - len(_read(knowledge, removed))
    rows = np.split(np.arange(len(cases)), [first_removed, first_added])
    first_learned = first_removed - len(_read(knowledge, kept))
    update.existing, update.new, update.mislabelled = comparison.compare(
        knowledge, cases, own=first_learned, kept=rows[0], removed=rows[1], added=rows[2]
    )
    update.regression = bool(update.existing and update.existing.is_clear_regression)
    update.refused = (update.regression or update.mislabelled) and not force
    if not update.refused:
        if read_lines(path) != lines or not _still_fit(knowledge, added):
            raise InputError(
                "the knowledge base was edited meanwhile, so nothing was learned",
                "Learn again.",
                file=knowledge.folder,
            )
        replace_file(path, text_of(kept + added))
    return update


def _read(knowledge: KnowledgeBase, learned: list[CaseLine], *own: Path) -> Cases:
    """The cases in the `own` files, and then these."""
    with tempfile.TemporaryDirectory() as scratch:
        (draft := Path(scratch) / LEARNED_FILE).write_text(text_of(learned), "utf-8")
        return knowledge.read_cases(*own, draft, learned=draft)


def _still_fit(knowledge: KnowledgeBase, added: list[CaseLine]) -> bool:
    """A colleague may write a new fix during the comparison, but not remove one that these need."""
    try:
        now = KnowledgeBase.read(knowledge.folder)
        return now.digest == knowledge.digest or not _read(now, added).skipped
    except InputError:
        return False
