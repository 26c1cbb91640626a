"""Groups the wordings of one question, by average-linkage clustering with constraints.

Embeddings alone join "is the outlet working?" with "is the charger working?", and miss "does it run out
of juice?" for "does it drain fast?". So where a question stands in its threads counts as well.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_matrix

from afp_engine.encoders.networks import Matrix
from afp_engine.linear import Array

# The similarity of two groups is the mean cosine of their wordings, plus these times the cosines of
# what came before them, what came after, and their fixes. It must reach SAME for a merge.
BEFORE, AFTER, FIX = 0.4, 0.15, 0.15
SAME = 1.0
# From a cosine of SURELY, two wordings are one question wherever they occur. Below NEVER, they
# never are.
SURELY, NEVER = 0.8, 0.4
# An agent seldom asks one thing twice, so groups that share this many of their threads stay apart.
MAX_TOGETHER = 0.15
MIN_APART = 3
# Where agents follow no script, a question's position says nothing, so leftovers are grouped at
# this cosine.
ALIKE = 0.6


def group(
    wordings: Matrix,
    before: Matrix,
    after: Matrix,
    threads: Array,
    fixes: Array,
    kinds: Array,
    is_answered: Array,
) -> list[list[int]]:
    """The rows of each group, the largest first.

    Parameters
    ----------
    wordings, before, after : (n, d)
        Unit embeddings of each question as it was asked, of the one before it or else the opening,
        and of the one after it or else the instruction.
    threads, fixes : (n,)
        Where it was asked, and how that thread ended.
    kinds : (n,)
        Only questions of one kind are grouped.
    is_answered : (n,)
        A question that got no answer may well be asked again.
    """
    members = _same_wording(wordings, kinds)
    grouped = _membership(np.concatenate(members), [len(rows) for rows in members], len(wordings))
    sizes = np.array([len(rows) for rows in members], dtype=np.float32)
    meaning = _gram(grouped @ wordings)
    contexts = [
        _gram(grouped @ each) for each in (before, after, _one_hot(fixes, np.ones(len(fixes))))
    ]
    together = _gram(grouped @ _one_hot(threads, is_answered))
    kind, is_live = kinds[[rows[0] for rows in members]], np.ones(len(members), dtype=bool)

    def scores(row: int) -> Array:
        near = meaning[row] / (sizes[row] * sizes)
        earlier, later, fix = (
            sums[row] / np.sqrt(np.maximum(sums[row, row] * sums.diagonal(), 1))
            for sums in contexts
        )
        total = near + BEFORE * earlier + AFTER * later + FIX * fix
        total = np.where(near >= SURELY, np.maximum(total, SAME + near - SURELY), total)
        is_allowed = is_live & (kind == kind[row]) & (near >= NEVER)
        is_allowed &= together[row] <= MAX_TOGETHER * np.minimum(sizes[row], sizes)
        is_allowed[row] = False
        allowed: Array = np.where(is_allowed, total, 0)
        return allowed

    table = np.array([scores(row) for row in range(len(members))], dtype=np.float32)
    best = table.max(axis=1)
    while best.max() >= SAME:
        kept = int(best.argmax())
        gone = int(table[kept].argmax())
        members[kept] += members[gone]
        sizes[kept] += sizes[gone]
        is_live[gone] = False
        for sums in (meaning, *contexts, together):
            sums[kept] += sums[gone]
            sums[:, kept] += sums[:, gone]
        is_stale = (best > 0) & (table[:, [kept, gone]].max(axis=1) >= best)
        table[gone] = table[:, gone] = 0
        table[kept] = table[:, kept] = scores(kept)
        best = np.maximum(best, table[kept])
        best[is_stale] = table[is_stale].max(axis=1)
        best[[kept, gone]] = table[kept].max(), 0
    groups = [members[row] for row in np.flatnonzero(is_live)]
    return sorted(
        map(sorted, _join_strays(groups, wordings, threads, kinds)), key=len, reverse=True
    )


def split_by_area(
    groups: list[list[int]], areas: Array, fixes: Array, is_first: Array
) -> list[list[int]]:
    """A question that is a regular step in two problem areas, after different ones, becomes two.

    Each can then have its own prerequisite. The arrays are (n,), and `is_first` is within a thread.
    """
    owners = np.zeros(len(areas), dtype=int)
    for number, rows in enumerate(groups):
        owners[rows] = number
    previous, sizes = np.where(is_first, -1, np.roll(owners, 1)), np.bincount(fixes[is_first])

    def follows(part: list[int]) -> int:
        """The group that comes before this part in most threads of its fixes, or -1."""
        ((before, count),) = Counter(previous[part].tolist()).most_common(1)
        return (
            int(before) if count >= max(MIN_APART, sizes[np.unique(fixes[part])].sum() / 2) else -1
        )

    result = []
    for rows in groups:
        parts = [[row for row in rows if areas[row] == area] for area in np.unique(areas[rows])]
        main, *others = sorted(parts, key=len, reverse=True)
        usual = follows(main)
        apart = [part for part in others if usual >= 0 and follows(part) not in (-1, usual)]
        result += [*apart, sorted({*rows}.difference(*apart))]
    return sorted(result, key=len, reverse=True)


def _join_strays(
    groups: list[list[int]], wordings: Matrix, threads: Array, kinds: Array
) -> list[list[int]]:
    """Groups that have just one thread are clustered again, by their wordings alone."""
    strays = [rows for rows in groups if len({*threads[rows]}) == 1]
    if len(strays) < 2:
        return groups
    first = [rows[0] for rows in strays]
    near = wordings[first] @ wordings[first].T
    near[np.equal.outer(threads[first], threads[first])] = 0
    near[np.not_equal.outer(kinds[first], kinds[first])] = -1
    tree = linkage(np.maximum(1 - near[np.triu_indices(len(first), 1)], 0), "average")
    joined: dict[int, list[int]] = {}
    for rows, number in zip(strays, fcluster(tree, 1 - ALIKE, "distance"), strict=True):
        joined.setdefault(number, []).extend(rows)
    return [*(rows for rows in groups if len({*threads[rows]}) > 1), *joined.values()]


def _same_wording(wordings: Matrix, kinds: Array) -> list[list[int]]:
    rows: dict[tuple[bytes, int], list[int]] = {}
    for row, vector in enumerate(wordings):
        rows.setdefault((vector.tobytes(), kinds[row]), []).append(row)
    return list(rows.values())


def _membership(rows: Array, sizes: Sequence[int], count: int) -> csr_matrix:
    return csr_matrix((np.ones(count, np.float32), rows, np.cumsum([0, *sizes])))


def _one_hot(values: Array, is_counted: Array) -> csr_matrix:
    rows = np.arange(len(values))
    return csr_matrix((is_counted.astype(np.float32), (rows, values)))


def _gram(sums: Matrix | csr_matrix) -> Matrix:
    products = sums @ sums.T
    dense: Matrix = products if isinstance(products, np.ndarray) else products.toarray()
    return dense
