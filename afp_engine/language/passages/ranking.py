"""Turns the index's scores into Pr(y | text), and into the odds that no article fits."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from afp_engine import cache as fits
from afp_engine.articles.codes import telling_codes
from afp_engine.encoders import networks
from afp_engine.encoders.networks import Matrix, Network
from afp_engine.knowledge import Cases, KnowledgeBase
from afp_engine.knowledge.scarcity import ENOUGH_CASES
from afp_engine.language.passages.bm25 import terms_of
from afp_engine.language.passages.index import LONG_TERMS, Index, Scores
from afp_engine.linear import Array, softmax
from afp_engine.text.sentences import key

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
# In nats, for a message that is an article's title, word for word.
TITLE_BONUS = 6.0


class Weights(msgspec.Struct):
    """`python -m training` fits them."""

    ranking: dict[str, float]
    """For each of `Scores`."""
    novelty: dict[str, float]
    """For each of `Signs`."""
    answered_from: float
    """The relevance at which a passage is taken to answer a question."""


class Signs(NamedTuple):
    """How well the best article fits."""

    bias: float
    nearest: float
    passage_words: float
    codes: float
    lead: float
    """The logit of its probability."""
    unknown_words: float
    """The share of the text's words that no article has."""
    unknown_code: float
    length: float
    """The log of the number of its words."""


@cache
def shipped() -> Weights:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)


class ArticleSearch:
    """Ranks all fixes, with or without an article, so that a poor best article shows as one."""

    def __init__(self, knowledge: KnowledgeBase, network: Network, cases: Cases | None) -> None:
        """Fit, or take the cached fit. Other `cases` than the folder's are not cached."""
        arrays = (
            fits.cached_arrays(
                "articles",
                fits.digest(knowledge.digest, network.key),
                lambda: _fit(knowledge, knowledge.cases),
            )
            if cases is None
            else _fit(knowledge, cases)
        )
        self.index = Index(arrays)
        fixes = knowledge.recommendations.values()
        self.trust: Array = arrays["trust"]
        """(Y,) how far the search speaks for each fix. Its cases take over as they grow."""
        self._titles = np.array([key(fix.title) for fix in fixes], dtype=object)
        self._is_withdrawn = np.array([fix.withdrawn for fix in fixes])

    def weigh(self, text: str, vector: Matrix) -> tuple[Array, float]:
        """(Y,) softmax(scores @ weights), and the log likelihood ratio for "none of ours"."""
        weights, scores = shipped(), self.index.scores(text, vector)
        logits = sum(weights.ranking[name] * each for name, each in scores._asdict().items())
        is_title = self._titles == key(text)
        logits = logits + TITLE_BONUS * is_title
        probabilities = softmax(np.where(self._is_withdrawn, logits.min() - TITLE_BONUS, logits))
        signs = self.signs(text, scores, probabilities)._asdict()
        return probabilities, sum(weights.novelty[name] * each for name, each in signs.items())

    def signs(self, text: str, scores: Scores, probabilities: Array) -> Signs:
        best, terms, codes = probabilities.argmax(), set(terms_of(text)), telling_codes(text)
        chance = float(np.clip(probabilities[best], 0.01, 0.99))
        return Signs(
            1.0,
            float(scores.nearest[best]),
            float(scores.passage_words[best]),
            float(scores.codes[best]),
            float(np.log(chance / (1 - chance))),
            1 - self.index.words.known(terms) / len(terms) if terms else 1.0,
            float(bool(codes) and not self.index.codes.known(codes)),
            float(np.log(np.clip(len(terms), 1, LONG_TERMS))),
        )


def _fit(knowledge: KnowledgeBase, cases: Cases) -> fits.Arrays:
    fixes = list(knowledge.recommendations.values())
    descriptions: list[list[str]] = [[] for _ in fixes]
    for text, y in zip(cases.descriptions, cases.labels.tolist(), strict=True):
        descriptions[y] += filter(None, [text.partition("\n")[0]])
    network = networks.embedding_network(knowledge.settings.embedding_model)
    sizes = np.bincount(cases.labels, minlength=len(fixes))
    # Answers may lead to a fix that the user's words do not, as in a flowchart.
    answered = cases.labels[cases.answers.rows_of(np.flatnonzero(cases.answers.codes))]
    sizes[answered] = np.maximum(sizes[answered], ENOUGH_CASES)
    shares = np.where(sizes < ENOUGH_CASES, 1, ENOUGH_CASES / (ENOUGH_CASES + sizes))
    trust = shares * [bool(fix.article) for fix in fixes]
    return Index.fit(fixes, descriptions, network) | {"trust": trust}
