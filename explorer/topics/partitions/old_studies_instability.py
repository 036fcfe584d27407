"""How much a tree changes when its rows, or its criterion, change a little."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from explorer.data.dataset import Dataset
from explorer.fitted.tree import FittedTree
from explorer.lazy import lazy
from explorer.trees.arrays import Floats
from explorer.trees.questions import question_at
from explorer.trees.tree import ROOT, Tree

RESAMPLES = 6


def resampled(data: Dataset, seed: int, number: int) -> Dataset:
    """A bootstrap: as many training rows again, drawn with replacement. The test rows stay."""
    train = np.sort(np.random.default_rng([seed, number]).choice(data.train, len(data.train)))
    return replace(data, train=train, key=(data.key, "resample", number))


@dataclass(frozen=True, eq=False)
class Lineup:
    """Several trees for the same rows, cut to one depth."""

    fits: Sequence[FittedTree]
    depth: int
    judged: NDArray[np.intp]  # the rows on which they are compared

    @lazy
    def trees(self) -> list[Tree]:
        return [fit.tree.to_depth(self.depth) for fit in self.fits]

    @lazy
    def predictions(self) -> Floats:
        """[tree, row]"""
        pairs = zip(self.fits, self.trees, strict=True)
        return np.array([tree.prediction[tree.apply(fit.X[self.judged])] for fit, tree in pairs])

    @lazy
    def errors(self) -> Floats:
        pairs = zip(self.fits, self.trees, strict=True)
        return np.array([fit.error_of(tree, self.judged) for fit, tree in pairs])

    @property
    def shared_splits(self) -> int:
        """How many nodes ask the same question in every tree, with the same questions above."""
        shared, stack = 0, [[ROOT] * len(self.trees)]
        while stack:
            family = list(zip(self.fits, self.trees, stack.pop(), strict=True))
            if all(tree.children(node) for _, tree, node in family):
                asked = {
                    fit.wording.question(question_at(tree, node)) for fit, tree, node in family
                }
                if len(asked) == 1:
                    shared += 1
                    children = (tree.children(node) for _, tree, node in family)
                    stack += map(list, zip(*children, strict=False))
        return shared

    @property
    def disagreement(self) -> float:
        """The share of rows whose class they dispute, or for numbers their mean range."""
        ranges = np.ptp(self.predictions, axis=0)
        return float(ranges.mean() if self.fits[0].data.is_regression else (ranges > 0).mean())
