"""Hold-out evaluation of an import: simulated dialogues with tickets that it has not seen."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from afp_engine import progress
from afp_engine.dialogue import Dialogue
from afp_engine.encoders.networks import bulk_embedding_network, embedding_network
from afp_engine.evaluation.dialogues import play, read_openers
from afp_engine.helpdesk import Helpdesk
from afp_engine.inference.probe import Probe
from afp_engine.knowledge import Case, KnowledgeBase, Settings, Value
from afp_engine.language.openings import Openings
from afp_engine.linear import Array
from afp_engine.messages import Problem
from afp_engine.mining.questions.gains import DONT_KNOW
from afp_engine.mining.report import Accuracy
from afp_engine.splits import splits

HELD_OUT_SHARE, MIN_HELD_OUT, MAX_HELD_OUT = 0.2, 10, 1_000
THRESHOLDS = (0.99, 0.985, 0.98, 0.975, 0.97, 0.965, 0.96, 0.95, 0.94, 0.93, 0.92)
# The most users that may get a shortlist. The bot has more tickets than the held-out fit, so it
# asks a little less.
MOST_CLARIFIED = 0.3


class Fold(NamedTuple):
    kept: Array
    held: Array
    openers: list[Problem]
    """The held-out rows' openings, read by a classifier that was fitted to the kept rows only."""


def folds(knowledge: KnowledgeBase, *, enough: int) -> list[Fold]:
    """As many as it takes to hold out `enough` cases. Every fix keeps a case.

    They share the whole classifier's `calibration`, which is ten numbers and most of a fit's time.
    """
    cases, found = knowledge.cases, list[Fold]()
    by_fold = splits(
        cases.labels, HELD_OUT_SHARE, most=MAX_HELD_OUT, enough=max(enough, MIN_HELD_OUT)
    )
    # Where every fix has very few cases, a fold may be empty.
    wanted = [split for split in by_fold if len(split.held)]
    if HELD_OUT_SHARE * len(cases) < MIN_HELD_OUT or not wanted:
        return found
    # Examples are subjects, and may be those of held-out tickets.
    fixes = {id: replace(fix, examples=()) for id, fix in knowledge.recommendations.items()}
    bare = dataclasses.replace(knowledge, recommendations=fixes)
    model = knowledge.settings.embedding_model
    network = bulk_embedding_network(model, len(cases))
    calibration = Openings(knowledge, embedding_network(model)).calibration
    for kept, held in wanted:
        openings = Openings(bare, embedding_network(model), cases.take(kept), calibration)
        subjects = [cases.descriptions[row].partition("\n")[0] for row in held]
        found.append(Fold(kept, held, read_openers(openings, network, subjects)))
    return found


def choose_threshold(knowledge: KnowledgeBase, fold: Fold) -> float:
    """The highest threshold at which most held-out users get one fix instead of a shortlist."""
    model = Helpdesk(knowledge, knowledge.cases.take(fold.kept)).model
    probes = (Probe(model, prior=each.prior, novelty=each.novelty) for each in fold.openers)
    surest = np.array([probe.probabilities.max() for probe in probes])
    affordable = (t for t in THRESHOLDS if (surest < t).mean() <= MOST_CLARIFIED)
    return next(affordable, Settings().threshold)


def evaluate(knowledge: KnowledgeBase, folds: Sequence[Fold]) -> Accuracy | None:
    """Accuracy on simulated users, who open with a ticket's subject and know most answers."""
    results, random = [], np.random.default_rng(0)
    for fold in folds:
        dialogue = Helpdesk(knowledge, knowledge.cases.take(fold.kept)).dialogue
        areas = _areas(knowledge, fold.kept)
        for at, row in enumerate(progress.track(fold.held.tolist(), "Trying held-out tickets")):
            case, opener = knowledge.cases[row], fold.openers[at]
            results.append(_converse(dialogue, _with_area(case, opener, areas), opener, random))
    return Accuracy(len(results), *np.mean(results, axis=0).tolist()) if results else None


def _areas(knowledge: KnowledgeBase, rows: Array) -> dict[str, tuple[str, Value]]:
    """Fix → the problem area's question, and its answer."""
    area, cases = knowledge.area, (knowledge.cases[row] for row in rows)
    if area is None:
        return {}
    return {c.recommendation: (area.id, c.answers[area.id]) for c in cases if area.id in c.answers}


def _with_area(case: Case, opener: Problem, areas: Mapping[str, tuple[str, Value]]) -> Case:
    """The case with its area guessed from the opening. Its true area would give away its fix."""
    shares: dict[tuple[str, Value], float] = {}
    for fix in (fix for fix in opener.prior if fix in areas):
        shares[areas[fix]] = shares.get(areas[fix], 0) + opener.prior[fix]
    if not shares:
        return case
    id, guess = max(shares, key=shares.__getitem__)
    return case._replace(
        answers=case.answers | {id: guess}, initial=list(dict.fromkeys([*case.initial, id]))
    )


def _converse(
    dialogue: Dialogue, case: Case, opener: Problem, random: np.random.Generator
) -> list[float]:
    """The fields of `Accuracy`, for one ticket."""

    def answer(id: str) -> Value | None:
        return case.answers[id] if id in case.answers and random.random() >= DONT_KNOW else None

    volunteered = {id: case.answers[id] for id in case.initial}
    first, reply, turns, _ = play(dialogue, opener, volunteered, answer, singly=True)
    is_clarified = first.kind in ("question", "shortlist") or first.is_turned_away
    right = case.recommendation
    return [
        next(iter(opener.prior), None) == right,
        reply.recommendation == right,
        right in reply.recommendations,
        is_clarified,
        turns,
    ]
