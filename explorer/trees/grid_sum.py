"""A tree's values over a whole grid of points, without sending each point down the tree.

A leaf covers rectangles of the grid. Each adds its value at two opposite corners and takes it away
at the other two, so that running sums along both axes fill every tree's rectangles in at once.
"""

import numpy as np

from explorer.trees.arrays import Floats, Records, frozen
from explorer.trees.compiled.jit import allocating_kernel
from explorer.trees.grid import Grid, rectangles
from explorer.trees.tree import Tree


class GridSum:
    def __init__(self, grid: Grid, width: int) -> None:
        """Each point holds a line of `width` numbers."""
        self.grid = Grid(grid.features, *map(frozen, grid[1:]))
        self.corners = np.zeros((width, len(grid.up) + 1, len(grid.across) + 1))

    def add(self, tree: Tree, values: Floats, first: int = 0) -> None:
        """Add to each point's line, from column `first`, its leaf's line of `values`."""
        nodes, levels = frozen(tree.nodes), frozen(tree.levels)
        _mark_corners(nodes, levels, frozen(values), first, self.corners, self.grid)

    def total(self) -> Floats:
        """[up, across, number]. Each number lies apart in memory, where comparing is quickest."""
        sums = self.corners[:, :-1, :-1].cumsum(axis=1).cumsum(axis=2)
        return np.moveaxis(sums / len(self.grid.through), 0, -1)


@allocating_kernel
def _mark_corners(
    nodes: Records, levels: Records, values: Floats, first: int, corners: Floats, grid: Grid
) -> None:
    for leaf, left, right, low, high in rectangles(nodes, levels, grid):
        for i, value in enumerate(values[leaf]):
            corners[first + i, low, left] += value
            corners[first + i, high, right] += value
            corners[first + i, low, right] -= value
            corners[first + i, high, left] -= value
