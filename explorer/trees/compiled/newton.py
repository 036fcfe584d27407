"""Two short cuts for a Newton tree, whose histograms hold gradients and hessians.

A parent's histogram less one child's is the other child's, so only the smaller child is added up.
And one quick pass over a feature's bins tells whether the feature is worth a full search.
"""

import numpy as np

from explorer.trees.arrays import Floats, Integers
from explorer.trees.compiled.columns import COUNTED
from explorer.trees.compiled.histogram import FEATURES_A_PASS, Search, fill_bins, varying_slots
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.node_sums import HESSIAN, NEGATIVE_GRADIENT
from explorer.trees.compiled.simd import LANES, Vector, if_above, load_vector, store_vector, vector
from explorer.trees.compiled.workspace import NOT_KEPT, Workspace
from explorer.trees.impurity import ROWS, TIE, squared_cost
from explorer.trees.tree import ROOT


@inlined
def newton_histogram(work: Workspace, search: Search) -> Search:
    """The search, pointed at the node's histogram of gradients and hessians.

    That is built here, with its sibling's, and kept for its children if there is room.
    """
    node, used, parent = search.node, work.used[0], work.nodes[search.node].parent
    if work.spans[node].histogram != NOT_KEPT or not len(work.slots):  # its sibling has seen to it
        return _search_of(work, search, node)
    kept = work.spans[parent].histogram
    smaller = larger = node
    if used.histograms < work.max_histograms and (node == ROOT or kept != NOT_KEPT):
        if node != ROOT:
            first = work.nodes[parent].first_child
            second_is_smaller = work.sums[first + 1, ROWS] < work.sums[first, ROWS]
            smaller, larger = first + second_is_smaller, first + 1 - second_is_smaller
            work.spans[larger].histogram = kept
        if work.sums[smaller, ROWS] >= 2 * search.min_leaf:  # or it will never be searched
            used.histograms += 1
            work.spans[smaller].histogram = used.histograms
    part, whole = _search_of(work, search, smaller), _search_of(work, search, larger)
    (slots,) = varying_slots(work, parent, work.features)
    for start in range(0, len(slots), FEATURES_A_PASS):  # while the bins are still in the cache
        some = slots[start : start + FEATURES_A_PASS]
        fill_bins(work, part, some)
        if larger != smaller:
            _subtract(work.bins, whole.first_bin, part.first_bin, some, work.columns.first_bin)
    return _search_of(work, search, node)


@inlined
def _search_of(work: Workspace, search: Search, node: int) -> Search:
    """The same search, but on this node's rows and histogram."""
    first_bin = len(work.groups) + work.spans[node].histogram * work.columns.first_bin[-1]
    return Search(node, first_bin, *search[2:])


@kernel
def _subtract(bins: Floats, whole: int, part: int, slots: Integers, first_bin: Integers) -> None:
    """Subtract the histogram that starts at bin `part` from the one at bin `whole`."""
    for slot in slots:
        for at in range(first_bin[slot], first_bin[slot + 1]):
            rest = load_vector(bins, whole + at) - load_vector(bins, part + at)
            store_vector(bins, whole + at, rest)


@inlined
def shortlist(work: Workspace, search: Search) -> float:
    """The gain that a feature must reach to win or tie. Each feature's goes in `work.gain_bounds`.

    Only binned numbers are rated. The bound of any other feature is ∞.
    """
    best, constant = -np.inf, work.constant[search.node]
    for feature, column in enumerate(work.columns.layout):
        gain = np.inf
        binned = column.kind == COUNTED and not work.columns.categorical[feature]
        if binned and column.gap_rank > 1 and not constant[feature]:
            first = search.first_bin + work.columns.first_bin[column.slot]
            bins = work.bins[first * LANES : (first + column.gap_rank + 1) * LANES]
            gain = search.cost - _least_cost(bins, work.node_sums, search.min_leaf, search.penalty)
            constant[feature] = gain == -np.inf
            best = max(best, gain)
        work.gain_bounds[feature] = gain
    return best - 2 * search.margin - TIE * abs(best)


@kernel
def _least_cost(bins: Floats, node_sums: Floats, min_leaf: int, penalty: float) -> float:
    """The least cost of a cut's two sides, each −G²/(H+λ), or ∞ if no cut is allowed.

    One side's sums fix the other's. So a side grows from each end of the bins until the two meet,
    and each step rates four cuts. The last bin holds the gaps, which may go on either side.
    """
    size, least = len(bins) // LANES - 1, _broadcast(np.inf)
    node_gradient = _broadcast(-node_sums[NEGATIVE_GRADIENT])
    node_hessian = _broadcast(node_sums[HESSIAN] + 2 * penalty)
    too_few, too_many = _broadcast(min_leaf - 1.0), _broadcast(node_sums[ROWS] - min_leaf + 1.0)
    start, gaps = vector(0.0, penalty, 0.0, 0.0), load_vector(bins, size)
    for _ in range(2 if gaps[ROWS] else 1):
        low = high = start
        for i in range(0, (size + 1) // 2, 2):
            next_low, next_high = low + load_vector(bins, i), high + load_vector(bins, size - 1 - i)
            high = next_high + load_vector(bins, size - 2 - i)
            sides = low, next_low, next_high, high
            low = next_low + load_vector(bins, i + 1)

            rows, hessian = _gather(sides, ROWS), _gather(sides, HESSIAN)
            gradient = -_gather(sides, NEGATIVE_GRADIENT)
            other_gradient, other_hessian = node_gradient - gradient, node_hessian - hessian
            costs = squared_cost(hessian, gradient * gradient)
            costs = costs + squared_cost(other_hessian, other_gradient * other_gradient)
            costs = if_above(rows, too_few, costs, _broadcast(np.inf))
            costs = if_above(too_many, rows, costs, _broadcast(np.inf))
            least = if_above(least, costs, costs, least)
        start = start + gaps
    return min(least[0], least[1], least[2], least[3])


@inlined
def _broadcast(number: float) -> Vector:
    return vector(number, number, number, number)


@inlined
def _gather(sides: tuple[Vector, Vector, Vector, Vector], which: int) -> Vector:
    return vector(sides[0][which], sides[1][which], sides[2][which], sides[3][which])
