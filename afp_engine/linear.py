"""Linear classifiers as two arrays, so that predicting needs no scikit-learn."""

import threading
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]

# Warning filters and liblinear's random generator belong to the whole process. Two fits at once
# would restore each other's filters, and draw each other's numbers.
_FITTING = threading.Lock()

_FEW_VECTORS = 16
# The value of ridge regression's constant feature. It is small beside a unit row, but is in every one.
_INTERCEPT_FEATURE = 0.3


def fit_linear(
    features: Any,
    labels: Array,
    classes: int,
    *,
    strength: float,
    weights: Array | None = None,
    is_rough: bool = False,
) -> tuple[Array, Array]:
    """Multinomial logistic regression, minimising Σ weight × log loss + ‖W‖² / (2 × strength).

    Parameters
    ----------
    features : (n, F), dense or sparse
    labels : (n,) from 0 to `classes` - 1
    weights : (n,) or None for ones
    is_rough : whether to stop early, in under half the time and within half a point of accuracy

    Returns
    -------
    coefficients : (F, classes), zero for a class without examples
    intercepts : (classes,)
    """
    from sklearn.linear_model import LogisticRegression

    # The gradient shrinks as 1 / classes, and would soon start out below a fixed tolerance.
    tolerance = min(1e-3, 0.075 / classes) if is_rough else 1e-4
    estimator = LogisticRegression(alpha=1 / strength, max_iter=200, tol=tolerance)
    return _fit(estimator, features, labels, classes, weights)


def fit_svm(features: Any, labels: Array, classes: int, *, strength: float) -> tuple[Array, Array]:
    """A one-versus-rest linear SVM with C = `strength`. Shapes are those of `fit_linear`."""
    from sklearn.svm import LinearSVC

    estimator = LinearSVC(C=strength, tol=0.1, dual=True, random_state=0)
    return _fit(estimator, features, labels, classes, None)


def fit_ridge(features: Any, labels: Array, classes: int, *, penalty: float) -> tuple[Array, Array]:
    """One-versus-rest ridge regression: W = (XᵀX + penalty × I)⁻¹ XᵀT, for one-hot targets T.

    All classes share one factorisation, of min(n, F) rows. scikit-learn's would need T as a dense
    (n, classes) array. `features` is sparse, and the other shapes are those of `fit_linear`.
    """
    from scipy import linalg, sparse

    constant = np.full((len(labels), 1), _INTERCEPT_FEATURE)
    design = sparse.hstack([features, constant], format="csr", dtype=np.float32)
    targets = _one_hot(labels, classes)
    # With fewer rows than columns, the same W is Xᵀ (XXᵀ + penalty × I)⁻¹ T.
    is_dual = design.shape[0] < design.shape[1]
    gram = (design @ design.T if is_dual else design.T @ design).toarray()
    gram[np.diag_indices_from(gram)] += penalty
    right_side = (targets if is_dual else design.T @ targets).toarray()
    solved = linalg.cho_solve(linalg.cho_factor(gram, overwrite_a=True), right_side)
    weights = np.ascontiguousarray(design.T @ solved if is_dual else solved)
    return weights[:-1], weights[-1] * _INTERCEPT_FEATURE


def fit_discriminant(
    vectors: Array, labels: Array, classes: int, *, shrinkage: float
) -> tuple[Array, Array]:
    """Linear discriminant analysis, with every class's direction scaled to the same length.

    The score of class y is (x - c)ᵀ S⁻¹ μ / √(μᵀ S⁻¹ μ). Here c is the mean of the classes' means,
    μ is y's mean less c, and S is the covariance within classes, shrunk toward I / 2d. Without the
    scaling, a class with few examples has a noisy and therefore long μ, and scores too low.

    Parameters
    ----------
    vectors : (n, d) unit vectors, with at least one of every class
    shrinkage : from 0 to 1, the share of S that is not estimated from them

    The other shapes are those of `fit_linear`.
    """
    means, size = class_means(vectors, labels, classes), vectors.shape[1]
    centre, residuals = means.mean(axis=0), vectors - means[labels]
    within = residuals.T @ residuals / len(labels)
    covariance = (1 - shrinkage) * within + shrinkage * np.eye(size) / (2 * size)
    directions = np.linalg.solve(covariance, (means - centre).T)
    squared_lengths: Array = np.vecdot(means - centre, directions.T)
    directions /= np.sqrt(squared_lengths) + 1e-9
    return directions.astype(np.float32), -centre @ directions


def class_means(vectors: Array, labels: Array, classes: int) -> Array:
    """(classes, d) from (n, d) `vectors`, among which every class occurs."""
    means: Array = _one_hot(labels, classes).T @ vectors
    means /= np.bincount(labels, minlength=classes)[:, None]
    return means


def _one_hot(labels: Array, classes: int) -> Any:
    """(n, classes), sparse."""
    from scipy.sparse import eye_array

    return eye_array(classes, dtype=np.float32, format="csr")[labels]


def fit_log_ratio(
    features: Array, is_positive: Array, start: Array, weights: Array, *, penalty: float = 1.0
) -> Array:
    """Logistic regression with no intercept, shrunk toward `start`, which scikit-learn cannot do.

    It minimises Σ weight × log loss + penalty × ‖w - start‖². If the two classes were sampled
    equally often, features @ w is a log likelihood ratio.

    Parameters
    ----------
    features : (n, F)
    is_positive, weights : (n,)
    start : (F,), as the result is
    """
    from scipy.optimize import minimize
    from scipy.special import expit

    def loss(w: Array) -> tuple[float, Array]:
        odds, shift = features @ w, w - start
        log_loss = (np.logaddexp(0, odds) - is_positive * odds) @ weights
        gradient = (expit(odds) - is_positive) * weights @ features
        return log_loss + penalty * shift @ shift, gradient + 2 * penalty * shift

    fitted: Array = minimize(loss, start, jac=True, method="L-BFGS-B").x
    return fitted


def _fit(
    estimator: Any, features: Any, labels: Array, classes: int, weights: Array | None
) -> tuple[Array, Array]:
    from sklearn.exceptions import ConvergenceWarning

    coefficients, intercepts = np.zeros((features.shape[1], classes), np.float32), np.zeros(classes)
    if len(np.unique(labels)) > 1 and features.shape[1]:
        with _FITTING, warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            warnings.filterwarnings("ignore", "The number of unique classes")
            estimator.fit(features, labels, sample_weight=weights)
        # With two classes scikit-learn keeps only the second one's row.
        rows = estimator.classes_[-len(estimator.coef_) :]
        coefficients[:, rows], intercepts[rows] = estimator.coef_.T, estimator.intercept_
    return coefficients, intercepts


def softmax(logits: Array) -> Array:
    shares: Array = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares


def dot_products(vectors: Array, others: Array) -> Array:
    """(n, d) and (m, d) → (n, m), which is `vectors @ others.T`.

    A matrix product wakes BLAS's threads, which then spin for longer than a message takes to read,
    on the cores that the networks need. The few vectors of one message are done without them.
    """
    products: Array = (
        np.vecdot(vectors[:, None], others) if len(vectors) <= _FEW_VECTORS else vectors @ others.T
    )
    return products
