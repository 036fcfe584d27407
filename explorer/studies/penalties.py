"""Penalised pruning of one fitted tree: its losses, its information criteria and its searches."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.data.dataset import Dataset
from explorer.lazy import lazy
from explorer.studies.fitting import FittedTree
from explorer.trees.arrays import Floats
from explorer.trees.impurity import TIE, impurities
from explorer.trees.pruning import Cuts, branch_costs, greedy_cuts, impurity_loss, weakest_links
from explorer.trees.tree import ROOT, Tree

SCRUBBER_STOPS = 60


def losses_for(data: Dataset) -> dict[str, str]:
    likelihood = "Squared error" if data.is_regression else "Log-loss"
    losses = {
        "likelihood": f"{likelihood}, for AIC and BIC",
        "impurity": "Impurity, as in scikit-learn",
    }
    return losses if data.is_regression else losses | {"errors": "Misclassification, as in rpart"}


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
        """From `loss_per_row` to L: log-loss is summed, and rpart's errors are relative."""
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
        """Round values from 0 to past the last cut, and the criteria's."""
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


@dataclass(frozen=True, eq=False)
class PruningStep:
    """The tree after some of the cuts that one α pays for."""

    penalty: Penalty
    alpha: float
    greedy: bool
    cuts: Cuts
    last: int
    number: int

    @lazy
    def tree(self) -> Tree:
        return self.cuts.after(self.number)

    @lazy
    def options(self) -> tuple[Floats, Floats]:
        """The rise in L and the leaves saved, for each branch that could be cut now."""
        return branch_costs(self.tree, self.penalty.loss)

    @property
    def next_cut(self) -> int | None:
        """A place in `tree.splits`: the cut to come, or at the end, the one that comes closest."""
        if self.number < self.last:
            return self.tree.splits.tolist().index(self.cuts.nodes[self.number])
        rise, saved = self.options
        return int(np.argmin(rise - self.alpha * saved)) if len(rise) else None
