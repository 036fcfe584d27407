"""Getting a node ready to be searched, and summing its rows by their rank on a feature.

A *histogram* has one *bin* of sums for each rank of each counted feature. `work.bins` holds

    [the bins of one sparse feature or sorted category] [histogram 0] [histogram 1] ...

where only a Newton tree has more than one histogram. A bin that holds rows is a *group*, and like a
row it is named by a key, `rank << 32 | bin`.
"""

from typing import NamedTuple

import numpy as np

from explorer.trees.arrays import Floats, Integers, Records
from explorer.trees.compiled.columns import COUNTED, index_of, key_of, rank_of
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.keys import keys_of
from explorer.trees.compiled.node_sums import HESSIAN, NEGATIVE_GRADIENT, NOISE
from explorer.trees.compiled.simd import LANES, load_vector, store_vector, vector
from explorer.trees.compiled.workspace import Workspace
from explorer.trees.impurity import ROWS, SQUARED_ERROR, TIE, TOTALS, WEIGHT, contribution, cost
from explorer.trees.tree import ROOT

RanksAndBins = tuple[Integers, Floats]
FEATURES_A_PASS = 4
"""How many features one pass over the rows counts. With 256 bins each, more would overflow the
processor's nearest cache."""


class Search(NamedTuple):
    """What stays the same while one node's cuts are tried."""

    node: int
    first_bin: int  # of its histogram
    cost: float  # as `impurity.cost` counts it, so a cut gains this less the costs of its sides
    margin: float  # gains closer than this are tied
    width: int  # the length of its sums, once absent classes are left out; a number has a spare
    criterion: int
    min_leaf: int
    min_weight: float  # that a side must have
    penalty: float  # λ, with which each side's hessian starts in a Newton tree


@inlined
def start_search(work: Workspace, node: int) -> Search:
    """The node's `Search`. It fills `work.node_sums`, and inherits the constant features."""
    leaf, span, settings = work.nodes[node], work.spans[node], work.settings
    rows, penalty = work.rows[span.start : span.end], 0.0
    work.node_sums[ROWS], work.node_sums[WEIGHT] = work.sums[node, ROWS], work.sums[node, WEIGHT]
    if settings.newton:
        # The floor keeps a side's hessian above 0, whatever rounding subtraction has left.
        penalty = max(settings.penalty, NOISE * work.sums[ROOT, HESSIAN])
        gradient, hessian = -work.sums[node, NEGATIVE_GRADIENT], work.sums[node, HESSIAN]
        work.node_sums[NEGATIVE_GRADIENT] = -gradient
        width, before = LANES, cost(hessian + penalty, gradient**2, SQUARED_ERROR)
    elif settings.criterion == SQUARED_ERROR:
        # About its own mean a node's total is 0, and so is the part of its cost that can change.
        width, before, work.node_sums[TOTALS] = LANES, 0.0, 0.0
    else:
        width, before = _renumber_classes(work, node, rows), leaf.cost
    for feature, constant in enumerate(work.constant[leaf.parent]):
        work.constant[node, feature] = constant and node != ROOT
    return Search(
        node,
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
    """Number only the classes that the node holds, and return the length of its shorter sums."""
    number, width = work.class_numbers, TOTALS
    for label, weight in enumerate(work.sums[node, TOTALS:]):
        number[label] = width - TOTALS
        if weight > 0:
            work.node_sums[width] = weight
            width += 1
    if node == ROOT or width < work.sums.shape[1]:  # or its rows still have the root's numbers
        for row in rows:
            work.samples[index_of(row)].y = number[np.uint32(work.y[index_of(row)])]
    return width


@inlined
def varying_slots(work: Workspace, node: int, features: Integers) -> tuple[Integers]:
    """The slots of the counted features that may vary in the node, in a tuple as in `keys_of`."""
    varying = 0
    for feature in features:
        column = work.columns.layout[feature]
        if column.kind == COUNTED and not work.constant[node, feature]:
            work.slots[varying] = column.slot
            varying += 1
    return (work.slots[:varying],)


@inlined
def fill_bins(work: Workspace, search: Search, slots: Integers) -> None:
    """Empty the bins of these counted features, and add the node's rows to them."""
    if not len(slots):
        return
    span, columns = work.spans[search.node], work.columns
    rows = work.rows[span.start : span.end]
    bins, first_bin = work.bins[search.first_bin * search.width :], columns.first_bin
    for slot in slots:
        bins[first_bin[slot] * search.width : first_bin[slot + 1] * search.width].fill(0.0)
    if search.width == LANES:
        ranks, regression = columns.ranks_by_slot, search.criterion == SQUARED_ERROR
        _add_rows_simd(rows, work.samples, slots, ranks, first_bin, bins, regression)
    else:
        _add_rows(rows, work.samples, slots, columns.ranks, first_bin, bins, search)


@kernel
def _add_rows_simd(
    rows: Integers,
    samples: Records,
    slots: Integers,
    ranks: Integers,
    first_bin: Integers,
    bins: Floats,
    regression: bool,
) -> None:
    """Add the rows to their bins, a whole bin at once. For a number or two classes."""

    def feature(i: int) -> RanksAndBins:
        return ranks[slots[i]], bins[first_bin[slots[i]] * LANES :]

    # A tuple's length is known to the compiler, which then keeps all its features in registers.
    done = 0
    while len(slots) - done >= FEATURES_A_PASS:
        features = feature(done), feature(done + 1), feature(done + 2), feature(done + 3)
        done += _add_to_features(rows, samples, features, regression)
    if len(slots) - done >= 2:
        done += _add_to_features(rows, samples, (feature(done), feature(done + 1)), regression)
    if len(slots) > done:
        _add_to_features(rows, samples, (feature(done),), regression)


@inlined
def _add_to_features(
    rows: Integers, samples: Records, features: tuple[RanksAndBins, ...], regression: bool
) -> int:
    """Add the rows to each of these features' bins, and return the number of features."""
    for key in rows:
        row = index_of(key)
        weight, y = samples[row].weight, samples[row].y
        if regression:
            sums = vector(1.0, weight, weight * y, 0.0)
        else:
            sums = vector(1.0, weight, weight * (1 - y), weight * y)
        for ranks, own_bins in features:
            store_vector(own_bins, ranks[row], load_vector(own_bins, ranks[row]) + sums)
    return len(features)


@kernel
def _add_rows(
    rows: Integers,
    samples: Records,
    slots: Integers,
    ranks: Integers,
    first_bin: Integers,
    bins: Floats,
    search: Search,
) -> None:
    """Add the rows to their bins, for any number of classes."""
    width = np.uint32(search.width)
    # A bin's weight is the sum of its classes'. With many rows it is quicker to add that up last.
    totals_only = search.min_leaf == 1 and len(rows) > 64
    for key in rows:
        row = index_of(key)
        weight = samples[row].weight
        total, amount = contribution(weight, samples[row].y, search.criterion)
        for slot in slots:
            at = (first_bin[slot] + ranks[row, slot]) * width
            bins[at + total] += amount
            if not totals_only:
                bins[at + np.uint32(WEIGHT)] += weight
            if search.min_leaf > 1:  # only that limit reads the number of rows in these bins
                bins[at + np.uint32(ROWS)] += 1.0
    for slot in slots[: len(slots) if totals_only else 0]:
        for start in range(first_bin[slot] * width, first_bin[slot + 1] * width, width):
            for i in range(TOTALS, width):
                bins[start + WEIGHT] += bins[start + i]


@inlined
def list_groups(work: Workspace, search: Search, feature: int) -> int:
    """List in `work.groups` the feature's groups, by rising rank. Returns how many."""
    column = work.columns.layout[feature]
    width, used = np.uint32(search.width), np.uint64(0)
    if column.kind == COUNTED:
        first = np.uint32(search.first_bin) + work.columns.first_bin[column.slot]
        # Subtraction leaves rounding in the weight of an empty bin, but rows are counted exactly.
        filled = np.uint32(ROWS if search.width == LANES else WEIGHT)
        for rank in range(np.uint32(column.gap_rank + 1)):
            work.groups[used] = key_of(rank, first + rank)
            used += np.uint64(work.bins[(first + rank) * width + filled] > 0)
        return int(np.int64(used))
    (keys,) = keys_of(work, search.node, column)
    found = _group_sorted(keys, work.samples, work.bins, work.groups, search)
    if len(keys) == work.sums[search.node, ROWS]:
        return found
    zeros = key_of(column.zero_rank, found)
    _add_zeros(work.groups[: found + 1], zeros, work.bins, work.node_sums, search)
    return found + 1


@kernel
def _add_zeros(
    groups: Integers, zeros: int, bins: Floats, node_sums: Floats, search: Search
) -> None:
    """Insert a sparse feature's group of zeros, whose sums are the node's less the others'."""
    at = index_of(zeros) * search.width
    for which in range(search.width):
        left_over = node_sums[which]
        for group in groups[:-1]:
            left_over -= sum_of(bins, search, group, which)
        bins[at + which] = left_over
    # Rounding must not leave rows without weight, since costs divide by it.
    bins[at + WEIGHT] = max(bins[at + WEIGHT], 1e-15 * node_sums[WEIGHT])
    place = len(groups) - 1
    while place > 0 and groups[place - 1] > zeros:
        groups[place] = groups[place - 1]
        place -= 1
    groups[place] = zeros


@kernel
def _group_sorted(
    keys: Integers, samples: Records, bins: Floats, groups: Integers, search: Search
) -> int:
    """Sum each run of keys of one rank into a group, and return the number of groups."""
    used, sums, rank, rows, weight = 0, bins, -1, 0.0, 0.0
    for key in keys:
        if rank_of(key) != rank:
            rank, sums, rows, weight = rank_of(key), bins[used * search.width :], 0.0, 0.0
            groups[used] = key_of(rank, used)
            sums[: search.width].fill(0.0)
            used += 1
        sample = samples[index_of(key)]
        total, amount = contribution(sample.weight, sample.y, search.criterion)
        sums[ROWS], sums[WEIGHT] = rows, weight = rows + 1, weight + sample.weight
        sums[total] += amount
    return used


@inlined
def sum_of(bins: Floats, search: Search, group: int, which: int) -> float:
    """One of a group's sums: `ROWS`, `WEIGHT` or a total."""
    return bins[index_of(group) * search.width + which]
