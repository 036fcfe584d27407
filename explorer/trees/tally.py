"""Getting a node ready to be searched, and summing its rows by their rank on a feature.

The *tally* is a table with one line of sums for each rank of each counted feature. It is filled in
one pass over the node's rows. A sorted category borrows the lines after those. A line that holds
rows is a *group*, and like a row it is named by a key, `rank << 32 | line`.
"""

from typing import NamedTuple

import numpy as np

from explorer.trees.columns import FEW, index_of, key_of, rank_of
from explorer.trees.compiled import Floats, Integers, inlined, kernel
from explorer.trees.impurity import ROWS, SQUARED_ERROR, TIE, TOTALS, WEIGHT, contribution
from explorer.trees.tree import Records
from explorer.trees.workspace import Workspace


class Search(NamedTuple):
    """One node under examination."""

    node: int
    start: int
    end: int
    cost: float  # as `impurity.cost` counts it, so a cut gains this less the costs of its sides
    margin: float  # gains closer than this are tied
    width: int  # the length of its sums, once absent classes are left out
    criterion: int
    min_leaf: int


@inlined
def open_node(work: Workspace, node: int) -> Search:
    leaf, span, settings = work.nodes[node], work.spans[node], work.settings
    rows, cost = work.rows[span.start : span.end], leaf.cost
    if settings.criterion == SQUARED_ERROR:
        # Sums of squares lose their digits unless y is centred, and each node has its own centre.
        # Its own total is then 0, and so is the part of its cost that a split can change.
        mean, width, cost = leaf.mean, TOTALS + 1, 0.0
        for row in rows:
            work.samples[index_of(row)].y = work.y[index_of(row)] - mean
    else:
        # Most nodes hold few of the classes. Numbering only those keeps their sums short.
        number, width = work.sides[0], TOTALS
        for label, weight in enumerate(work.sums[node, TOTALS:]):
            number[label] = width - TOTALS
            width += weight > 0
        for row in rows:
            work.samples[index_of(row)].y = number[np.uint32(work.y[index_of(row)])]
    search = Search(
        node,
        span.start,
        span.end,
        cost,
        TIE * leaf.cost,
        width,
        settings.criterion,
        settings.min_leaf,
    )
    columns, varying = work.columns, 0
    for feature, constant in enumerate(work.constant[leaf.parent]):
        work.constant[node, feature] = constant
        work.slots[varying] = columns.slot[feature]
        varying += columns.gap_rank[feature] <= FEW and not constant
    if varying:
        slots = work.slots[:varying]
        _count(rows, work.samples, slots, columns.ranks, columns.first_line, work.cells, search)
    return search


@kernel
def _count(
    rows: Integers,
    samples: Records,
    slots: Integers,
    ranks: Integers,
    first_line: Integers,
    cells: Floats,
    search: Search,
) -> None:
    """Fill the lines of these counted features."""
    width = np.uint32(search.width)
    cells[: first_line[-1] * width].fill(0.0)
    # A line's weight is the sum of its classes'. With many rows it is quicker to add that up last.
    totals_only = search.criterion != SQUARED_ERROR and search.min_leaf == 1 and len(rows) > 64
    for key in rows:
        row = index_of(key)
        weight = samples[row].weight
        total, amount = contribution(weight, samples[row].y, search.criterion)
        for slot in slots:
            line = (first_line[slot] + ranks[row, slot]) * width
            if totals_only:
                cells[line + total] += amount
            else:
                _add(cells, line, weight, total, amount, search)
    if totals_only:
        for start in range(0, first_line[-1] * width, width):
            for i in range(TOTALS, width):
                cells[start + WEIGHT] += cells[start + i]


@inlined
def list_groups(work: Workspace, search: Search, feature: int) -> int:
    """Put the keys of this feature's groups in `work.groups`, by rising rank, and count them."""
    slot, gap_rank = work.columns.slot[feature], work.columns.gap_rank[feature]
    width, used = np.uint32(search.width), np.uint64(0)
    if gap_rank <= FEW:
        first = work.columns.first_line[slot]
        for rank in range(np.uint32(gap_rank + 1)):
            work.groups[used] = key_of(rank, first + rank)
            used += np.uint64(work.cells[(first + rank) * width + np.uint32(WEIGHT)] > 0)
        return int(np.int64(used))
    keys, first = work.keys[slot, search.start : search.end], work.columns.first_line[-1]
    return _group_sorted(keys, work.samples, work.cells, work.groups, first, search)


@kernel
def _group_sorted(
    keys: Integers, samples: Records, cells: Floats, groups: Integers, first: int, search: Search
) -> int:
    used = line = 0
    for key in keys:
        if used == 0 or rank_of(key) != rank_of(groups[used - 1]):
            groups[used], line = key_of(rank_of(key), first + used), (first + used) * search.width
            cells[line : line + search.width].fill(0.0)
            used += 1
        sample = samples[index_of(key)]
        total, amount = contribution(sample.weight, sample.y, search.criterion)
        _add(cells, np.uint64(line), sample.weight, total, amount, search)
    return used


@inlined
def _add(
    cells: Floats, line: np.uint64, weight: float, total: np.uint32, amount: float, search: Search
) -> None:
    if search.min_leaf > 1:  # nothing else reads the number of rows
        cells[line + np.uint32(ROWS)] += 1.0
    cells[line + np.uint32(WEIGHT)] += weight
    cells[line + total] += amount


@inlined
def sum_of(cells: Floats, search: Search, group: int, which: int) -> float:
    """One of a group's sums."""
    return cells[index_of(group) * search.width + which]
