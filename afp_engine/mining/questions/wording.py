"""Chooses the agents' words that users will see: a question, its help, and a fix's steps."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from afp_engine.encoders.networks import Matrix
from afp_engine.language.facts.zero_shot import ZeroShotMatcher
from afp_engine.language.people import People
from afp_engine.mining.questions.exchanges import Exchange
from afp_engine.mining.questions.tickets import MinedTicket
from afp_engine.text.lang.en import agent_talk, declaratives, generic_words, grammar
from afp_engine.text.lang.en.lexicon import SPELLINGS, lemmas, tokens
from afp_engine.text.sentences import sentences, words

MIN_THREADS = 2
CONSIDERED, FINALISTS = 40, 8
MAX_CHARACTERS = 400
# Bonuses and penalties that are added to a wording's cosine with its group.
DIRECT, WITH_STATEMENTS, REFERS_BACK, A_WORD = 0.03, 0.06, -0.15, -0.002
# The penalty for a negative wording: to "does it start without a beep?", "no" is ambiguous.
NEGATIVE = -0.15
# The least cosine between a help text and its question, and between two instructions that agree.
RELATED, SAME_INSTRUCTION = 0.15, 0.6


class Wordings:
    """A text is shown only if it names nobody, and has no name, code or number that just one thread has."""

    def __init__(
        self, tickets: Sequence[MinedTicket], people: People, matcher: ZeroShotMatcher
    ) -> None:
        self._tickets, self._people, self._matcher = tickets, people, matcher

    def may_show(self, text: str) -> bool:
        return (
            0 < len(text) <= MAX_CHARACTERS
            and not agent_talk.PARTICULAR.search(text)
            and all(self._threads_with[word] >= MIN_THREADS for word in _particulars(text))
            # Capitalised words are names only if this export uses them so: "jack" may be a power
            # jack.
            and not self._people.names_among(
                (word for word in _particulars(text) if word.upper() not in text), in_doubt=True
            )
            and self._people.hide(text) == text
        )

    def asks(self, exchanges: Sequence[Exchange], centre: Matrix) -> dict[Exchange, float]:
        """The few most typical wordings with their scores, best first.

        Each has the sentence before it, if that brings it nearer to `centre`.
        """
        counts = Counter(
            (lead, e.question) for e in exchanges for lead in dict.fromkeys(("", e.lead))
        )
        options = [
            Exchange(0, question, lead) for (lead, question), _ in counts.most_common(CONSIDERED)
        ]
        if not (options := [option for option in options if self.may_show(option.text)]):
            return {}
        nearness = self._matcher.vectors([option.text for option in options]) @ centre
        scores = nearness + np.array([*map(_merit, options)])
        return {
            options[n]: float(scores[n]) for n in np.argsort(-scores, kind="stable")[:FINALISTS]
        }

    def for_report(self, texts: Sequence[str]) -> str:
        """The most typical of these wordings. Only the owner reads it, so hiding names is enough."""
        distinct = list(dict.fromkeys(texts))[:CONSIDERED]
        vectors = self._matcher.vectors(distinct)
        lengths = np.array([len(words(text)) for text in distinct])
        best = (vectors @ vectors.mean(axis=0) + A_WORD * lengths).argmax()
        return self._people.hide(distinct[int(best)])

    def help(self, exchanges: Sequence[Exchange], ask: str) -> str:
        """What agents said when asked how to check; or else what they said along with the question."""
        explained = [text for e in exchanges for text in e.explanations[:1]]
        beside = [text for e in exchanges for text in (e.lead, e.remark) if text not in ask]
        for texts in (explained, beside * (len(beside) >= MIN_THREADS)):
            if shown := [text for text in texts[:CONSIDERED] if self.may_show(text)]:
                asked, *others = self._matcher.vectors([ask, *shown])
                vectors = np.array(others)
                typical = (vectors @ vectors.mean(axis=0)) * (vectors @ asked >= RELATED)
                if typical.max() > 0:
                    return shown[int(typical.argmax())]
        return ""

    def steps(self, tickets: Sequence[MinedTicket]) -> str:
        """The most typical instruction that customers confirmed, if another thread has much the same."""
        texts = [t.transcript.instruction for t in tickets if t.transcript.instruction][
            -CONSIDERED:
        ]
        if len(texts) < MIN_THREADS:
            return ""
        vectors = self._matcher.vectors(texts)
        cosines = vectors @ vectors.T
        for row in np.argsort(-cosines.mean(axis=1), kind="stable").tolist():
            is_shared = (cosines[row] >= SAME_INSTRUCTION).sum() >= max(MIN_THREADS, len(texts) / 4)
            if is_shared and advice_in(texts[row]) and self.may_show(texts[row]):
                return str(texts[row])
        return ""

    @cached_property
    def _threads_with(self) -> Counter[str]:
        public = (" ".join(m.body for m in t.messages if not m.private) for t in self._tickets)
        return Counter(word for text in public for word in {*tokens(text.casefold())})


def advice_in(instruction: str) -> str:
    """Its first sentence that tells the customer to do something."""
    telling = (
        sentence
        for sentence in sentences(instruction)
        if agent_talk.ADVICE.search(sentence)
        or declaratives.is_order(agent_talk.ADVICE_OPENER.sub("", sentence))
    )
    return next(telling, "")


def _merit(option: Exchange) -> float:
    said = declaratives.statements(option.question)
    is_direct = option.question.endswith("?") and not agent_talk.ASKS_TO_BE_TOLD.search(option.text)
    return (
        DIRECT * is_direct
        + WITH_STATEMENTS * bool(said and not agent_talk.REFERS_BACK.search(said[0]))
        + REFERS_BACK * bool(agent_talk.REFERS_BACK.search(option.text))
        + NEGATIVE * bool(grammar.NEGATION.search(option.question.removesuffix(" or not?")))
        + A_WORD * len(words(option.text))
    )


def _particulars(text: str) -> Iterable[str]:
    """Words that are in no dictionary, or have a capital within a sentence. Typos are among them."""
    for sentence in sentences(text):
        for position, word in enumerate(tokens(sentence)):
            folded = word.casefold()
            stem = folded.partition("'")[0]
            is_ordinary = (
                not word[0].isalnum() or stem in generic_words.FUNCTION_WORDS or lemmas(stem)
            ) and not (position and word[0].isupper() and stem != "i")
            if not (is_ordinary or folded in SPELLINGS or folded.endswith("n't")):
                yield folded
