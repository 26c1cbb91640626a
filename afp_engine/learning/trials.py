"""Fits the bot to some of the cases, and has others play its users."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from afp_engine import cache, progress
from afp_engine.cache import Arrays
from afp_engine.dialogue import Dialogue
from afp_engine.encoders.networks import bulk_embedding_network, embedding_network
from afp_engine.encoders.pretrained import model_key
from afp_engine.evaluation.dialogues import play, read_openers
from afp_engine.helpdesk import Helpdesk
from afp_engine.knowledge import Case, Cases, KnowledgeBase, Value
from afp_engine.language.openings import Openings
from afp_engine.messages import MAX_CHARACTERS, Problem


class Calibration(NamedTuple):
    """What cross-validation chose. With None, a fit chooses for itself."""

    answers: Arrays | None
    descriptions: Arrays | None


class Results(NamedTuple):
    """One row for each user."""

    right: NDArray[np.bool_]
    """Whether the first fix on offer is theirs."""
    turns: NDArray[np.int64]
    """The question turns before that."""
    belief: NDArray[np.float64]
    """The probability that the bot then gives to their fix."""
    probabilities: NDArray[np.float32]
    """(users, Y) that which it gives to every fix."""

    def part(self, users: slice) -> Results:
        columns: list[Any] = [column[users] for column in self]
        return Results(*columns)


class Trials:
    """Fits and simulations for one knowledge base, on whichever cases are given.

    They are cached, because one run's "after" is usually the next run's "before".
    """

    def __init__(self, knowledge: KnowledgeBase) -> None:
        self._knowledge, settings = knowledge, knowledge.settings
        self._key = cache.digest(
            repr((knowledge.questions, knowledge.recommendations, settings)),
            model_key(settings.embedding_model),
            model_key(settings.entailment_model),
        )

    def calibrate_answers(self, cases: Cases) -> Arrays:
        return cache.cached_arrays(
            "calibrations",
            cache.digest("answers", self._key, _digest(cases)),
            lambda: Helpdesk(self._knowledge, self._unless_served(cases)).model.calibration,
        )

    def calibrate_descriptions(self, cases: Cases) -> Arrays:
        return cache.cached_arrays(
            "calibrations",
            cache.digest("descriptions", self._key, _digest(cases)),
            lambda: self._openings(self._unless_served(cases), None).calibration,
        )

    def run(self, cases: Cases, calibration: Calibration, users: Cases, when: str) -> Results:
        """Fit to `cases`, and talk to `users`. `when` ends the progress message."""

        def compute() -> Arrays:
            dialogue = Helpdesk(self._knowledge, cases, calibration.answers).dialogue
            openers = self._openers(cases, calibration.descriptions, users.descriptions)
            rows = progress.track(range(len(users)), f"Trying the bot {when}")
            columns = zip(*(_try(dialogue, users[r], openers[r]) for r in rows), strict=True)
            return dict(zip(Results._fields, map(np.array, columns), strict=True))

        chosen = [
            arrays and {name: a.tolist() for name, a in arrays.items()} for arrays in calibration
        ]
        key = cache.digest(self._key, _digest(cases), _digest(users), repr(chosen))
        return Results(**cache.cached_arrays("trials", key, compute))

    def _unless_served(self, cases: Cases) -> Cases | None:
        """None if these are the folder's cases, whose fit is likely to be cached."""
        return None if _digest(cases) == _digest(self._knowledge.cases) else cases

    def _openings(self, cases: Cases | None, calibration: Arrays | None) -> Openings:
        network = embedding_network(self._knowledge.settings.embedding_model)
        return Openings(self._knowledge, network, cases, calibration)

    def _openers(
        self, cases: Cases, calibration: Arrays | None, descriptions: Sequence[str]
    ) -> list[Problem]:
        if not any(descriptions):
            return [Problem("")] * len(descriptions)
        knowledge = self._knowledge
        network = bulk_embedding_network(knowledge.settings.embedding_model, len(knowledge.cases))
        texts = [text[:MAX_CHARACTERS] for text in descriptions]
        return read_openers(self._openings(cases, calibration), network, texts)


def _digest(cases: Cases) -> str:
    return cache.digest(cases.labels.tobytes(), cases.hashes().tobytes())


def _try(
    dialogue: Dialogue, case: Case, opener: Problem
) -> tuple[bool, int, float, NDArray[np.float32]]:
    """One row of `Results`. The user opens as the case did, and answers what it records."""

    def answer(id: str) -> Value | None:
        return case.answers.get(id, dialogue.knowledge.questions[id].unrecorded)

    volunteered = {id: value for id in case.initial if (value := answer(id)) is not None}
    _, offer, turns, state = play(dialogue, opener, volunteered, answer)
    probe, fix = dialogue.probe(state), case.recommendation
    return (
        offer.recommendation == fix,
        turns,
        probe.probability(fix),
        probe.probabilities.astype(np.float32),
    )
