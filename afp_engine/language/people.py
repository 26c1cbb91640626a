"""Tells people's names from the other words of tickets."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import pairwise

from afp_engine import progress
from afp_engine.encoders.networks import Matrix
from afp_engine.language.facts.zero_shot import ZeroShotMatcher
from afp_engine.text.cleaning import hide_personal
from afp_engine.text.lang.en import person_names
from afp_engine.text.lang.en.lexicon import SPELLINGS, lemmas, tokens

SOMEONE = "[name]"
# In a cased export, a dictionary word is a name if it has a capital this often within a sentence.
MOSTLY = 0.8
LIKE_A_NAME = 0.055
TEXTS_READ = 20_000
_WORD = re.compile(r"[^\W\d_]{2,}")
_SEVERAL = re.compile(rf"(?:{re.escape(SOMEONE)} ?)+(?<! )")


class People:
    def __init__(
        self, listed: Iterable[str], texts: Sequence[str], matcher: ZeroShotMatcher
    ) -> None:
        """`listed` are the values of columns such as Requester, and `texts` the cleaned tickets."""
        self._matcher, self._name_scores = matcher, dict[str, float]()
        parts = (_WORD.findall(value.partition("@")[0].casefold()) for value in listed)
        self._listed = {word for name in parts for word in name}
        self._is_suspect = cache(self._could_be_name)
        pairs = Counter[tuple[str, str]]()
        for text, copies in Counter(texts[-TEXTS_READ:]).items():
            self._listed.update(name.casefold() for name in person_names.INTRODUCED.findall(text))
            pairs.update([p for line in text.splitlines() for p in pairwise(tokens(line))] * copies)
        self._uses, self._capitals, self._determined = (Counter[str]() for _ in range(3))
        for (before, word), count in pairs.items():
            if before not in ".!?:":
                self._uses[folded := word.casefold().removesuffix("'s")] += count
                self._capitals[folded] += count * (word.istitle() or word[:-2].istitle())
                self._determined[folded] += count * (before.casefold() in person_names.DETERMINERS)

    def names_among(self, words: Iterable[str], *, in_doubt: bool = False) -> set[str]:
        """Of words in lower case. `in_doubt` adds those that only might be names."""
        suspects = [word for word in dict.fromkeys(words) if self._is_suspect(word)]
        if unjudged := [word for word in suspects if word not in self._name_scores]:
            self._name_scores |= zip(
                unjudged,
                (self._matcher.vectors(unjudged) @ self._name_direction).tolist(),
                strict=True,
            )
        return {word for word in suspects if self._is_name(word, in_doubt)}

    def anonymise(self, texts: Sequence[str]) -> list[str]:
        """What every description goes through on its way into a knowledge base, which owners commit.

        It masks secrets, addresses and phone numbers, and then names.
        """
        masked = {text: hide_personal(text) for text in dict.fromkeys(texts)}
        return self.hide_names([masked[text] for text in texts])

    def hide_names(self, texts: Sequence[str]) -> list[str]:
        """For texts in which all else is masked already."""
        distinct = list(dict.fromkeys(texts))
        # Judged together, since the network is slow to ask one text at a time.
        self.names_among(w for text in distinct for w in _WORD.findall(text.casefold()))
        hidden = {text: self.hide(text) for text in progress.track(distinct, "Hiding names")}
        return [hidden[text] for text in texts]

    def named_in(self, text: str) -> bool:
        return bool(self.names_among(_WORD.findall(text.casefold()), in_doubt=True))

    def hide(self, text: str) -> str:
        names = self.names_among(_WORD.findall(text.casefold()))
        if names:
            text = _WORD.sub(lambda word: SOMEONE if word[0].casefold() in names else word[0], text)
        return _SEVERAL.sub(SOMEONE, text) if SOMEONE in text else text

    def _could_be_name(self, word: str) -> bool:
        if (
            word in person_names.NEVER_NAMES
            or word in person_names.THINGS
            or word in SPELLINGS
            or not word.isalpha()
        ):
            return False
        # People are not "the" anything.
        is_thing = self._determined[word] >= max(2, self._uses[word] / 5)
        return not is_thing and (word in self._listed or not lemmas(word) or "NOUN" in lemmas(word))

    def _is_name(self, word: str, in_doubt: bool) -> bool:
        score, is_listed = self._name_scores[word], word in self._listed
        if lemmas(word):
            has_capitals = self._capitals[word] >= max(MOSTLY * self._uses[word], 1)
            return score > (0 if is_listed else LIKE_A_NAME) and (
                is_listed or has_capitals or in_doubt
            )
        is_scrambled = len(word) > 5 and bool(re.search(r"[^aeiouy]{4}", word))
        return is_listed or score > LIKE_A_NAME or (in_doubt and (score > 0 or is_scrambled))

    @cached_property
    def _name_direction(self) -> Matrix:
        """(d,) the mean embedding of people's names, less that of things."""
        pole: Matrix = self._matcher.vectors(person_names.NAMES).mean(
            axis=0
        ) - self._matcher.vectors(person_names.THINGS).mean(axis=0)
        return pole
