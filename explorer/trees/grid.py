"""A grid of points, which goes down a tree as whole rectangles rather than point by point."""

from typing import NamedTuple

import numpy as np

from explorer.trees.arrays import Floats, Records, frozen
from explorer.trees.compiled.jit import allocating_kernel
from explorer.trees.compiled.routing import STOPS, branch_of

NO_FEATURE = -1
FEWEST_POINTS = 1000
"""Fewer go down the tree in less time than it takes to see that they form a grid."""


class Grid(NamedTuple):
    """Every pair of these values of two features. A line has `NO_FEATURE` and one value `up`."""

    features: tuple[int, int]
    across: Floats
    up: Floats
    through: Floats  # [row, feature]: the other features' values. Several rows give their mean.


_NO_VALUES = frozen(np.empty(0))
NO_GRID = Grid((NO_FEATURE, NO_FEATURE), _NO_VALUES, _NO_VALUES, _NO_VALUES.reshape(0, 0))


@allocating_kernel
def rectangles(nodes: Records, levels: Records, grid: Grid) -> list[tuple[int, int, int, int, int]]:
    """(node, left, right, low, high) for each part of the grid, once for each row `through`.

    The node is where that part ends: a leaf, or a split at which it `STOPS`.
    """
    features, across, up, through = grid
    waiting = [(row, 0, 0, len(across), 0, len(up)) for row in range(len(through))]
    found = []
    while waiting:
        row, at, left, right, low, high = waiting.pop()
        node = nodes[at]
        if not node.branches:
            found.append((at, left, right, low, high))
        elif node.feature != features[0] and node.feature != features[1]:
            branch = branch_of(node, levels, through[row, node.feature])
            if branch == STOPS:
                found.append((at, left, right, low, high))
            else:
                waiting.append((row, node.first_child + branch, left, right, low, high))
        else:  # each run of values that take the same branch goes down together
            is_across = node.feature == features[0]
            axis, start, end = (across, left, right) if is_across else (up, low, high)
            while start < end:
                branch, stop = branch_of(node, levels, axis[start]), start + 1
                while stop < end and branch_of(node, levels, axis[stop]) == branch:
                    stop += 1
                box = (start, stop, low, high) if is_across else (left, right, start, stop)
                if branch == STOPS:
                    found.append((at, *box))
                else:
                    waiting.append((row, node.first_child + branch, *box))
                start = stop
    return found


def grid_in(X: Floats) -> Grid:
    """The grid that these rows spell out line by line, as from `np.meshgrid`, or `NO_GRID`."""
    width = line_length(X)
    if width == 1 or len(X) % width:
        return NO_GRID
    lines = X.reshape(-1, width, X.shape[1])
    along, between = int((X[1] != X[0]).argmax()), int((X[width] != X[0]).argmax())
    across, up = lines[0, :, along], lines[:, 0, between]
    if along == between or not (_in_order(across) and _in_order(up)):
        return NO_GRID
    first_line = np.repeat(X[:1], width, axis=0)
    first_line[:, along] = across
    level = (lines[:, :, between] == up[:, np.newaxis]).all()
    # Each later row then differs from the first line in that one feature, and may in no other.
    if not level or np.count_nonzero(lines != first_line) != len(X) - width:
        return NO_GRID
    return Grid((along, between), frozen(across), frozen(up), frozen(X[:1]))


def line_length(X: Floats) -> int:
    """If the rows start like a grid, after how many its first line is repeated. Otherwise 1."""
    if len(X) < FEWEST_POINTS or np.count_nonzero(changes := X[1] != X[0]) != 1:
        return 1
    along = X[:, changes.argmax()]
    return 1 + int((along[1:] == along[0]).argmax())


def _in_order(axis: Floats) -> bool:
    """In any other order, the runs would be too short to save time."""
    return bool((axis[1:] > axis[:-1]).all() or (axis[1:] < axis[:-1]).all())
