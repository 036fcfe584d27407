"""One category, cut once in the order of its gradients, against a tree on its one-hot columns."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.data.dataset import Dataset
from explorer.fitted.boosting import Round
from explorer.fitted.ensemble import fit_ensemble
from explorer.lazy import lazy
from explorer.topics.histogram.old_studies_first_tree import first_tree, histogram, root_rows
from explorer.trees.arrays import Floats
from explorer.trees.compiled.bins import MAX_BINS
from explorer.trees.impurity import TIE
from explorer.trees.tree import ROOT


class Level(NamedTuple):
    name: str
    rows: int
    gradient: float
    hessian: float
    leaf: int  # of the one cut
    one_hot_leaf: int  # in the whole one-hot tree

    @property
    def ratio(self) -> float:
        return self.gradient / self.hessian


@dataclass(frozen=True, eq=False)
class Encodings:
    native: Round  # a stump on the category
    one_hot: Round  # a tree on its 0/1 columns, grown to the end

    @property
    def name(self) -> str:
        return self.native.fit.spec.features[0]

    @lazy
    def levels(self) -> list[Level]:
        """By rising G/H. A gap is one more level."""
        rows, train = root_rows(self.native), self.native.fit.data.train
        codes, first, groups = np.unique(rows.X[:, 0], return_index=True, return_inverse=True)
        stump, wording = self.native.member, self.native.member.wording
        sums = histogram(groups, rows.target, len(codes)).T
        leaves = (tree.leaf[train[first]].tolist() for tree in (stump, self.one_hot.member))
        levels = (
            Level(wording.value(0, code), int(size), gradient, hessian, *ends)
            for code, (size, gradient, hessian), *ends in zip(codes, sums, *leaves, strict=True)
        )
        return sorted(levels, key=lambda level: (-stump.tree.prediction[level.leaf], level.ratio))

    @property
    def before_cut(self) -> int:
        """How many of the levels."""
        return sum(level.leaf == self.levels[0].leaf for level in self.levels)

    @property
    def gain(self) -> float:
        return float(self.native.member.tree.nodes[ROOT].gain)

    @lazy
    def one_hot_gains(self) -> Floats:
        """In all, after 0, 1, 2, … splits."""
        tree = self.one_hot.member.tree
        return np.cumsum([0, *tree.nodes["gain"][tree.splits]])

    @property
    def splits_to_match(self) -> int:
        """With every level in a leaf of its own, the one-hot tree gains at least as much."""
        margin = TIE * len(self.levels) * self.native.member.tree.nodes[ROOT].cost
        return int((self.one_hot_gains >= self.gain - margin).argmax())


def encodings(data: Dataset, name: str, score: int) -> Encodings:
    stump = fit_ensemble(data, first_tree(data, (name,), max_leaf_nodes=2))
    gaps = bool(data.X[name].isna().any())
    columns = pd.get_dummies(data.X[name], prefix=name, dummy_na=gaps, dtype=int)
    # A level may be spelled like another, or like the gap.
    columns.columns = columns.columns.where(~columns.columns.duplicated(), columns.columns + "′")
    wide = replace(data, X=columns, key=(data.key, "one-hot", name))
    chain = fit_ensemble(wide, first_tree(wide, tuple(columns), growth="best_first"))
    return Encodings(Round(stump, 1, score), Round(chain, 1, score))


def categories(data: Dataset) -> list[str]:
    """Those with 2 to 255 levels, starting with the one that has most."""
    text = data.X.select_dtypes(exclude=["number", "datetime", "datetimetz"])
    levels = text.take(data.train).nunique(dropna=False)[text.nunique() <= MAX_BINS]
    return list(levels[levels > 1].sort_values(ascending=False, kind="stable").index)
