"""Cross-validated calibration of the ensemble's weights and of the novelty score.

One set of folds serves both. Each holds out a fifth of the descriptions, and also withholds a fifth
of the fixes altogether, whose descriptions then stand for problems that have no fix.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from afp_engine import progress
from afp_engine.cache import Arrays
from afp_engine.language.openings import novelty, stacking
from afp_engine.language.openings.ensemble import Ensemble, Solver, choose_solver
from afp_engine.language.openings.novelty import Novelty
from afp_engine.language.openings.stacking import HeldOut
from afp_engine.language.openings.texts import ARTICLE, Texts
from afp_engine.linear import Array
from afp_engine.splits import groups

FOLDS = 5
# With this many descriptions, two folds hold out enough. One would not, however many there are, as
# fixes differ in how near their neighbours lie.
MANY_DESCRIPTIONS, FOLDS_OF_MANY = 5_000, 2
# The texts that are scored, in all folds together: of the fixes that stay, and of those withheld.
MAX_KNOWN, MAX_NOVEL = 2_500, 1_500
MIN_DESCRIPTIONS, MIN_FIXES_TO_WITHHOLD = 40, 5
# Ten numbers are fitted, and a sample of the fixes settles them as well as all do.
MAX_FIXES = 300


class Fold(NamedTuple):
    held: HeldOut
    vectors: Array
    """(n, d) the embeddings of the held-out texts."""
    novelty: Novelty
    """With the distance fitted to the other texts."""


def calibrate(texts: Texts, base_rates: Array, *, has_cases: bool) -> Arrays:
    """The ensemble's "weights", and the "novelty" coefficients if enough fixes are described.

    With too few descriptions to hold any out, the weights are the initial ones.
    """
    start = stacking.initial_weights(texts, has_cases=has_cases)
    solver = choose_solver(len(base_rates), is_rough=True)
    sample = _sample_of_fixes(texts, len(base_rates))
    rates = base_rates[sample] / base_rates[sample].sum()
    # The distance is relative to the spread of all texts, so a sample's would be on another scale.
    with_distance = len(sample) == len(base_rates) and novelty.has_distance(texts)
    folds = list(score_folds(texts.among(sample), rates, solver, with_distance=with_distance))
    if not folds:
        return {"weights": np.array(start)}
    held = joined(folds)
    weights = np.array(stacking.fit_weights(held, rates, start))
    features = [
        fold.novelty.features(fold.vectors, fold.held.scores, fold.held.probabilities(weights))
        for fold in folds
    ]
    return {"weights": weights, **novelty.fit_coefficients(np.concatenate(features), held.is_novel)}


def score_folds(
    texts: Texts, base_rates: Array, solver: Solver, *, with_distance: bool = False
) -> Iterator[Fold]:
    """Fit an ensemble for each fold, and score what it left out. Nothing with too few descriptions."""
    is_description = texts.sources != ARTICLE
    sources = np.unique(texts.sources[is_description])
    if len(sources) < MIN_DESCRIPTIONS or len(base_rates) < 2:
        return
    count = FOLDS_OF_MANY if len(sources) > MANY_DESCRIPTIONS else FOLDS
    # Not stratified. When fixes lose texts unevenly, the folds show what having few texts costs a
    # fix, which the scarcity weight is there to make up for. Stratified folds set it too low for new fixes.
    by_source = groups(sources, FOLDS)
    described = texts.described_fixes
    by_fix = groups(described[: 0 if len(described) < MIN_FIXES_TO_WITHHOLD else None], FOLDS)
    shuffled = np.random.default_rng(0).permutation(
        np.flatnonzero(is_description & texts.is_embedded)
    )
    for number in progress.track(range(count), "Checking on held-out descriptions"):
        is_withheld = np.isin(np.arange(len(base_rates)), by_fix[number])
        is_held, is_novel = (
            np.isin(texts.sources, by_source[number]),
            is_withheld[texts.labels],
        )
        known = shuffled[(is_held & ~is_novel)[shuffled]][: MAX_KNOWN // count]
        novel = shuffled[is_novel[shuffled]][: MAX_NOVEL // count]
        if not len((held := texts.take(np.r_[known, novel])).texts):
            continue
        fixes = np.flatnonzero(~is_withheld)
        seen = texts.take(np.flatnonzero(~is_held)).among(fixes)
        ensemble = Ensemble(Ensemble.fit(seen, base_rates[fixes], solver))
        scores = np.zeros((len(held.texts), len(base_rates), len(stacking.DEFAULT_WEIGHTS)))
        scores[:, fixes] = ensemble.scores(held.texts, held.vectors)
        yield Fold(
            HeldOut(scores, np.broadcast_to(is_withheld, scores.shape[:2]), held.labels),
            held.vectors,
            Novelty(Novelty.fit_distance(seen) if with_distance else {}),
        )


def joined(folds: list[Fold]) -> HeldOut:
    return HeldOut(*map(np.concatenate, zip(*(fold.held for fold in folds), strict=True)))


def _sample_of_fixes(texts: Texts, fixes: int) -> Array:
    """At most MAX_FIXES, sorted. Described ones come first, as only they have texts to hold out."""
    shuffled = np.random.default_rng(0).permutation(fixes)
    is_undescribed = ~np.isin(shuffled, texts.described_fixes)
    return np.sort(shuffled[np.argsort(is_undescribed, kind="stable")][:MAX_FIXES])
