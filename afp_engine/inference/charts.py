"""Flowcharts: questions that name what comes `next`, and where the evidence leads in them.

The mixture chooses the chart, and a branch that the user cannot tell. Within a chart the order is its
author's, because a question may only make sense after the steps before it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np

from afp_engine.errors import InputError, quoted, suggest
from afp_engine.inference.cells import Floats, Mask
from afp_engine.inference.evidence import EXPLICIT, Observation
from afp_engine.knowledge import KnowledgeBase, Question
from afp_engine.knowledge.questions import Route, fold
from afp_engine.knowledge.scarcity import ENOUGH_CASES
from afp_engine.text.lang.en import flowcharts

# Beside other fixes, the charts are followed from this share of the belief; or from the lower one, if
# no other fix has more.
LEADING, AHEAD = 0.4, 0.2
# How much likelier a chart is once the user has given one of its answers without being asked.
NAMED = 20
# The share from which the opening answers a question: a chart's first choice, or any other question
# once cases from use vouch for the fix.
EVIDENT, LEARNED = 0.9, 0.97
# What is left of a guessed branch's weight if the user cannot answer its first question either.
LOST = 0.1


class Walk(NamedTuple):
    """Where the evidence leads. With neither `question` nor `fix`, the chart has no more to offer."""

    question: str | None
    fix: str | None
    steps: dict[str | None, tuple[str, ...]]
    """Each question on the way, and None for the fix → the steps since the last one that was asked."""
    possible: Mask
    """(Y,) the ends that the answers leave."""
    is_guess: bool
    """Whether it took a branch that the user has not confirmed."""
    is_solved: bool


class Charts:
    """The flowcharts of a knowledge base. An end is a fix that some chart leads to.

    Parameters
    ----------
    described : (Y,)
        How many of each fix's cases have a description. Those come from real use, since the cases
        that are generated from a chart's paths have none.

    Attributes
    ----------
    questions
        Those that belong to a chart, by id.
    starts
        The id of each chart's first question.
    is_question : (Q,)
        Whether a question belongs to a chart.
    is_end : (Y,)
    """

    def __init__(self, knowledge: KnowledgeBase, described: Floats) -> None:
        self._all = knowledge.questions
        self._position = {id: y for y, id in enumerate(knowledge.recommendations)}
        self._is_proven = described >= ENOUGH_CASES
        self.questions = {id: q for id, q in self._all.items() if q.next}
        self.is_question = np.array([bool(q.next) for q in self._all.values()], dtype=bool)
        following = {id: q.following for id, q in self.questions.items()}
        later = {id for ids in following.values() for id in ids}
        self.starts = [id for id in self.questions if id not in later]
        self._ends: dict[str, Mask] = {}
        for id in TopologicalSorter(following).static_order():
            self._ends[id] = self._union(self._all[id].next.values())
        self.is_end: Mask = self._union(Route(ask=id) for id in self.starts)
        self._twins = defaultdict[tuple[str, tuple[str, ...]], list[str]](list)
        for question in self.questions.values():
            self._twins_of(question).append(question.id)

    def is_entered(self, evidence: Mapping[str, Observation]) -> bool:
        """Whether the user has answered one of their questions when it was asked."""
        own = (self._as_drawn(id, seen) for id, seen in evidence.items() if id in self.questions)
        return any(map(_is_reply, own))

    def is_stray(self, id: str, walk: Walk | None) -> bool:
        """Whether the walk has not passed this question of a chart, and cannot come to it."""
        if walk is None:
            return True
        # A guess may be taken back, which opens the other branches again.
        waiting = [at for at in walk.steps if at and (walk.is_guess or at == walk.question)]
        reached = set(walk.steps)
        while waiting:
            onward = set(self._all[waiting.pop()].following) - reached
            reached |= onward
            waiting += onward
        return reached.isdisjoint(self._twins_of(self.questions[id]))

    def walk(
        self, evidence: Mapping[str, Observation], belief: Floats, standing: Mask
    ) -> Walk | None:
        """Follow the answers through the likeliest chart, to its next question or its end.

        The result is None if other fixes lead, or the user's problem is none of the charts'.

        Parameters
        ----------
        belief : (Y,)
            Apart from the charts' own questions, and before any fix is ruled out.
        standing : (Y,)
            The fixes that are not ruled out.
        """
        evidence = {id: self._as_drawn(id, seen) for id, seen in evidence.items()}
        starts = [id for id in self.starts if not (id in evidence and evidence[id].is_unlisted)]
        weights = belief * standing * self._named(evidence)
        share, rival = weights @ self.is_end, (weights * ~self.is_end).max()
        # That another fix has failed is no sign that the problem is one of the charts'.
        failed = belief @ ~(standing | self.is_end)
        needed = AHEAD if share >= max(rival, failed) else LEADING
        is_leading = share >= needed * (weights.sum() + failed)
        if not (starts and (is_leading or self.is_entered(evidence))):
            return None
        start = max(starts, key=lambda id: (_is_reply(evidence.get(id)), weights @ self._ends[id]))
        route, possible, is_guess = Route(ask=start), self._ends[start], False
        shown, waiting = dict[str | None, tuple[str, ...]](), tuple[str, ...]()
        while route.ask:
            question = self._all[route.ask]
            shown[question.id] = waiting = (*waiting, *route.do, *question.steps)
            seen = self._observed(question, evidence)
            if seen is None:
                if (answer := self._evident(question, weights)) is None:
                    return Walk(question.id, None, shown, possible, is_guess, False)
                is_guess |= question.id != start
            elif seen.answer is None and not seen.is_unlisted and question.next:
                answer, is_guess = self._likeliest(question, evidence, weights), True
            else:
                answer = str(seen.answer)
            route = question.next.get(answer, Route())
            possible = possible if is_guess else self._ends_of(route)
            waiting = () if seen and not seen.volunteered else waiting
        shown[None] = (*waiting, *route.do)
        fix = route.fix if weights @ self._ends_of(route) else None
        return Walk(None, fix, shown, possible, is_guess, route.solved)

    def _as_drawn(self, id: str, seen: Observation) -> Observation:
        """A chart may have its own arrow for "I don't know", or for "none of these"."""
        if seen.answer is not None or id not in self.questions:
            return seen
        label = flowcharts.OTHER if seen.is_unlisted else flowcharts.UNSURE
        return next(map(Observation, filter(label.fullmatch, self.questions[id].next)), seen)

    def _named(self, evidence: Mapping[str, Observation]) -> Floats:
        """(Y,) the lift of the ends of each chart whose problem or symptom the user has named."""
        lift = np.ones(len(self._position))
        for id, seen in evidence.items():
            question = self.questions.get(id)
            is_sure = seen.volunteered and seen.answer and seen.confidence >= EXPLICIT
            if question and is_sure and not question.is_yes_no:
                route = question.next.get(str(seen.answer), Route())
                lift[self._ends_of(route) if id in self.starts else self._ends[id]] = NAMED
        return lift

    def _observed(
        self, question: Question, evidence: Mapping[str, Observation]
    ) -> Observation | None:
        """What was volunteered holds for every node that asks it, unless steps may have changed it."""
        if question.id in evidence or question.retest:
            return evidence.get(question.id)
        twins = map(evidence.get, self._twins_of(question))
        return next((seen for seen in twins if seen and seen.volunteered), None)

    def _twins_of(self, question: Question) -> list[str]:
        """The questions that ask the same, itself among them."""
        return self._twins[fold(question.ask), question.answers]

    def _likeliest(
        self, question: Question, evidence: Mapping[str, Observation], weights: Floats
    ) -> str:
        """The branch to guess when the user cannot answer: the one whose ends have most weight."""

        def weight(answer: str) -> float:
            route = question.next[answer]
            is_lost = route.ask in evidence and evidence[route.ask].answer is None
            return float(weights @ self._ends_of(route)) * (LOST if is_lost else 1)

        return max(question.next, key=weight)

    def _evident(self, question: Question, weights: Floats) -> str | None:
        """The answer, if any, that the opening makes so likely that the question can be skipped.

        Each answer is weighed by the ends that only it leads to.
        """
        if question.retest or len(question.next) < len(question.answers):
            return None
        ends = np.array([self._ends_of(route) for route in question.next.values()])
        ends &= ends.sum(axis=0) == 1
        masses = ends @ weights
        best = int(masses.argmax())
        if question.id in self.starts and not question.is_yes_no and ends.any(axis=1).all():
            # Branches are compared by their mean weight, so that one with many ends has no advantage.
            means = masses / ends.sum(axis=1)
            is_evident = means[best] > EVIDENT * means.sum()
        else:
            proven = (ends[best] & self._is_proven) @ weights
            is_evident = proven > LEARNED * (weights @ self._ends[question.id])
        return list(question.next)[best] if is_evident else None

    def _union(self, routes: Iterable[Route]) -> Mask:
        ends = np.zeros(len(self._position), dtype=bool)
        for route in routes:
            ends |= self._ends_of(route)
        return ends

    def _ends_of(self, route: Route) -> Mask:
        if route.ask:
            return self._ends[route.ask]
        ends: Mask = np.arange(len(self._position)) == self._position.get(route.fix, -1)
        return ends


def require_ends(knowledge: KnowledgeBase) -> None:
    fixes = knowledge.recommendations
    for id, question in knowledge.questions.items():
        for route in question.next.values():
            if route.fix and route.fix not in fixes:
                raise InputError(
                    f"question '{id}' leads to the unknown recommendation {quoted(route.fix)}",
                    suggest(route.fix, fixes),
                    file=knowledge.folder / "questions.yml",
                )


def _is_reply(seen: Observation | None) -> bool:
    return bool(seen and seen.answer is not None and not seen.volunteered)
