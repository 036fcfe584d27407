"""Sending rows down a fitted tree. `branch_of` is the rule, and the rest is about speed.

In a small tree, `_visit_nodes` puts each question to every row, several rows to an instruction.
Otherwise `_descend` moves many rows down side by side.
"""

from typing import Any, NamedTuple

import numpy as np

from explorer.trees.arrays import Flags, Floats, Integers, Records, frozen
from explorer.trees.compiled.jit import allocating_kernel, inlined, kernel

SMALL = 128
"""Up to this many nodes, it is quicker to put each question to every row."""
LEVELS_A_NODE = 4
"""This many of the categories that its splits list count as one node more."""
FEW = 16
"""Fewer rows than this are never worth a visit to every node."""
BLOCK = 256
"""The most rows that travel together."""
FEATURES_A_TREE = 4
"""Transposing reads every feature. With more than this for each tree, it does not pay."""
STOPS = -1
"""In place of a branch: the row goes no further, and takes the node's own prediction."""


class Batch(NamedTuple):
    """Encoded rows, contiguous in memory."""

    cells: Floats
    by_feature: bool  # whether the cells are [feature, row] rather than [row, feature]


def batch_of(X: Floats, trees: int, small: bool) -> Batch:
    """The rows laid out for this many trees. Small trees read them fastest a feature at a time."""
    by_feature = X.strides[0] < X.strides[1] or (small and X.shape[1] <= FEATURES_A_TREE * trees)
    return Batch(frozen(X.T if by_feature else X), by_feature)


@inlined
def branch_of(node: Any, levels: Records, value: float) -> int:
    """The branch that a row takes, given its value of the node's feature, or `STOPS`."""
    if np.isnan(value):
        return node.gap_branch
    if not node.categorical:
        return int(value > node.threshold)
    low, count = node.first_level, node.end_level - node.first_level
    while count > 1:  # a binary search
        low += count // 2 * (levels[low + count // 2].code <= value)
        count -= count // 2
    return levels[low].branch if count and levels[low].code == value else node.other_branch


@allocating_kernel
def route(nodes: Records, levels: Records, batch: Batch, leaves: Integers) -> None:
    """Put in `leaves` the node at which each row ends."""
    X = batch.cells.T if batch.by_feature else batch.cells
    small = batch.by_feature and len(nodes) + len(levels) // LEVELS_A_NODE <= SMALL
    moving, visited = np.empty(BLOCK, np.uint32), np.empty(SMALL, np.bool_)
    leaves.fill(0)
    for start in range(0, len(leaves), BLOCK):
        at = leaves[start : start + BLOCK]
        if small and len(at) >= FEW:
            _visit_nodes(nodes, levels, batch.cells, start, at, visited)
        else:
            _descend(nodes, levels, X[start : start + BLOCK], at, moving)


@kernel
def _descend(nodes: Records, levels: Records, X: Floats, at: Integers, moving: Integers) -> None:
    """Move all the rows down a level at a time, since one alone would mostly wait for memory."""
    count = len(at) if nodes[0].branches else 0
    for row in range(count):
        moving[row] = row
    while count:
        i = 0
        while i < count:
            row = moving[np.uint32(i)]
            node = nodes[np.uint32(at[row])]
            branch = branch_of(node, levels, X[row, np.uint32(node.feature)])
            if branch == STOPS:  # the last row takes its place
                count -= 1
                moving[i] = moving[count]
            else:
                at[row] = node.first_child + branch
                i += 1
        moved, count = count, 0
        for i in range(moved):  # the next row takes the place of one that has reached its leaf
            row = moving[np.uint32(count)] = moving[i]
            count += nodes[np.uint32(at[row])].branches > 0


@kernel
def _visit_nodes(
    nodes: Records, levels: Records, X: Floats, start: int, at: Integers, visited: Flags
) -> None:
    """Let each node in turn move on the rows that are `at` it. `X` is [feature, row]."""
    for number, node in enumerate(nodes):
        visited[number] = False
        if node.branches and (number == node.parent or visited[node.parent]):
            x = X[node.feature, start : start + len(at)]
            if node.categorical:
                visited[number] = True
                _move_categories(node, number, levels, x, at)
            else:
                visited[number] = _move_numbers(node, number, x, at)


@kernel
def _move_numbers(node: Any, number: int, x: Floats, at: Integers) -> bool:
    """Move the rows at a threshold's node to its children. Returns whether there were any."""
    found, first, threshold, gap_branch = 0, node.first_child, node.threshold, node.gap_branch
    for row in range(len(at)):
        here, branch = at[row] == number, gap_branch if np.isnan(x[row]) else x[row] > threshold
        at[row] += here * (first - number + branch)
        found += here
    return found > 0


@kernel
def _move_categories(node: Any, number: int, levels: Records, x: Floats, at: Integers) -> None:
    """Move the rows at a category's node to its children: each listed level, then the rest."""
    step, other = node.first_child - number, node.other_branch
    for level in levels[node.first_level : node.end_level]:
        code, branch = float(level.code), level.branch
        if branch != other:
            for row in range(len(at)):
                at[row] += ((at[row] == number) & (x[row] == code)) * (step + branch)
    if_other = 0 if other == STOPS else step + other
    if_gap = 0 if node.gap_branch == STOPS else step + node.gap_branch
    for row in range(len(at)):
        at[row] += (at[row] == number) * (if_gap if np.isnan(x[row]) else if_other)
