"""How far an opening lies from all that is known, as a log likelihood ratio for "none of ours"."""

import numpy as np

from afp_engine.cache import Arrays
from afp_engine.encoders.networks import Matrix
from afp_engine.language.openings.ensemble import NEAREST
from afp_engine.language.openings.texts import ARTICLE, Texts
from afp_engine.linear import Array, class_means, dot_products, fit_log_ratio

MIN_KNOWN = 20
# Without data, a cosine under this speaks for "none of ours", by so many nats a unit.
NEUTRAL_COSINE, SLOPE = 0.45, 8.0
# Tickets from a form or a monitor repeat each other, which says nothing of how near a user will come.
COPY = 0.95
# Fewer texts cannot estimate a covariance of embeddings.
MIN_FOR_COVARIANCE = 1_000
SHRINKAGE = 0.02
DISTANCE_SCALE = 30.0


class Novelty:
    """log Pr(text | none of ours) - log Pr(text | one of ours), as a linear function of `features`.

    `arrays` may hold what `fit_distance` and `fit_coefficients` returned. Either may be missing.
    """

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays

    @staticmethod
    def fit_distance(texts: Texts) -> Arrays:
        """For the relative Mahalanobis distance: to the nearest fix, less that to all texts.

        With S the covariance within fixes and T that of all, it is the least over the fixes' means μ
        of x (S⁻¹ - T⁻¹) x - 2 x (S⁻¹ μ - T⁻¹ m) + μ S⁻¹ μ - m T⁻¹ m, where m is the mean of all.
        """
        vectors, labels = texts.vectors[texts.is_embedded], texts.labels[texts.is_embedded]
        means = class_means(vectors, labels, labels.max() + 1)
        centre, total = vectors.mean(axis=0), np.cov(vectors.T)
        ridge = SHRINKAGE * total.diagonal().mean() * np.eye(len(total))
        within = np.linalg.inv(np.cov((vectors - means[labels]).T) + ridge)
        overall = np.linalg.inv(total + ridge)
        return {
            "quadratic": (within - overall).astype(np.float32),
            "linear": (-2 * (means @ within - centre @ overall)).astype(np.float32),
            "constant": np.vecdot(means @ within, means) - centre @ overall @ centre,
        }

    def features(self, vectors: Matrix, scores: Array, probabilities: Array) -> Array:
        """(texts, 4): 1, the nearest text's cosine × 10, the best fix's log odds, and the distance.

        `scores` is (texts, Y, S), from the ensemble, and `probabilities` is (texts, Y).
        """
        arrays, best, distance = self._arrays, probabilities.max(axis=1), 0.0
        if "quadratic" in arrays:
            by_fix = dot_products(vectors, arrays["linear"]) + arrays["constant"]
            shared = np.vecdot(dot_products(vectors, arrays["quadratic"]), vectors)
            distance = (shared + by_fix.min(axis=1)) / DISTANCE_SCALE
        columns = (1.0, scores[..., NEAREST].max(axis=1), np.log(best / (1.001 - best)), distance)
        return np.stack(np.broadcast_arrays(*columns), axis=-1)

    @property
    def is_calibrated(self) -> bool:
        return "novelty" in self._arrays

    def log_ratio(self, vectors: Matrix, scores: Array, probabilities: Array) -> float:
        """For one text. 0 if it is not calibrated."""
        if not self.is_calibrated:
            return 0.0
        return float(self.features(vectors, scores, probabilities)[0] @ self._arrays["novelty"])


def by_similarity(cosine: float) -> float:
    """The log ratio for a knowledge base with too few descriptions to calibrate on."""
    return round(SLOPE * (NEUTRAL_COSINE - cosine), 2)


def has_distance(texts: Texts) -> bool:
    return bool((texts.is_embedded & (texts.sources != ARTICLE)).sum() >= MIN_FOR_COVARIANCE)


def uses_distance(calibration: Arrays) -> bool:
    """A distance that was missing during calibration keeps its initial coefficient of 0."""
    return "novelty" in calibration and bool(calibration["novelty"][-1])


def fit_coefficients(features: Array, is_novel: Array) -> Arrays:
    """The log ratio's coefficients, by logistic regression with both classes weighted equally.

    `features` is (n, 4) for held-out texts, and `is_novel` is (n,) whether the text's fix was
    withheld. The result is empty if either class has too few.
    """
    rows = np.flatnonzero(features[:, 1] < 10 * COPY)
    if min(is_novel[rows].sum(), (~is_novel[rows]).sum()) < MIN_KNOWN:
        return {}
    share = is_novel[rows].mean()
    balance = np.where(is_novel[rows], 0.5 / share, 0.5 / (1 - share))
    start = np.array([SLOPE * NEUTRAL_COSINE, -SLOPE / 10, 0, 0])
    return {"novelty": fit_log_ratio(features[rows], is_novel[rows], start, balance)}
