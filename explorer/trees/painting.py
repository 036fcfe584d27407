"""A tree's values over a whole grid of points, without sending each point down the tree.

A leaf covers rectangles of the grid. Each adds its value at two opposite corners and takes it away
at the other two, so that running sums along both axes fill every tree's rectangles in at once.
"""

from typing import NamedTuple

import numpy as np

from explorer.trees.compiled import Floats, Records, allocating_kernel, frozen
from explorer.trees.routing import branch_of
from explorer.trees.tree import ROOT, Tree

NO_FEATURE = -1


class Grid(NamedTuple):
    """Every pair of these values of two features. A line has `NO_FEATURE` and one value `up`."""

    features: tuple[int, int]
    across: Floats
    up: Floats
    through: Floats  # [row, feature]: the other features' values. Several rows give their mean.


class Canvas:
    def __init__(self, grid: Grid, width: int) -> None:
        """Each point holds a line of `width` numbers."""
        self.grid = Grid(grid.features, *map(frozen, grid[1:]))
        self.corners = np.zeros((width, len(grid.up) + 1, len(grid.across) + 1))

    def add(self, tree: Tree, values: Floats, first: int = 0) -> None:
        """Add to each point's line, from column `first`, its leaf's line of `values`."""
        nodes, levels = frozen(tree.nodes), frozen(tree.levels)
        _mark_corners(nodes, levels, frozen(values), first, self.corners, *self.grid)

    def filled(self) -> Floats:
        """[up, across, number]. Each number lies apart in memory, where comparing is quickest."""
        sums = self.corners[:, :-1, :-1].cumsum(axis=1).cumsum(axis=2)
        return np.moveaxis(sums / len(self.grid.through), 0, -1)


@allocating_kernel
def _mark_corners(
    nodes: Records,
    levels: Records,
    values: Floats,
    first: int,
    corners: Floats,
    features: tuple[int, int],
    across: Floats,
    up: Floats,
    through: Floats,
) -> None:
    waiting = [(row, ROOT, 0, len(across), 0, len(up)) for row in range(len(through))]
    while waiting:
        row, at, left, right, low, high = waiting.pop()
        node = nodes[at]
        if not node.branches:
            for i, value in enumerate(values[at]):
                corners[first + i, low, left] += value
                corners[first + i, high, right] += value
                corners[first + i, low, right] -= value
                corners[first + i, high, left] -= value
        elif node.feature != features[0] and node.feature != features[1]:
            child = node.first_child + branch_of(node, levels, through[row, node.feature])
            waiting.append((row, child, left, right, low, high))
        else:  # each run of values that take the same branch goes down together
            is_across = node.feature == features[0]
            axis, start, end = (across, left, right) if is_across else (up, low, high)
            while start < end:
                branch, stop = branch_of(node, levels, axis[start]), start + 1
                while stop < end and branch_of(node, levels, axis[stop]) == branch:
                    stop += 1
                box = (start, stop, low, high) if is_across else (left, right, start, stop)
                waiting.append((row, node.first_child + branch, box[0], box[1], box[2], box[3]))
                start = stop
