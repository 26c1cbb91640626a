"""Extends what the models read in a sample of threads to all the others, by TF-IDF alone."""

from collections.abc import Sequence

import numpy as np
from sklearn import config_context
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise_distances_argmin_min

from afp_engine.knowledge import NO, YES
from afp_engine.language.exact.polarity import bare_answer, leading_answer

NEAR = 0.6
SURE, MIN_EXAMPLES = 0.8, 4
MEGABYTES = 64


def nearest(texts: Sequence[str], known: Sequence[str]) -> list[int | None]:
    """For each text, the position of a known one in nearly the same words."""
    if not texts:
        return []
    distinct, terms = list(dict.fromkeys(texts)), _terms()
    index = terms.fit_transform(known)
    with config_context(working_memory=MEGABYTES):
        rows, distances = pairwise_distances_argmin_min(
            terms.transform(distinct), index, metric="cosine"
        )
    found = {
        t: int(row) for t, row, d in zip(distinct, rows, distances, strict=True) if d <= 1 - NEAR
    }
    return [found.get(text) for text in texts]


def said_outright(reply: str) -> str | None:
    """An explicit yes or no. Its meaning depends on how the question was worded."""
    return bare_answer(reply) or leading_answer(reply)


def read_like(replies: Sequence[str], read: Sequence[tuple[str, str | None]]) -> list[str | None]:
    """Classifies replies by a logistic regression, trained on the replies that the models `read`."""
    if not replies or sum(answer in (YES, NO) for _, answer in read) < MIN_EXAMPLES:
        return [None] * len(replies)
    # Empty replies make a class of "no answer", in which a reply like none of the others ends up.
    texts, answers = zip(*[*read, *[("", None)] * MIN_EXAMPLES], strict=True)
    terms = _terms()
    model = LogisticRegression(alpha=0.01, class_weight="balanced")
    model.fit(terms.fit_transform(texts), [answer or "" for answer in answers])
    chances = model.predict_proba(terms.transform(replies))
    best = np.where(chances.max(axis=1) >= SURE, model.classes_[chances.argmax(axis=1)], "")
    return [str(answer) or None for answer in best]


def _terms() -> TfidfVectorizer:
    return TfidfVectorizer(
        token_pattern=r"n't|\w+?(?=n't)|\w+", ngram_range=(1, 2), dtype=np.float32
    )
