"""Tells pleasantries and notes on a ticket's progress from text about the problem."""

import re
from functools import lru_cache

from afp_engine.text.lang.en import boilerplate
from afp_engine.text.lang.en.lexicon import SPELLINGS, lemmas
from afp_engine.text.sentences import sentences, words

_PLEASANT: frozenset[str] = boilerplate.FUNCTION_WORDS | boilerplate.COURTESY
_STOCK = _PLEASANT | boilerplate.PROCESS
_PLACEHOLDER = re.compile(r"\[\w+\]")


def is_pleasantry(text: str) -> bool:
    """Whether it is only politeness, such as "Hello, can you help me?"."""
    return _PLEASANT.issuperset(words(text))


@lru_cache(maxsize=10_000)
def is_boilerplate(text: str) -> bool:
    """Such as "Glad to help" or "User confirmed, closing". An empty text is too."""
    return all(
        boilerplate.STOCK_SENTENCE.match(sentence) or _has_only_stock_words(sentence)
        for sentence in sentences(_PLACEHOLDER.sub("", text))
    )


def _has_only_stock_words(sentence: str) -> bool:
    """Whether it has only stock words, apart from numbers and the name of the person addressed."""
    said = words(sentence)
    others = [word for word in said if word not in _STOCK and not re.search(r"\d", word)]
    return not others or (
        len(others) <= 2
        and not boilerplate.COURTESY.isdisjoint(said)
        and all(w.title() in sentence and not lemmas(w) and w not in SPELLINGS for w in others)
    )
