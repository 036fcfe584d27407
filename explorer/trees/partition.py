"""Making a split: deal a node's rows out among its children, keeping every sort order."""

from typing import Any

import numpy as np

from explorer.trees.columns import COUNTED, SORTED, index_of, rank_of, value_of
from explorer.trees.compiled import Floats, Integers, Records, inlined, kernel, stage
from explorer.trees.impurity import TIE, WEIGHT
from explorer.trees.routing import branch_of
from explorer.trees.summary import summarise_children
from explorer.trees.tree import Stop
from explorer.trees.workspace import Workspace


@stage
def split(work: Workspace, node: int, branches: int) -> None:
    """Split a leaf by the question that its record holds."""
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
        _find_branches(work, node, rows)
        _deal(work, rows, branches)

    start = span.start
    for branch in range(branches):
        child = parent.first_child + branch
        work.spans[child].start = start
        work.spans[child].end = start = span.start + work.groups[branch]
        work.nodes[child].parent, work.nodes[child].depth = node, parent.depth + 1
    summarise_children(work, node)

    gain, heaviest, impure = parent.cost, 0.0, False
    for branch in range(branches):
        child = parent.first_child + branch
        gain -= work.nodes[child].cost
        impure |= work.nodes[child].cost > 0
        if work.sums[child, WEIGHT] >= heaviest:
            parent.larger_branch, heaviest = branch, work.sums[child, WEIGHT]
    parent.gain = gain if gain > TIE * parent.cost else 0.0
    if not parent.saw_gaps:
        parent.gap_branch = parent.larger_branch

    if impure and parent.depth + 1 < work.settings.max_depth:  # only a search reads keys
        _deal_keys(work, node)


@inlined
def _deal_keys(work: Workspace, node: int) -> None:
    parent, span = work.nodes[node], work.spans[node]
    for feature in work.features:
        about = work.columns.layout[feature]
        if about.kind == SORTED:
            keys = work.keys[about.slot, span.start : span.end]
            if rank_of(keys[0]) != rank_of(keys[-1]):  # no search looks past a constant rank
                _deal(work, keys, parent.branches)
    for slot, whole in enumerate(work.sparse_spans[node]):
        start, keys = np.int64(whole.start), work.sparse_keys[whole.start : whole.end]
        if len(keys):
            _deal(work, keys, parent.branches)
        for branch in range(parent.branches):
            part = work.sparse_spans[parent.first_child + branch, slot]
            part.start = start
            part.end = start = whole.start + (work.groups[branch] if len(keys) else 0)


@inlined
def _put_smaller_side_first(work: Workspace, node: int, rows: Integers) -> None:
    """A rule names the smaller side's categories, so that "no" also covers any never seen."""
    parent = work.nodes[node]
    levels = work.levels[parent.first_level : parent.end_level]
    _find_branches(work, node, rows)
    balance = _balance(rows, work.samples, work.branch)
    if balance > 0 or (balance == 0 and levels[0].branch == 1):
        parent.gap_branch = 1 - parent.gap_branch
        for level in levels:
            level.branch = 1 - level.branch


@kernel
def _balance(rows: Integers, samples: Records, branch: Integers) -> float:
    """The weight in branch 0 less that in branch 1."""
    balance = 0.0
    for row in rows:
        balance += samples[index_of(row)].weight * (1 - 2 * branch[index_of(row)])
    return balance


@inlined
def _find_branches(work: Workspace, node: int, rows: Integers) -> None:
    """Fill `work.branch`. Looking up a counted category's rank beats searching its levels."""
    parent, columns = work.nodes[node], work.columns
    about = columns.layout[parent.feature]
    if about.kind == COUNTED and parent.categorical:
        _tabulate(work, node)
        ranks = columns.ranks_by_slot[about.slot]
        parent.saw_gaps = _route_by_table(rows, ranks, work.groups, work.branch) == about.gap_rank
    else:
        _route(parent, work.levels, columns.X[parent.feature], rows, work.branch)


@inlined
def _tabulate(work: Workspace, node: int) -> None:
    """Put in `work.groups` the branch of each rank of the node's feature."""
    parent, columns, branches = work.nodes[node], work.columns, work.groups
    gap_rank = columns.layout[parent.feature].gap_rank
    for rank in range(gap_rank):
        branches[rank] = branch_of(parent, work.levels, value_of(columns, parent.feature, rank))
    branches[gap_rank] = parent.gap_branch


@kernel
def _route_by_table(rows: Integers, ranks: Integers, table: Integers, branch: Integers) -> np.uint8:
    """Gives the highest rank."""
    highest = np.uint8(0)
    for row in rows:
        rank = ranks[index_of(row)]
        branch[index_of(row)], highest = table[rank], max(highest, rank)
    return highest


@kernel
def _route(node: Any, levels: Records, x: Floats, rows: Integers, branch: Integers) -> None:
    """Note each row's branch."""
    saw_gaps = False
    for row in rows:
        value = x[index_of(row)]
        branch[index_of(row)] = branch_of(node, levels, value)
        saw_gaps |= np.isnan(value)
    node.saw_gaps = saw_gaps


@inlined
def _deal(work: Workspace, keys: Integers, branches: int) -> None:
    """Reorder keys by branch, and within a branch leave them in the order they had.

    Afterwards `work.groups` holds the position at which each branch ends.
    """
    ends = work.groups[:branches]
    if branches == 2:
        ends[0], ends[1] = _deal_in_two(keys, work.branch, work.spare), len(keys)
    else:
        _deal_in_many(keys, work.branch, work.spare, ends)


@kernel
def _deal_in_two(keys: Integers, branch: Integers, spare: Integers) -> np.uint64:
    # Write each key to both sides and advance one: an `if` here would often be guessed wrong.
    left = right = np.uint64(0)
    for key in keys:
        side = branch[index_of(key)]
        keys[left] = spare[right] = key
        left, right = left + np.uint64(1 - side), right + np.uint64(side)
    for i in range(right):
        keys[left + i] = spare[i]
    return left


@inlined
def _deal_by_rank(work: Workspace, node: int, rows: Integers) -> None:
    """`_route` and `_deal` in one pass over a byte a row, if no keys need the rows' branches."""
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
def _deal_in_many(keys: Integers, branch: Integers, spare: Integers, cursor: Integers) -> None:
    """A counting sort."""
    cursor.fill(0)
    for i, key in enumerate(keys):
        cursor[branch[index_of(key)]] += 1
        spare[i] = key
    start = 0
    for i, size in enumerate(cursor):
        cursor[i], start = start, start + size
    for key in spare[: len(keys)]:
        keys[cursor[branch[index_of(key)]]] = key
        cursor[branch[index_of(key)]] += 1
