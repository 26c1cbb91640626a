"""An ensemble of text classifiers over the fixes, whose scores are combined linearly."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from afp_engine.cache import Arrays
from afp_engine.encoders.networks import Matrix
from afp_engine.knowledge.cases import ranks_within
from afp_engine.language.openings.descriptions import Descriptions
from afp_engine.language.openings.terms import Terms
from afp_engine.language.openings.texts import Texts
from afp_engine.linear import Array, dot_products, fit_discriminant, fit_linear

type Solver = Literal["exact", "rough", "closed_form"]
"""How the two linear members are fitted. "exact" is logistic regression and an SVM. "rough" stops
the first early, which is good enough to calibrate on. "closed_form" is linear discriminant analysis
and ridge regression, whose time hardly grows with the number of fixes.
"""

STRENGTH = 10.0
# Up to this many fixes the iterative solvers are quick, and more accurate by a point or so.
MAX_ITERATIVE_FIXES = 150
# The covariance within fixes is shrunk halfway to its prior, and further with fewer texts than this.
PRIOR_TEXTS = 2_000
DISCRIMINANT_SCALE = 0.5
# A fix's fuzzy descriptions come from its latest openings only, as they are slow to build.
MAX_OPENINGS_OF_A_FIX = 200


class Weights(NamedTuple):
    """A weight for each of the ensemble's scores, which are scaled so that these come out near 1."""

    meaning: float = 0.0
    """A linear classifier on the embedding."""
    nearest: float = 0.0
    """Similarity to the fix's nearest text."""
    terms: float = 0.0
    """A linear classifier on TF-IDF."""
    descriptions: float = 0.0
    """The match with the fix's fuzzy keyword descriptions."""
    frequency: float = 0.0
    """log Pr(y)."""
    scarcity: float = 0.0
    """A fix with few texts for how common it is scores low elsewhere, and this corrects for it."""


NEAREST = Weights._fields.index("nearest")


def choose_solver(fixes: int, *, is_rough: bool) -> Solver:
    if fixes > MAX_ITERATIVE_FIXES:
        return "closed_form"
    return "rough" if is_rough else "exact"


class Ensemble:
    """Gives a text S scores for each of Y fixes, with the `arrays` that `fit` returned."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.vectors: Matrix = arrays["vectors"].astype(np.float32)
        self.terms, self.descriptions = Terms(arrays), Descriptions(arrays)

    @staticmethod
    def fit(texts: Texts, base_rates: Array, solver: Solver) -> Arrays:
        """Fit every member. `base_rates` is (Y,) Pr(y)."""
        fixes = len(base_rates)
        rows = np.flatnonzero(texts.is_embedded)
        rows = rows[np.argsort(texts.labels[rows], kind="stable")]
        labels, vectors = texts.labels[rows], texts.vectors[rows]
        sizes = np.bincount(labels, minlength=fixes)
        coefficients, intercepts = _fit_meaning(vectors, labels, sizes, solver)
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
            **Terms.fit(wholes.texts, wholes.labels, fixes, is_closed_form=solver == "closed_form"),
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


def _fit_meaning(
    vectors: Matrix, labels: Array, sizes: Array, solver: Solver
) -> tuple[Array, Array]:
    """(d, Y) coefficients and (Y,) intercepts. `sizes` is (Y,) each fix's number of texts.

    All fixes count the same, as how common a fix is has a score of its own.
    """
    texts, fixes = len(labels), len(sizes)
    if solver == "closed_form":
        shrinkage = (texts + PRIOR_TEXTS) / (2 * texts + PRIOR_TEXTS)
        coefficients, intercepts = fit_discriminant(vectors, labels, fixes, shrinkage=shrinkage)
        return DISCRIMINANT_SCALE * coefficients, DISCRIMINANT_SCALE * intercepts
    balance = texts / fixes / sizes[labels]
    return fit_linear(
        vectors, labels, fixes, strength=STRENGTH, weights=balance, is_rough=solver == "rough"
    )
