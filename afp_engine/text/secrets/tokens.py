"""A message's tokens, and which of them name a secret or something else."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from afp_engine.text.lang.en import credentials as en

_TOKEN = re.compile(
    # A label and its separator are apart from the value, with or without a space between.
    r"""[*_"'{]{0,3}[A-Za-z_/]{2,30}[*_"']{0,3}(?=[:=](?!//))|[:=][*_]{0,3}"""
    rf"|{en.BEFORE_A_HYPHEN}(?=-\S{{0,40}}\d)|(?<=[A-Za-z])-(?=\S)"
    # A code may be typed in groups.
    r"|\d{3,4}(?: \d{3,4})+(?![\w:/-])[.,]?|\d(?: \d){3,}\b|\d\d(?: \d\d){2,}\b|\S+"
)
_OPENING, _CLOSING = "\"'“‘`*_(<{[", "\"'”’`*_)>}].,;:"


class Cue(Enum):
    """What a word names."""

    PASSWORD = auto()
    MAYBE_PASSWORD = auto()
    CODE = auto()
    OTHER = auto()


_LABELS = {
    word: cue
    for cue, words in (
        (Cue.OTHER, en.OTHER_LABELS),
        (Cue.CODE, en.CODES),
        (Cue.MAYBE_PASSWORD, en.MAYBE_PASSWORDS),
    )
    for word in words
}


class Token(NamedTuple):
    start: int = 0
    end: int = 0
    text: str = ""
    """Without the quotes, markup and punctuation around it."""
    word: str = ""
    cue: Cue | None = None
    ends_clause: bool = True


_NOTHING = Token()


class Tokens:
    """A message's tokens.

    An index beyond either end gives an empty token, so callers need no checks.
    """

    def __init__(self, text: str) -> None:
        self.all: list[Token] = []
        for found in _TOKEN.finditer(text):
            self.all.append(_token(found, self.all))
        self.cues = {token.cue for token in self.all} - {None}

    def __getitem__(self, at: int) -> Token:
        return self.all[at] if 0 <= at < len(self.all) else _NOTHING

    def before(self, at: int, count: int) -> list[Token]:
        return self.all[max(at - count, 0) : max(at, 0)]

    def follows(self, at: int, words: frozenset[str], *, within: int) -> bool:
        return any(token.word in words for token in self.before(at, within))


def is_near(word: str, others: Sequence[str]) -> bool:
    """Whether a word is one typo away from one of `others`, or two if it is long."""
    slips = 1 + (len(word) > 8)
    return bool(process.extractOne(word, others, scorer=OSA.distance, score_cutoff=slips))


def _token(found: re.Match[str], before: Sequence[Token]) -> Token:
    raw = found[0]
    if raw.isalpha():
        text, word, has_stop = raw, raw.casefold(), False
        cue = _cue_of_plain_word(word)
    else:
        is_separator = raw.rstrip("*_") in (":", "=")
        text = raw[0] if is_separator else raw.lstrip(_OPENING).rstrip(_CLOSING) or raw
        word = text.casefold().replace("’", "'").rstrip("!?")
        has_stop = raw.rstrip("\"'”’)*").endswith((".", ",", ";", "!", "?"))
        cue = _cue(word.removesuffix("'s").rpartition("_")[2])
    ends_clause = has_stop or found.string.startswith("\n", found.end())
    if word in en.ANY_CODES and _is_another_code(before[-4:]):
        cue = Cue.OTHER
    elif cue is Cue.MAYBE_PASSWORD and before and before[-1].word in en.KEY_KINDS:
        cue = Cue.PASSWORD
    return Token(*found.span(), text, word, cue, ends_clause and word not in en.COPULAS)


def _is_another_code(before: Sequence[Token]) -> bool:
    """Whether the words before "code" make it no secret, as in "error code"."""
    if not before or before[-1].cue is Cue.CODE:
        return False
    is_named = before[-1].cue is Cue.OTHER and before[-1].word not in en.NEUTRAL_LABELS
    # The verb may be further off only across a preposition.
    verbs = before if before[-1].word in en.CONNECTIVES | en.COPULAS else before[-1:]
    return is_named or any(token.word in en.REPORTS for token in verbs)


def _cue(name: str) -> Cue | None:
    is_long = 6 < len(name) < 14 and name not in en.NOT_PASSWORDS
    if name in en.PASSWORDS or (is_long and is_near(name, en.LONG_PASSWORDS)):
        return Cue.PASSWORD
    return _LABELS.get(name)


# Only plain words are cached, because other tokens may be secrets.
_cue_of_plain_word = lru_cache(maxsize=20_000)(_cue)
