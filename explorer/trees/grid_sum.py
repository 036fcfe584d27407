"""The sum of trees' values over a grid of points, without sending each point down each tree.

A leaf covers rectangles of the grid. Each adds its value at two opposite corners and takes it away
at the other two, so that running sums along both axes fill every tree's rectangles in at once.
"""

import numpy as np

from explorer.trees.arrays import Floats, Records, frozen
from explorer.trees.compiled.jit import allocating_kernel, inlined
from explorer.trees.compiled.routing import STOPS, branch_of
from explorer.trees.grid import Grid
from explorer.trees.tree import Tree


class GridSum:
    def __init__(self, grid: Grid, width: int) -> None:
        """Start each point with `width` scores of 0."""
        self.grid = Grid(grid.features, *map(frozen, grid[1:]))
        self.corners = np.zeros((width, len(grid.up) + 1, len(grid.across) + 1))

    def add(self, tree: Tree, values: Floats, first: int = 0) -> None:
        """Add to each point's scores, from column `first`, its leaf's row of `values`."""
        nodes, levels = frozen(tree.nodes), frozen(tree.levels)
        _add_tree(nodes, levels, frozen(values), self.corners[first:], self.grid)

    def total(self) -> Floats:
        """The sums, as [up, across, score]. Scores lie apart in memory, for a quick `argmax`."""
        sums = self.corners[:, :-1, :-1].cumsum(axis=1).cumsum(axis=2)
        return np.moveaxis(sums / len(self.grid.through), 0, -1)


@allocating_kernel
def _add_tree(nodes: Records, levels: Records, values: Floats, corners: Floats, grid: Grid) -> None:
    """Send the grid down the tree as rectangles, once for each row `through`."""
    features, across, up, through = grid
    waiting = [(row, 0, (0, len(across), 0, len(up))) for row in range(len(through))]
    while waiting:
        row, at, box = waiting.pop()
        node, (left, right, low, high) = nodes[at], box
        if not node.branches:
            _add_box(corners, values[at], box)
        elif node.feature != features[0] and node.feature != features[1]:
            branch = branch_of(node, levels, through[row, node.feature])
            if branch == STOPS:
                _add_box(corners, values[at], box)
            else:
                waiting.append((row, node.first_child + branch, box))
        else:  # each run of values that take the same branch goes down together
            is_across = node.feature == features[0]
            axis, start, end = (across, left, right) if is_across else (up, low, high)
            while start < end:
                branch, stop = branch_of(node, levels, axis[start]), start + 1
                while stop < end and branch_of(node, levels, axis[stop]) == branch:
                    stop += 1
                box = (start, stop, low, high) if is_across else (left, right, start, stop)
                if branch == STOPS:
                    _add_box(corners, values[at], box)
                else:
                    waiting.append((row, node.first_child + branch, box))
                start = stop


@inlined
def _add_box(corners: Floats, values: Floats, box: tuple[int, int, int, int]) -> None:
    left, right, low, high = box
    for i, value in enumerate(values):
        corners[i, low, left] += value
        corners[i, high, right] += value
        corners[i, low, right] -= value
        corners[i, high, left] -= value
