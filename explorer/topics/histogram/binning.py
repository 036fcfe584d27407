"""What binning a number saves and costs at the root of the first tree.

A cut between two bins also lies between two neighbouring values. So the binned search tries some of
the exact search's cuts, and finds the same gain at each.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.data.dataset import Dataset
from explorer.fitted.boosting import Round
from explorer.lazy import lazy
from explorer.topics.histogram.first_tree import histogram, root_rows
from explorer.trees.arrays import Floats, Integers
from explorer.trees.candidates import FeatureCuts, NodeRows, cuts_of, rank_features
from explorer.trees.compiled.bins import MAX_BINS, bin_columns
from explorer.trees.compiled.columns import Columns
from explorer.trees.impurity import TIE
from explorer.trees.questions import Question, question_at
from explorer.trees.targets import Target
from explorer.trees.tree import ROOT

BIN_COUNTS = np.arange(2, MAX_BINS + 1)


class Binned(NamedTuple):
    """The search on one feature with at most this many bins."""

    bins: int
    edges: Integers  # the cuts between bins, by rising threshold
    tried: int  # those, and "is it missing?" if there are gaps
    best: int
    lost: float  # the share of the exact search's gain


class Family(NamedTuple):
    """Three histograms of one feature, each as [rows, G or H; bin]."""

    feature: int
    has_gaps: bool  # if so, the last bin holds them
    parent: Floats
    smaller: Floats

    @property
    def sibling(self) -> Floats:
        return self.parent - self.smaller


@dataclass(frozen=True, eq=False)
class Binning:
    """The exact search on one feature. A cut is named by its place in `cuts`."""

    first: Round
    rows: NodeRows
    cuts: FeatureCuts
    gain: Floats  # [cut]

    @lazy
    def lost(self) -> Floats:
        """The share of the exact gain that is lost with each of `BIN_COUNTS`."""
        return np.array([self.with_bins(bins).lost for bins in BIN_COUNTS.tolist()])

    def with_bins(self, bins: int) -> Binned:
        cuts, tops = self.cuts, self._bins(self.cuts.feature, bins).values
        edges = cuts.curve[np.searchsorted(cuts.threshold[cuts.curve], tops[:-1])]
        tried = np.concatenate([edges, cuts.distinct[len(cuts.curve) :]])
        most, found = self.gain[cuts.best], self.gain[tried].max()
        best = int(tried[(self.gain[tried] >= found - TIE * most).argmax()])
        lost = 1 - found / most if found < most * (1 - TIE) else 0.0
        return Binned(bins, edges, len(tried), best, float(lost))

    def question(self, cut: int) -> Question:
        return question_at(self.cuts.stump(cut), ROOT)

    def family(self, binned: Binned, feature: int) -> Family:
        """A feature's histograms before and after the best binned cut."""
        stump, (y, weight, _) = self.cuts.stump(binned.best), self.rows.target
        inside = stump.apply(self.rows.X) == min(stump.children(ROOT), key=stump.rows.__getitem__)
        ranks = self._bins(feature, binned.bins).ranks[:, 0].astype(np.intp)
        size, has_gaps = int(ranks.max()) + 1, bool(np.isnan(self.rows.X[:, feature]).any())
        smaller = histogram(ranks[inside], Target(y[inside], weight[inside], 0), size)
        return Family(feature, has_gaps, histogram(ranks, self.rows.target, size), smaller)

    def _bins(self, feature: int, bins: int) -> Columns:
        return bin_columns(self.rows.X[:, [feature]], self.rows.categorical[[feature]], bins)


def binning(first: Round, name: str) -> Binning:
    rows, feature = root_rows(first), first.fit.encoded.schema.index(name)
    alone = rows._replace(X=rows.X[:, [feature]], categorical=rows.categorical[[feature]])
    cuts = cuts_of(alone, feature)
    return Binning(first, rows, cuts, cuts.gain * rows.target.weight.sum())


def binnable(data: Dataset) -> list[str]:
    """The numbers and dates that vary among the training rows."""
    ordered = data.X_train.select_dtypes(["number", "datetime", "datetimetz"])
    return [name for name, column in ordered.items() if column.min() < column.max()]


def by_gain(first: Round, names: list[str]) -> list[str]:
    """These features, starting with the one class_note best cut gains most."""
    rows, features = root_rows(first), first.fit.spec.features
    # A Newton search passes over features that cannot win. Without a penalty it is otherwise equal.
    gain = rank_features(rows._replace(settings=rows.settings._replace(newton=False))).gain
    return sorted(names, key=dict(zip(features, -gain, strict=True)).__getitem__)
