"""Plays simulated users against a method."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from afp_engine import progress
from afp_engine.evaluation.agents import Agent, Guess
from afp_engine.evaluation.turns import converse
from afp_engine.evaluation.users import Behaviour, Remark, User
from afp_engine.inference.cells import Floats, Ints, Mask
from afp_engine.inference.matrix import CaseMatrix

type Method = Callable[[int, list[int]], Agent]
"""(the test case's row, the opening's cells) → the helpdesk's side of that dialogue."""
type Said = tuple[dict[int, int], list[Remark]]
"""The arguments of `Agent.hear`."""


@dataclass(frozen=True)
class Runs:
    """N dialogues, seen before each of T turns and after the last.

    They go on past the threshold, so that one run serves every stopping rule. One that runs out
    of questions stays as it ended.

    `truth` is (N,), and the other arrays are (N, T + 1). See `Guess` for those not described here.
    """

    truth: Ints
    best: Ints
    confidence: Floats
    turns: Ints
    """The turns taken so far."""
    facts: Ints
    """The questions asked so far."""
    done: Mask
    none_of_ours: Floats

    @property
    def right(self) -> Mask:
        right: Mask = self.best == self.truth[:, None]
        return right


def simulate(
    name: str, method: Method, cases: CaseMatrix, behaviour: Behaviour, *, turns: int, seed: int
) -> Runs:
    """One dialogue of up to `turns` turns for each case. `name` is for the progress display."""
    seen = np.zeros((6, len(cases), turns + 1))
    for row in progress.track(range(len(cases)), f"Simulating: {name}"):
        user = User(cases, row, behaviour, seed)
        steps = _dialogue(method(row, user.opening), user, turns)
        seen[:, row] = np.transpose(steps + steps[-1:] * (turns + 1 - len(steps)))
    best, confidence, rest, stops, taken, asked = seen
    return Runs(
        cases.labels,
        best.astype(int),
        confidence,
        taken.astype(int),
        asked.astype(int),
        stops > 0,
        rest,
    )


def _dialogue(agent: Agent, user: User, turns: int) -> list[tuple[float, ...]]:
    """After the opening and after each turn: the `Guess`, then the turns and the questions so far."""

    def bot(said: Said) -> Guess:
        agent.hear(*said)
        return agent.guess()

    def respond(_: Guess) -> Said | None:
        if not (questions := agent.ask()):
            return None
        # Remarks are drawn first, so that no answer is corrected in the turn that gives it.
        remarks = user.remarks()
        return {question: user.answer(question) for question in questions}, remarks

    # The agent was made with the user's opening, so the first message adds nothing.
    nothing: Said = ({}, [])
    exchanges = converse(bot, respond, nothing, max_turns=turns)
    facts = list(accumulate(len(answers) for (answers, _), _ in exchanges))
    return [(*guess, turn, facts[turn]) for turn, (_, guess) in enumerate(exchanges)]
