"""Sending rows down a fitted tree. `branch_of` is the rule, and the rest is about speed."""

from typing import Any

import numpy as np

from explorer.trees.compiled import Flags, Floats, Integers, Records, frozen, inlined, kernel

SMALL = 128
"""Up to this many nodes, it is quicker to put each question to every row."""
ABREAST, BLOCK = 16, 256
"""How many rows travel together in `_descend`, and in `_sift`."""


@inlined
def branch_of(node: Any, levels: Records, value: float) -> int:
    """The branch that a row takes, given its value of the node's feature."""
    if not node.categorical:
        return _side_of(value, node.threshold, node.gap_branch)
    if np.isnan(value):
        return node.gap_branch
    low, count = node.first_level, node.end_level - node.first_level
    while count > 1:  # a binary search
        low += count // 2 * (levels[low + count // 2].code <= value)
        count -= count // 2
    return levels[low].branch if count and levels[low].code == value else node.larger_branch


@inlined
def _side_of(value: float, threshold: float, gap_branch: int) -> int:
    # Arithmetic, since the processor would often guess an `if` wrong.
    return int((value > threshold) | (np.isnan(value) & (gap_branch == 1)))


def arranged(X: Floats, nodes: int) -> Floats:
    """The rows, laid out in memory as suits many trees of up to this size."""
    return frozen(X.T).T if nodes <= SMALL else frozen(X)


def leaves_of(nodes: Records, levels: Records, X: Floats) -> Integers:
    """The leaf that each row reaches, by whichever way suits the tree's size and X's layout."""
    leaves = np.zeros(len(X), np.intp)
    if len(nodes) <= SMALL and (X.flags.f_contiguous or X.shape[1] <= 4):
        _sift(frozen(nodes), frozen(levels), frozen(X.T), leaves, np.empty(len(nodes), np.bool_))
    else:
        _descend(frozen(nodes), frozen(levels), frozen(X), leaves)
    return leaves


@kernel
def _descend(nodes: Records, levels: Records, X: Floats, leaves: Integers) -> None:
    """Rows go down side by side, a level at a time: each alone would mostly wait for memory."""
    for start in range(0, len(X), ABREAST):
        rows, at, moved = X[start : start + ABREAST], leaves[start : start + ABREAST], True
        while moved:
            moved = False
            for row in range(np.uint32(len(at))):
                node = nodes[np.uint32(at[row])]
                if node.branches:
                    value = rows[row, np.uint32(node.feature)]
                    at[row], moved = node.first_child + branch_of(node, levels, value), True


@kernel
def _sift(nodes: Records, levels: Records, X: Floats, leaves: Integers, visited: Flags) -> None:
    """Each node in turn moves on the rows that stand at it. `X` is [feature, row]."""
    for start in range(0, len(leaves), BLOCK):
        at = leaves[start : start + BLOCK]
        for number, node in enumerate(nodes):
            visited[number] = False
            if node.branches and (number == node.parent or visited[node.parent]):
                x = X[node.feature, start : start + BLOCK]
                visited[number] = _move_on(node, number, levels, x, at)


@kernel
def _move_on(node: Any, number: int, levels: Records, x: Floats, at: Integers) -> bool:
    """Returns whether any row stood at the node."""
    found, first, threshold, gap_branch = 0, node.first_child, node.threshold, node.gap_branch
    if node.categorical:
        for row in range(len(at)):
            if at[row] == number:
                found, at[row] = 1, first + branch_of(node, levels, x[row])
    else:  # a loop this plain is done several rows to an instruction
        for row in range(len(at)):
            here = at[row] == number
            at[row] += here * (first - number + _side_of(x[row], threshold, gap_branch))
            found += here
    return found > 0


@kernel
def add_values(values: Floats, leaves: Integers, scores: Floats, first: int) -> None:
    """scores[:, first : first + width] += values[leaves], without the copy."""
    for column in range(values.shape[1]):
        of_leaf, of_row = values[:, column], scores[:, first + column]
        for row in range(len(leaves)):
            of_row[row] += of_leaf[np.uint32(leaves[row])]
