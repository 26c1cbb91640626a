"""Calibrates "none of ours" on the owner's own cases, by withholding fixes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from afp_engine import splits
from afp_engine.inference import novelty
from afp_engine.inference.belief import TINY
from afp_engine.inference.cells import Floats, Ints, Mask
from afp_engine.inference.engines.mixture import Mixture
from afp_engine.inference.fitting.rollouts import as_evidence, roll_out
from afp_engine.inference.matrix import CaseMatrix
from afp_engine.knowledge import Settings
from afp_engine.linear import fit_log_ratio

GROUPS = 5
USERS, TURNS = 500, 8
MIN_FIXES = 3
# What is stated matters where a fix is about to be offered, so earlier turns count for less.
EARLY_WEIGHT = 0.1
MIN_STOPS = 10
# In nats, tried in turn on the weight of `Features.conclusion`.
CAUTION = np.linspace(0, 1.5, 7)


class Dialogue(NamedTuple):
    """One simulated dialogue at T moments: before its first answer, and after each."""

    features: Floats
    """(T, F)"""
    surest: Floats
    """(T,) the probability of the best of the known fixes."""
    right: Mask
    """(T,)"""
    is_novel: bool


def fit_novelty(
    folds: Sequence[tuple[Mixture, CaseMatrix]], settings: Settings, answer_error: float
) -> Floats:
    """(F,) the weights of `novelty.Features`, from each fold's model and its held-out cases.

    With too few fixes to withhold any, the result is empty.
    """
    present = np.unique(np.concatenate([held.labels for _, held in folds]))
    if len(present) < MIN_FIXES:
        return np.zeros(0)
    dialogues = list(_dialogues(folds, present, answer_error))
    weights = fit_log_ratio(
        np.concatenate([each.features for each in dialogues]),
        np.concatenate([np.full(len(each.surest), each.is_novel) for each in dialogues]),
        np.array(novelty.DEFAULT_WEIGHTS),
        np.concatenate([(EARLY_WEIGHT + each.surest**4) / TURNS for each in dialogues]),
    )
    # A dialogue stops the first time that a fix passes the threshold, which favours the turns where it
    # is overrated. So being calibrated at each turn is not enough.
    for caution in CAUTION:
        raised: Floats = weights + np.array(novelty.Features(conclusion=caution))
        if _keeps_threshold(dialogues, raised, settings):
            break
    return raised


def _keeps_threshold(dialogues: list[Dialogue], weights: Floats, settings: Settings) -> bool:
    """Whether dialogues that reach t are right that often, weighted to `unknown_problems`."""
    share, right, counts = settings.unknown_problems, [], []
    for each in dialogues:
        none = np.array([novelty.probability(share, ratio) for ratio in each.features @ weights])
        if (stops := each.surest * (1 - none) >= settings.threshold).any():
            right.append(each.right[stops.argmax()])
            counts.append(share if each.is_novel else 1 - share)
    return len(right) < MIN_STOPS or np.dot(right, counts) >= settings.threshold * sum(counts)


def _dialogues(
    folds: Sequence[tuple[Mixture, CaseMatrix]], present: Ints, answer_error: float
) -> Iterator[Dialogue]:
    """The fixes are dealt into groups, and each is withheld in turn. Half the users need one that is."""
    random, groups = np.random.default_rng(0), min(GROUPS, len(present))
    group_of = np.full(folds[0][1].label_count, -1)
    for group, fixes in enumerate(splits.groups(present, groups)):
        group_of[fixes] = group
    for mixture, held in folds:
        users = held.take(random.permutation(len(held))[: USERS // len(folds)])
        shift = random.integers(1, groups, len(users)) * (np.arange(len(users)) % 2)
        withheld = (group_of[users.labels] + shift) % groups
        for group in np.unique(withheld):
            some, lift = users.take(np.flatnonzero(withheld == group)), 1.0 * (group_of != group)
            asked = roll_out(mixture, some, turns=TURNS, answer_error=answer_error, lift=lift)
            for row, label in enumerate(some.labels):
                yield _replay(mixture, some.said(row), asked.answers[row], lift, label)


def _replay(mixture: Mixture, said: Ints, answers: Ints, lift: Floats, label: int) -> Dialogue:
    evidence = as_evidence(mixture.cells, said, answers)
    is_heard = np.tri(len(evidence) + 1, len(evidence), -1)[len(said) :]
    logs = is_heard @ np.log(mixture.likelihoods(evidence) + TINY)
    belief = mixture.belief(logs, mixture.prior(lift))
    features = novelty.features(mixture, evidence, lift, belief)
    surest, best = belief.probabilities.max(axis=1), belief.probabilities.argmax(axis=1)
    return Dialogue(features, surest, best == label, not lift[label])
