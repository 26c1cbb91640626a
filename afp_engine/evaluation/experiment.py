"""A knowledge base split into cases to learn from and users to simulate, with every method."""

import dataclasses
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from afp_engine.cache import Arrays
from afp_engine.encoders.networks import bulk_embedding_network, embedding_network
from afp_engine.errors import InputError
from afp_engine.evaluation import baselines
from afp_engine.evaluation.agents import Memo, Prober
from afp_engine.evaluation.dialogues import read_openers
from afp_engine.evaluation.simulation import Method, Runs, simulate
from afp_engine.evaluation.users import Behaviour
from afp_engine.helpdesk import Helpdesk
from afp_engine.inference.cells import Mask
from afp_engine.inference.matrix import CaseMatrix
from afp_engine.inference.model import Model
from afp_engine.knowledge import Cases, KnowledgeBase
from afp_engine.language.openings import Openings
from afp_engine.messages import MAX_CHARACTERS, Problem
from afp_engine.splits import splits

HELD_OUT_SHARE = 0.3

BOT = "this bot, single questions"
GROUPED = "this bot, grouped questions"
DESCRIBED = "this bot, with descriptions"
PAPER = "the paper's algorithm"


class _Described(NamedTuple):
    openers: list[Problem]
    """Each user's description, as the reader weighs it."""
    calibration: Arrays


class Experiment:
    """A model that was fitted to some cases, and others to play its users.

    Parameters
    ----------
    source
        Where the users come from, in words for the report.
    seen
        The cases to fit. None for all of the folder's, whose fit may be cached.
    unseen
        One simulated user each.
    calibrated_by
        Another experiment, whose cross-validated hyperparameters this one takes over.
    """

    def __init__(
        self,
        knowledge: KnowledgeBase,
        source: str,
        seen: Cases | None,
        unseen: Cases,
        seed: int,
        *,
        calibrated_by: Experiment | None = None,
    ) -> None:
        self.knowledge, self.source, self.seed = knowledge, source, seed
        self.seen, self.unseen = seen, unseen
        self._calibrated_by = calibrated_by
        self.model: Model = Helpdesk(
            knowledge, seen, calibrated_by.model.calibration if calibrated_by else None
        ).model
        self.users = CaseMatrix.encode(unseen, self.model.cells)
        self.training = CaseMatrix.encode(seen or knowledge.cases, self.model.cells)

    @classmethod
    def split(
        cls, knowledge: KnowledgeBase, *, users: int | None = None, seed: int = 0
    ) -> Experiment:
        if not len(knowledge.cases) or not knowledge.questions:
            raise InputError(
                "there is nothing to evaluate", "Add questions and cases.", file=knowledge.folder
            )
        random = np.random.default_rng(seed)
        source, seen, unseen = _split(knowledge, random)
        unseen = unseen.take(np.sort(random.permutation(len(unseen))[:users]))
        return cls(knowledge, source, seen, unseen, seed)

    def model_with(self, **settings: Any) -> Model:
        return Helpdesk(self._with_settings(**settings), self.seen).model

    def methods(self) -> dict[str, Method]:
        model, group, owner = self.model, self.knowledge.settings.group, self.model.cells.owner
        root = baselines.Node(self.training, np.arange(len(self.training)))
        single, grouped, published = Memo(), Memo(), Memo()
        methods: dict[str, Method] = {BOT: lambda _, opening: Prober(model, opening, memo=single)}
        if group > 1 and model.yes_no.any():
            methods[GROUPED] = lambda _, opening: Prober(model, opening, group=group, memo=grouped)
        if any(self.unseen.descriptions):
            # The description stands in for the opening facts, which it would otherwise repeat.
            methods[DESCRIBED] = lambda row, opening: Prober(
                model,
                [] if self._described.openers[row].prior else opening,
                description=self._described.openers[row],
                group=group,
            )
        return methods | {
            PAPER: lambda _, opening: Prober(
                self._paper, opening, as_published=True, memo=published
            ),
            "static tree": lambda *_: baselines.Tree(root, {}),
            "tree over matching cases": lambda _, opening: baselines.Tree(
                root, {int(owner[c]): c for c in opening}
            ),
            "case-based reasoning": lambda _, opening: baselines.CaseBased(self.training, opening),
        }

    def run(self, name: str, method: Method, behaviour: Behaviour, *, turns: int) -> Runs:
        return simulate(name, method, self.users, behaviour, turns=turns, seed=self.seed)

    def right_given_everything(self) -> Mask:
        right: Mask = (
            baselines.regress_on_everything(self.training, self.users).argmax(axis=1)
            == self.users.labels
        )
        return right

    def _with_settings(self, **settings: Any) -> KnowledgeBase:
        return dataclasses.replace(
            self.knowledge, settings=replace(self.knowledge.settings, **settings)
        )

    @cached_property
    def _paper(self) -> Model:
        knowledge = self._with_settings(engine="paper", stop="threshold", cost_weight=0.0)
        # The paper learns from cases alone, so no answers are estimated for fixes that lack them.
        return Model.load(knowledge, self.seen or knowledge.cases, lambda *_: {})

    @cached_property
    def _described(self) -> _Described:
        knowledge, model = self.knowledge, self.knowledge.settings.embedding_model
        borrowed = self._calibrated_by._described.calibration if self._calibrated_by else None
        openings = Openings(knowledge, embedding_network(model), self.seen, borrowed)
        # Users open with something like a ticket's subject, and not with all that it went on to say.
        subjects = [text.partition("\n")[0][:MAX_CHARACTERS] for text in self.unseen.descriptions]
        network = bulk_embedding_network(model, len(self.training))
        return _Described(read_openers(openings, network, subjects), openings.calibration)


def _split(
    knowledge: KnowledgeBase, random: np.random.Generator
) -> tuple[str, Cases | None, Cases]:
    if (path := knowledge.folder / "test.jsonl").exists():
        if not len(unseen := knowledge.read_cases(path)):
            raise InputError("this file has no cases", "Add some, or remove it.", file=path)
        return "test.jsonl", None, unseen
    cases = knowledge.cases
    sizes = np.bincount(cases.labels)
    if np.median(sizes[sizes > 0]) < 3:
        return (
            "the cases that were learned from, as there are too few a fix to hold any out",
            None,
            cases,
        )
    keys = np.argsort(random.permutation(len(cases)))
    kept, held = next(splits(cases.labels, HELD_OUT_SHARE, keys=keys))
    seen, unseen = cases.take(kept), cases.take(np.sort(held))
    return f"a held-out {HELD_OUT_SHARE:.0%} of the cases", seen, unseen
