"""Pr(y | text), learned from the descriptions of past cases."""

from dataclasses import replace

import numpy as np

from afp_engine import cache, progress
from afp_engine.encoders.networks import Matrix, Network
from afp_engine.knowledge import Cases, KnowledgeBase, Recommendation, scarcity
from afp_engine.language.openings import novelty, texts
from afp_engine.language.openings.codes import Codes
from afp_engine.language.openings.cross_validation import calibrate
from afp_engine.language.openings.ensemble import Ensemble, choose_solver
from afp_engine.linear import Array, softmax
from afp_engine.messages import FAMILIAR

# Descriptions mislead now and then, in ways that a small held-out set does not show.
MAX_NOISE, NOISE_PSEUDO_COUNT = 0.1, 30


class Classifier:
    """Fits the ensemble and its calibration, or takes them from the cache.

    Parameters
    ----------
    among : (Y,)
        The rising positions of the fixes to classify.
    network
        The embedding model.
    cases
        None for the folder's own. A fit to any others is not cached.
    calibration
        Another classifier's, for a trial. It spares cross-validation, and the fit is rough.

    Attributes
    ----------
    base_rates : (Y,) Pr(y)
    fixes_by_area : (areas, Y) Pr(y | area)
    """

    def __init__(
        self,
        knowledge: KnowledgeBase,
        among: Array,
        network: Network,
        cases: Cases | None,
        calibration: cache.Arrays | None = None,
    ) -> None:
        fixes = list(knowledge.recommendations.values())
        covered = replace(
            knowledge, recommendations={fixes[y].id: _as_read(fixes[y]) for y in among}
        )

        def fit() -> cache.Arrays:
            own = (knowledge.cases if cases is None else cases).among(among)
            return _fit(covered, own, network, calibration)

        if cases is None:
            written = repr((covered.recommendations, knowledge.area))
            key = cache.digest(written, *knowledge.case_files, network.key)
            self._arrays = cache.cached_arrays("openings", key, fit)
        else:
            self._arrays = fit()
        self.ensemble, self._codes = Ensemble(self._arrays), Codes(self._arrays)
        self.novelty = novelty.Novelty(self._arrays)
        self.calibration = {
            name: array for name, array in self._arrays.items() if name in ("weights", "novelty")
        }
        """What cross-validation gave: see `calibrate`."""
        self.base_rates: Array = self._arrays["base_rates"]
        self.fixes_by_area: Array = self._arrays["fixes_by_area"]

    def weigh(self, text: str, vector: Matrix) -> tuple[Array, float]:
        """Pr(y | text) = (1 - noise) × softmax(scores @ weights) + noise × Pr(y).

        `vector` is the text's (d,) embedding. A known error code may then raise its fix.
        The second value is the log likelihood ratio for "none of ours".
        """
        arrays, vectors = self._arrays, vector[None]
        scores, noise = self.ensemble.scores([text], vectors), arrays["misleading"]
        shares = softmax(scores @ arrays["weights"])
        ratio = self.novelty.log_ratio(vectors, scores, shares)
        return (
            self._codes.apply(text, (1 - noise) * shares[0] + noise * arrays["base_rates"]),
            FAMILIAR if self._codes.find(text) else round(ratio, 2),
        )

    def knows_code(self, text: str) -> bool:
        return self._codes.find(text) is not None


def _as_read(fix: Recommendation) -> Recommendation:
    """Only the fields that the fit reads, so that an edit to any other finds it in the cache."""
    return Recommendation(
        fix.id, fix.title, fix.text, examples=fix.examples, urgent=fix.urgent, formerly=fix.formerly
    )


def _fit(
    knowledge: KnowledgeBase, cases: Cases, network: Network, borrowed: cache.Arrays | None
) -> cache.Arrays:
    rates = scarcity.base_rates(knowledge.recommendations, cases)
    by_area = texts.fixes_by_area(knowledge.area, cases, rates)
    written = texts.collect(knowledge, cases, by_area)
    calibration = borrowed or calibrate(written, rates, has_cases=len(cases) > 0)
    progress.report("Learning from descriptions")
    has_distance = novelty.uses_distance(calibration)
    return {
        **calibration,
        **Ensemble.fit(written, rates, choose_solver(len(rates), is_rough=bool(borrowed))),
        **(novelty.Novelty.fit_distance(written) if has_distance else {}),
        **Codes.fit(cases, network.spells_out),
        "misleading": np.array(
            min(MAX_NOISE, NOISE_PSEUDO_COUNT / len(np.unique(written.sources)))
        ),
        "base_rates": rates,
        "fixes_by_area": by_area,
    }
