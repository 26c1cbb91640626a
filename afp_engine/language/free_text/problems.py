"""Reads the description of a problem, and tells two problems from one."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

import numpy as np

from afp_engine.encoders.networks import Network
from afp_engine.knowledge import KnowledgeBase, Recommendation, Value
from afp_engine.language.exact.keywords import KeywordReader
from afp_engine.language.facts.extraction import MAX_VOLUNTEERED_CONFIDENCE, FactReader
from afp_engine.language.free_text.remedies import match_remedy
from afp_engine.language.message import Parsed
from afp_engine.language.moves.tagger import Tagged
from afp_engine.language.openings import Openings
from afp_engine.language.openings.novelty import by_similarity
from afp_engine.language.openings.prior import Weighed
from afp_engine.language.openings.texts import EMBEDDED_WORDS
from afp_engine.messages import Attempt, Fact, Move, Problem, Prompt
from afp_engine.text.sentences import first_words

REMEDIES_COMPARED = 4
MAX_ATTEMPTS = 6
# The Bhattacharyya coefficient below which two priors are about different things.
MAX_OVERLAP = 0.3
# A vague opening is as far from the cases as a strange one. The area's questions tell them apart.
MAX_NOVELTY_IN_AN_AREA = 1.0


@dataclass(frozen=True)
class ProblemReader:
    knowledge: KnowledgeBase
    embed: Network
    openings: Openings
    facts: FactReader
    keywords: KeywordReader

    def describe(self, message: Parsed, tried: list[Move]) -> Problem:
        """As an opening, whatever is being asked."""
        chances, novelty, _ = self.weigh(message)
        prior = self.openings.prior(chances)
        facts = self.find_facts(message, None, {}, None, self.openings.area_lifts(chances))
        if (area := self.knowledge.area) and any(fact.question == area.id for fact in facts):
            novelty = min(novelty, MAX_NOVELTY_IN_AN_AREA)
        return Problem(message.text, prior, facts, self.attempts(tried, list(prior)), novelty)

    def weigh(self, message: Parsed) -> Weighed:
        """By what the message says is wrong. Articles also tell what still works."""
        told = message if self.knowledge.is_help_site else message.complaint
        weighed = self.openings.weigh(told.text, told.vectors[0])
        if not weighed.unfitted:
            return weighed
        # Titles name the cure, so here the questions' statements count too.
        guess = weighed.unfitted * by_similarity(self.domain_similarity(message))
        return weighed._replace(novelty=round(weighed.novelty + guess, 2))

    def narrow(self, earlier: str, message: Parsed) -> Problem:
        """Both texts as one description."""
        text = ". ".join(filter(None, [earlier, message.text]))
        chances, novelty, _ = self.openings.weigh(text, self.embed([text])[0])
        facts = self.find_facts(message, None, {}, None, self.openings.area_lifts(chances))
        return Problem(text, self.openings.prior(chances), facts, novelty=novelty)

    def as_ticket(self, text: str) -> Problem:
        """Cleaned as past tickets were. Its first line counts for as much as all the rest."""
        # Imported late, as the mail parser is slow to load and few helpdesks need it.
        from afp_engine.text.cleaning import clean, clean_subject

        subject, _, body = text.partition("\n")
        cleaned = f"{clean_subject(subject)}\n{clean(body)}".strip() or text
        parts = [cleaned.partition("\n")[0], first_words(cleaned, EMBEDDED_WORDS)]
        vector = self.embed(list(dict.fromkeys(parts))).sum(axis=0)
        chances, novelty, _ = self.openings.weigh(cleaned, vector / np.linalg.norm(vector))
        return Problem(text, self.openings.prior(chances), novelty=novelty)

    def find_facts(
        self,
        message: Parsed,
        pending: Prompt | None,
        known: Mapping[str, Value],
        tagged: Tagged | None,
        area_lifts: Mapping[str, float],
    ) -> list[Fact]:
        """By entailment, and then by keyword for the questions that entailment left unanswered."""
        entailed = self.facts.read(message, pending, known, area_lifts, tagged)
        taken = {fact.question for fact in entailed}
        return entailed + [
            Fact(id, answer, MAX_VOLUNTEERED_CONFIDENCE)
            for id, answer in self.keywords.answers(message.text).items()
            if id not in taken and known.get(id) != answer
        ]

    def attempts(self, tried: list[Move], likely: list[str]) -> list[Attempt]:
        """Each with its fix, if that is sure. `likely` are the problem's own fixes, best first."""
        calibration, found = self.facts.calibration, []
        for move in tried[:MAX_ATTEMPTS]:
            near = self.openings.prior(
                self.openings.weigh(move.text, self.embed([move.text])[0]).probabilities
            )
            ids = dict.fromkeys([*list(near)[:REMEDIES_COMPARED], *likely[:REMEDIES_COMPARED]])
            fixes = list(
                filter(self._is_one_remedy, map(self.knowledge.recommendations.__getitem__, ids))
            )
            chances = match_remedy(move.text, fixes, self.embed, self.facts.network, calibration)
            best = max(chances, key=chances.__getitem__, default=None)
            is_sure = (
                best
                and chances[best] >= calibration.thresholds["remedy"]
                and move.confidence >= calibration.thresholds["sure"]
            )
            found.append(Attempt(move.text, best if is_sure else None))
        return found

    def _is_one_remedy(self, fix: Recommendation) -> bool:
        """A help site's title names the problem, and its article may have many remedies."""
        return not (fix.is_topic or (fix.article and self.knowledge.is_help_site))

    def case_similarity(self, message: Parsed) -> float:
        """The cosine of the whole message with the nearest text about a fix."""
        return self.openings.domain_similarity(message.text, message.vectors[:1])

    def domain_similarity(self, message: Parsed) -> float:
        """The highest cosine of any part of the message with any text of the knowledge base."""
        return max(
            self.openings.domain_similarity(message.text, message.vectors),
            float(self.facts.index.similarities(message.vectors).max()),
        )

    def are_apart(
        self, problem: Problem, known: Mapping[str, Value], prior: Mapping[str, float]
    ) -> bool:
        """Whether the knowledge base, too, takes this for another problem than the one known."""
        area = self.knowledge.area
        named = next(
            (fact.answer for fact in problem.facts if area and fact.question == area.id), None
        )
        if area and named and area.id in known:
            return named != known[area.id]
        overlap = sum(sqrt(weight * prior.get(id, 0)) for id, weight in problem.prior.items())
        return bool(prior) and overlap < MAX_OVERLAP
