"""Whether a message tells of danger to people: a logistic regression that `training/` fits."""

from functools import cache
from math import sqrt
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from afp_engine.encoders.networks import Matrix, Network
from afp_engine.language.message import Parsed
from afp_engine.language.openings.terms import terms_of
from afp_engine.messages import Danger
from afp_engine.text.lang.en import hazards
from afp_engine.text.sentences import words

FILE = Path(__file__).with_suffix(".json")
# A denial reaches this many words.
DENIED_WORDS = 6
SIGN_WEIGHT = 0.7
_SIGNS = tuple(hazards.KINDS)


class Levels(msgspec.Struct):
    """The log odds from which danger is `possible`, and `sure`."""

    possible: float
    sure: float


class Classifier(msgspec.Struct):
    bias: float
    vector: list[float]
    sparse: dict[str, float]
    with_sign: Levels
    without_sign: Levels
    """Then the subject alone, such as a socket, raises the odds, so more is needed."""


class Features(NamedTuple):
    vector: Matrix
    """(2 d,) the embedding of the message, then the mean of those of its clauses with a sign."""
    sparse: dict[str, float]
    signs: set[str]
    """The kinds of sign that it asserts."""

    @property
    def has_plain_sign(self) -> bool:
        return not self.signs.isdisjoint(hazards.PLAIN_KINDS)


@cache
def shipped() -> Classifier:
    return msgspec.json.decode(FILE.read_bytes(), type=Classifier)


def danger_in(features: Features) -> Danger | None:
    classifier = shipped()
    levels = classifier.with_sign if features.has_plain_sign else classifier.without_sign
    odds = log_odds(features, classifier)
    return "sure" if odds >= levels.sure else "possible" if odds >= levels.possible else None


def log_odds(features: Features, classifier: Classifier) -> float:
    sparse = sum(classifier.sparse.get(name, 0) * x for name, x in features.sparse.items())
    return classifier.bias + sparse + float(np.vecdot(features.vector, classifier.vector))


def features_of(message: Parsed, network: Network) -> Features:
    terms = list(terms_of(message.text))
    sparse = dict.fromkeys(terms, 1 / sqrt(len(terms) or 1))
    signs, telling = set[str](), []
    for at in range(1, len(message.parts)) or [0]:
        for kind, sign, is_denied in signs_in(message.parts[at], network):
            lead = "[not" if is_denied else "["
            sparse |= {f"{lead} {kind}]": SIGN_WEIGHT, f"{lead} {sign}…]": SIGN_WEIGHT / 2}
            if not is_denied:
                signs.add(kind)
                telling.append(at)
    whole = message.vectors[0]
    clauses = message.vectors[telling].mean(axis=0) if telling else np.zeros_like(whole)
    return Features(np.concatenate([whole, clauses]), sparse, signs)


def signs_in(clause: str, network: Network) -> list[tuple[str, str, bool]]:
    """(kind, the beginning of the word, whether it is denied)"""
    clause = hazards.BORROWED.sub("thing", clause)
    denials = [len(words(clause[: found.start()])) for found in hazards.NOT_SO.finditer(clause)]
    found = []
    for at, written in enumerate(words(clause)):
        if not (word := _respelt(written, network)).startswith(_SIGNS):
            continue
        is_denied = any(start <= at < start + DENIED_WORDS for start in denials)
        found += [
            (kind, sign, is_denied) for sign, kind in hazards.KINDS.items() if word.startswith(sign)
        ]
    return found


def _respelt(word: str, network: Network) -> str:
    near = process.extractOne(word, hazards.OFTEN_MISSPELT, scorer=OSA.distance, score_cutoff=1)
    return near[0] if near and len(word) > 4 and network.spells_out(word) else word
