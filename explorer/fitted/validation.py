"""Choosing a tree's size on training rows that it was not grown on. Test rows are never read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import KFold, StratifiedKFold

from explorer.data.dataset import Dataset, held_out
from explorer.fitted.penalties import Penalty, loss_per_row
from explorer.fitted.tree import FittedTree, TreeSpec, fit_tree
from explorer.lazy import lazy
from explorer.trees.arrays import Floats, Integers
from explorer.trees.impurity import TIE
from explorer.trees.progress import in_turn
from explorer.trees.pruning import Cuts, weakest_links
from explorer.trees.tree import Tree

REPEATS = 10


class Scheme(NamedTuple):
    name: str = "folds"
    folds: int = 5
    shuffle: int = 0


class Fold(NamedTuple):
    fit: FittedTree  # grown afresh on the other training rows
    held: Integers


def rare_classes(data: Dataset, folds: int) -> list[str]:
    """The classes that cannot have a row in every fold."""
    sizes = data.y_train.value_counts() if data.classes else {}
    return [str(label) for label, size in sizes.items() if size < folds]


def held_rows(data: Dataset, scheme: Scheme) -> list[NDArray[np.intp]]:
    train = data.train
    labels = data.target[train].astype(int) if data.classes else np.zeros(len(train), int)
    if scheme.name != "folds":
        seeds = range(REPEATS * scheme.shuffle, REPEATS * (scheme.shuffle + 1))
        return [
            train[held_out(labels, seed)]
            for seed in seeds[: 1 if scheme.name == "holdout" else None]
        ]
    kind = StratifiedKFold if data.classes and not rare_classes(data, scheme.folds) else KFold
    splitter = kind(min(scheme.folds, len(train)), shuffle=True, random_state=scheme.shuffle)
    return [train[held] for _, held in splitter.split(train, labels)]


def grow_folds(data: Dataset, spec: TreeSpec, scheme: Scheme) -> list[Fold]:
    def grow(held: Integers) -> Fold:
        rest = np.setdiff1d(data.train, held).astype(np.intp)
        return Fold(fit_tree(replace(data, train=rest, key=object()), spec), held)

    return in_turn(grow, held_rows(data, scheme))


@dataclass(frozen=True, eq=False)
class Validation:
    """Held-out loss for each tree on a path. Each fold is grown once, and scored at every α."""

    penalty: Penalty
    folds: list[Fold]
    log_loss: bool = False

    @lazy
    def steps(self) -> Integers:
        """The steps of the path that are best for some α, from the largest tree to the root."""
        path = self.penalty.path
        return np.unique([path.step_at(alpha) for alpha in [0.0, *path.alphas]])

    @property
    def leaves(self) -> Integers:
        return self.penalty.path.leaves[self.steps]

    @lazy
    def alphas(self) -> Floats:
        """The α that stands for each tree: the geometric middle of those at which it is best."""
        ends = np.array([0.0, *self.penalty.path.alphas, np.inf])
        return np.append(np.sqrt(ends[self.steps[:-1]] * ends[self.steps[:-1] + 1]), np.inf)

    @lazy
    def scores(self) -> Floats:
        """The mean held-out loss, as [fold, tree]."""
        return np.array(
            [self._curve(fold, path) for fold, path in zip(self.folds, self._paths, strict=True)]
        )

    @property
    def mean(self) -> Floats:
        return self.scores.mean(axis=0)

    @lazy
    def standard_error(self) -> Floats:
        """Each mean's standard error, from the folds, or for one hold-out set from its rows."""
        if len(self.folds) > 1:
            return self.scores.std(axis=0, ddof=1) / np.sqrt(len(self.folds))
        variance = self._curve(self.folds[0], self._paths[0], power=2) - self.mean**2
        return np.sqrt(variance.clip(0) / len(self.folds[0].held))

    @property
    def minimum(self) -> int:
        """The place of the tree that scores best. Of any that tie, it is the smallest."""
        return self._smallest_below(self.mean.min())

    @property
    def one_standard_error(self) -> int:
        return self._smallest_below(self.mean.min() + self.standard_error[self.minimum])

    def tree(self, place: int) -> Tree:
        return self.penalty.path.after(self.steps[place])

    def mean_of(self, prune: Callable[[Tree, Floats], Tree]) -> float:
        """The mean held-out loss when each fold's tree is cut back by `prune(tree, loss)`."""
        return fmean(
            fit.node_losses(held, self.log_loss)[prune(fit.tree, self._loss(fit)).leaves].sum()
            / len(held)
            for fit, held in self.folds
        )

    def _loss(self, fit: FittedTree) -> Floats:
        return loss_per_row(fit.tree, self.penalty.kind) * self.penalty.scale

    def _smallest_below(self, bar: float) -> int:
        return int(np.flatnonzero(self.mean <= bar + TIE * abs(self.mean).max())[-1])

    @lazy
    def _paths(self) -> list[Cuts]:
        return [weakest_links(fit.tree, self._loss(fit)) for fit, _ in self.folds]

    def _curve(self, fold: Fold, path: Cuts, power: int = 1) -> Floats:
        totals = path.totals(fold.fit.node_losses(fold.held, self.log_loss, power)).clip(0)
        return totals[[path.step_at(alpha) for alpha in self.alphas]] / len(fold.held)
