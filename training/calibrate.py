"""Fits the reader's calibration, on domains and files that neither adapter has seen."""

import dataclasses
import random
from collections.abc import Iterator
from math import exp, inf
from pathlib import Path

import msgspec
import numpy as np
from rich.progress import track

from afp_engine.encoders import networks
from afp_engine.knowledge import NO, YES, KnowledgeBase, Question, Recommendation
from afp_engine.language.calibration import FILE, Calibration, shipped
from afp_engine.language.facts.answers import score_yes_no
from afp_engine.language.facts.entailment import CONTRADICTS, ENTAILS
from afp_engine.language.facts.verifier import Verifier
from afp_engine.language.free_text.problems import ProblemReader
from afp_engine.language.free_text.remedies import match_remedy
from afp_engine.language.free_text.routing import read_free_text
from afp_engine.language.free_text.utterance import Utterance
from afp_engine.language.message import Parsed
from afp_engine.language.moves.arbitration import main_move
from afp_engine.language.moves.phrases import read_act_examples
from afp_engine.language.moves.tagger import tag
from afp_engine.language.reader import Reader
from afp_engine.messages import Context, Prompt
from training import choices
from training.choices import Recording
from training.corpus import DEVELOPMENT, MOVES, Domain, Message, read_domains, read_lines
from training.move_examples import move_files, read_moves

# What a wrong decision costs, where a right one gains 1. A weak answer is confirmed later, so it
# costs little; an invented fact, a fix ruled out or a problem closed is seldom noticed, and a
# withdrawn ticket is gone.
COSTS = {
    "yes_no": 1,
    "choice": 1,
    "area": 1,
    "volunteered": 1.2,
    "opening": 3,
    "remedy": 3,
    "sure": 1.25,
    "very_sure": 4,
}
HARD_TO_TAKE_BACK = ("solved", "failed", "human", "restart", "drop")
# The share of real openings that the cheap filters may lose.
OPENINGS_LOST = 0.01
TAGGER_ACCURACY = 0.99
NON_ANSWERS = 120


def with_questions(knowledge: KnowledgeBase, questions: dict[str, Question]) -> KnowledgeBase:
    """Its cases are dropped, unless these are its own questions."""
    is_own = questions.keys() == knowledge.questions.keys()
    return dataclasses.replace(
        knowledge,
        questions=questions,
        case_files=knowledge.case_files if is_own else (),
        digest=f"{knowledge.digest}{len(questions)}",
    )


def non_answers(domain: Domain) -> Iterator[Message]:
    """A domain has few messages that answer none of a choice, so these are borrowed from others."""
    chance, asked = (
        random.Random(0),
        [q.id for q in domain.questions.values() if q.answers and not q.is_yes_no],
    )
    texts = [
        example.text
        for path in move_files(held_out=True)
        for example in read_moves(path)
        if not {span.kinds[0] for span in example.spans} & {"problem", "answer", "tried", "correct"}
    ]
    for number, text in enumerate(chance.sample(texts, NON_ANSWERS)):
        yield Message(
            chance.choice(asked) if number % 4 else None, text, {}, "inform", hedged=False
        )


def literal_messages(domain: Domain) -> Iterator[Message]:
    """A statement says itself and no more: as the answer to its question, or for an area as an opening."""
    for id, question in domain.questions.items():
        for answer, statement in question.statements.items():
            yield Message(
                None if id == "area" else id, statement, {id: answer}, "inform", hedged=False
            )


def record_facts(problems: ProblemReader, domain: Domain, recording: Recording) -> None:
    for message in track(
        [*domain.messages, *literal_messages(domain), *non_answers(domain)],
        "Reading a development domain",
    ):
        recording.expect(message.facts)
        pending = Prompt("question", (message.asked,)) if message.asked else None
        read_free_text(Utterance(problems, message.text, pending, {}, Context()))


def record_moves(problems: ProblemReader, recording: Recording) -> list[tuple[float, bool]]:
    """Returns each reading that would be hard to take back: its confidence, and whether it is right."""
    judged = []
    examples = [example for path in move_files(held_out=True) for example in read_moves(path)]
    for scene, text, spans, polarity, _ in track(examples, "Tagging"):
        tagged = tag(networks.tagger_network(), scene, text)
        if (main := main_move(tagged.moves)) and main.kind in HARD_TO_TAKE_BACK:
            judged.append((main.confidence, any(main.kind in span.kinds for span in spans)))
        if scene.kind == "ask":
            answer, question = (
                {ENTAILS: YES, CONTRADICTS: NO}.get(polarity),
                Question("asked", scene.prompt),
            )
            recording.expect({question.id: answer} if answer else {})
            verifier = Verifier(problems.facts.network, lambda _, text=text: text, question)
            score_yes_no(question, tagged, verifier, recording)
    return judged


def read_reports(path: Path) -> Iterator[tuple[list[Recommendation], str, str | None]]:
    """(the file's remedies, a report, the remedy that it is)"""
    fixes, reports = [], []
    for line in read_lines(path):
        if line.startswith("#"):
            title, _, steps = line[1:].strip().partition(" | ")
            fixes.append(Recommendation(title, title, steps))
        else:
            reports.append((line[1:].strip(), fixes[-1].id if line.startswith("+") else None))
    return ((fixes, text, fix) for text, fix in reports)


def record_remedies(problems: ProblemReader, recording: Recording) -> None:
    for path in track(sorted((MOVES / "tried").glob("*.txt")), "Matching remedies"):
        for fixes, text, fix in read_reports(path):
            recording.expect({text: fix} if fix else {})
            match_remedy(text, fixes, problems.embed, problems.facts.network, recording)


def settling_threshold(answers: list[choices.Choice]) -> float:
    """The least probability above which the tagger alone is right often enough."""
    judged = []
    for options, right in answers:
        best = max(options, key=lambda answer: options[answer]["tagger"])
        judged.append((exp(options[best]["tagger"]), best == right))
    chances, is_right = np.array(sorted(judged, reverse=True)).T
    accuracy = np.cumsum(is_right) / np.arange(1, len(judged) + 1)
    return round(float(chances[accuracy >= TAGGER_ACCURACY].min(initial=1)), 3)


def reach(fitted: Calibration, areas: list[choices.Choice]) -> float:
    """How far the right area may trail the leading one before entailment, in logits."""
    gaps = []
    for options, right in areas:
        before = {a: fitted.logit("area", {**given, "entailed": 0}) for a, given in options.items()}
        gaps += [max(before.values()) - before[right]] if right else []
    return round(float(np.quantile(gaps, 1 - OPENINGS_LOST)), 3)


def calibrate() -> Calibration:
    knowledge, old = KnowledgeBase.read(DEVELOPMENT / "watch"), shipped()
    # No filter applies, so that all there is to weigh is recorded.
    unfiltered = {"tagger_settles": 2, "in_domain": 0, "area_reach": inf}
    recording = Recording(old.weights, old.thresholds | unfiltered)
    off_topic = [t for t, act in read_act_examples(MOVES / "acts.yml") if act == "off_topic"]
    own, unrelated = [], []
    for domain in read_domains(DEVELOPMENT):
        problems = Reader(with_questions(knowledge, domain.questions)).problems
        facts = dataclasses.replace(problems.facts, calibration=recording)
        record_facts(dataclasses.replace(problems, facts=facts), domain, recording)
        openings = [m.text for m in domain.messages if not m.asked and m.facts]
        for texts, similarities in ((openings, own), (off_topic, unrelated)):
            similarities += [
                problems.domain_similarity(Parsed.of(t, problems.embed)) for t in texts
            ]
    hard = record_moves(problems, recording)
    record_remedies(problems, recording)

    recorded = dict(sorted(recording.choices.items()))
    fitted = Calibration({model: choices.fit(seen) for model, seen in recorded.items()}, {})
    judged = {model: choices.verdicts(fitted, model, seen) for model, seen in recorded.items()}
    judged["sure"] = judged["very_sure"] = hard
    thresholds = {name: choices.best_threshold(judged[name], cost) for name, cost in COSTS.items()}
    quantiles = {
        "in_domain": np.quantile(own, OPENINGS_LOST),
        "surely_in_domain": np.quantile(unrelated, 1 - OPENINGS_LOST),
    }
    thresholds |= {name: round(float(value), 3) for name, value in quantiles.items()}
    thresholds["area_reach"] = reach(fitted, recorded["area"])
    thresholds["tagger_settles"] = settling_threshold(recorded["yes_no"])
    for name in COSTS:
        taken = [is_right for chance, is_right in judged[name] if chance >= thresholds[name]]
        print(f"{name}: acts on {len(taken)} of {len(judged[name])}, {np.mean(taken):.1%} rightly")
    return Calibration(fitted.weights, thresholds)


if __name__ == "__main__":
    FILE.write_bytes(msgspec.json.format(msgspec.json.encode(calibrate())) + b"\n")
