"""Model selection and calibration by cross-validation.

Candidates are scored on the evidence of simulated dialogues, not on whole cases: a model that is
well calibrated on every answer at once can be badly so on the five that it chose to ask.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from afp_engine import progress
from afp_engine.inference.belief import precision_for
from afp_engine.inference.cells import Floats, Ints
from afp_engine.inference.engines.mixture import Mixture
from afp_engine.inference.fitting.clustering import Components, cluster
from afp_engine.inference.fitting.cross_validation import can_hold_out, folds
from afp_engine.inference.fitting.priors import Priors
from afp_engine.inference.fitting.rollouts import Rollouts, roll_out
from afp_engine.inference.fitting.smoothing import Smoothing, smooth
from afp_engine.inference.fitting.withholding import fit_novelty
from afp_engine.inference.matrix import CaseMatrix
from afp_engine.knowledge import Settings

COMPONENT_CHOICES = (1, 4, 16, 64)
# A step multiplies K × A numbers. Holding that down is what makes its cost independent of n.
MAX_STEP_SIZE = 1_000_000
TURNS = 12
SCORED_TURNS = (0, 2, 4, 7, 12)
# The fall in log loss, in nats, that more components must bring.
WORTHWHILE = 0.004
MIN_STOPS = 20
# `answer_error` is the owner's guess, so the threshold must hold for users who are wrong more often.
ERROR_FACTOR = 2

START = Smoothing(toward_population=3, toward_recommendation=3)
SHRINKAGE = {
    "toward_population": (0.03, 0.1, 0.3, 1, 3, 10, 30, 100),
    "toward_recommendation": (0.03, 0.1, 0.3, 1, 3, 10, 30, 100),
    "toward_common_mentions": (1, 3, 10, 100, 1000),
}
CALIBRATION = {
    "temperature": (0.8, 0.9, 1.0, 1.1, 1.2, 1.35, 1.5, 1.75, 2.0, 2.5, 3.0),
    "label_error": (0.0, 0.005, 0.01, 0.02, 0.035, 0.05),
}


class Selection(NamedTuple):
    components: int
    """The most for one fix."""
    smoothing: Smoothing
    novelty_weights: Floats

    def to_array(self) -> Floats:
        return np.array([self.components, *self.smoothing, *self.novelty_weights])

    @classmethod
    def from_array(cls, array: Floats) -> Selection:
        end = 1 + len(Smoothing._fields)
        return cls(int(array[0]), Smoothing(*array[1:end].tolist()), array[end:])


def select(cases: CaseMatrix, settings: Settings) -> Selection:
    """The hyperparameters for these cases: cross-validated where there are enough, else the defaults."""
    choices = _affordable(cases)
    if can_hold_out(cases):
        # A fix without cases has no user to simulate, and would only make each step slower.
        return Selection(*_choose(cases.without_empty_labels(), choices, settings))
    return Selection(choices[-1], Smoothing(), np.zeros(0))


def fit_mixture(
    cases: CaseMatrix, settings: Settings, selection: Selection, priors: Priors | None
) -> Mixture:
    """Cluster the cases and smooth the counts, as `selection` says."""
    most, smoothing, novelty_weights = selection
    progress.report("Fitting the model")
    parts = cluster(cases, most)
    parts = parts.astype(precision_for(parts.counts.size))
    mixture = smooth(parts, cases.cells, smoothing, settings.answer_error, priors)
    return replace(mixture, novelty_weights=novelty_weights)


def _affordable(cases: CaseMatrix) -> list[int]:
    """The numbers of components a fix that keep a step within `MAX_STEP_SIZE`."""
    sizes = np.maximum(cases.sizes(), 1)
    choices = [1]
    # What tickets happen to mention is too faint to show many causes of one fix.
    is_faint = (
        len(cases.cells.defaults) - len(cases.cells.firm_defaults) > len(cases.cells.questions) / 2
    )
    for most in COMPONENT_CHOICES[1 : 2 if is_faint else None]:
        is_new = sizes.max() > choices[-1]
        if is_new and np.minimum(sizes, most).sum() * len(cases.cells) <= MAX_STEP_SIZE:
            choices.append(most)
    return choices


def _choose(
    cases: CaseMatrix, choices: list[int], settings: Settings
) -> tuple[int, Smoothing, Floats]:
    """The components a fix, and the hyperparameters, with the lowest cross-validated log loss;
    and the weights of "none of ours" for those.
    """
    pairs = list(folds(cases))
    held = [held_out for _, held_out in pairs]
    parts = {
        most: [cluster(fit, most).astype(np.float32) for fit, _ in pairs]
        for most in progress.track(choices, "Grouping similar cases")
    }
    validator = _Validator.simulating(parts[choices[:3][-1]], held, START, settings.answer_error)
    most, best, smoothing = 1, np.inf, START
    for candidate in progress.track(choices, "Comparing models"):
        tuned, loss = validator.coordinate_descent(parts[candidate], START, SHRINKAGE)
        if loss < best - WORTHWHILE:
            most, best, smoothing = candidate, loss, tuned
    smoothing, _ = validator.coordinate_descent(parts[most], smoothing, CALIBRATION)

    # A model is most overconfident on the questions that it picks itself, so it gets to pick.
    validator = _Validator.simulating(
        parts[most], held, smoothing, settings.answer_error, ERROR_FACTOR
    )
    smoothing = validator.calibrate_threshold(parts[most], smoothing, settings.threshold)
    if not settings.unknown_problems:
        return most, smoothing, np.zeros(0)
    progress.report("Withholding fixes")
    models = [smooth(part, cases.cells, smoothing, settings.answer_error) for part in parts[most]]
    by_fold, error = list(zip(models, held, strict=True)), settings.answer_error * ERROR_FACTOR
    return most, smoothing, fit_novelty(by_fold, settings, error)


@dataclass(frozen=True)
class _Validator:
    """Scores every candidate on the same rollouts, one set for each fold."""

    by_fold: list[Rollouts]
    answer_error: float

    @classmethod
    def simulating(
        cls,
        parts: list[Components],
        held: list[CaseMatrix],
        pilot: Smoothing,
        answer_error: float,
        error_factor: float = 1,
    ) -> _Validator:
        """Roll out each fold's `held` cases against its components, smoothed as `pilot` says."""
        by_fold = [
            roll_out(
                smooth(part, cases.cells, pilot, answer_error),
                cases,
                turns=TURNS,
                answer_error=answer_error * error_factor,
            )
            for part, cases in progress.track(
                list(zip(parts, held, strict=True)), "Cross-validating"
            )
        ]
        return cls(by_fold, answer_error)

    def coordinate_descent(
        self, parts: list[Components], start: Smoothing, grids: dict[str, tuple[float, ...]]
    ) -> tuple[Smoothing, float]:
        """One pass of coordinate descent over `grids`. Returns the best setting and its log loss."""
        best, lowest = start, self._loss(parts, start)
        for name, grid in grids.items():
            here = grid.index(getattr(best, name))
            for values in (grid[here + 1 :], grid[:here][::-1]):
                for value in values:
                    candidate = best._replace(**{name: value})
                    if (loss := self._loss(parts, candidate)) >= lowest - 1e-5:
                        break
                    best, lowest = candidate, loss
        return best, lowest

    def calibrate_threshold(
        self, parts: list[Components], smoothing: Smoothing, threshold: float
    ) -> Smoothing:
        """Raise label noise, then temperature, until accuracy at the stop is at least `threshold`.

        A dialogue stops at the first turn where max Pr(y | x_obs) ≥ `threshold`.
        """
        # Label error goes first: unlike temperature, it changes neither the questions nor the best fix.
        errors = np.linspace(0.1, 0.8, 8) * (1 - threshold)
        steps = [("label_error", float(error)) for error in errors if error > smoothing.label_error]
        steps += [
            ("temperature", t) for t in CALIBRATION["temperature"] if t > smoothing.temperature
        ]
        for name, value in steps:
            posteriors, labels = self._posteriors(parts, smoothing, range(TURNS + 1))
            reached = posteriors.max(axis=2) >= threshold
            at_stop = posteriors[np.arange(len(labels)), reached.argmax(axis=1)]
            right = (at_stop.argmax(axis=1) == labels)[reached.any(axis=1)]
            if len(right) < MIN_STOPS or right.mean() >= threshold:
                break
            smoothing = smoothing._replace(**{name: value})
        return smoothing

    def _loss(self, parts: list[Components], smoothing: Smoothing) -> float:
        posteriors, labels = self._posteriors(parts, smoothing, SCORED_TURNS)
        return float(-np.log(posteriors[np.arange(len(labels)), :, labels] + 1e-6).mean())

    def _posteriors(
        self, parts: list[Components], smoothing: Smoothing, turns: Sequence[int]
    ) -> tuple[Floats, Ints]:
        """(N, len(turns), Y) Pr(y) after so many answers, and the (N,) true labels."""
        posteriors = [
            seen.replay(smooth(part, seen.cases.cells, smoothing, self.answer_error), turns)
            for part, seen in zip(parts, self.by_fold, strict=True)
        ]
        labels = [seen.cases.labels for seen in self.by_fold]
        return np.concatenate(posteriors), np.concatenate(labels)
