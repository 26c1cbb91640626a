"""Cases → the arrays that a `Model` is made of."""

import json

import msgspec
import numpy as np

from afp_engine import cache
from afp_engine.cache import Arrays
from afp_engine.errors import InputError
from afp_engine.inference.cells import Cells, Floats
from afp_engine.inference.engines.loading import load_engine
from afp_engine.inference.engines.paper import fit_paper
from afp_engine.inference.fitting.binning import choose_edges
from afp_engine.inference.fitting.cross_validation import (
    ENOUGH_HELD_OUT,
    can_hold_out,
    folds,
)
from afp_engine.inference.fitting.priors import PriorEstimator, Priors
from afp_engine.inference.fitting.rollouts import roll_out
from afp_engine.inference.fitting.selection import Selection, fit_mixture, select
from afp_engine.inference.matrix import CaseMatrix
from afp_engine.inference.stopping import learn_rule
from afp_engine.knowledge import Cases, KnowledgeBase, Settings, scarcity

MAX_TABLE_SIZE = 30_000_000


def fit(
    knowledge: KnowledgeBase,
    cases: Cases,
    estimate: PriorEstimator,
    borrowed: Arrays,
    *,
    caches: bool = False,
) -> Arrays:
    """Bin the numbers, choose the hyperparameters by cross-validation, and fit the engine.

    Parameters
    ----------
    cases
        The knowledge base's own, or others.
    estimate
        Gives the answers of fixes and questions that have too few cases.
    borrowed
        Another fit's `Model.calibration`, to use in place of cross-validation. It may be empty.
    caches
        Whether to keep what cross-validation chooses in the cache, and look for it there.

    Returns
    -------
    The engine's arrays, and those that `Model` describes.
    """
    settings, questions = knowledge.settings, scarcity.as_recorded(knowledge.questions, cases)
    edges = choose_edges(questions, cases)
    cells = Cells(questions, edges)
    if len(cells) * len(cases.recommendations) > MAX_TABLE_SIZE:
        raise InputError(
            f"{len(cases.recommendations):,} recommendations × {len(cells):,} answers is over "
            f"the limit of {MAX_TABLE_SIZE:,}",
            "Split the knowledge base.",
        )
    matrix = CaseMatrix.encode(cases, cells)
    counts, sizes = matrix.count(matrix.by_label()), np.maximum(matrix.sizes(), 1)
    rates = scarcity.base_rates(knowledge.recommendations, cases)
    priors = Priors.encode(rates, estimate(knowledge, cases), cells)
    in_cases: Floats = cells.total(counts) / sizes[:, None]
    in_priors: Floats = cells.total(priors.shares)
    recorded = np.maximum(in_cases, in_priors)
    described = np.array([bool(text) for text in cases.descriptions], dtype=float)
    if borrowed:
        calibration = borrowed
    elif caches and can_hold_out(matrix):
        # Cross-validation is most of the fit, and an edit to a text leaves its inputs as they were.
        key = cache.digest(matrix.digest(), msgspec.json.encode(settings))
        calibration = cache.cached_arrays("calibration", key, lambda: _calibrate(matrix, settings))
    else:
        calibration = _calibrate(matrix, settings)
    return {
        "edges": np.array(json.dumps(edges)),
        "base_rates": rates,
        "sizes": matrix.sizes(),
        "described": np.bincount(cases.labels, described, minlength=len(rates)),
        "recorded": recorded.astype(np.float32),
        "answer_rates": cells.normalise(counts.sum(axis=0) + 1e-9),
        **calibration,
        **_fit_engine(matrix, settings, calibration, priors),
    }


def _calibrate(cases: CaseMatrix, settings: Settings) -> Arrays:
    """What cross-validation chooses: a mixture's `selection`, and a `stopping_rule` if one is wanted."""
    if settings.engine == "paper" and not len(cases):
        raise InputError("'engine: paper' needs cases", "Add some, or use 'engine: mixture'.")
    calibration: Arrays = {}
    if settings.engine == "mixture":
        calibration["selection"] = select(cases, settings).to_array()
    if settings.stop == "learned" and len(cases) and len(cases.cells):
        calibration["stopping_rule"] = _fit_stopping_rule(cases, settings, calibration)
    return calibration


def _fit_engine(
    cases: CaseMatrix, settings: Settings, calibration: Arrays, priors: Priors | None = None
) -> Arrays:
    if settings.engine == "paper":
        return fit_paper(cases)
    selection = Selection.from_array(calibration["selection"])
    return fit_mixture(cases, settings, selection, priors).to_arrays()


def _fit_stopping_rule(cases: CaseMatrix, settings: Settings, calibration: Arrays) -> Floats:
    """(F,) see `stopping.learn_rule`. The dialogues are those of held-out cases."""
    # A flowchart's own paths are all the users there are; repeating them varies the wrong answers.
    everyone = cases.take(np.resize(np.arange(len(cases)), ENOUGH_HELD_OUT))
    by_fold = [
        roll_out(
            load_engine(_fit_engine(seen, settings, calibration), cases.cells, settings),
            users,
            turns=settings.max_questions,
            answer_error=settings.answer_error,
        )
        for seen, users in (folds(cases) if can_hold_out(cases) else [(cases, everyone)])
    ]
    states = np.concatenate([rollouts.states for rollouts in by_fold])
    right = np.concatenate([rollouts.right for rollouts in by_fold])
    return learn_rule(states, right, settings.turn_cost)
