"""Would the bot be worse for a change of cases? Two fits, tried on cases that neither has seen."""

import dataclasses
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from afp_engine import progress
from afp_engine.knowledge import Cases, KnowledgeBase, scarcity
from afp_engine.knowledge.cases import ranks_within
from afp_engine.learning import label_check
from afp_engine.learning.trials import Calibration, Results, Trials
from afp_engine.splits import splits

Rows = NDArray[np.int64]

HELD_OUT_SHARE = 0.3
MAX_EXISTING, MAX_NEW, MAX_CHECKED = 400, 200, 100
# A fix with fewer cases keeps them all.
MIN_TO_SPLIT = 4
# With fewer held out, the bot is tried on cases that it was fitted to. That suits a flowchart, whose
# cases are all different.
MIN_HELD_OUT = 10
# Reading descriptions is most of the time that a large fit takes.
MAX_DESCRIPTIONS, MIN_DESCRIPTIONS_A_FIX = 2_500, 10
SMALL_CHANGE = 0.25
# A drop counts from the first if a sign test gives a p-value under the second, and always from the third.
CLEAR_DROP, CHANCE, GLARING_DROP = 0.02, 0.05, 0.25
MORE_TURNS, MORE_TURNS_SHARE = 1.0, 0.25


class Comparison(Struct):
    """The same simulated users, before and after a change."""

    cases: int
    before: float
    """The share of them who are offered their own fix first."""
    after: float
    gained: int
    """How many are, after the change only. The other pairs of counts are alike."""
    lost: int
    is_held_out: bool
    turns_before: float = 0.0
    """The mean number of question turns."""
    turns_after: float = 0.0
    quicker: int = 0
    slower: int = 0
    belief_before: float = 0.0
    """The mean probability that the bot gives to the right fix."""
    belief_after: float = 0.0
    surer: int = 0
    less_sure: int = 0

    @property
    def is_clear_regression(self) -> bool:
        return self.is_less_accurate or self.is_slower or self.is_less_sure

    @property
    def is_less_sure(self) -> bool:
        """Randomly wrong labels seldom change the best fix, but they lower its probability."""
        is_clear = self.belief_before - self.belief_after >= CLEAR_DROP
        return self.is_held_out and is_clear and _is_significant(self.less_sure, self.surer)

    @property
    def is_less_accurate(self) -> bool:
        """Whether accuracy fell significantly, or by so much that few cases suffice to show it."""
        drop = self.before - self.after
        is_glaring = drop >= GLARING_DROP and self.lost - self.gained > 1
        return is_glaring or (drop >= CLEAR_DROP and _is_significant(self.lost, self.gained))

    @property
    def is_slower(self) -> bool:
        """A bot that has learned noise may still find the fix, by asking everything that it can."""
        more = self.turns_after - self.turns_before
        is_clear = more >= max(MORE_TURNS, MORE_TURNS_SHARE * self.turns_before)
        is_worth_it = self.after - self.before >= CLEAR_DROP and _is_significant(
            self.gained, self.lost
        )
        return (
            self.is_held_out
            and is_clear
            and _is_significant(self.slower, self.quicker)
            and not is_worth_it
        )


class Verdict(NamedTuple):
    existing: Comparison | None
    """On cases that stay. Only this one can show a regression, since wrong new cases may well agree
    with each other.
    """
    new: Comparison | None
    is_mislabelled: bool
    """See `label_check`."""


def _is_significant(more: int, fewer: int) -> bool:
    """By a one-sided sign test."""
    from scipy.stats import binom

    return bool(binom.cdf(fewer, fewer + more, 0.5) < CHANCE)


def compare(
    knowledge: KnowledgeBase, cases: Cases, *, own: int, kept: Rows, removed: Rows, added: Rows
) -> Verdict:
    """Fit the bot with the `kept` and `removed` rows of `cases`, then with the `kept` and `added`.

    The first `own` of `kept` are the owner's cases, and the rest were learned earlier.
    """
    progress.report("Fitting the bot as it is")
    sampler, trials = _Sampler(cases), Trials(knowledge)
    existing, new = sampler.held_out(kept, MAX_EXISTING), sampler.held_out(added, MAX_NEW)
    is_held_out = len(existing) >= MIN_HELD_OUT
    unseen = np.r_[existing, new] if is_held_out else new
    if not is_held_out:
        existing = sampler.first(kept, MAX_EXISTING)
    if not len(users := np.r_[existing, new]):
        return Verdict(None, None, is_mislabelled=False)

    # Cross-validation draws other folds for other cases, which by itself can move accuracy by two
    # points. So both fits share one calibration, unless the change is large enough to need its own.
    settled, changed = cases.take(kept[: max(own, _rounded(len(kept)))]), np.r_[removed, added]
    old_texts, new_texts = (len(sampler.described(rows)) for rows in (kept, changed))
    is_shared = len(changed) <= SMALL_CHANGE * len(kept)
    is_read_alike = old_texts > 0 and new_texts <= SMALL_CHANGE * old_texts
    calibration = Calibration(
        trials.calibrate_answers(settled) if is_shared else None,
        trials.calibrate_descriptions(settled) if is_read_alike else None,
    )

    def run(rows: Rows, users: Rows, when: str) -> Results:
        seen = sampler.to_fit(np.setdiff1d(np.r_[kept, rows], unseen))
        return trials.run(seen, calibration, cases.take(users), when)

    checked = sampler.to_check(added, kept)
    before = run(removed, np.r_[users, checked], "as it is")
    after = run(added, users, "with the new cases")
    old, rest = slice(len(existing)), slice(len(existing), len(users))
    on_new = _comparison(before.part(rest), after.part(rest), is_held_out=True)
    # Cases in unfamiliar words may look shuffled too. But learning some of those helps with the rest.
    is_coherent = on_new is not None and on_new.after - on_new.before >= GLARING_DROP
    is_shuffled = label_check.looks_shuffled(
        before.probabilities[len(users) :], cases.labels[checked]
    )
    return Verdict(
        _comparison(before.part(old), after.part(old), is_held_out=is_held_out),
        on_new,
        is_mislabelled=is_shuffled and not is_coherent,
    )


def _rounded(count: int) -> int:
    """Down to four binary digits, so that a cached calibration lasts until the cases grow by 6-12%."""
    return count - count % (1 << max(count.bit_length() - 4, 0))


class _Sampler:
    """Draws by a hash of each case, so that one more case leaves the others where they were."""

    def __init__(self, cases: Cases) -> None:
        self._cases, self._hashes = cases, cases.hashes()
        described = self.described(np.arange(len(cases)))
        # Chosen once for both fits. Otherwise one more case could make only the second use a sample.
        self._most_descriptions = len(described)
        if len(described) > MAX_DESCRIPTIONS:
            fixes = len(np.unique(cases.labels[described]))
            self._most_descriptions = max(MAX_DESCRIPTIONS // fixes, MIN_DESCRIPTIONS_A_FIX)

    def first(self, rows: Rows, most: int) -> Rows:
        return rows[np.argsort(self._hashes[rows])][:most]

    def held_out(self, rows: Rows, most: int) -> Rows:
        labels, keys = self._cases.labels[rows], self._hashes[rows]
        folds = splits(labels, HELD_OUT_SHARE, keys=keys, most=most, min_size=MIN_TO_SPLIT)
        return rows[next(folds).held]

    def to_check(self, added: Rows, kept: Rows) -> Rows:
        """A sample of the `added` cases whose fix the bot knows from enough `kept` ones to judge."""
        labels = self._cases.labels
        is_thin = scarcity.thin_fixes(self._cases.take(kept))
        rows = self.first(added[~is_thin[labels[added]]], MAX_CHECKED)
        return rows if label_check.can_be_checked(labels[rows]) else rows[:0]

    def described(self, rows: Rows) -> Rows:
        return rows[np.array([bool(self._cases.descriptions[row]) for row in rows], dtype=bool)]

    def to_fit(self, rows: Rows) -> Cases:
        """These rows with all of their answers, and a sample of each fix's descriptions."""
        cases, described = self._cases, self.described(rows)
        sample = set(described[self._ranks(described) < self._most_descriptions].tolist())
        descriptions = [cases.descriptions[row] if row in sample else "" for row in rows.tolist()]
        return dataclasses.replace(cases.take(rows), descriptions=descriptions)

    def _ranks(self, rows: Rows) -> Rows:
        """Each row's place among those of its fix."""
        return ranks_within(self._cases.labels[rows], self._hashes[rows])


def _comparison(before: Results, after: Results, *, is_held_out: bool) -> Comparison | None:
    if not len(before.right):
        return None
    return Comparison(
        cases=len(before.right),
        before=float(before.right.mean()),
        after=float(after.right.mean()),
        gained=int((after.right & ~before.right).sum()),
        lost=int((before.right & ~after.right).sum()),
        is_held_out=is_held_out,
        turns_before=float(before.turns.mean()),
        turns_after=float(after.turns.mean()),
        quicker=int((after.turns < before.turns).sum()),
        belief_before=float(before.belief.mean()),
        belief_after=float(after.belief.mean()),
        surer=int((after.belief > before.belief).sum()),
        less_sure=int((after.belief < before.belief).sum()),
        slower=int((after.turns > before.turns).sum()),
    )
