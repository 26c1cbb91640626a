"""The prior over fixes that an opening message gives."""

from typing import NamedTuple

import numpy as np

from afp_engine.articles.codes import telling_codes
from afp_engine.cache import Arrays
from afp_engine.encoders.networks import Matrix, Network
from afp_engine.knowledge import Cases, KnowledgeBase
from afp_engine.language.openings.classifier import Classifier
from afp_engine.language.passages.bm25 import terms_of
from afp_engine.language.passages.ranking import ArticleSearch
from afp_engine.linear import Array
from afp_engine.messages import Problem

TOP_FIXES = 10
# A common fix has this share of the cases, and so many times the mean.
COMMON_SHARE, COMMON_TIMES = 0.03, 2
# The prior odds that the search has nothing to offer.
SEARCH_MISSES = 0.25


class Weighed(NamedTuple):
    probabilities: Array
    """(Y,) Pr(y | text), supposing that one of the fixes is right."""
    novelty: float
    """log Pr(text | none of ours) - log Pr(text | one of ours)."""
    unfitted: float
    """The share of the belief for which nothing could be fitted to give that ratio."""


class Openings:
    """Articles are searched, until they have cases enough. All other fixes are classified."""

    def __init__(
        self,
        knowledge: KnowledgeBase,
        network: Network,
        cases: Cases | None = None,
        calibration: Arrays | None = None,
    ) -> None:
        """Fit, or take the cached fits. `cases` and `calibration` are as for `Classifier`."""
        self.ids = list(knowledge.recommendations)
        self._areas = knowledge.area.answers if knowledge.area else ()
        self._is_help_site = knowledge.is_help_site
        has_articles = any(fix.article for fix in knowledge.recommendations.values())
        self.search = ArticleSearch(knowledge, network, cases) if has_articles else None
        self._trust = self.search.trust if self.search else np.zeros(len(self.ids))
        self._classified = np.flatnonzero(self._trust < 1)
        self.classifier = (
            Classifier(knowledge, self._classified, network, cases, calibration)
            if len(self._classified)
            else None
        )
        self._rates = np.full(len(self.ids), 1 / len(self.ids))
        if self.classifier:
            share = len(self._classified) / len(self.ids)
            self._rates[self._classified] = self.classifier.base_rates * share

    @property
    def calibration(self) -> Arrays:
        """What cross-validation chose, which a trial on similar cases may take over."""
        return self.classifier.calibration if self.classifier else {}

    def weigh(self, text: str, vector: Matrix) -> Weighed:
        """Pr(y | text) = trust × the search's, plus what that leaves of 1 × the classifier's.

        `vector` is the text's (d,) embedding.
        """
        found, novelty = self.search.weigh(text, vector) if self.search else (0.0, 0.0)
        probabilities = self._trust * found
        if not self.classifier:
            return Weighed(probabilities, round(novelty, 2), 0.0)
        # The best of the articles may still be poor, and must then leave the others their chance.
        probabilities /= 1 + SEARCH_MISSES * np.exp(novelty)
        rest = max(1 - float(probabilities.sum()), 0)
        classified, ratio = self.classifier.weigh(text, vector)
        probabilities[self._classified] += rest * classified
        unfitted = 0.0 if self.classifier.novelty.is_calibrated else rest
        return Weighed(
            probabilities, round((1 - rest) * novelty + (rest - unfitted) * ratio, 2), unfitted
        )

    def opener(self, text: str, vector: Matrix) -> Problem:
        """With its prior and novelty, and no facts."""
        chances, novelty, _ = self.weigh(text, vector)
        return Problem(text, self.prior(chances), novelty=novelty) if text else Problem("")

    def nearest(self, vectors: Matrix) -> Array:
        """(texts, Y) the cosine with each fix's nearest text."""
        cosines = np.zeros((len(vectors), len(self.ids)))
        if self.search:
            cosines = self.search.index.nearest(vectors) * (self._trust > 0)
        if self.classifier:
            own = self.classifier.ensemble.nearest(vectors)
            cosines[:, self._classified] = np.maximum(cosines[:, self._classified], own)
        return cosines

    def has_word(self, word: str) -> bool:
        is_in_articles = self.search and self.search.index.words.known(terms_of(word))
        return bool(
            is_in_articles or (self.classifier and self.classifier.ensemble.terms.has(word))
        )

    def among_all(self, values: Array) -> Array:
        """(…, Y) from the classifier's values, with 0 for the fixes that it does not cover."""
        spread = np.zeros((*values.shape[:-1], len(self.ids)))
        spread[..., self._classified] = values
        return spread

    def evidence_shares(self, text: str, vector: Matrix) -> Array:
        """(Y,) Pr(y | text) if all fixes were equally common."""
        lift: Array = self.weigh(text, vector).probabilities / self._rates
        lift /= lift.sum()
        return lift

    def prior(self, probabilities: Array) -> dict[str, float]:
        """The top few fixes, best first. What is left of 1 belongs to the others."""
        rates = self._rates
        lift = probabilities / rates
        # The likeliest are listed as well: a common fix can lead without being lifted.
        lifted = np.argsort(-lift, kind="stable")[:TOP_FIXES]
        listed = list(
            dict.fromkeys([*np.argsort(-probabilities, kind="stable")[: TOP_FIXES // 2], *lifted])
        )[:TOP_FIXES]
        # Those left out all get the lift of the best among them, so that being cut from the list
        # is never evidence in itself. That lift could put a common fix first, so it keeps its own.
        common = np.flatnonzero(rates >= max(COMMON_SHARE, COMMON_TIMES * rates.mean()))
        listed += [y for y in common if y not in listed]
        # On a help site the others are too many for that, and no answer will bring them back.
        if not self._is_help_site:
            shared = np.full(len(lift), np.delete(lift, listed).max(initial=0))
            shared[listed] = lift[listed]
            probabilities = shared * rates
            probabilities /= probabilities.sum()
        return {
            self.ids[y]: float(f"{probabilities[y]:.3g}")
            for y in sorted(listed, key=lambda y: -probabilities[y])
        }

    def area_lifts(self, probabilities: Array) -> dict[str, float]:
        """The log lift of each problem area, by way of the fixes that its cases end in."""
        if not self.classifier:
            return dict.fromkeys(self._areas, 0.0)
        lifts = self.among_all(self.classifier.fixes_by_area) @ (probabilities / self._rates)
        return dict(zip(self._areas, np.log(lifts).tolist(), strict=True))

    def domain_similarity(self, text: str, vectors: Matrix) -> float:
        """The highest similarity to anything written about a fix. A known code is as good."""
        is_known = (self.classifier and self.classifier.knows_code(text)) or (
            self.search and self.search.index.codes.known(telling_codes(text))
        )
        return 1.0 if is_known else float(self.nearest(vectors).max())
