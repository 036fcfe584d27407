"""The best cut of a number: try a threshold between every pair of neighbouring values.

Rows that lack the number go wherever suits them. They rank last, so the first sweep has them on
the right, and its last cut asks "is it missing?". If there are any, a second sweep puts them first.
"""

import math

import numpy as np

from explorer.trees.compiled.columns import SORTED, Columns, rank_of, value_of
from explorer.trees.compiled.histogram import Search, list_groups
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.keys import keys_of
from explorer.trees.compiled.sweep import Cut, best_swept, sweep_groups, sweep_rows
from explorer.trees.compiled.workspace import Workspace

GAPS_RIGHT, GAPS_LEFT = 0, 1
_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])


@inlined
def best_threshold(work: Workspace, search: Search, feature: int, best: Cut) -> Cut:
    """The best of `best` and this feature's cuts."""
    column = work.columns.layout[feature]
    if column.kind != SORTED:
        keys = work.groups[: list_groups(work, search, feature)]
    else:
        (keys,) = keys_of(work, search.node, column)
    if rank_of(keys[0]) == rank_of(keys[-1]):
        work.constant[search.node, feature] = True
        return best
    gaps = 0
    while rank_of(keys[-1 - gaps]) == column.gap_rank:
        gaps += 1
    for variant in range(2 if gaps else 1):
        if variant == GAPS_LEFT:
            for i in range(len(keys)):
                work.reordered[i] = keys[i - gaps]
            keys = work.reordered[: len(keys)]
        if column.kind != SORTED:
            sweep_groups(keys, work.bins, work.sides, work.costs, search)
        else:
            sweep_rows(keys, work.samples, work.sides, work.costs, search)
        if variant == GAPS_LEFT:
            work.costs[gaps - 1].left = math.inf  # "is it missing?" again
        best = best_swept(work, search, keys, best, feature, variant)
    return best


@inlined
def threshold_of(columns: Columns, cut: Cut) -> tuple[float, int]:
    """A cut's threshold, and the branch for gaps. "Is it missing?" has threshold −∞."""
    if max(cut.left_rank, cut.right_rank) == columns.layout[cut.feature].gap_rank:
        return -math.inf, 0
    low = value_of(columns, cut.feature, cut.left_rank)
    high = columns.lowest[columns.layout[cut.feature].first_value + cut.right_rank]
    return midpoint(low, high), 0 if cut.variant == GAPS_LEFT else 1


@kernel
def midpoint(low: float, high: float) -> float:
    """Midway between two values, without float noise: 4.8 for 4.7 and 4.9, not 4.800000000000001.

    The result always keeps `low` on the left and `high` on the right.
    """
    middle = low / 2 + high / 2
    size = max(abs(low), abs(high))
    # Keep 15 significant digits. Powers of ten are exact only up to 10²².
    scale = _POWERS_OF_TEN[min(max(14 - math.floor(math.log10(size)), 0), 22)]
    tidy = math.floor(middle * scale + 0.5) / scale if size < 1e15 else middle
    if abs(tidy - middle) <= 4e-16 * size and low < tidy < high:
        return tidy
    return middle if low <= middle < high else low
