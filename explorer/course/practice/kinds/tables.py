"""Tiny tables and trees to ask about."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from explorer.course.practice.pictures import Cut, Tile
from explorer.data.dataset import Table, split_table
from explorer.fitted.tree import REGRESSOR, Algorithm, FittedTree, TreeSpec, fit_tree
from explorer.trees.by_hand import HandSplit
from explorer.trees.estimators import CartClassifier
from explorer.trees.tree import Path, Tree

DEEPEST = 3


def fitted(
    columns: Mapping[str, Sequence[Any]], y: Sequence[float], algorithm: Algorithm, depth: int = 1
) -> FittedTree:
    table = Table(pd.DataFrame(columns), pd.Series(y), is_regression=algorithm == REGRESSOR)
    data = split_table(table, key="practice", hold_out=False)
    return fit_tree(data, TreeSpec(algorithm, tuple(columns), depth))


class Plan(NamedTuple):
    """A partition of a square, with cuts at whole numbers."""

    splits: tuple[HandSplit, ...]
    centres: tuple[tuple[float, float], ...]  # one in each cell

    def tree(self, labels: Sequence[Sequence[int]] = ()) -> Tree:
        """The tree, with rows of these classes at each cell's centre, where no cut parts them."""
        labels = labels or [[i] for i in range(len(self.centres))]
        X = np.repeat(self.centres, [len(cell) for cell in labels], axis=0)
        return CartClassifier().fit(X, np.concatenate(labels), by_hand=self.splits).tree_


def random_plan(rng: Random, side: int, leaves: int) -> Plan:
    """Random cuts, each across a cell's longer side, so that the tree asks about both features."""
    cells: dict[Path, Tile] = {(): Tile("", 0, side, 0, side)}
    splits = []
    while len(cells) < leaves:
        path = rng.choice([p for p in cells if len(p) < DEEPEST and max(_sides(cells[p])) > 1])
        cell = cells.pop(path)
        width, height = _sides(cell)
        if width > height or (width == height and rng.random() < 0.5):
            cut = Cut(0, cell.left + rng.randrange(1, width))
            yes, no = cell._replace(right=cut.at), cell._replace(left=cut.at)
        else:
            cut = Cut(1, cell.low + rng.randrange(1, height))
            yes, no = cell._replace(high=cut.at), cell._replace(low=cut.at)
        cells |= {(*path, 0): yes, (*path, 1): no}
        splits.append(HandSplit(*cut, path=path))
    centres = (((c.left + c.right) / 2, (c.low + c.high) / 2) for c in cells.values())
    return Plan(tuple(splits), tuple(centres))


def cut_at(tree: Tree, node: int) -> Cut:
    return Cut(int(tree.nodes[node].feature), float(tree.nodes[node].threshold))


def _sides(cell: Tile) -> tuple[int, int]:
    return round(cell.right - cell.left), round(cell.high - cell.low)
