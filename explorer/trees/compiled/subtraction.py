"""Two short cuts that make a Newton tree on binned features fast.

A parent's tally less one child's is the other child's, so only the smaller child is ever counted.
And one quick pass over a feature's bins tells whether the feature is worth a full search.
"""

import numpy as np

from explorer.trees.arrays import Floats, Integers
from explorer.trees.compiled.columns import COUNTED
from explorer.trees.compiled.histogram import TOGETHER, Search, count, list_varying
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.simd import LANES, Four, four, if_above, read_line, write_line
from explorer.trees.compiled.workspace import SCRATCH, Workspace
from explorer.trees.impurity import ROWS, TIE, TOTALS, WEIGHT, squared_cost
from explorer.trees.tree import ROOT


@inlined
def with_histogram(work: Workspace, search: Search) -> Search:
    """Tally the counted features, and keep the result for the node's children if there is room."""
    node, used, parent = search.node, work.used[0], work.nodes[search.node].parent
    if work.spans[node].tally != SCRATCH or not len(work.slots):  # its sibling has seen to it
        return _at(work, search, node)
    kept = work.spans[parent].tally
    smaller = larger = node
    if used.tallies < work.room_for_tallies and (node == ROOT or kept != SCRATCH):
        if node != ROOT:
            first = work.nodes[parent].first_child
            second_is_smaller = work.sums[first + 1, ROWS] < work.sums[first, ROWS]
            smaller, larger = first + second_is_smaller, first + 1 - second_is_smaller
            work.spans[larger].tally = kept
        if work.sums[smaller, ROWS] >= 2 * search.min_leaf:  # or it will never be searched
            used.tallies += 1
            work.spans[smaller].tally = used.tallies
    part, whole = _at(work, search, smaller), _at(work, search, larger)
    slots = work.slots[: list_varying(work, parent, work.features)]
    for start in range(0, len(slots), TOGETHER):  # so that the lines are still in the cache
        some = slots[start : start + TOGETHER]
        count(work, part, some)
        if larger != smaller:
            _subtract(work.cells, whole.first_line, part.first_line, some, work.columns.first_line)
    return _at(work, search, node)


@inlined
def _at(work: Workspace, search: Search, node: int) -> Search:
    """The same search, on a node's rows and its place among the tallies."""
    span = work.spans[node]
    first_line = len(work.groups) + span.tally * work.columns.first_line[-1]
    return Search(node, span.start, span.end, first_line, *search[4:])


@kernel
def _subtract(cells: Floats, whole: int, part: int, slots: Integers, first_line: Integers) -> None:
    for slot in slots:
        for line in range(first_line[slot], first_line[slot + 1]):
            rest = read_line(cells, whole + line) - read_line(cells, part + line)
            write_line(cells, whole + line, rest)


@inlined
def shortlist(work: Workspace, search: Search) -> None:
    """Mark in `work.outdone` the binned numbers whose best cut another one clearly beats."""
    best, constant = -np.inf, work.constant[search.node]
    for feature, about in enumerate(work.columns.layout):
        gain = np.inf
        binned = about.kind == COUNTED and not work.columns.categorical[feature]
        if binned and about.gap_rank > 1 and not constant[feature]:
            first = search.first_line + work.columns.first_line[about.slot]
            bins = work.cells[first * LANES : (first + about.gap_rank + 1) * LANES]
            gain = search.cost - _least_cost(bins, work.whole, search.min_leaf, search.penalty)
            constant[feature] = gain == -np.inf
            best = max(best, gain)
        work.best[feature].gain = gain
    for feature, cut in enumerate(work.best):
        work.outdone[feature] = cut.gain < best - 2 * search.margin - TIE * abs(best)


@kernel
def _least_cost(bins: Floats, whole: Floats, min_leaf: int, penalty: float) -> float:
    """The least cost of a cut's two sides, each −G²/(H+λ), or ∞ if no cut is allowed.

    One side's sums fix the other's. So a side grows from each end of the bins until the two meet,
    and each step rates four cuts. The last bin holds the gaps, which may go on either side.
    """
    size, least = len(bins) // LANES - 1, _each(np.inf)
    all_weight, all_total = _each(whole[WEIGHT] + 2 * penalty), _each(whole[TOTALS])
    too_few, too_many = _each(min_leaf - 1.0), _each(whole[ROWS] - min_leaf + 1.0)
    start, gaps = four(0.0, penalty, 0.0, 0.0), read_line(bins, size)
    for _ in range(2 if gaps[ROWS] else 1):
        low = high = start
        for i in range(0, (size + 1) // 2, 2):
            next_low, next_high = low + read_line(bins, i), high + read_line(bins, size - 1 - i)
            high = next_high + read_line(bins, size - 2 - i)
            sides = low, next_low, next_high, high
            low = next_low + read_line(bins, i + 1)

            rows, weight, total = _sums(sides, ROWS), _sums(sides, WEIGHT), _sums(sides, TOTALS)
            other_weight, other = all_weight - weight, all_total - total
            costs = squared_cost(weight, total * total) + squared_cost(other_weight, other * other)
            costs = if_above(rows, too_few, costs, _each(np.inf))
            costs = if_above(too_many, rows, costs, _each(np.inf))
            least = if_above(least, costs, costs, least)
        start = start + gaps
    return min(least[0], least[1], least[2], least[3])


@inlined
def _each(number: float) -> Four:
    return four(number, number, number, number)


@inlined
def _sums(sides: tuple[Four, Four, Four, Four], which: int) -> Four:
    return four(sides[0][which], sides[1][which], sides[2][which], sides[3][which])
