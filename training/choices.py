"""Conditional logits: recording the options that the reader weighs, and fitting their weights."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from afp_engine.language.calibration import Calibration, Features

PENALTY = 0.01


class Choice(NamedTuple):
    options: Mapping[str, Features]
    right: str | None
    """None if none of them is."""


@dataclass(frozen=True)
class Recording(Calibration):
    """Notes each choice that it is asked to weigh, labelled from `truth`: subject → right option."""

    truth: dict[str, str] = field(default_factory=dict)
    choices: dict[str, list[Choice]] = field(default_factory=lambda: defaultdict(list))

    def chances(
        self, model: str, subject: str, options: Mapping[str, Features]
    ) -> dict[str, float]:
        right = self.truth.get(subject)
        self.choices[model].append(Choice(options, right if right in options else None))
        return super().chances(model, subject, options)

    def least_support(self, model: str, features: Features) -> float:
        """Nothing is skipped, so that all there is to weigh is recorded."""
        return 0

    def is_settled(self, model: str, features: Features) -> bool:
        return False

    def expect(self, truth: Mapping[str, str]) -> None:
        self.truth.clear()
        self.truth.update(truth)


def fit(choices: Sequence[Choice]) -> dict[str, float]:
    """Maximum likelihood, with a slight L2 penalty. "None of them" has a logit of 0."""
    names = [
        "bias",
        *sorted({n for c in choices for features in c.options.values() for n in features}),
    ]
    widest = max(len(choice.options) for choice in choices)
    # (choices, options, features), where the last option is "none of them".
    rows = np.zeros((len(choices), widest + 1, len(names)))
    absent = np.full(rows.shape[:2], -np.inf)
    absent[:, -1] = 0
    for row, choice in enumerate(choices):
        for column, features in enumerate(choice.options.values()):
            rows[row, column] = [1, *(features.get(name, 0) for name in names[1:])]
            absent[row, column] = 0
    right = [-1 if c.right is None else list(c.options).index(c.right) for c in choices]
    chosen = rows[np.arange(len(choices)), right].sum(axis=0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = rows @ weights + absent
        totals = logsumexp(logits, axis=1, keepdims=True)
        expected = np.einsum("co,cof->f", np.exp(logits - totals), rows)
        value = totals.sum() - chosen @ weights + PENALTY * weights @ weights
        return value, expected - chosen + 2 * PENALTY * weights

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, fitted, strict=True)}


def verdicts(
    calibration: Calibration, model: str, choices: Sequence[Choice]
) -> list[tuple[float, bool]]:
    """The best option's probability, and whether it is the right one."""
    found = []
    for options, right in choices:
        chances = calibration.chances(model, "", options)
        best = max(chances, key=chances.__getitem__)
        found.append((chances[best], best == right))
    return found


def best_threshold(judged: Sequence[tuple[float, bool]], cost: float) -> float:
    """Acting above it gains most, when a right decision gains 1 and a wrong one loses `cost`.

    The step is softened, so that a single example cannot decide it.
    """
    chances, is_right = np.array(judged).T
    grid = np.arange(0.2, 0.99, 0.01)
    acts = 1 / (1 + np.exp((grid[:, None] - chances) / 0.04))
    return round(float(grid[(acts @ np.where(is_right, 1, -cost)).argmax()]), 2)
