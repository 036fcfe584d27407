"""Penalised pruning of one fitted tree: its losses and its information criteria."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.fitted.tree import FittedTree
from explorer.lazy import lazy
from explorer.trees.arrays import Floats
from explorer.trees.impurity import TIE, impurities
from explorer.trees.pruning import Cuts, greedy_cuts, impurity_loss, weakest_links
from explorer.trees.tree import ROOT, Tree

SCRUBBER_STOPS = 60


def loss_per_row(tree: Tree, kind: str) -> Floats:
    """Each node's loss as a leaf, over the tree's number of rows, so that folds are comparable."""
    if kind == "impurity" or tree.is_regression:
        return impurity_loss(tree)
    criterion = "entropy" if kind == "likelihood" else "misclassification"
    return impurities(tree.class_weights, criterion) * tree.weight / tree.weight[ROOT]


@dataclass(frozen=True, eq=False)
class Penalty:
    """L′ = L + α|T| over the subtrees of one tree."""

    fit: FittedTree
    kind: str
    variance: float = 1.0  # of the noise, which scales a regression's squared error

    @lazy
    def scale(self) -> float:
        """The factor from `loss_per_row` to L: log-loss is summed, and errors are relative."""
        tree = self.fit.tree
        if self.kind == "likelihood":
            return tree.weight[ROOT] / (2 * self.variance if tree.is_regression else 1)
        return 1 / (loss_per_row(tree, self.kind)[ROOT] or 1) if self.kind == "errors" else 1.0

    @lazy
    def loss(self) -> Floats:
        return loss_per_row(self.fit.tree, self.kind) * self.scale

    @lazy
    def path(self) -> Cuts:
        return weakest_links(self.fit.tree, self.loss)

    @property
    def criteria(self) -> dict[str, float]:
        """The α of AIC and of BIC, counting the parameters in the leaves."""
        if self.kind != "likelihood":
            return {}
        parameters = max(len(self.fit.model.classes_) - 1, 1) if self.fit.data.classes else 1
        return {"AIC": parameters, "BIC": parameters * math.log(len(self.fit.data.train)) / 2}

    @lazy
    def alphas(self) -> list[float]:
        """The α that can be chosen: round values from 0 to past the last cut, AIC's and BIC's."""
        prices = self.path.alphas[self.path.alphas > 0]
        low, high = (0.7 * prices[0], 1.1 * prices[-1]) if len(prices) else (0.1, 10)
        spread = np.geomspace(max(low, high * 1e-5), high, SCRUBBER_STOPS)
        return sorted({0.0, *(float(f"{alpha:.2g}") for alpha in spread), *self.criteria.values()})

    def search(self, alpha: float, greedy: bool) -> tuple[Cuts, int]:
        """The cuts, and how many of them this α pays for."""
        if not greedy:
            return self.path, self.path.step_at(alpha)
        cuts = greedy_cuts(self.fit.tree, self.loss, alpha)
        return cuts, len(cuts.nodes)

    def chosen(self, alpha: float, greedy: bool = False) -> Tree:
        cuts, steps = self.search(alpha, greedy)
        return cuts.after(steps)

    def of(self, tree: Tree, alpha: float = 0.0) -> float:
        return float(self.loss[tree.leaves].sum() + alpha * (len(tree.leaves) - 1))

    def greedy_shortfall(self, alpha: float) -> float:
        best = self.of(self.chosen(alpha), alpha)
        gap = self.of(self.chosen(alpha, greedy=True), alpha) - best
        return gap if gap > 10 * TIE * best else 0.0
