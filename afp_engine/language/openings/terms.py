"""A linear classifier on TF-IDF, for the names that embeddings blur.

Its terms are stems, their bigrams, and their character 4-grams, which match misspelt words,
compounds and the parts of a host's or a job's name.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np
from scipy.sparse import csr_matrix

from afp_engine.cache import Arrays
from afp_engine.language.exact.keywords import stems
from afp_engine.linear import Array, fit_ridge, fit_svm

STRENGTH = 0.5
MAX_COEFFICIENTS = 4_000_000
# Ridge regression takes time in the cube of the number of terms. Its scores vary half as much as
# the SVM's, as its targets are 0 and 1 where the SVM's are -1 and 1.
RIDGE_TERMS, RIDGE_PENALTY, RIDGE_SCALE = 4_000, 1.0, 2
# Up to this many texts, a word that only one of them has is worth keeping.
FEW_TEXTS = 2_000
GRAM_STEMS, GRAM_MARK = 50, "#"
# A stem has several 4-grams, which would otherwise drown the stem itself.
GRAM_WEIGHT = 0.7
# E-4417, e4417 and "E 4417" are one code.
_CODE_GAP = re.compile(r"\b([^\W\d_]{1,5})[-_#](?=\d)|\b([A-Z]{1,3}) (?=\d{2})")


@lru_cache(maxsize=50_000)
def _stems(text: str) -> tuple[str, ...]:
    return tuple(stem for stem in stems(_CODE_GAP.sub(r"\1\2", text)) if len(stem) <= 40)


def keywords_of(text: str) -> list[str]:
    return list(dict.fromkeys(_stems(text)))


def keyword_uses(texts: Iterable[str], labels: Array) -> dict[str, Counter[int]]:
    """Keyword → how many of each fix's texts have it."""
    uses: dict[str, Counter[int]] = {}
    for text, label in zip(texts, labels.tolist(), strict=True):
        for word in keywords_of(text):
            uses.setdefault(word, Counter())[label] += 1
    return uses


def pack(words: Iterable[str]) -> Array:
    """Words as UTF-8 bytes, one a line. An array of strings would pad every word to the longest."""
    return np.frombuffer("\n".join(words).encode(), dtype=np.uint8)


def unpack(packed: Array) -> dict[str, int]:
    return {
        word: column for column, word in enumerate(filter(None, bytes(packed).decode().split("\n")))
    }


class Terms:
    """Scores texts by their terms, with the `arrays` that `fit` returned."""

    def __init__(self, arrays: Arrays) -> None:
        self._columns, self._idf = unpack(arrays["terms"]), arrays["rarity"]
        self._weights, self._offsets = arrays["term_weights"], arrays["term_offsets"]

    @staticmethod
    def fit(texts: Sequence[str], labels: Array, fixes: int, *, is_closed_form: bool) -> Arrays:
        """A linear SVM, or in closed form ridge regression, on the commonest terms.

        A text's features are the IDF of each term that it has, scaled to unit length.
        """
        counts = Counter(chain.from_iterable(map(_with_grams, texts)))
        most = MAX_COEFFICIENTS // fixes
        common = counts.most_common(min(most, RIDGE_TERMS) if is_closed_form else most)
        kept = {term: count for term, count in common if count > 1 or len(texts) <= FEW_TEXTS}
        idf = 1 + np.log((1 + len(texts)) / (1 + np.array(list(kept.values()), dtype=np.float32)))
        idf[[term.startswith(GRAM_MARK) for term in kept]] *= GRAM_WEIGHT
        features = _features(texts, {term: column for column, term in enumerate(kept)}, idf)
        if is_closed_form:
            fitted = fit_ridge(features, labels, fixes, penalty=RIDGE_PENALTY)
            weights, offsets = (RIDGE_SCALE * part for part in fitted)
        else:
            weights, offsets = fit_svm(features, labels, fixes, strength=STRENGTH)
        return {
            "terms": pack(kept),
            "rarity": idf,
            "term_weights": weights,
            "term_offsets": offsets,
        }

    def has(self, word: str) -> bool:
        return all(stem in self._columns for stem in _stems(word))

    def scores(self, texts: Sequence[str]) -> Array:
        """(texts, Y) the decision values."""
        scores: Array = _features(texts, self._columns, self._idf) @ self._weights + self._offsets
        return scores


def terms_of(text: str) -> Iterable[str]:
    words = _stems(text)
    return dict.fromkeys([*words, *map(" ".join, pairwise(words))]).keys()


# One import fits several times on the same texts.
@lru_cache(maxsize=25_000)
def _with_grams(text: str) -> tuple[str, ...]:
    grams = chain.from_iterable(map(_grams, _stems(text)[:GRAM_STEMS]))
    return (*terms_of(text), *dict.fromkeys(grams))


@lru_cache(maxsize=50_000)
def _grams(stem: str) -> tuple[str, ...]:
    padded = f" {stem} "
    return tuple(GRAM_MARK + padded[at : at + 4] for at in range(len(padded) - 3))


def _features(texts: Sequence[str], columns: dict[str, int], idf: Array) -> csr_matrix:
    found = [[columns[term] for term in _with_grams(text) if term in columns] for text in texts]
    indices = np.array([column for row in found for column in row], dtype=np.int32)
    lengths = list(map(len, found))
    rows, values = np.repeat(np.arange(len(found)), lengths), idf[indices]
    values = values / np.sqrt(np.bincount(rows, values**2, len(found)))[rows]
    return csr_matrix(
        (values, indices, np.cumsum([0, *lengths])), (len(found), len(columns)), np.float32
    )
