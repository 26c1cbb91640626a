"""Cases → the arrays that a `Model` is made of."""

import json

import numpy as np
from msgspec.structs import replace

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
    knowledge: KnowledgeBase, cases: Cases, estimate: PriorEstimator, borrowed: Arrays
) -> Arrays:
    """What `borrowed` holds of another fit's calibration is not cross-validated again."""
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
    recorded = np.maximum(cells.total(counts) / sizes[:, None], cells.total(priors.shares))
    described = np.array([bool(text) for text in cases.descriptions], dtype=float)
    arrays = {
        "edges": np.array(json.dumps(edges)),
        "base_rates": rates,
        "sizes": matrix.sizes(),
        "described": np.bincount(cases.labels, described, minlength=len(rates)),
        "recorded": recorded.astype(np.float32),
        "answer_rates": cells.normalise(counts.sum(axis=0) + 1e-9),
        **_fit_engine(matrix, settings, priors, borrowed.get("selection")),
    }
    if "stopping_rule" in borrowed:
        arrays["stopping_rule"] = borrowed["stopping_rule"]
    elif settings.stop == "learned" and len(matrix) and len(cells):
        arrays["stopping_rule"] = _fit_stopping_rule(matrix, settings)
    return arrays


def _fit_engine(
    cases: CaseMatrix,
    settings: Settings,
    priors: Priors | None = None,
    selected: Floats | None = None,
) -> Arrays:
    if settings.engine == "mixture":
        selection = select(cases, settings) if selected is None else Selection.from_array(selected)
        mixture = fit_mixture(cases, settings, selection, priors)
        return mixture.to_arrays() | {"selection": selection.to_array()}
    if not len(cases):
        raise InputError("'engine: paper' needs cases", "Add some, or use 'engine: mixture'.")
    return fit_paper(cases)


def _fit_stopping_rule(cases: CaseMatrix, settings: Settings) -> Floats:
    # A flowchart's own paths are all the users there are; repeating them varies the wrong answers.
    everyone = cases.take(np.resize(np.arange(len(cases)), ENOUGH_HELD_OUT))
    # The rule looks only at the known fixes, so the folds need not calibrate "none of ours".
    settings = replace(settings, unknown_problems=0)
    by_fold = [
        roll_out(
            load_engine(_fit_engine(seen, settings), cases.cells, settings),
            users,
            turns=settings.max_questions,
            answer_error=settings.answer_error,
        )
        for seen, users in (folds(cases) if can_hold_out(cases) else [(cases, everyone)])
    ]
    states = np.concatenate([rollouts.states for rollouts in by_fold])
    right = np.concatenate([rollouts.right for rollouts in by_fold])
    return learn_rule(states, right, settings.turn_cost)
