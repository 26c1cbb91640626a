"""Stratified hold-out splits, for cross-validation and for evaluation."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from afp_engine.knowledge.cases import ranks_within
from afp_engine.linear import Array


class Split(NamedTuple):
    kept: Array
    """The rows to fit on, in rising order."""
    held: Array
    """The rows to test on, in the order of their keys."""


def splits(
    labels: Array,
    share: float,
    *,
    keys: Array | None = None,
    most: int | None = None,
    enough: int | None = None,
    min_size: int = 2,
) -> Iterator[Split]:
    """Stratified folds, which hold out disjoint sets of rows. For one split, take the first.

    A label's m rows are ranked by key. Fold k holds out the ranks from round(k × share × m) up to,
    but not including, round((k + 1) × share × m). A fold is empty if every label is too small.

    Parameters
    ----------
    labels : (n,) integers from 0
    share
        Of each label's rows, for one fold. There are at most 1 / share folds.
    keys : (n,) or None for a random order that is the same on every call
        With a hash of each row, a new row leaves nearly all others in their folds.
    most
        The most rows that one fold holds out. The others are kept.
    enough
        Stop once the folds have held out this many rows in all.
    min_size
        A label with fewer rows is never held out.
    """
    keys = np.random.default_rng(0).permutation(len(labels)) if keys is None else keys
    ranks, sizes = ranks_within(labels, keys), np.bincount(labels)[labels]
    by_key, total = np.argsort(keys, kind="stable"), 0
    for start, end in pairwise(np.arange(int(1 / share) + 1) * share):
        is_in_fold = (np.round(start * sizes) <= ranks) & (ranks < np.round(end * sizes))
        held = by_key[(is_in_fold & (sizes >= min_size))[by_key]][:most]
        yield Split(np.delete(np.arange(len(labels)), held), held)
        total += len(held)
        if enough is not None and total >= enough:
            return


def groups(members: Array, count: int) -> list[Array]:
    """`members` dealt at random into `count` groups of about one size, the same on every call."""
    one_label = np.zeros(len(members), dtype=int)
    return [members[held] for _, held in splits(one_label, 1 / count, min_size=1)]
