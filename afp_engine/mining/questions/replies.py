"""Reads customers' messages with the readers that the bot uses in a conversation."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from afp_engine import progress
from afp_engine.encoders import networks
from afp_engine.knowledge import NO, YES, Question, Settings, Value
from afp_engine.language import calibration
from afp_engine.language.exact.polarity import echoed_answer
from afp_engine.language.facts.answers import score_yes_no
from afp_engine.language.facts.extraction import FactReader
from afp_engine.language.facts.statements import StatementIndex
from afp_engine.language.facts.verifier import Verifier
from afp_engine.language.message import Parsed
from afp_engine.language.moves.scene import Scene
from afp_engine.language.moves.tagger import tag
from afp_engine.mining.questions.exchanges import Exchange
from afp_engine.text.lang.en import declaratives

MAX_WORKERS = 8
OPENING_CHARACTERS = 500


def side_by_side[T, R](work: Callable[[T], R], items: Sequence[T], activity: str) -> list[R]:
    """Maps `work` over the items on a pool of threads.

    The networks release the GIL, so all cores are used.
    """
    pool = ThreadPoolExecutor(min(os.process_cpu_count() or 1, MAX_WORKERS))
    try:
        results = pool.map(work, items)
        return [next(results) for _ in progress.track(items, activity)]
    finally:
        pool.shutdown(cancel_futures=True)


def as_question(exchange: Exchange) -> Question:
    said = declaratives.statements(exchange.question)
    return Question("", exchange.text, statements=dict(zip((YES, NO), said or (), strict=False)))


def read_yes_no(question: Question, reply: str, settings: Settings) -> str | None:
    if not reply or (plain := echoed_answer(reply)):
        return plain if reply else None
    chances = weigh_yes_no(question, reply, settings)
    best = max(chances, key=chances.__getitem__)
    return best if chances[best] >= calibration.shipped().thresholds["yes_no"] else None


def weigh_yes_no(
    question: Question, reply: str, settings: Settings, opening: str = ""
) -> dict[str, float]:
    tagged = tag(networks.tagger_network(), Scene("ask", question.ask, opening), reply)
    verifier = Verifier(
        networks.entailment_network(settings.entailment_model), lambda _: reply, question
    )
    return score_yes_no(question, tagged, verifier, calibration.shipped())


def read_openings(
    openings: Sequence[str], questions: Mapping[str, Question], settings: Settings
) -> list[dict[str, Value]]:
    """The answers that each volunteers."""
    embed = networks.embedding_network(settings.embedding_model)
    entail = networks.entailment_network(settings.entailment_model)
    reader = FactReader(StatementIndex(questions, embed), entail, calibration.shipped())

    def read(opening: str) -> dict[str, Value]:
        facts = reader.read(Parsed.of(opening[:OPENING_CHARACTERS], embed), None, {}, {}, None)
        return {fact.question: fact.answer for fact in facts}

    return side_by_side(read, openings, "Reading openings")
