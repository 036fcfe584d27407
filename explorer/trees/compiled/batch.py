"""Rows made ready for a tree or for many, and the choice of how to send them down."""

from typing import NamedTuple

import numpy as np

from explorer.trees.arrays import Floats, Integers, Records, frozen
from explorer.trees.compiled.jit import allocating_kernel
from explorer.trees.compiled.routing import BLOCK, route_rows
from explorer.trees.grid import NO_GRID, Grid, grid_in, rectangles

FEATURES_A_TREE = 4
"""Preparing rows reads every feature. With more than this for each tree, it does not pay."""


class Batch(NamedTuple):
    cells: Floats  # contiguous
    by_feature: bool  # whether the cells are [feature, row] rather than [row, feature]
    grid: Grid  # which the rows form, or `NO_GRID`


def batch_of(X: Floats, trees: int, small: bool) -> Batch:
    """Rows ready for this many trees. Small trees read them fastest a feature at a time."""
    worth_preparing = X.shape[1] <= FEATURES_A_TREE * trees
    if worth_preparing and (grid := grid_in(X)) is not NO_GRID:
        return Batch(grid.through, False, grid)  # the cells will not be read
    by_feature = X.strides[0] < X.strides[1] or (small and worth_preparing)
    return Batch(frozen(X.T if by_feature else X), by_feature, NO_GRID)


@allocating_kernel
def route(nodes: Records, levels: Records, batch: Batch, leaves: Integers) -> None:
    """Find the node at which each row ends."""
    width = len(batch.grid.across)
    if width:
        for leaf, left, right, low, high in rectangles(nodes, levels, batch.grid):
            for line in range(low, high):
                for row in range(line * width + left, line * width + right):
                    leaves[np.uintp(row)] = leaf
    else:
        route_rows(nodes, levels, batch.cells, batch.by_feature, leaves, np.empty(BLOCK, np.uint32))
