"""One diagnosis in progress."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from math import log
from typing import NamedTuple, Self

import numpy as np

from afp_engine.errors import InputError, quoted, suggest
from afp_engine.inference import novelty, stopping
from afp_engine.inference.belief import TINY, Belief
from afp_engine.inference.cells import Floats, Ints, Mask
from afp_engine.inference.charts import Walk
from afp_engine.inference.engines.mixture import Mixture
from afp_engine.inference.evidence import (
    DOUBTFUL,
    Implication,
    Likelihood,
    Observation,
    implications,
    likelihoods,
)
from afp_engine.inference.model import Model
from afp_engine.inference.ranking import records
from afp_engine.inference.ranking.prior import discount, lift_of, overrule
from afp_engine.inference.ranking.rules import Rules
from afp_engine.knowledge import Value
from afp_engine.knowledge.questions import find_question

# A prerequisite implied more weakly than this is still asked.
SETTLED = 0.7
# An answer is no longer possible once it is this unlikely beside the likeliest, and the evidence
# rather than its own rarity has made it so.
POSSIBLE_BESIDE_BEST = 0.04
POSSIBLE_BESIDE_USUAL = 0.3
# A fix's probability includes that of the fixes waiting for it. From this multiple of its own, the
# sum would mislead as its chance of working.
FIRST_STEP = 0.05
# The cached conclusions that do not depend on which questions are still open.
_OF_THE_BELIEF = (
    *("implied", "_facts", "_lift", "_unrestricted", "belief", "none_of_ours"),
    *("answer_chances", "is_recorded", "expected_gains", "_possible", "_costs"),
)


class RankedQuestion(NamedTuple):
    id: str
    gain: float
    """The expected fall in the entropy of the recommendation, in bits."""
    score: float
    """gain × the chance that the user can answer + what it unlocks - cost_weight × cost."""
    cost: float
    """effort - 1 + type_cost × log10(answers still possible)."""


class RankedRecommendation(NamedTuple):
    id: str
    probability: float


class Diagnosis:
    """The evidence about one problem, and the ranking of questions and fixes that follows from it.

    Everything is derived from `evidence` when asked for, so neither order nor earlier answers
    leave a trace.

    Parameters
    ----------
    prior
        Pr(y | opening) by fix id. The fixes that it leaves out share the rest.
    evidence
        What is known, by question id.
    ruled_out
        The fixes that were tried and did not help.
    novelty
        The opening's log likelihood ratio for "none of ours".
    """

    def __init__(
        self,
        model: Model,
        *,
        prior: Mapping[str, float] | None = None,
        evidence: Mapping[str, Observation] | None = None,
        ruled_out: Iterable[str] = (),
        novelty: float = 0.0,
    ) -> None:
        self.model, self.novelty = model, novelty
        self.prior = dict(prior or {})
        self.evidence = dict(evidence or {})
        self.ruled_out = set(ruled_out)

    def observe(
        self,
        question: str,
        answer: Value | bool | None,
        confidence: float = 1.0,
        volunteered: bool = False,
    ) -> None:
        """Records an answer, or replaces the earlier one.

        Parameters
        ----------
        question
            The question's id.
        answer
            An answer's name, a number, or True or False. None means "I don't know".
        confidence
            From 0 to 1. A lower one makes the answer weaker evidence.
        volunteered
            Whether the user said it without being asked.
        """
        if self.model.is_withdrawn(question):
            return
        asked = find_question(question, self.model.questions)
        if not 0 <= confidence <= 1:
            raise InputError(f"confidence cannot be {confidence}", "Use a number from 0 to 1.")
        value = None if answer is None else asked.parse(answer)
        is_no_news = value is None and asked.id not in self.evidence
        barred = self.rules.barred if is_no_news else None
        self.evidence[asked.id] = Observation(value, confidence, volunteered)
        self._forget_conclusions(but=_OF_THE_BELIEF if is_no_news else ())
        # Not knowing only closes the question, unless a chart or an `only_if` needed the answer.
        if is_no_news and (self.model.charts.questions or self.rules.barred != barred):
            self._forget_conclusions()

    def retract(self, question: str) -> None:
        if self.model.is_withdrawn(question):
            return
        self.evidence.pop(find_question(question, self.model.questions).id, None)
        self._forget_conclusions()

    def rule_out(self, recommendation: str) -> None:
        """Record that a fix was tried and did not help."""
        if (id := self.model.fix_id(recommendation)) not in self.model.position:
            raise InputError(
                f"unknown recommendation {quoted(recommendation)}",
                suggest(recommendation, self.model.position),
            )
        self.ruled_out.add(id)
        self._forget_conclusions()

    def supposing(self, changes: Mapping[str, Observation | None]) -> Self:
        """A copy with these observations replaced, or removed where None."""
        evidence = {id: seen for id, seen in {**self.evidence, **changes}.items() if seen}
        return type(self)(
            self.model,
            prior=self.prior,
            evidence=evidence,
            ruled_out=self.ruled_out,
            novelty=self.novelty,
        )

    def questions(self, count: int = 5) -> list[RankedQuestion]:
        """The open questions, best first."""
        gains, costs = self.belief.gains, self._costs
        return [
            RankedQuestion(
                self.model.cells.questions[q].id,
                float(gains[q]),
                float(self.scores[q]),
                float(costs[q]),
            )
            for q in best_of(self.scores, count)
        ]

    def recommendations(self, count: int = 5) -> list[RankedRecommendation]:
        """The fixes that are not ruled out or held back, likeliest first."""
        probabilities = self.probabilities
        return [
            RankedRecommendation(self.model.recommendations[y], float(probabilities[y]))
            for y in best_of(np.where(self._available, probabilities, -np.inf), count)
        ]

    def probability(self, recommendation: str) -> float:
        return float(self.probabilities[self.model.position[self.model.fix_id(recommendation)]])

    @property
    def probabilities(self) -> Floats:
        """(Y,) what is left of 1 is `none_of_ours`. Those of `belief` suppose that one is right."""
        return self.belief.probabilities * (1 - self.none_of_ours)

    @property
    def done(self) -> bool:
        """max Pr(y | x_obs) ≥ t; under `stop: learned`, whether another question would not pay."""
        if self.walk:
            return self.walk.question is None
        probabilities, rule = self.belief.probabilities, self.model.stopping_rule
        if rule is None:
            return self._reaches_threshold(self.probabilities)
        turn = sum(not seen.volunteered for seen in self.evidence.values())
        best_worth = float(np.where(*self.open_and_worth, 0).max(initial=0))
        return stopping.should_stop(rule, stopping.state_features(probabilities, best_worth, turn))

    @property
    def is_settled(self) -> bool:
        """Whether more questions would be wasted.

        Questions tell the known fixes apart. Once one of those has reached the threshold, they would
        hardly lower a small "none of ours", even if that keeps the diagnosis from being `done`.
        """
        if self.walk or self.model.stopping_rule is not None or self.none_of_ours >= novelty.CLOSE:
            return self.done
        return self._reaches_threshold(self.belief.probabilities)

    def is_first_step(self, recommendation: str) -> bool:
        """Whether it leads mostly because other fixes must wait for it."""
        position, own = self.model.position, self._unrestricted.probabilities
        later = [id for id, first in self.rules.waiting.items() if first == recommendation]
        behind = own[[position[id] for id in later]].sum()
        return self.rules.forced in later or bool(
            behind > FIRST_STEP * own[position[recommendation]]
        )

    @property
    def best_without_rules(self) -> str:
        return self.model.recommendations[int(self._unrestricted.probabilities.argmax())]

    def answers(self, question: str) -> list[Value]:
        """A question's answers that are still possible, likeliest first."""
        cells = self.model.cells
        span = np.r_[cells.span(cells.position[find_question(question, self.model.questions).id])]
        ranked = span[np.argsort(-self.belief.answers[span], kind="stable")]
        return [
            cells.answer(cell)
            for rank, cell in enumerate(ranked)
            if rank < 2 or self._possible[cell]
        ]

    @cached_property
    def implied(self) -> dict[str, Implication]:
        return implications(self.evidence, self.model.questions)

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.model, self.evidence, self.ruled_out)

    @cached_property
    def walk(self) -> Walk | None:
        """The place in a flowchart, if the evidence is for one."""
        model, charts = self.model, self.model.charts
        if not charts.starts or self.rules.forced:
            return None
        others = [fact for fact in self._facts if not charts.is_question[fact.question]]
        apart = model.engine.infer(others, lift_of(self.prior, model) if self.prior else None)
        implied = {
            id: Observation(min(gate.answers), gate.confidence, volunteered=True)
            for id, gate in self.implied.items()
            if len(gate.answers) == 1 and gate.confidence >= DOUBTFUL
        }
        return charts.walk(implied | self.evidence, apart.probabilities + TINY, self.rules.standing)

    @cached_property
    def belief(self) -> Belief:
        """The posterior over the fixes that still stand, with the owner's rules applied."""
        if self.model.charts.questions:
            return self._infer()
        # One turn of a chat makes several diagnoses of the same answers, which can share the work.
        answers = {id: seen for id, seen in self.evidence.items() if seen.answer is not None}
        key = (answers, dict(self.prior), set(self.ruled_out), self.rules.barred)
        for known, belief in tuple(self.model.recent_beliefs):
            if known == key:
                return belief
        belief = self._infer()
        self.model.recent_beliefs.append((key, belief))
        return belief

    @cached_property
    def none_of_ours(self) -> float:
        """The probability that the right fix is none of those that still stand."""
        mixture, share = self.model.engine, self.model.settings.unknown_problems
        if not (isinstance(mixture, Mixture) and share) or self.rules.forced:
            return 0.0
        # A chart is taken at its word once the user has answered in it.
        if self.walk and self.model.charts.is_entered(self.evidence):
            return 0.0
        is_calibrated = bool(len(mixture.novelty_weights))
        weights = mixture.novelty_weights if is_calibrated else novelty.DEFAULT_WEIGHTS
        log_ratio = 0.0
        if facts := self._facts:
            (features,) = novelty.features(mixture, facts, self._lift, self._unrestricted)
            log_ratio = float(np.dot(weights, features))
        charts = self.model.charts
        # A problem that is none of the charts' may well be that of another fix.
        beside = () if charts.is_end.all() else charts.starts
        if unlisted := sum(s.is_unlisted for id, s in self.evidence.items() if id not in beside):
            # That is an explicit answer, and beats whatever had seemed familiar.
            log_ratio = max(log_ratio + self.novelty, 0) + unlisted * log(novelty.UNLISTED_RATIO)
        else:
            log_ratio += self.novelty
        left = self._unrestricted.probabilities @ self.rules.standing
        lost = len(self.ruled_out) + bool(self.rules.barred)
        log_ratio -= log(left + (1 - left) * novelty.FAILS_THOUGH_RIGHT**lost + TINY)
        # The search of a help site comes calibrated.
        is_calibrated |= self.model.is_help_site
        return novelty.probability(share, log_ratio, is_calibrated=is_calibrated)

    @cached_property
    def answer_chances(self) -> Floats:
        """(Q,) Pr(the user can answer | x_obs)."""
        return records.answer_chances(self.model, self.belief)

    @cached_property
    def is_recorded(self) -> Mask:
        """(Q,) whether the leading cases answer a question."""
        return records.in_leading_cases(self.model, self.belief)

    @cached_property
    def expected_gains(self) -> Floats:
        """(Q,) gain × the chance of an answer, since "I don't know" tells nothing."""
        gains: Floats = self.belief.gains * self.answer_chances
        return gains

    @cached_property
    def open_and_worth(self) -> tuple[Mask, Floats]:
        """(Q,) each: see `Prerequisites.open_and_worth`."""
        known = {id: frozenset({seen.answer} - {None}) for id, seen in self.evidence.items()}
        known |= {
            id: gate.answers for id, gate in self.implied.items() if gate.confidence >= SETTLED
        }
        is_open, worth = self.model.prerequisites.open_and_worth(known, self.expected_gains)
        if self.walk:
            return np.array([id == self.walk.question for id in self.model.questions]), worth
        return is_open & ~self.model.charts.is_question, worth

    @cached_property
    def scores(self) -> Floats:
        """(Q,) -inf for a question that is not open."""
        is_open, worth = self.open_and_worth
        return np.where(is_open, worth - self.model.settings.cost_weight * self._costs, -np.inf)

    @cached_property
    def _available(self) -> Mask:
        """(Y,) a chart's end is offered only by way of its chart."""
        if self.walk:
            return self.rules.available & (self.belief.probabilities > 0)
        if self.rules.forced:
            return self.rules.available
        return self.rules.available & ~self.model.charts.is_end

    @cached_property
    def _facts(self) -> list[Likelihood]:
        return likelihoods(self.evidence, self.implied, self.model.cells)

    @cached_property
    def _lift(self) -> Floats | None:
        if not self.prior:
            return None
        model, lift = self.model, lift_of(self.prior, self.model)
        if isinstance(model.engine, Mixture):
            explicit = [
                model.cells.of(id, seen.answer)
                for id, seen in self.evidence.items()
                if seen.answer is not None and seen.is_explicit
            ]
            lift = overrule(lift, explicit, model.engine)
        return discount(lift, (fact for fact in self._facts if fact.volunteered), model)

    @cached_property
    def _unrestricted(self) -> Belief:
        """As if nothing were ruled out, and there were no rules."""
        return self.model.engine.infer(self._facts, self._lift)

    @cached_property
    def _possible(self) -> Mask:
        """(A,) the answers that are still plausible, once the noise of wrong answers is taken out."""
        model, cells = self.model, self.model.cells
        if not len(cells):
            return np.zeros(0, dtype=bool)
        true = (self.belief.answers - model.floor) / model.keep
        likeliest = np.maximum.reduceat(true, cells.starts)[cells.owner]
        as_usual = (true >= POSSIBLE_BESIDE_USUAL * model.answer_rates) & (
            model.answer_rates > 1e-6
        )
        possible: Mask = (true >= POSSIBLE_BESIDE_BEST * likeliest) | as_usual
        return possible

    @cached_property
    def _costs(self) -> Floats:
        """(Q,) see `RankedQuestion.cost`. At least two answers are always offered."""
        model = self.model
        choices = model.cells.total(self._possible.astype(int)) if model.has_choices else 2
        costs: Floats = model.efforts - 1 + model.type_costs * np.log10(np.maximum(choices, 2))
        return costs

    def _infer(self) -> Belief:
        standing = self.rules.standing
        if self.walk and (standing & self.walk.possible).any():
            standing = standing & self.walk.possible
        if standing.all() or not standing.any():
            return self.rules.apply(self._unrestricted)
        lift = standing * (1.0 if self._lift is None else self._lift)
        return self.rules.apply(self.model.engine.infer(self._facts, lift))

    def _reaches_threshold(self, probabilities: Floats) -> bool:
        return bool((probabilities * self._available).max() >= self.model.settings.threshold)

    def _forget_conclusions(self, *, but: Iterable[str] = ()) -> None:
        for name in vars(self).keys() - {
            "model",
            "prior",
            "evidence",
            "ruled_out",
            "novelty",
            *but,
        }:
            delattr(self, name)


def best_of(values: Floats, count: int) -> Ints:
    """Positions of the `count` highest finite values. Rounding keeps exact ties in the file's order."""
    rounded = values.round(12)
    if count == 1 and len(values):
        order = rounded.argmax(keepdims=True)
    else:
        order = np.argsort(-rounded, kind="stable")[: max(count, 0)]
    best: Ints = order[np.isfinite(values[order])]
    return best
