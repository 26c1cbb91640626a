"""An ensemble of text classifiers over the fixes, whose scores are combined linearly."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from afp_engine.cache import Arrays
from afp_engine.encoders.networks import Matrix
from afp_engine.knowledge.cases import ranks_within
from afp_engine.language.openings.descriptions import Descriptions
from afp_engine.language.openings.terms import Terms
from afp_engine.language.openings.texts import Texts
from afp_engine.linear import Array, dot_products, fit_linear

STRENGTH = 10.0
# The latest so many shape its fuzzy descriptions, which are slow to grow and soon stop changing.
MAX_OPENINGS_OF_A_FIX = 200


class Weights(NamedTuple):
    """A weight for each of the ensemble's scores, which are scaled so that these come out near 1."""

    meaning: float = 0.0
    """Logistic regression on the embedding."""
    nearest: float = 0.0
    """Similarity to the fix's nearest text."""
    terms: float = 0.0
    descriptions: float = 0.0
    frequency: float = 0.0
    scarcity: float = 0.0
    """A fix with few texts for how common it is scores low elsewhere, and this corrects for it."""


NEAREST = Weights._fields.index("nearest")


class Ensemble:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.vectors: Matrix = arrays["vectors"].astype(np.float32)
        self.terms, self.descriptions = Terms(arrays), Descriptions(arrays)

    @staticmethod
    def fit(texts: Texts, base_rates: Array, *, is_rough: bool = False) -> Arrays:
        """Fit every member. `base_rates` is (Y,) Pr(y). A rough fit is good enough to calibrate on."""
        fixes = len(base_rates)
        rows = np.flatnonzero(texts.is_embedded)
        rows = rows[np.argsort(texts.labels[rows], kind="stable")]
        labels, vectors = texts.labels[rows], texts.vectors[rows]
        sizes = np.bincount(labels, minlength=fixes)
        # Balanced, so that it learns the lift of the words: how common a fix is comes from the cases.
        balance = len(labels) / fixes / sizes[labels]
        coefficients, intercepts = fit_linear(
            vectors, labels, fixes, strength=STRENGTH, weights=balance, is_rough=is_rough
        )
        # Of a subject and its whole ticket, the subject is what a user would open with.
        is_opening = np.array(["\n" not in text for text in texts.texts]) | (texts.sources < 0)
        rows = np.flatnonzero(is_opening)
        openings = texts.take(rows[ranks_within(texts.labels[rows], -rows) < MAX_OPENINGS_OF_A_FIX])
        wholes = texts.wholes()
        return {
            "coefficients": coefficients,
            "intercepts": intercepts,
            "vectors": vectors.astype(np.float16),
            "starts": np.cumsum(sizes) - sizes,
            "frequency": np.log(base_rates),
            "scarcity": np.log(base_rates * len(labels) / sizes),
            **Terms.fit(wholes.texts, wholes.labels, fixes),
            **Descriptions.fit(openings.texts, openings.labels, fixes),
        }

    def nearest(self, vectors: Matrix) -> Array:
        """(texts, Y) the cosine with each fix's nearest text."""
        cosines = dot_products(vectors, self.vectors)
        nearest: Array = np.maximum.reduceat(cosines, self._arrays["starts"], axis=1)
        return nearest

    def scores(self, texts: Sequence[str], vectors: Matrix) -> Array:
        """(texts, Y, S) each member's score, in the order of `Weights`, from (texts, d) `vectors`.

        Pr(y | text) = softmax(scores @ weights).
        """
        arrays = self._arrays
        scores = (
            vectors @ arrays["coefficients"] + arrays["intercepts"],
            10 * self.nearest(vectors),
            3 * self.terms.scores(texts),
            3 * self.descriptions.match([self.descriptions.keywords(text) for text in texts]),
            arrays["frequency"],
            arrays["scarcity"],
        )
        return np.stack(np.broadcast_arrays(*scores), axis=-1)
