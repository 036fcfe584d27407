"""Getting a node ready to be searched, and summing its rows by their rank on a feature.

The *tally* is a table with one line of sums for each rank of each counted feature. It is filled in
one pass over the node's rows. A sparse feature or a sorted category borrows the lines before those.
A line that holds rows is a *group*, and like a row it is named by a key, `rank << 32 | line`.
"""

from typing import NamedTuple

import numpy as np

from explorer.trees.arrays import Floats, Integers, Records
from explorer.trees.compiled.columns import COUNTED, index_of, key_of, rank_of
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.keys import keys_of
from explorer.trees.compiled.node_sums import NOISE
from explorer.trees.compiled.simd import LANES, four, read_line, write_line
from explorer.trees.compiled.workspace import Workspace
from explorer.trees.impurity import ROWS, SQUARED_ERROR, TIE, TOTALS, WEIGHT, contribution, cost
from explorer.trees.tree import ROOT

TOGETHER = 4
"""How many features one pass over the rows counts. With 256 lines each, more would overflow the
processor's nearest cache."""


class Search(NamedTuple):
    """One node under examination."""

    node: int
    start: int
    end: int
    first_line: int  # of its tally
    cost: float  # as `impurity.cost` counts it, so a cut gains this less the costs of its sides
    margin: float  # gains closer than this are tied
    width: int  # the length of its sums, once absent classes are left out; a number has a spare
    criterion: int
    min_leaf: int
    min_weight: float  # that a side must have
    penalty: float  # the weight with which each side starts


@inlined
def open_node(work: Workspace, node: int) -> Search:
    """Put the node's sums in `work.whole`, and pass on what its parent knows to be constant."""
    leaf, span, settings = work.nodes[node], work.spans[node], work.settings
    rows, penalty = work.rows[span.start : span.end], 0.0
    work.whole[ROWS], work.whole[WEIGHT] = work.sums[node, ROWS], work.sums[node, WEIGHT]
    if settings.newton:
        # The floor keeps a side's weight above 0, whatever rounding a subtracted tally has had.
        penalty = max(settings.penalty, NOISE * work.sums[ROOT, WEIGHT])
        total = work.whole[TOTALS] = work.sums[node, TOTALS]
        width, before = LANES, cost(work.whole[WEIGHT] + penalty, total**2, SQUARED_ERROR)
    elif settings.criterion == SQUARED_ERROR:
        # About its own mean a node's total is 0, and so is the part of its cost that can change.
        width, before, work.whole[TOTALS] = LANES, 0.0, 0.0
    else:
        width, before = _renumber_classes(work, node, rows), leaf.cost
    for feature, constant in enumerate(work.constant[leaf.parent]):
        work.constant[node, feature] = constant and node != ROOT
    return Search(
        node,
        span.start,
        span.end,
        len(work.groups),
        before,
        TIE * leaf.cost,
        width,
        settings.criterion,
        settings.min_leaf,
        settings.min_share * work.sums[ROOT, WEIGHT],
        penalty,
    )


@inlined
def _renumber_classes(work: Workspace, node: int, rows: Integers) -> int:
    """Most nodes hold few of the classes. Numbering only those keeps their sums short."""
    number, width = work.sides[0], TOTALS
    for label, weight in enumerate(work.sums[node, TOTALS:]):
        number[label] = width - TOTALS
        if weight > 0:
            work.whole[width] = weight
            width += 1
    if node == ROOT or width < work.sums.shape[1]:  # or its rows still have the root's numbers
        for row in rows:
            work.samples[index_of(row)].y = number[np.uint32(work.y[index_of(row)])]
    return width


@inlined
def tally(work: Workspace, search: Search, features: Integers) -> None:
    """Fill the lines of those among these features that are counted and may still vary."""
    varying = list_varying(work, search.node, features)
    if varying:
        count(work, search, work.slots[:varying])


@inlined
def list_varying(work: Workspace, node: int, features: Integers) -> int:
    """Put in `work.slots` the counted features that may have a cut in the node, and count them."""
    varying = 0
    for feature in features:
        about = work.columns.layout[feature]
        if about.kind == COUNTED and not work.constant[node, feature]:
            work.slots[varying] = about.slot
            varying += 1
    return varying


@inlined
def count(work: Workspace, search: Search, slots: Integers) -> None:
    """Empty the lines of these counted features, and add the node's rows to them."""
    rows, columns = work.rows[search.start : search.end], work.columns
    cells, first_line = work.cells[search.first_line * search.width :], columns.first_line
    for slot in slots:
        cells[first_line[slot] * search.width : first_line[slot + 1] * search.width].fill(0.0)
    if search.width == LANES:
        ranks, regression = columns.ranks_by_slot, search.criterion == SQUARED_ERROR
        _count_in_lanes(rows, work.samples, slots, ranks, first_line, cells, regression)
    else:
        _count(rows, work.samples, slots, columns.ranks, first_line, cells, search)


@kernel
def _count_in_lanes(
    rows: Integers,
    samples: Records,
    slots: Integers,
    ranks: Integers,
    first_line: Integers,
    cells: Floats,
    regression: bool,
) -> None:
    """For a number or two classes, a whole line of sums is added at once."""

    def feature(i: int) -> tuple[Integers, Floats]:
        return ranks[slots[i]], cells[first_line[slots[i]] * LANES :]

    # A tuple's length is known to the compiler, which then keeps all its features in registers.
    done = 0
    while len(slots) - done >= TOGETHER:
        features = feature(done), feature(done + 1), feature(done + 2), feature(done + 3)
        done += _add_rows(rows, samples, features, regression)
    if len(slots) - done >= 2:
        done += _add_rows(rows, samples, (feature(done), feature(done + 1)), regression)
    if len(slots) > done:
        _add_rows(rows, samples, (feature(done),), regression)


@inlined
def _add_rows(
    rows: Integers,
    samples: Records,
    features: tuple[tuple[Integers, Floats], ...],
    regression: bool,
) -> int:
    """Each feature brings its rows' ranks and its lines. Counts the features."""
    for key in rows:
        row = index_of(key)
        weight, y = samples[row].weight, samples[row].y
        if regression:
            sums = four(1.0, weight, weight * y, 0.0)
        else:
            sums = four(1.0, weight, weight * (1 - y), weight * y)
        for ranks, lines in features:
            write_line(lines, ranks[row], read_line(lines, ranks[row]) + sums)
    return len(features)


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
    width = np.uint32(search.width)
    # A line's weight is the sum of its classes'. With many rows it is quicker to add that up last.
    totals_only = search.min_leaf == 1 and len(rows) > 64
    for key in rows:
        row = index_of(key)
        weight = samples[row].weight
        total, amount = contribution(weight, samples[row].y, search.criterion)
        for slot in slots:
            line = (first_line[slot] + ranks[row, slot]) * width
            cells[line + total] += amount
            if not totals_only:
                cells[line + np.uint32(WEIGHT)] += weight
            if search.min_leaf > 1:  # only that limit reads the number of rows in these lines
                cells[line + np.uint32(ROWS)] += 1.0
    for slot in slots[: len(slots) if totals_only else 0]:
        for start in range(first_line[slot] * width, first_line[slot + 1] * width, width):
            for i in range(TOTALS, width):
                cells[start + WEIGHT] += cells[start + i]


@inlined
def list_groups(work: Workspace, search: Search, feature: int) -> int:
    """Put the keys of this feature's groups in `work.groups`, by rising rank, and count them."""
    about = work.columns.layout[feature]
    width, used = np.uint32(search.width), np.uint64(0)
    if about.kind == COUNTED:
        first = np.uint32(search.first_line) + work.columns.first_line[about.slot]
        # Subtraction leaves dust in the weight of an empty line, but rows are counted exactly.
        filled = np.uint32(ROWS if search.width == LANES else WEIGHT)
        for rank in range(np.uint32(about.gap_rank + 1)):
            work.groups[used] = key_of(rank, first + rank)
            used += np.uint64(work.cells[(first + rank) * width + filled] > 0)
        return int(np.int64(used))
    (keys,) = keys_of(work, search.node, about)
    found = _group_sorted(keys, work.samples, work.cells, work.groups, search)
    if len(keys) == search.end - search.start:
        return found
    zeros = key_of(about.zero_rank, found)
    _add_the_rest(work.groups[: found + 1], zeros, work.cells, work.whole, search)
    return found + 1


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
    keys: Integers, samples: Records, cells: Floats, groups: Integers, search: Search
) -> int:
    used, line, rank, rows, weight = 0, cells, -1, 0.0, 0.0
    for key in keys:
        if rank_of(key) != rank:
            rank, line, rows, weight = rank_of(key), cells[used * search.width :], 0.0, 0.0
            groups[used] = key_of(rank, used)
            line[: search.width].fill(0.0)
            used += 1
        sample = samples[index_of(key)]
        total, amount = contribution(sample.weight, sample.y, search.criterion)
        line[ROWS], line[WEIGHT] = rows, weight = rows + 1, weight + sample.weight
        line[total] += amount
    return used


@inlined
def sum_of(cells: Floats, search: Search, group: int, which: int) -> float:
    """One of a group's sums."""
    return cells[index_of(group) * search.width + which]
