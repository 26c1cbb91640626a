"""Tells which wordings of a yes/no question ask its opposite: "is it clean?" for "is it dirty?"."""

import numpy as np

from afp_engine.knowledge import NO, YES, Question
from afp_engine.language.facts.entailment import hypothesis
from afp_engine.language.facts.zero_shot import ZeroShotMatcher
from afp_engine.linear import Array

# The prior log odds that a wording has the question's polarity, and the log odds that a certain
# entailment adds.
PRIOR, ENTAILMENT = 1.0, 3.0
MAX_CONSISTENCY = 0.8
ROUNDS = 3


def agreement(wording: Question, question: Question, matcher: ZeroShotMatcher) -> float:
    """From 1, if a yes to the one is a yes to the other, to -1 if it is a no."""
    if wording.ask == question.ask:
        return np.inf
    support = matcher.support(hypothesis(wording, YES), question, [YES])
    return support[YES] - support[NO]


def signs(agreements: Array, wordings: Array, answers: Array, fixes: Array) -> Array:
    """(W,) 1 for each wording that asks the same as the question, and -1 for its opposite.

    Customers with one fix tend to answer alike, so a wording whose answers go against those to the
    others is reversed. That counts as far as this question's answers do follow the fix.

    Parameters
    ----------
    agreements : (W,)
        From `agreement`.
    wordings, answers, fixes : (n,)
        For each time that it was asked. An answer is 1 for yes, -1 for no, and 0 for neither.
    """
    log_odds = PRIOR + ENTAILMENT * agreements
    _, fixes = np.unique(fixes, return_inverse=True)

    def consistency_of(signs: Array) -> float:
        aligned = answers * signs[wordings]
        agreeing = aligned * np.sign(np.bincount(fixes, aligned)[fixes] - aligned)
        return float(np.clip(agreeing.sum() / (np.abs(agreeing).sum() + 2), 0, MAX_CONSISTENCY))

    # Also try starting with no wording reversed, in case a few wrong entailments hide the pattern.
    result = max(np.where(log_odds >= 0, 1, -1), np.ones(len(log_odds), int), key=consistency_of)
    for _ in range(ROUNDS):
        votes, consistency = np.bincount(fixes, answers * result[wordings]), consistency_of(result)
        weight = np.log((1 + consistency) / (1 - consistency))
        for wording in np.argsort(np.abs(log_odds)):
            rows = np.flatnonzero(wordings == wording)
            own = np.bincount(fixes[rows], answers[rows], minlength=len(votes))
            votes -= result[wording] * own
            result[wording] = 1 if log_odds[wording] + weight * (own @ np.sign(votes)) >= 0 else -1
            votes += result[wording] * own
    return result
