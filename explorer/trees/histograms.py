"""Two short cuts that make a Newton tree on binned features fast.

A parent's tally less one child's is the other child's, so only the smaller child is ever counted.
And one quick pass over a feature's bins tells whether the feature is worth a full search.
"""

import numpy as np

from explorer.trees.columns import COUNTED
from explorer.trees.compiled import Floats, inlined, kernel
from explorer.trees.impurity import ROWS, SQUARED_ERROR, TIE, TOTALS, WEIGHT, cost
from explorer.trees.lanes import LANES
from explorer.trees.tally import Search, count
from explorer.trees.tree import ROOT
from explorer.trees.workspace import SCRATCH, Workspace


@inlined
def with_histogram(work: Workspace, search: Search) -> Search:
    """Tally every counted feature, and keep the result for the node's children if there is room."""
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
        used.tallies += 1
        work.spans[smaller].tally = used.tallies
    counted = _at(work, search, smaller)
    count(work, counted, work.slots)
    if larger != smaller:
        size = work.columns.first_line[-1] * LANES
        whole, part = _at(work, search, larger).first_line * LANES, counted.first_line * LANES
        _subtract(work.cells[whole : whole + size], work.cells[part : part + size])
    return _at(work, search, node)


@inlined
def _at(work: Workspace, search: Search, node: int) -> Search:
    """The same search, on a node's rows and its place among the tallies."""
    span = work.spans[node]
    first_line = len(work.groups) + span.tally * work.columns.first_line[-1]
    _, _, _, _, before, margin, width, criterion, min_leaf, penalty = search
    return Search(
        node, span.start, span.end, first_line, before, margin, width, criterion, min_leaf, penalty
    )


@kernel
def _subtract(whole: Floats, part: Floats) -> None:
    for i in range(len(whole)):
        whole[i] -= part[i]


@inlined
def shortlist(work: Workspace, search: Search) -> None:
    """Mark in `work.outdone` the binned numbers whose best cut another one clearly beats."""
    best = -np.inf
    for feature, about in enumerate(work.columns.layout):
        gain = np.inf
        if about.kind == COUNTED and not work.columns.categorical[feature]:
            first = search.first_line + work.columns.first_line[about.slot]
            bins = work.cells[first * LANES : (first + about.gap_rank + 1) * LANES]
            gain = search.cost - _least_cost_of_bins(bins, work.whole, search)
            best = max(best, gain)
        work.best[feature].gain = gain
    for feature, cut in enumerate(work.best):
        work.outdone[feature] = cut.gain < best - 2 * search.margin - TIE * abs(best)


@kernel
def _least_cost_of_bins(bins: Floats, whole: Floats, search: Search) -> float:
    """The last bin holds the gaps, which may go either way."""
    gaps = bins[-LANES:]
    least = _scan(bins[:-LANES], 0.0, 0.0, 0.0, whole, search)
    if gaps[ROWS]:
        other = _scan(bins[:-LANES], gaps[ROWS], gaps[WEIGHT], gaps[TOTALS], whole, search)
        least = min(least, other)
    return least


@inlined
def _scan(
    bins: Floats, rows: float, weight: float, total: float, whole: Floats, search: Search
) -> float:
    """Move bin after bin to a left side that starts with these sums."""
    least, most_rows = np.inf, whole[ROWS] - search.min_leaf
    all_weight, all_total = whole[WEIGHT] + search.penalty, whole[TOTALS]
    for i in range(np.uint64(len(bins) // LANES)):
        line = i * np.uint64(LANES)
        rows += bins[line + np.uint64(ROWS)]
        weight += bins[line + np.uint64(WEIGHT)]
        total += bins[line + np.uint64(TOTALS)]
        if rows > most_rows:
            break
        if rows >= search.min_leaf:
            left = cost(weight + search.penalty, total**2, SQUARED_ERROR)
            right = cost(all_weight - weight, (all_total - total) ** 2, SQUARED_ERROR)
            if left + right < least:
                least = left + right
    return least
