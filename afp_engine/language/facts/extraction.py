"""Fact extraction: retrieve candidate questions by embedding, then verify them by entailment."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from afp_engine.encoders.networks import Network
from afp_engine.knowledge import YES, Question, Value
from afp_engine.language.calibration import Calibration, Features, log_odds, log_of
from afp_engine.language.exact import hedges, labels
from afp_engine.language.exact.polarity import leading_answer
from afp_engine.language.exact.quantities import amounts
from afp_engine.language.facts.answers import score_yes_no
from afp_engine.language.facts.retrieval import NEAR, Context, Retriever, with_prerequisites
from afp_engine.language.facts.statements import StatementIndex
from afp_engine.language.facts.verifier import Verdict, Verifier
from afp_engine.language.message import Parsed
from afp_engine.language.moves.tagger import Tagged
from afp_engine.messages import Fact, MoveKind, Prompt, choice
from afp_engine.text.lang.en import grammar
from afp_engine.text.sentences import asserts_nothing, words

# Limits on the work for one message.
CANDIDATES, ANSWERS_TRIED = 5, 4
LIKELY, HINTED = 0.5, 0.2
# Below this, the tagger's word that there is no answer is final.
MAY_ANSWER = 0.1
_MAY_CHOOSE: tuple[MoveKind, ...] = ("answer", "problem", "inform", "correct")
# The confidence in a number that is given as a range or a bound.
INEXACT = 0.9
# With few questions, anything on the subject has a wide margin.
MAX_MARGIN = 0.3
STRAY_MARGIN = 0.25
# Entailment seldom gives more, so a fact that would need more is not worth a run.
MAX_SUPPORT = 0.95
# What it typically gives a problem area that is right. It stands in where the run is skipped.
TYPICAL_SUPPORT = 0.3
# Nobody asked, so a volunteered fact may be about something slightly different.
MAX_VOLUNTEERED_CONFIDENCE = 0.95


@dataclass(frozen=True)
class FactReader:
    index: StatementIndex
    network: Network
    calibration: Calibration

    def read(
        self,
        message: Parsed,
        pending: Prompt | None,
        known: Mapping[str, Value],
        area_lifts: Mapping[str, float],
        tagged: Tagged | None,
    ) -> list[Fact]:
        """The facts that a message adds or changes.

        `area_lifts` gives log Pr(area | message) / Pr(area) for each problem area. `tagged` has
        the moves of a reply, and is None for an opening.
        """
        return _Search(self, message, pending, known, area_lifts, tagged).facts()


class _Search:
    """The extraction of one message's facts."""

    def __init__(
        self,
        reader: FactReader,
        message: Parsed,
        pending: Prompt | None,
        known: Mapping[str, Value],
        area_lifts: Mapping[str, float],
        tagged: Tagged | None,
    ) -> None:
        self._message, self._known, self._area_lifts = message, known, area_lifts
        self._calibration, self._tagged = reader.calibration, tagged
        self._thresholds = reader.calibration.thresholds
        self._is_correction = bool(tagged and tagged.of_kind("correct"))
        self._index, self._questions, self._area = (
            reader.index,
            reader.index.questions,
            reader.index.area,
        )
        self._is_opening = pending is None and not known
        self._raised = pending.questions if pending else ()
        self._asked = self._questions[pending.question] if pending and pending.question else None
        self._retriever = Retriever(message, reader.index)
        self._verifier = Verifier(reader.network, self._retriever.passage, self._asked)

    def facts(self) -> list[Fact]:
        area, first = self._area, [self._questions[id] for id in self._raised]
        before = with_prerequisites(self._known, self._raised, self._questions)
        # The area goes first where it is open, because it decides which other questions apply.
        if area and area not in first and (area.id not in before or not self._raised):
            first.append(area)
        facts = self._find(
            first, [q for q in self._retriever.nearest(before, self._known) if q is not area]
        )

        stated = {fact.question: fact.answer for fact in facts if fact.confidence >= LIKELY}
        after = with_prerequisites({**self._known, **stated}, self._raised, self._questions)
        rivals = self._retriever.nearest(after, self._known)
        # Keywords find their questions without this slow model, but they cannot take an answer back.
        unspotted = (q for q in rivals if not q.keywords or q.id in self._known)
        near = [
            q
            for q in unspotted
            if q not in first and self._retriever.similarity(q.id).max() >= NEAR
        ]
        if not (facts and self._only_answers and not self._strays(rivals)):
            facts += self._find(near[:CANDIDATES], rivals)
        facts += self._following_number(after, facts)
        new = [
            f for f in facts if f.question in self._raised or before.get(f.question) != {f.answer}
        ]
        # Answers to what was asked go first, or two facts could explain each other away.
        for fact in sorted(new, key=lambda fact: fact.question not in self._raised):
            if self._is_explained_away(fact, new):
                new.remove(fact)
        return new

    @property
    def _only_answers(self) -> bool:
        """One clause that answers a yes/no question, as most replies are, has room for no more."""
        return self._is_all_answer and not self._message.parts[1:]

    @property
    def _is_all_answer(self) -> bool:
        is_answer = self._tagged and {move.kind for move in self._tagged.moves} == {"answer"}
        return bool(is_answer and self._asked and self._asked.is_yes_no)

    def _strays(self, rivals: list[Question]) -> bool:
        """Whether the message is far nearer to one of these than to the question that was asked."""
        asked = self._asked
        return bool(asked and rivals and self._retriever.margins(asked, rivals)[0] < -STRAY_MARGIN)

    def _following_number(self, context: Context, found: list[Fact]) -> list[Fact]:
        """An amount for the one question in its unit that the answers so far have opened."""
        taken = {*self._known, *self._raised, *(fact.question for fact in found)}
        fitting = [
            Fact(question.id, amount.value, MAX_VOLUNTEERED_CONFIDENCE * INEXACT)
            for question in self._questions.values()
            if question.unit and question.id not in taken and self._tagged
            # The problem area alone opens too much for a unit to tell which is meant.
            if any(
                self._questions[gate] is not self._area and self._questions[gate].is_yes_no
                for gate in question.requires
            )
            if all(
                context.get(gate, set()) & set(wanted) for gate, wanted in question.requires.items()
            )
            for amount in amounts(self._message.text, question.unit)
            if amount.has_unit and not amount.is_finer
        ]
        return fitting if len(fitting) == 1 else []

    def _is_explained_away(self, fact: Fact, facts: list[Fact]) -> bool:
        """Whether the words that seem to state it are really about another question."""
        question, part = self._questions[fact.question], self._retriever.part
        others = [self._questions[f.question] for f in facts if f is not fact]
        if question.id in self._raised:
            # As the rest of an earlier answer is, when it comes after the next question.
            rivals = [
                q
                for q in (*others, *map(self._questions.__getitem__, self._known))
                if q is not self._area
            ]
            is_doubted = (
                self._tagged and not self._tagged.of_kind("answer") and question is not self._area
            )
            is_implied = self._only_answers and not leading_answer(self._message.text)
            if is_implied and self._strays([q for q in others if q is not self._area]):
                return True
            return bool(
                is_doubted and rivals and (self._retriever.margins(question, rivals) < 0).all()
            )
        if (asked := self._asked) and self._is_all_answer and question.is_yes_no:
            # An answer that is spelled out sounds like one to a kindred question too.
            is_kindred = self._retriever.margins(asked, [question])[part(question)] > 0
            overturns = question.id in self._known and part(question) == part(asked)
            if asked in others and (is_kindred or overturns):
                return True
        # "It won't connect" answers one of a group, or opens a choice. It only hints at anything more.
        if question.is_yes_no:
            causes, enough = (
                [q for q in others if q.id in self._raised and self._raised[1:]],
                LIKELY,
            )
        else:
            causes, enough = (
                [q for q in others if q.id in question.requires and q is not self._area],
                HINTED,
            )
        if question.unit or not any(part(cause) == part(question) for cause in causes):
            return False
        return (
            self._index.coverage(self._retriever.clause(question), question, str(fact.answer))
            < enough
        )

    def _find(self, questions: list[Question], rivals: list[Question]) -> list[Fact]:
        found, verified, least = [], [], {}
        for question in questions:
            if question.unit:
                found.append(self._number(question))
            elif question is self._asked and question.is_yes_no and self._tagged:
                weights = score_yes_no(question, self._tagged, self._verifier, self._calibration)
                best = max(weights, key=weights.__getitem__)
                found.append(self._fact(question, {best: weights[best]}, "yes_no"))
            elif code := self._code(question):
                found.append(code)
            else:
                codes = labels.by_code(self._message.text, question)
                answers = [a for a in self._worth_trying(question) if codes.get(a, True)]
                least[question.id] = self._least_support(question, answers, rivals)
                if self._is_settled(question, answers):
                    verdict = Verdict(question, {answers[0]: TYPICAL_SUPPORT})
                    found.append(self._decide(verdict, rivals))
                elif answers and least[question.id] <= MAX_SUPPORT:
                    verified.append((question, answers))
        found += [self._decide(each, rivals) for each in self._verifier.judge(verified, least)]
        return [fact for fact in found if fact]

    def _is_settled(self, question: Question, answers: list[str]) -> bool:
        """Whether the problem area is clear enough from the embeddings to do without entailment."""
        if not (question is self._area and self._is_expected(question) and len(answers) == 1):
            return False
        return self._calibration.is_settled("area", self._before_entailment(question)[answers[0]])

    def _least_support(
        self, question: Question, answers: list[str], rivals: list[Question]
    ) -> float:
        """The support that entailment must give one of these answers for it to become a fact."""
        if self._is_expected(question):
            return 0
        options = question.answers if question.is_yes_no else answers
        needs = (
            self._calibration.least_support(*self._unasked(question, a, rivals)) for a in options
        )
        return min(needs, default=1)

    def _code(self, question: Question) -> Fact | None:
        """The one of a chart's error codes that the message states."""
        clause = self._retriever.clause(question)
        named = [label for label, is_named in labels.by_code(clause, question).items() if is_named]
        if len(named) != 1 or grammar.NEGATION.search(clause) or asserts_nothing(clause):
            return None
        return Fact(question.id, named[0], self._certainty(question))

    def _worth_trying(self, question: Question) -> list[str]:
        """The few answers to verify."""
        if question.is_yes_no:
            return list(question.answers) if question is self._asked else [YES]
        if not self._is_expected(question):
            scores = self._index.by_answer(self._retriever.similarities, question)
            return sorted(scores, key=lambda answer: -scores[answer])[:2]
        options, model = self._before_entailment(question), self._model(question)
        scores = {a: self._calibration.logit(model, features) for a, features in options.items()}
        ranked = sorted(scores, key=lambda answer: -scores[answer])[:ANSWERS_TRIED]
        # Entailment seldom makes up for more than this.
        reach = self._thresholds["area_reach"] if question is self._area else inf
        return [answer for answer in ranked if scores[answer] >= scores[ranked[0]] - reach]

    def _is_expected(self, question: Question) -> bool:
        is_open = question is self._asked or (question is self._area and self._is_opening)
        return is_open and not question.is_yes_no

    def _model(self, question: Question) -> str:
        return "area" if question is self._area else "choice"

    def _before_entailment(self, question: Question) -> dict[str, Features]:
        """What speaks for each answer to a choice.

        "My sink won't drain" entails no area's statement, but it is near that area's questions.
        """
        similarities, options = self._index.similarities(self._message.complaint.vectors), {}
        branches = self._index.by_branch(similarities, question) if question is self._area else {}
        wholes = self._index.by_answer(similarities[:1], question)
        for answer, near in self._index.by_answer(similarities, question).items():
            features = {
                "statement": near,
                "whole": wholes[answer],
                "coverage": self._index.coverage(self._message.complaint.text, question, answer),
            }
            if question is self._area:
                features |= {
                    "branch": branches.get(answer, near),
                    "lift": self._area_lifts.get(answer, 0),
                }
            if self._tagged:
                # The tagger does not know the answers, so it may take one for any statement.
                is_answer = max(map(self._tagged.chance_of, _MAY_CHOOSE))
                features |= {"is_asked": 1, "is_answer": log_odds(is_answer)}
            options[answer] = features
        return dict(options)

    def _decide(self, verdict: Verdict, rivals: list[Question]) -> Fact | None:
        question, support = verdict
        is_raised = question.id in self._raised
        # "I'll check. It's on." answers, and "how do I print?" names an area.
        clauses = (is_raised and self._message.parts[1:]) or [self._retriever.clause(question)]
        if question is not self._area and all(map(asserts_nothing, clauses)):
            return None
        if self._is_expected(question):
            known, model = self._before_entailment(question), self._model(question)
            options = {a: {**known[a], "entailed": log_of(p)} for a, p in support.items()}
            return self._fact(
                question, self._calibration.chances(model, question.id, options), model
            )
        best = max(support, key=support.__getitem__)
        model, features = self._unasked(question, best, rivals)
        options = {best: {**features, "entailed": log_odds(support[best])}}
        confidence = self._calibration.chances(model, question.id, options)[best]
        # Answers that fit as well as the best one share its confidence.
        fitting = {
            a: p
            for a, p in support.items()
            if a == best or (p >= support[best] / 2 and not question.is_yes_no)
        }
        weights = {a: confidence * p / sum(fitting.values()) for a, p in fitting.items()}
        return self._fact(question, weights, model)

    def _unasked(
        self, question: Question, answer: str, rivals: list[Question]
    ) -> tuple[str, Features]:
        """The calibration model for an answer that was not expected, and its features but entailment."""
        is_raised = question.id in self._raised
        is_change = self._known.get(question.id, answer) != answer
        part = self._retriever.part(question)
        # Entailment alone takes "it overheats" for "the battery overheats", so these count too.
        features = {
            "margin": min(float(self._retriever.margins(question, rivals)[part]), MAX_MARGIN),
            "similarity": float(self._retriever.similarity(question.id)[part]),
            "coverage": self._index.coverage(self._message.text, question, answer),
            "is_choice": not question.is_yes_no,
            "only_answers": bool(
                self._tagged and not is_raised and not self._tagged.of_kind("inform", "correct")
            ),
        }
        # Asked in a group or announced as a correction, it needs no other sign of being meant.
        if is_raised or (is_change and self._is_correction):
            features["margin"] = max(features["margin"], MAX_MARGIN / 2)
        if self._is_opening and self._area:
            lead = self._retriever.margins(question, [self._area])[part]
            features["names_area"] = max(-float(lead), 0)
        # An opening names the problem, which makes much sound likely that it does not say.
        return "opening" if self._is_opening else "volunteered", features

    def _fact(self, question: Question, weights: Mapping[str, float], model: str) -> Fact | None:
        if max(weights.values(), default=0) < self._thresholds[model]:
            return None
        certainty = self._certainty(question)
        return choice(question.id, {answer: certainty * w for answer, w in weights.items()})

    def _number(self, question: Question) -> Fact | None:
        """From the words that answer the question, or else the amount that entailment is sure of.

        "It dies after an hour" is no age in months.
        """
        answers = self._tagged.of_kind("answer") if self._tagged and question is self._asked else []
        found = [amount for move in answers for amount in amounts(move.text, question.unit)]
        if len(found) == 1:
            share, best = 1.0, found[0]
        else:
            needed = LIKELY if found else self._thresholds["sure"]
            is_denied = (
                question is self._asked
                and self._tagged
                and self._tagged.chance_of("answer") < MAY_ANSWER
            )
            if not (found or asserts_nothing(self._retriever.clause(question))):
                found = [
                    a
                    for a in amounts(self._message.text, question.unit)
                    if a.has_unit
                    and not a.is_finer
                    and (not is_denied or question.unit.casefold() in a.words)
                ]
            if question is self._asked and len(found) == 1 and found[0].is_derived:
                # Entailment cannot do the sum that would show it in the text.
                return Fact(question.id, found[0].value, INEXACT * self._certainty(question))
            by_words = {amount.words: amount for amount in found[:ANSWERS_TRIED]}
            ((_, support),) = self._verifier.judge([(question, list(by_words))])
            if max(support.values(), default=0) < needed:
                return None
            best = by_words[max(support, key=support.__getitem__)]
            share = support[best.words] / max(sum(support.values()), 1)
        confidence = self._certainty(question) * share * (1 if best.is_exact else INEXACT)
        return Fact(question.id, best.value, round(confidence, 3))

    def _certainty(self, question: Question) -> float:
        """The factor by which hedges lower a fact's confidence.

        A hedge applies to its own clause. One that is a clause by itself applies to the asked question.
        """
        clauses = [self._retriever.clause(question)]
        if question is self._asked:
            clauses += [
                c for c in self._message.parts[1:] if len(words(hedges.without_hedges(c))) <= 2
            ]
        ceiling = 1 if question.id in self._raised else MAX_VOLUNTEERED_CONFIDENCE
        return ceiling * min(map(hedges.confidence, clauses))
