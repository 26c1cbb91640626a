"""Whether a batch of cases has labels that are unrelated to its problems, as after a mis-sorted export.

A small batch of that kind hardly moves the bot's accuracy, so comparing two fits does not show it.
That the bot disagrees with the labels is no proof either: the cases most worth learning are those
that it got wrong. But even then, it finds a fix likelier for the cases that needed it than for the
others. After shuffling it does not.
"""

import numpy as np

from afp_engine.linear import Array

# Apart from the cases of the commonest fix. With fewer, shuffling changes too little to be seen.
MIN_CASES = 4
# The mean rank of labels that are unrelated to their cases.
BY_CHANCE = 0.5
# If even its own guesses would rank lower than this, the bot cannot tell these cases apart.
MIN_EXPECTED = 0.7
STANDARD_ERRORS = 1.645


def can_be_checked(labels: Array) -> bool:
    return len(labels) - int(np.bincount(labels).max(initial=0)) >= MIN_CASES


def looks_shuffled(probabilities: Array, labels: Array) -> bool:
    """Whether the labels' mean rank is significantly nearer to chance than to what the bot expects.

    rank[i, y] is the share of the other cases for which fix y is less likely than for case i. The
    mean of rank[i, labels[i]] is then like an area under the ROC curve. The bot expects
    Σ_y probabilities[i, y] × rank[i, y] for case i.

    Parameters
    ----------
    probabilities : (n, Y)
        Pr(y | case), from a bot that was fitted without these cases.
    labels : (n,)
    """
    from scipy.stats import rankdata

    if not can_be_checked(labels):
        return False
    count = len(labels)
    ranks = (rankdata(probabilities, axis=0) - 1) / (count - 1)
    expected = np.average(ranks, weights=probabilities)
    observed = ranks[np.arange(count), labels].mean()
    # Shuffled labels have ranks that are uniform over `count` evenly spaced values.
    standard_error = np.sqrt((count + 1) / (12 * (count - 1)) / count)
    limit = (BY_CHANCE + expected) / 2 - STANDARD_ERRORS * standard_error
    return bool(expected >= MIN_EXPECTED and observed < limit)
