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
            gain = search.cost - _least_cost_of_bins(bins, work.whole, work.left_sides, search)
            best = max(best, gain)
        work.best[feature].gain = gain
    for feature, cut in enumerate(work.best):
        work.outdone[feature] = cut.gain < best - 2 * search.margin - TIE * abs(best)


@kernel
def _least_cost_of_bins(bins: Floats, whole: Floats, sides: Floats, search: Search) -> float:
    """The last bin holds the gaps, which may go either way."""
    least, gaps = np.inf, bins[-LANES:]
    for gaps_left in range(2 if gaps[ROWS] else 1):
        cuts = _list_left_sides(bins[:-LANES], gaps, gaps_left, whole, sides, search.min_leaf)
        weights, totals, costs = sides[0], sides[1], sides[2]
        all_weight, all_total = whole[WEIGHT] + search.penalty, whole[TOTALS]
        for i in range(cuts):  # several to an instruction, which is why the minimum comes after
            left = cost(weights[i] + search.penalty, totals[i] ** 2, SQUARED_ERROR)
            right = cost(all_weight - weights[i], (all_total - totals[i]) ** 2, SQUARED_ERROR)
            costs[i] = left + right
        for i in range(cuts):
            least = costs[i] if costs[i] < least else least
    return least


@inlined
def _list_left_sides(
    bins: Floats, gaps: Floats, gaps_left: int, whole: Floats, sides: Floats, min_leaf: int
) -> np.uint64:
    """The weight and total left of each cut that is allowed and follows an occupied bin."""
    rows, weight, total = gaps_left * gaps[ROWS], gaps_left * gaps[WEIGHT], gaps_left * gaps[TOTALS]
    cuts, least_rows, most_rows = np.uint64(0), float(min_leaf), whole[ROWS] - min_leaf
    weights, totals = sides[0], sides[1]
    for i in range(np.uint64(len(bins) // LANES)):
        line = i * np.uint64(LANES)
        rows += bins[line + np.uint64(ROWS)]
        if rows > most_rows:
            break
        weight += bins[line + np.uint64(WEIGHT)]
        total += bins[line + np.uint64(TOTALS)]
        weights[cuts], totals[cuts] = weight, total
        cuts += np.uint64(rows >= least_rows)
        least_rows = rows + 1 if rows + 1 > least_rows else least_rows
    return cuts
