"""Making a split: partition a node's rows among its children, keeping every sort order."""

from typing import Any

import numpy as np

from explorer.trees.arrays import Floats, Integers, Records
from explorer.trees.compiled.columns import COUNTED, SORTED, SPARSE, index_of, rank_of, value_of
from explorer.trees.compiled.jit import inlined, inlined_kernel, kernel
from explorer.trees.compiled.keys import keys_of, worth_partitioning
from explorer.trees.compiled.node_sums import fill_children_sums
from explorer.trees.compiled.routing import STOPS, branch_of
from explorer.trees.compiled.workspace import Workspace
from explorer.trees.impurity import TIE, WEIGHT
from explorer.trees.tree import Stop


@inlined_kernel
def split(work: Workspace, node: int, branches: int) -> None:
    """Split a leaf by the question in its record, and for a number its span's `left_rank`."""
    parent, span, used = work.nodes[node], work.spans[node], work.used[0]
    parent.first_child, parent.branches = used.nodes, branches
    parent.stop = Stop.WAITING.value  # as it is again in a view that leaves this split out
    used.nodes += branches
    used.splits += 1
    rows = work.rows[span.start : span.end]
    if parent.categorical and not work.settings.multiway:
        _put_smaller_side_first(work, node, rows)
    if len(work.slots) == len(work.best) and branches == 2:  # every feature is counted
        _partition_by_rank(work, node, rows)
    else:
        _find_children(work, node, rows)
        _partition(work, rows, parent)

    start = span.start
    for branch in range(branches):
        child = parent.first_child + branch
        work.spans[child].start, work.spans[child].key_owner = start, span.key_owner
        work.spans[child].end = start = span.start + work.branch_ends[branch]
        work.nodes[child].parent, work.nodes[child].depth = node, parent.depth + 1
    fill_children_sums(work, node)

    gain, heaviest, impure = parent.cost, 0.0, False
    for branch in range(branches):
        child = parent.first_child + branch
        gain -= work.nodes[child].cost
        impure |= work.nodes[child].cost > 0
        if work.sums[child, WEIGHT] >= heaviest:
            parent.other_branch, heaviest = branch, work.sums[child, WEIGHT]
    parent.gain = gain if gain > TIE * parent.cost else 0.0
    if parent.categorical and work.settings.multiway:  # each branch stands for one level alone
        parent.other_branch = STOPS
    if not parent.saw_gaps:
        parent.gap_branch = parent.other_branch

    searched = impure and parent.depth + 1 < work.settings.max_depth
    if searched and worth_partitioning(work, node):
        _partition_keys(work, node)


@inlined
def _partition_keys(work: Workspace, node: int) -> None:
    """Give each child its own slice of every sorted and sparse feature's keys."""
    parent, span = work.nodes[node], work.spans[node]
    for child in range(parent.first_child, parent.first_child + parent.branches):
        work.spans[child].key_owner = child
    for feature in work.features:
        column = work.columns.layout[feature]
        if column.kind == SORTED:
            keys = work.keys[column.slot, span.start : span.end]
            if rank_of(keys[0]) != rank_of(keys[-1]):  # no search looks past a constant rank
                _partition(work, keys, parent)
    for slot, whole in enumerate(work.sparse_spans[node]):
        start, keys = np.int64(whole.start), work.sparse_keys[whole.start : whole.end]
        if len(keys):
            _partition(work, keys, parent)
        for branch in range(parent.branches):
            part = work.sparse_spans[parent.first_child + branch, slot]
            part.start = start
            part.end = start = whole.start + (work.branch_ends[branch] if len(keys) else 0)


@inlined
def _put_smaller_side_first(work: Workspace, node: int, rows: Integers) -> None:
    """Swap a category's branches if need be, so that a rule names the lighter side's levels.

    "No" then also covers any level never seen.
    """
    parent = work.nodes[node]
    levels = work.levels[parent.first_level : parent.end_level]
    _find_children(work, node, rows)
    balance = _imbalance(rows, work.samples, work.node_of, parent.first_child)
    if balance > 0 or (balance == 0 and levels[0].branch == 1):
        parent.gap_branch = 1 - parent.gap_branch
        for level in levels:
            level.branch = 1 - level.branch


@kernel
def _imbalance(rows: Integers, samples: Records, node_of: Integers, first_child: int) -> float:
    """The weight in the first child less that in the second."""
    balance = 0.0
    for row in rows:
        branch = node_of[index_of(row)] - first_child
        balance += samples[index_of(row)].weight * (1 - 2 * branch)
    return balance


@inlined
def _find_children(work: Workspace, node: int, rows: Integers) -> None:
    """Put each row's child in `work.node_of`, by rank if possible: values are slow to fetch."""
    parent, columns, left_rank = work.nodes[node], work.columns, work.spans[node].left_rank
    column = columns.layout[parent.feature]
    if column.kind == COUNTED:
        _fill_branch_of_rank(work, node)
        ranks, table = columns.ranks_by_slot[column.slot], work.branch_of_rank
        highest = _route_by_table(rows, ranks, table, parent.first_child, work.node_of)
        parent.saw_gaps = highest == column.gap_rank
    elif parent.categorical:
        _route_by_value(parent, work.levels, columns.X[parent.feature], rows, work.node_of)
    else:
        (keys,) = keys_of(work, node, column)
        if column.kind == SPARSE:  # the rows without a key are 0
            for row in rows:
                work.node_of[index_of(row)] = parent.first_child + (column.zero_rank > left_rank)
        _route_by_key(parent, keys, left_rank, column.gap_rank, work.node_of)


@inlined
def _fill_branch_of_rank(work: Workspace, node: int) -> None:
    """Tabulate the node's question for every rank of its counted feature."""
    parent, columns, branches = work.nodes[node], work.columns, work.branch_of_rank
    gap_rank, left_rank = columns.layout[parent.feature].gap_rank, work.spans[node].left_rank
    if parent.categorical:
        for rank in range(gap_rank):
            branches[rank] = branch_of(parent, work.levels, value_of(columns, parent.feature, rank))
    else:
        for rank in range(gap_rank):
            branches[rank] = rank > left_rank
    branches[gap_rank] = parent.gap_branch


@kernel
def _route_by_table(
    rows: Integers, ranks: Integers, table: Integers, first_child: int, node_of: Integers
) -> np.uint8:
    """Put each row's child in `node_of`, and return the highest rank among the rows."""
    highest = np.uint8(0)
    for row in rows:
        rank = ranks[index_of(row)]
        node_of[index_of(row)], highest = first_child + table[rank], max(highest, rank)
    return highest


@kernel
def _route_by_value(
    node: Any, levels: Records, x: Floats, rows: Integers, node_of: Integers
) -> None:
    saw_gaps = False
    for row in rows:
        value = x[index_of(row)]
        node_of[index_of(row)] = node.first_child + branch_of(node, levels, value)
        saw_gaps |= np.isnan(value)
    node.saw_gaps = saw_gaps


@kernel
def _route_by_key(
    node: Any, keys: Integers, left_rank: int, gap_rank: int, node_of: Integers
) -> None:
    first_child, end = node.first_child, len(keys)
    while end and rank_of(keys[end - 1]) == gap_rank:
        end -= 1
        node_of[index_of(keys[end])] = first_child + node.gap_branch
    node.saw_gaps = end < len(keys)
    for key in keys[:end]:
        node_of[index_of(key)] = first_child + (rank_of(key) > left_rank)


@inlined
def _partition(work: Workspace, keys: Integers, parent: Any) -> None:
    """Reorder keys by branch, and within a branch leave them in the order they had.

    Afterwards `work.branch_ends` holds the position at which each branch ends.
    """
    ends, first_child = work.branch_ends[: parent.branches], parent.first_child
    if parent.branches == 2:
        ends[0] = _partition_in_two(keys, work.node_of, first_child, work.reordered)
        ends[1] = len(keys)
    else:
        _partition_in_many(keys, work.node_of, first_child, work.reordered, ends)


@kernel
def _partition_in_two(
    keys: Integers, node_of: Integers, first_child: int, reordered: Integers
) -> np.uint64:
    """Move the first child's keys to the front, and return their number."""
    # Write each key to both sides and advance one: an `if` here would often be guessed wrong.
    left = right = np.uint64(0)
    for key in keys:
        side = node_of[index_of(key)] - first_child
        keys[left] = reordered[right] = key
        left, right = left + np.uint64(1 - side), right + np.uint64(side)
    for i in range(right):
        keys[left + i] = reordered[i]
    return left


@inlined
def _partition_by_rank(work: Workspace, node: int, rows: Integers) -> None:
    """`_find_children` and `_partition` in one pass, for when no keys need `work.node_of`."""
    parent, columns = work.nodes[node], work.columns
    _fill_branch_of_rank(work, node)
    column = columns.layout[parent.feature]
    ranks = columns.ranks_by_slot[column.slot]
    left, highest = _partition_by_table(rows, ranks, work.branch_of_rank, work.reordered)
    parent.saw_gaps = highest == column.gap_rank
    work.branch_ends[0], work.branch_ends[1] = left, len(rows)


@kernel
def _partition_by_table(
    rows: Integers, ranks: Integers, side_of: Integers, reordered: Integers
) -> tuple[np.uint64, np.uint8]:
    """Move the left side's rows to the front. Returns their number, and the highest rank."""
    left = right = np.uint64(0)
    highest = np.uint8(0)
    for row in rows:
        rank = ranks[index_of(row)]
        side, highest = np.uint64(side_of[rank]), max(highest, rank)
        rows[left] = reordered[right] = row
        left, right = left + (np.uint64(1) - side), right + side
    for i in range(right):
        rows[left + i] = reordered[i]
    return left, highest


@kernel
def _partition_in_many(
    keys: Integers, node_of: Integers, first_child: int, reordered: Integers, cursor: Integers
) -> None:
    """Order the keys by branch with a counting sort, which leaves each `cursor` at its end."""
    cursor.fill(0)
    for i, key in enumerate(keys):
        cursor[node_of[index_of(key)] - first_child] += 1
        reordered[i] = key
    start = 0
    for i, size in enumerate(cursor):
        cursor[i], start = start, start + size
    for key in reordered[: len(keys)]:
        branch = node_of[index_of(key)] - first_child
        keys[cursor[branch]] = key
        cursor[branch] += 1
