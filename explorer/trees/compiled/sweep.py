"""Trying every cut through rows, or groups of rows, that stand in some order.

One side grows from the left end and one from the right, and each notes its cost at every position.
A cut then costs one look-up a side, so k cuts take k steps, not k passes over the rows.
"""

from typing import Any, NamedTuple

import numpy as np

from explorer.trees.arrays import Floats, Integers, Records
from explorer.trees.compiled.columns import index_of, rank_of
from explorer.trees.compiled.histogram import Search
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.simd import LANES
from explorer.trees.compiled.workspace import Workspace
from explorer.trees.impurity import (
    GINI,
    ROWS,
    SQUARED_ERROR,
    TOTALS,
    WEIGHT,
    contribution,
    cost,
    purity_after,
)

ONE = np.uint64(1)  # unsigned positions spare the compiled code a test for negative indices


class Cut(NamedTuple):
    gain: float  # the node's cost less its two sides'
    left_weight: float
    feature: int
    left_rank: int  # the last rank on the left
    right_rank: int  # the first rank on the right
    variant: int  # which of the feature's orders or subsets: see `thresholds` and `subsets`


NO_CUT = Cut(-np.inf, 0.0, -1, 0, 0, 0)


@kernel
def sweep_rows(
    keys: Integers, samples: Records, sides: Floats, costs: Records, search: Search
) -> None:
    """Fill `costs[i]` for the cut after row i. A side that is too small costs ∞."""
    _clear_sides(sides, search)
    # Naming the two commonest criteria lets the compiler drop the others from their loops.
    if search.criterion == GINI:
        _sweep_rows(keys, samples, sides, costs, GINI)
    elif search.criterion == SQUARED_ERROR:
        _sweep_rows(keys, samples, sides, costs, SQUARED_ERROR)
    else:
        _sweep_rows(keys, samples, sides, costs, search.criterion)
    for i in range(min(search.min_leaf, len(keys)) - 1):
        costs[i].left = costs[len(keys) - 2 - i].right = np.inf
    if search.min_weight:
        weight = costs[len(keys) - 2].left_weight + samples[index_of(keys[-1])].weight
        for cut in costs[: len(keys) - 1]:
            if min(cut.left_weight, weight - cut.left_weight) < search.min_weight:
                cut.left = np.inf


@inlined
def _sweep_rows(
    keys: Integers, samples: Records, sides: Floats, costs: Records, criterion: int
) -> None:
    left, right, cuts = sides[0], sides[1], np.uint64(len(keys) - 1)
    left_weight = right_weight = left[WEIGHT]
    left_purity = right_purity = 0.0
    for i in range(cuts):
        first, last = samples[index_of(keys[i])], samples[index_of(keys[cuts - i])]
        left_weight, right_weight = left_weight + first.weight, right_weight + last.weight
        left_purity = _add_row(left, first, left_purity, criterion)
        right_purity = _add_row(right, last, right_purity, criterion)
        costs[i].left_weight = left_weight
        costs[i].left = cost(left_weight, left_purity, criterion)
        costs[cuts - i - ONE].right = cost(right_weight, right_purity, criterion)


@inlined
def _add_row(side: Floats, sample: Any, purity: float, criterion: int) -> float:
    """Add a row to a side, and return that side's new purity."""
    total, amount = contribution(sample.weight, sample.y, criterion)
    old = side[total]
    side[total] = old + amount
    return purity_after(purity, old, old + amount, criterion)


@kernel
def sweep_groups(
    keys: Integers, bins: Floats, sides: Floats, costs: Records, search: Search
) -> None:
    """Fill `costs[i]` for the cut after group i. A side that is too small costs ∞."""
    _clear_sides(sides, search)
    if search.criterion == GINI:
        _sweep_groups(keys, bins, sides, costs, search, GINI)
    elif search.criterion == SQUARED_ERROR:
        _sweep_groups(keys, bins, sides, costs, search, SQUARED_ERROR)
    else:
        _sweep_groups(keys, bins, sides, costs, search, search.criterion)


@inlined
def _sweep_groups(
    keys: Integers, bins: Floats, sides: Floats, costs: Records, search: Search, criterion: int
) -> None:
    left, right, cuts = sides[0], sides[1], np.uint64(len(keys) - 1)
    for i in range(cuts):
        costs[i].left = add_group(left, bins, keys[i], search, criterion)
        costs[i].left_weight = left[WEIGHT]
        costs[cuts - i - ONE].right = add_group(right, bins, keys[cuts - i], search, criterion)


@inlined
def add_group(side: Floats, bins: Floats, key: int, search: Search, criterion: int) -> float:
    """Add a group to a side, and return that side's new cost."""
    width = np.uint32(LANES if criterion == SQUARED_ERROR else search.width)
    at, purity = index_of(key) * width, 0.0
    weight = side[WEIGHT] = side[WEIGHT] + bins[at + np.uint32(WEIGHT)]
    for total in range(np.uint32(TOTALS), width - np.uint32(criterion == SQUARED_ERROR)):
        side[total] += bins[at + total]
        purity = purity_after(purity, 0.0, side[total], criterion)
    if search.min_leaf > 1:
        side[ROWS] += bins[at + np.uint32(ROWS)]
        if side[ROWS] < search.min_leaf:
            return np.inf
    if criterion != SQUARED_ERROR and weight < search.min_weight:  # only classifiers have one
        return np.inf
    return cost(weight, purity, criterion)


@inlined
def _clear_sides(sides: Floats, search: Search) -> None:
    for i in range(np.uint32(search.width)):
        sides[0, i] = sides[1, i] = 0.0
    sides[0, WEIGHT] = sides[1, WEIGHT] = search.penalty


@inlined
def best_swept(
    work: Workspace, search: Search, keys: Integers, best: Cut, feature: int, variant: int
) -> Cut:
    """The best of `best` and the cuts just swept. Rows of equal rank cannot be parted."""
    # Growing needs only the cuts that might win. A gain curve, which brings a log, needs all.
    max_cost = np.inf
    if not len(work.log):
        least = _least_cost(keys, work.costs)
        if search.cost - least < best.gain - search.margin:
            return best
        max_cost = least + search.margin
    at = _next_within(keys, work.costs, max_cost, 0)
    while at < len(keys) - 1:
        costs, left_rank, right_rank = work.costs[at], rank_of(keys[at]), rank_of(keys[at + 1])
        gain = search.cost - (costs.left + costs.right)
        cut = Cut(gain, costs.left_weight, feature, left_rank, right_rank, variant)
        best = better_cut(work, search, best, cut)
        at = _next_within(keys, work.costs, max_cost, at + 1)
    return best


@kernel
def _next_within(keys: Integers, costs: Records, max_cost: float, start: int) -> int:
    """The first cut from `start` that costs at most `max_cost`, or else one past the last."""
    for i in range(np.uint64(start), np.uint64(len(keys) - 1)):
        both_sides = costs[i].left + costs[i].right
        if both_sides <= max_cost and rank_of(keys[i]) != rank_of(keys[i + ONE]):
            return int(np.int64(i))
    return len(keys) - 1


@kernel
def _least_cost(keys: Integers, costs: Records) -> float:
    """The least cost of the cuts just swept, or ∞ if none is allowed."""
    least = np.inf
    for i in range(np.uint64(len(keys) - 1)):
        parts = rank_of(keys[i]) != rank_of(keys[i + ONE])
        least = min(least, costs[i].left + costs[i].right if parts else np.inf)
    return least


@inlined
def better_cut(work: Workspace, search: Search, best: Cut, cut: Cut) -> Cut:
    """The cut with the larger gain. In a tie, the lower feature, then the lower threshold."""
    if cut.gain == -np.inf:
        return best
    if len(work.log):
        store_cut(work.log[min(work.used[0].cuts, len(work.log) - 1)], cut)
        work.used[0].cuts += 1
    if abs(cut.gain - best.gain) <= search.margin:
        return cut if (cut.feature, cut.left_rank) < (best.feature, best.left_rank) else best
    return cut if cut.gain > best.gain else best


@inlined
def store_cut(record: Any, cut: Cut) -> None:
    record.gain, record.left_weight, record.feature = cut.gain, cut.left_weight, cut.feature
    record.left_rank, record.right_rank, record.variant = cut.left_rank, cut.right_rank, cut.variant


@inlined
def load_cut(record: Any) -> Cut:
    return Cut(
        record.gain,
        record.left_weight,
        record.feature,
        record.left_rank,
        record.right_rank,
        record.variant,
    )
