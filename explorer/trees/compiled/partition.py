"""Making a split: deal a node's rows out among its children, keeping every sort order."""

from typing import Any

import numpy as np

from explorer.trees.arrays import Floats, Integers, Records
from explorer.trees.compiled.columns import COUNTED, SORTED, SPARSE, index_of, rank_of, value_of
from explorer.trees.compiled.jit import inlined, kernel, stage
from explorer.trees.compiled.keys import keys_of, worth_dealing
from explorer.trees.compiled.node_sums import summarise_children
from explorer.trees.compiled.routing import STOPS, branch_of
from explorer.trees.compiled.workspace import Workspace
from explorer.trees.impurity import TIE, WEIGHT
from explorer.trees.tree import Stop


@stage
def split(work: Workspace, node: int, branches: int) -> None:
    """Split a leaf by its record's question. For a number, its span has the left's last rank."""
    parent, span, used = work.nodes[node], work.spans[node], work.used[0]
    parent.first_child, parent.branches = used.nodes, branches
    parent.stop = Stop.WAITING.value  # as it is again in a view that leaves this split out
    used.nodes += branches
    used.splits += 1
    rows = work.rows[span.start : span.end]
    if parent.categorical and not work.settings.multiway:
        _put_smaller_side_first(work, node, rows)
    if len(work.slots) == len(work.best) and branches == 2:  # every feature is counted
        _deal_by_rank(work, node, rows)
    else:
        _find_children(work, node, rows)
        _deal(work, rows, parent)

    start = span.start
    for branch in range(branches):
        child = parent.first_child + branch
        work.spans[child].start, work.spans[child].holder = start, span.holder
        work.spans[child].end = start = span.start + work.groups[branch]
        work.nodes[child].parent, work.nodes[child].depth = node, parent.depth + 1
    summarise_children(work, node)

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
    if searched and worth_dealing(work, node):
        _deal_keys(work, node)


@inlined
def _deal_keys(work: Workspace, node: int) -> None:
    parent, span = work.nodes[node], work.spans[node]
    for child in range(parent.first_child, parent.first_child + parent.branches):
        work.spans[child].holder = child
    for feature in work.features:
        about = work.columns.layout[feature]
        if about.kind == SORTED:
            keys = work.keys[about.slot, span.start : span.end]
            if rank_of(keys[0]) != rank_of(keys[-1]):  # no search looks past a constant rank
                _deal(work, keys, parent)
    for slot, whole in enumerate(work.sparse_spans[node]):
        start, keys = np.int64(whole.start), work.sparse_keys[whole.start : whole.end]
        if len(keys):
            _deal(work, keys, parent)
        for branch in range(parent.branches):
            part = work.sparse_spans[parent.first_child + branch, slot]
            part.start = start
            part.end = start = whole.start + (work.groups[branch] if len(keys) else 0)


@inlined
def _put_smaller_side_first(work: Workspace, node: int, rows: Integers) -> None:
    """A rule names the smaller side's categories, so that "no" also covers any never seen."""
    parent = work.nodes[node]
    levels = work.levels[parent.first_level : parent.end_level]
    _find_children(work, node, rows)
    balance = _balance(rows, work.samples, work.node_of, parent.first_child)
    if balance > 0 or (balance == 0 and levels[0].branch == 1):
        parent.gap_branch = 1 - parent.gap_branch
        for level in levels:
            level.branch = 1 - level.branch


@kernel
def _balance(rows: Integers, samples: Records, node_of: Integers, first_child: int) -> float:
    """The weight in the first child less that in the second."""
    balance = 0.0
    for row in rows:
        branch = node_of[index_of(row)] - first_child
        balance += samples[index_of(row)].weight * (1 - 2 * branch)
    return balance


@inlined
def _find_children(work: Workspace, node: int, rows: Integers) -> None:
    """Update `work.node_of`. Ranks are at hand, whereas a value is a long way off in memory."""
    parent, columns, below = work.nodes[node], work.columns, work.spans[node].below
    about = columns.layout[parent.feature]
    if about.kind == COUNTED:
        _tabulate(work, node)
        ranks = columns.ranks_by_slot[about.slot]
        highest = _route_by_table(rows, ranks, work.groups, parent.first_child, work.node_of)
        parent.saw_gaps = highest == about.gap_rank
    elif parent.categorical:
        _route_by_value(parent, work.levels, columns.X[parent.feature], rows, work.node_of)
    else:
        (keys,) = keys_of(work, node, about)
        if about.kind == SPARSE:  # the rows without a key are 0
            for row in rows:
                work.node_of[index_of(row)] = parent.first_child + (about.zero_rank > below)
        _route_by_key(parent, keys, below, about.gap_rank, work.node_of)


@inlined
def _tabulate(work: Workspace, node: int) -> None:
    """Put in `work.groups` the branch of each rank of the node's feature."""
    parent, columns, branches = work.nodes[node], work.columns, work.groups
    gap_rank, below = columns.layout[parent.feature].gap_rank, work.spans[node].below
    if parent.categorical:
        for rank in range(gap_rank):
            branches[rank] = branch_of(parent, work.levels, value_of(columns, parent.feature, rank))
    else:
        for rank in range(gap_rank):
            branches[rank] = rank > below
    branches[gap_rank] = parent.gap_branch


@kernel
def _route_by_table(
    rows: Integers, ranks: Integers, table: Integers, first_child: int, node_of: Integers
) -> np.uint8:
    """Gives the highest rank."""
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
def _route_by_key(node: Any, keys: Integers, below: int, gap_rank: int, node_of: Integers) -> None:
    first_child, end = node.first_child, len(keys)
    while end and rank_of(keys[end - 1]) == gap_rank:
        end -= 1
        node_of[index_of(keys[end])] = first_child + node.gap_branch
    node.saw_gaps = end < len(keys)
    for key in keys[:end]:
        node_of[index_of(key)] = first_child + (rank_of(key) > below)


@inlined
def _deal(work: Workspace, keys: Integers, parent: Any) -> None:
    """Reorder keys by branch, and within a branch leave them in the order they had.

    Afterwards `work.groups` holds the position at which each branch ends.
    """
    ends, first_child = work.groups[: parent.branches], parent.first_child
    if parent.branches == 2:
        ends[0], ends[1] = _deal_in_two(keys, work.node_of, first_child, work.spare), len(keys)
    else:
        _deal_in_many(keys, work.node_of, first_child, work.spare, ends)


@kernel
def _deal_in_two(keys: Integers, node_of: Integers, first_child: int, spare: Integers) -> np.uint64:
    # Write each key to both sides and advance one: an `if` here would often be guessed wrong.
    left = right = np.uint64(0)
    for key in keys:
        side = node_of[index_of(key)] - first_child
        keys[left] = spare[right] = key
        left, right = left + np.uint64(1 - side), right + np.uint64(side)
    for i in range(right):
        keys[left + i] = spare[i]
    return left


@inlined
def _deal_by_rank(work: Workspace, node: int, rows: Integers) -> None:
    """`_find_children` and `_deal` in one pass, for when no keys need `work.node_of`."""
    parent, columns, side_of = work.nodes[node], work.columns, work.groups
    _tabulate(work, node)
    about = columns.layout[parent.feature]
    left, highest = _deal_by_table(rows, columns.ranks_by_slot[about.slot], side_of, work.spare)
    parent.saw_gaps = highest == about.gap_rank
    work.groups[0], work.groups[1] = left, len(rows)


@kernel
def _deal_by_table(
    rows: Integers, ranks: Integers, side_of: Integers, spare: Integers
) -> tuple[np.uint64, np.uint8]:
    """Gives the size of the left side, and the highest rank."""
    left = right = np.uint64(0)
    highest = np.uint8(0)
    for row in rows:
        rank = ranks[index_of(row)]
        side, highest = np.uint64(side_of[rank]), max(highest, rank)
        rows[left] = spare[right] = row
        left, right = left + (np.uint64(1) - side), right + side
    for i in range(right):
        rows[left + i] = spare[i]
    return left, highest


@kernel
def _deal_in_many(
    keys: Integers, node_of: Integers, first_child: int, spare: Integers, cursor: Integers
) -> None:
    """A counting sort."""
    cursor.fill(0)
    for i, key in enumerate(keys):
        cursor[node_of[index_of(key)] - first_child] += 1
        spare[i] = key
    start = 0
    for i, size in enumerate(cursor):
        cursor[i], start = start, start + size
    for key in spare[: len(keys)]:
        branch = node_of[index_of(key)] - first_child
        keys[cursor[branch]] = key
        cursor[branch] += 1
