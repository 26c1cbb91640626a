"""Splits each recommendation's cases into components, one for each way that it comes about."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import DTypeLike

from afp_engine.inference.cells import Floats, Ints
from afp_engine.inference.matrix import CaseMatrix
from afp_engine.linear import softmax

EM_ROUNDS = 15
EM_SAMPLE = 2_000
EM_SHRINKAGE = 2.0


@dataclass(frozen=True)
class Components:
    """The sufficient statistics of a mixture."""

    labels: Ints
    """(K,) sorted, with every recommendation present."""
    sizes: Floats
    """(K,) cases in each."""
    counts: Floats
    """(K, A) answers given in each."""
    records: Floats
    """(K, Q) the share of each one's cases that answer a question."""
    mentions: Floats
    """(Y, A) answers given unprompted."""

    def astype(self, precision: DTypeLike) -> Components:
        """A mixture takes the precision of the counts that it is made from."""
        counts, records, mentions = (
            table.astype(precision) for table in (self.counts, self.records, self.mentions)
        )
        return Components(self.labels, self.sizes, counts, records, mentions)

    @cached_property
    def label_counts(self) -> Floats:
        """(Y, A) answers given for each recommendation."""
        firsts = np.searchsorted(self.labels, np.arange(len(self.mentions)))
        counts: Floats = np.add.reduceat(self.counts, firsts)
        return counts


def cluster(cases: CaseMatrix, most: int) -> Components:
    """At most `most` components a recommendation: its cases while they are few, else EM clusters."""
    random, cases_of = np.random.default_rng(0), cases.sizes()
    order = np.argsort(cases.labels, kind="stable")
    totals = cases.count(cases.by_label())
    # The cases that are components themselves are encoded together, and handed out in order.
    singles = iter(cases.take(order[cases_of[cases.labels[order]] <= most]).one_hot())
    parts: list[tuple[Floats, Floats]] = []
    for rows, total in zip(np.split(order, np.cumsum(cases_of)[:-1]), totals, strict=True):
        if most == 1 or not len(rows):
            # A fix without cases counts as one case in which nothing was recorded.
            parts.append((np.array([max(len(rows), 1.0)]), total[None]))
        elif len(rows) <= most:
            parts.append((np.ones(len(rows)), np.array(list(islice(singles, len(rows))), float)))
        else:
            parts.append(_split(cases.take(rows), total, most, random))
    sizes, counts = map(np.concatenate, zip(*parts, strict=True))
    labels = np.repeat(np.arange(len(parts)), [len(part[0]) for part in parts])
    records = cases.cells.total(counts) / sizes[:, None]
    mentions = (cases.by_label() @ cases.initial).toarray()
    return Components(labels, sizes, counts, records, mentions)


def _split(
    cases: CaseMatrix, total: Floats, most: int, random: np.random.Generator
) -> tuple[Floats, Floats]:
    """Fit a mixture of categorical distributions to one fix's cases, by EM from k-means++ seeds.

    Parameters
    ----------
    total : (A,)
        The counts of all these cases' answers.

    Returns
    -------
    sizes : (k,)
        The sum of each component's responsibilities, with k ≤ `most`.
    counts : (k, A)
        The answers, weighted by responsibility.
    """
    if not cases.answers.nnz:
        return np.array([float(len(cases))]), total[None]

    from sklearn.cluster import kmeans_plusplus

    cells = cases.cells
    profile = cells.normalise(total + 0.5)
    sample = cases.take(random.permutation(len(cases))[:EM_SAMPLE])
    _, seeds = kmeans_plusplus(sample.answers, most, random_state=0, n_local_trials=1)
    sizes, counts = np.ones(most), sample.take(seeds).one_hot().astype(float)
    # The sample finds the clusters; one last round over all cases sharpens them.
    for batch in [sample] * EM_ROUNDS + [cases]:
        # The M-step's parameters from the last counts, then the E-step's responsibilities.
        log_chances = np.log(cells.normalise(counts + EM_SHRINKAGE * profile)).astype(np.float32)
        shares = softmax(batch.sum_over_answers(log_chances) + np.log(sizes + 1))
        sizes, counts = shares.sum(axis=0), batch.count(shares.T)
    alive = sizes > 0.5
    return sizes[alive] * len(cases) / sizes[alive].sum(), counts[alive]
