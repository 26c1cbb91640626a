"""The weights and thresholds that turn the networks' scores into decisions.

`python -m training` fits them all, on domains that neither adapter has seen.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import exp, log
from pathlib import Path

import msgspec
import numpy as np

from afp_engine.linear import softmax

FILE = Path(__file__).with_suffix(".json")
# The adapters were fitted never to be much surer than this.
FLOOR = 0.004

type Features = Mapping[str, float]


@dataclass(frozen=True)
class Calibration:
    weights: dict[str, dict[str, float]]
    """Model → feature → coefficient."""
    thresholds: dict[str, float]

    def logit(self, model: str, features: Features) -> float:
        weights = self.weights[model]
        return weights["bias"] + sum(weights.get(name, 0) * x for name, x in features.items())

    def chances(
        self, model: str, subject: str, options: Mapping[str, Features]
    ) -> dict[str, float]:
        """A conditional logit: the softmax over the options and "none of them", whose logit is 0.

        `subject` is the question or text that they are options for, by which training labels them.
        """
        logits = [self.logit(model, features) for features in options.values()]
        return dict(zip(options, softmax(np.array([*logits, 0.0]))[:-1].tolist(), strict=True))

    def least_support(self, model: str, features: Features) -> float:
        """The entailment probability with which these features just reach the model's threshold.

        It solves logit(features) + weight × log_odds(p) = log_odds(threshold) for p.
        """
        missing = log_odds(self.thresholds[model]) - self.logit(model, features)
        return 1 / (1 + exp(-missing / self.weights[model]["entailed"]))

    def is_settled(self, model: str, features: Features) -> bool:
        """Whether a sole option would be `sure` even if entailment gave it the least that it can."""
        worst = self.logit(model, {**features, "entailed": log_of(0)})
        return worst >= log_odds(self.thresholds["sure"])


@cache
def shipped() -> Calibration:
    return msgspec.json.decode(FILE.read_bytes(), type=Calibration)


def log_of(probability: float) -> float:
    return log(max(probability, FLOOR))


def log_odds(probability: float) -> float:
    return log_of(probability) - log_of(1 - probability)
