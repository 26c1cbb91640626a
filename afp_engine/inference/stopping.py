"""A stopping rule learned from simulated dialogues, for `stop: learned`."""

import numpy as np

from afp_engine.inference.belief import entropy_by_answer
from afp_engine.inference.cells import Floats, Mask

POLICY_ROUNDS = 8


def state_features(probabilities: Floats, best_gain: Floats | float, turn: int) -> Floats:
    """(…, F) the features of a dialogue's state, in which the stopping rule is linear.

    Parameters
    ----------
    probabilities : (…, Y)
        The posterior.
    best_gain : (…)
        Of the best open question, in bits.
    turn
        How many questions have been asked.
    """
    ranked = np.sort(probabilities, axis=-1)
    doubt, second = 1 - ranked[..., -1], ranked[..., -2:-1].sum(axis=-1)
    entropy = entropy_by_answer(probabilities[..., None])[..., 0]
    gain, one = np.maximum(best_gain, 0), np.ones_like(doubt)
    return np.stack(
        [one, doubt, doubt**2, second, entropy, gain, gain**0.5, doubt * turn / 10], axis=-1
    )


def should_stop(rule: Floats, state: Floats) -> bool:
    return bool(state @ rule <= 0)


def learn_rule(states: Floats, right: Floats, turn_cost: float) -> Floats:
    """Fit the stopping rule by least-squares policy iteration.

    The reward is (1 if right) - turn_cost × turns. Each round computes the advantage of one more
    question under the current policy, by backward induction, and fits a ridge regression to it. The
    next policy stops wherever the predicted advantage is not positive.

    Parameters
    ----------
    states : (N, T + 1, F)
        `state_features` of N dialogues, before each of T turns and after the last.
    right : (N, T + 1)
        1 where stopping would give the true fix.

    Returns
    -------
    (F,) the regression's weights.
    """
    if right.shape[1] < 2:
        return np.zeros(states.shape[-1])
    seen: Floats = states[:, :-1].reshape(-1, states.shape[-1])
    goes_on: Mask = np.ones(right[:, :-1].shape, dtype=bool)
    for _ in range(POLICY_ROUNDS):
        value, advantage = right[:, -1], np.zeros(goes_on.shape)
        for turn in reversed(range(goes_on.shape[1])):
            advantage[:, turn] = value - turn_cost - right[:, turn]
            value = right[:, turn] + goes_on[:, turn] * advantage[:, turn]
        rule: Floats = np.linalg.solve(
            seen.T @ seen + 0.1 * np.eye(seen.shape[1]), seen.T @ advantage.ravel()
        )
        goes_on = (seen @ rule > 0).reshape(goes_on.shape)
    return rule
