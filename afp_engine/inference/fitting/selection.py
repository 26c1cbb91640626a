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
from afp_engine.inference.fitting.correction import Correction, fit_correction, is_affordable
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
# The fall in log loss, in nats, that more components must bring, and that a correction must.
WORTHWHILE, WORTH_CORRECTING = 0.004, 0.01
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
    """What cross-validation chooses."""

    components: int
    """The most for one fix."""
    is_corrected: bool
    """Whether to apply a discriminative `Correction`."""
    smoothing: Smoothing
    novelty_weights: Floats

    def to_array(self) -> Floats:
        return np.array(
            [self.components, self.is_corrected, *self.smoothing, *self.novelty_weights]
        )

    @classmethod
    def from_array(cls, array: Floats) -> Selection:
        end = 2 + len(Smoothing._fields)
        return cls(int(array[0]), bool(array[1]), Smoothing(*array[2:end].tolist()), array[end:])


@dataclass(frozen=True)
class _Candidate:
    """A model of some cases, complete but for its smoothing."""

    cases: CaseMatrix
    parts: Components
    answer_error: float
    priors: Priors | None = None
    correction: Correction | None = None

    def mixture(self, smoothing: Smoothing) -> Mixture:
        mixture = smooth(self.parts, self.cases.cells, smoothing, self.answer_error, self.priors)
        return self.correction.apply(mixture) if self.correction else mixture

    def corrected(self, smoothing: Smoothing) -> _Candidate:
        # Fitted without the calibration, which it would otherwise learn to undo.
        plain = self.mixture(smoothing._replace(temperature=1.0, label_error=0.0))
        return replace(self, correction=fit_correction(plain, self.cases))


def select(cases: CaseMatrix, settings: Settings) -> Selection:
    """The hyperparameters for these cases: cross-validated where there are enough, else the defaults."""
    choices = _affordable(cases)
    if can_hold_out(cases):
        # A fix without cases has no user to simulate, and would only make each step slower.
        return _choose(cases.without_empty_labels(), choices, settings)
    return Selection(choices[-1], False, Smoothing(), np.zeros(0))


def fit_mixture(
    cases: CaseMatrix, settings: Settings, selection: Selection, priors: Priors | None
) -> Mixture:
    """Cluster the cases and smooth the counts, as `selection` says."""
    most, is_corrected, smoothing, novelty_weights = selection
    progress.report("Fitting the model")
    parts = cluster(cases, most)
    parts = parts.astype(precision_for(parts.counts.size))
    model = _Candidate(cases, parts, settings.answer_error, priors)
    model = model.corrected(smoothing) if is_corrected else model
    return replace(model.mixture(smoothing), novelty_weights=novelty_weights)


def _affordable(cases: CaseMatrix) -> list[int]:
    """The numbers of components a fix that keep a step within `MAX_STEP_SIZE`."""
    sizes = np.maximum(cases.sizes(), 1)
    choices = [1]
    # Mined answers mostly rest on a weak default, which is too little to find many clusters in a fix.
    is_faint = (
        len(cases.cells.defaults) - len(cases.cells.firm_defaults) > len(cases.cells.questions) / 2
    )
    for most in COMPONENT_CHOICES[1 : 2 if is_faint else None]:
        is_new = sizes.max() > choices[-1]
        if is_new and np.minimum(sizes, most).sum() * len(cases.cells) <= MAX_STEP_SIZE:
            choices.append(most)
    return choices


def _choose(cases: CaseMatrix, choices: list[int], settings: Settings) -> Selection:
    """The model with the lowest cross-validated log loss, calibrated for the threshold.

    `choices` are the numbers of components a fix to compare.
    """
    pairs, error = list(folds(cases)), settings.answer_error
    held = [held_out for _, held_out in pairs]
    by_size = {
        most: [_Candidate(fit, cluster(fit, most).astype(np.float32), error) for fit, _ in pairs]
        for most in progress.track(choices, "Grouping similar cases")
    }
    validator = _Validator.simulating(by_size[choices[:3][-1]], held, START, error)
    most, best, shrinkage = 1, np.inf, START
    for size in progress.track(choices, "Comparing models"):
        tuned, loss = validator.coordinate_descent(by_size[size], START, SHRINKAGE)
        if loss < best - WORTHWHILE:
            most, best, shrinkage = size, loss, tuned
    models, is_corrected = by_size[most], False
    smoothing, best = validator.coordinate_descent(models, shrinkage, CALIBRATION)
    if is_affordable(cases):
        corrected = [model.corrected(shrinkage) for model in models]
        tuned, loss = validator.coordinate_descent(corrected, shrinkage, CALIBRATION)
        if loss < best - WORTH_CORRECTING:
            models, is_corrected, smoothing = corrected, True, tuned

    # A model is most overconfident on the questions that it picks itself, so it gets to pick.
    validator = _Validator.simulating(models, held, smoothing, error * ERROR_FACTOR)
    smoothing = validator.calibrate_threshold(models, smoothing, settings.threshold)
    novelty_weights: Floats = np.zeros(0)
    if settings.unknown_problems:
        progress.report("Withholding fixes")
        by_fold = [
            (model.mixture(smoothing), users) for model, users in zip(models, held, strict=True)
        ]
        novelty_weights = fit_novelty(by_fold, settings, error * ERROR_FACTOR)
    return Selection(most, is_corrected, smoothing, novelty_weights)


@dataclass(frozen=True)
class _Validator:
    """Scores every candidate on the same rollouts. Its methods take a model for each fold."""

    by_fold: list[Rollouts]

    @classmethod
    def simulating(
        cls, models: list[_Candidate], held: list[CaseMatrix], pilot: Smoothing, answer_error: float
    ) -> _Validator:
        """Roll out each fold's `held` cases against its model, smoothed as `pilot` says."""
        pairs = progress.track(list(zip(models, held, strict=True)), "Cross-validating")
        return cls(
            [
                roll_out(model.mixture(pilot), users, turns=TURNS, answer_error=answer_error)
                for model, users in pairs
            ]
        )

    def coordinate_descent(
        self, models: list[_Candidate], start: Smoothing, grids: dict[str, tuple[float, ...]]
    ) -> tuple[Smoothing, float]:
        """One pass of coordinate descent over `grids`. Returns the best setting and its log loss."""
        best, lowest = start, self._loss(models, start)
        for name, grid in grids.items():
            here = grid.index(getattr(best, name))
            for values in (grid[here + 1 :], grid[:here][::-1]):
                for value in values:
                    candidate = best._replace(**{name: value})
                    if (loss := self._loss(models, candidate)) >= lowest - 1e-5:
                        break
                    best, lowest = candidate, loss
        return best, lowest

    def calibrate_threshold(
        self, models: list[_Candidate], smoothing: Smoothing, threshold: float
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
            posteriors, labels = self._posteriors(models, smoothing, range(TURNS + 1))
            reached = posteriors.max(axis=2) >= threshold
            at_stop = posteriors[np.arange(len(labels)), reached.argmax(axis=1)]
            right = (at_stop.argmax(axis=1) == labels)[reached.any(axis=1)]
            if len(right) < MIN_STOPS or right.mean() >= threshold:
                break
            smoothing = smoothing._replace(**{name: value})
        return smoothing

    def _loss(self, models: list[_Candidate], smoothing: Smoothing) -> float:
        posteriors, labels = self._posteriors(models, smoothing, SCORED_TURNS)
        return float(-np.log(posteriors[np.arange(len(labels)), :, labels] + 1e-6).mean())

    def _posteriors(
        self, models: list[_Candidate], smoothing: Smoothing, turns: Sequence[int]
    ) -> tuple[Floats, Ints]:
        """(N, len(turns), Y) Pr(y) after so many answers, and the (N,) true labels."""
        posteriors = [
            seen.replay(model.mixture(smoothing), turns)
            for model, seen in zip(models, self.by_fold, strict=True)
        ]
        labels = [seen.cases.labels for seen in self.by_fold]
        return np.concatenate(posteriors), np.concatenate(labels)
