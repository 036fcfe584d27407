"""Getting a node ready to be searched, and summing its rows by their rank on a feature.

The *tally* is a table with one line of sums for each rank of each counted feature. It is filled in
one pass over the node's rows. A sparse feature or a sorted category borrows the lines after those.
A line that holds rows is a *group*, and like a row it is named by a key, `rank << 32 | line`.
"""

from typing import NamedTuple

import numpy as np

from explorer.trees.columns import COUNTED, SPARSE, index_of, key_of, rank_of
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
    rows = work.rows[span.start : span.end]
    if settings.criterion == SQUARED_ERROR:
        # About its own mean a node's total is 0, and so is the part of its cost that can change.
        width, cost = _centre(work, node, rows), 0.0
    else:
        width, cost = _renumber_classes(work, node, rows), leaf.cost
    work.whole[ROWS], work.whole[WEIGHT] = work.sums[node, ROWS], work.sums[node, WEIGHT]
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
    columns, slots = work.columns, work.slots[: _list_varying(work, node)]
    if len(slots):
        _count(rows, work.samples, slots, columns.ranks, columns.first_line, work.cells, search)
    return search


@inlined
def _centre(work: Workspace, node: int, rows: Integers) -> int:
    """Sums of squares lose their digits unless y is centred, and each node has its own centre."""
    mean = work.nodes[node].mean
    for row in rows:
        work.samples[index_of(row)].y = work.y[index_of(row)] - mean
    work.whole[TOTALS] = 0.0
    return TOTALS + 1


@inlined
def _renumber_classes(work: Workspace, node: int, rows: Integers) -> int:
    """Most nodes hold few of the classes. Numbering only those keeps their sums short."""
    number, width = work.sides[0], TOTALS
    for label, weight in enumerate(work.sums[node, TOTALS:]):
        number[label] = width - TOTALS
        if weight > 0:
            work.whole[width] = weight
            width += 1
    for row in rows:
        work.samples[index_of(row)].y = number[np.uint32(work.y[index_of(row)])]
    return width


@inlined
def _list_varying(work: Workspace, node: int) -> int:
    """Inherit which features are constant, and put the other counted ones in `work.slots`."""
    varying = 0
    for feature, constant in enumerate(work.constant[work.nodes[node].parent]):
        work.constant[node, feature] = constant
        work.slots[varying] = work.columns.layout[feature].slot
        varying += work.columns.layout[feature].kind == COUNTED and not constant
    return varying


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
    about = work.columns.layout[feature]
    width, used = np.uint32(search.width), np.uint64(0)
    if about.kind == COUNTED:
        first = work.columns.first_line[about.slot]
        for rank in range(np.uint32(about.gap_rank + 1)):
            work.groups[used] = key_of(rank, first + rank)
            used += np.uint64(work.cells[(first + rank) * width + np.uint32(WEIGHT)] > 0)
        return int(np.int64(used))
    if about.kind == SPARSE:
        span = work.sparse_spans[search.node, about.slot]
        keys = work.sparse_keys[span.start : span.end]
    else:
        keys = work.keys[about.slot, search.start : search.end]
    spare_line, groups = work.columns.first_line[-1], work.groups
    count = _group_sorted(keys, work.samples, work.cells, groups, spare_line, search)
    if len(keys) == search.end - search.start:
        return count
    zeros = key_of(about.zero_rank, spare_line + count)
    _add_the_rest(groups[: count + 1], zeros, work.cells, work.whole, search)
    return count + 1


@kernel
def _add_the_rest(
    groups: Integers, rest: int, cells: Floats, whole: Floats, search: Search
) -> None:
    """Fill the last place in `groups` with the rows in none of the others, and keep the order."""
    line = index_of(rest) * search.width
    for which in range(search.width):
        left_over = whole[which]
        for group in groups[:-1]:
            left_over -= sum_of(cells, search, group, which)
        cells[line + which] = left_over
    # Rounding must not leave rows without weight, since costs divide by it.
    cells[line + WEIGHT] = max(cells[line + WEIGHT], 1e-15 * whole[WEIGHT])
    place = len(groups) - 1
    while place > 0 and groups[place - 1] > rest:
        groups[place] = groups[place - 1]
        place -= 1
    groups[place] = rest


@kernel
def _group_sorted(
    keys: Integers, samples: Records, cells: Floats, groups: Integers, first: int, search: Search
) -> int:
    used, line, rank = 0, 0, -1
    for key in keys:
        if rank_of(key) != rank:
            rank, line = rank_of(key), (first + used) * search.width
            groups[used] = key_of(rank, first + used)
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
