"""Following one point through a tree, and the least that would change its prediction."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from explorer.fitted.tree import FittedTree
from explorer.fitted.typed import round_value, typed_value
from explorer.lazy import lazy
from explorer.trees.arrays import Floats
from explorer.trees.regions import Extent, region_of, regions
from explorer.trees.schema import UNSEEN
from explorer.trees.tree import Tree

NO_DISTANCE = 1.0
"""What a change counts as where it has no size: to another category, or to or from a gap."""


class Change(NamedTuple):
    distance: float  # in standard deviations of the feature over the training rows
    feature: int
    value: float  # a round value that does it, just past the threshold
    leaf: int


@dataclass(frozen=True, eq=False)
class Probe:
    """One row of the data, perhaps with some of its values changed."""

    fit: FittedTree
    tree: Tree
    row: int
    edits: dict[int, float]  # encoded values, by feature

    @classmethod
    def edited(cls, fit: FittedTree, tree: Tree, row: int, edits: dict[int, float]) -> "Probe":
        """A probe whose thresholds get enough digits to be true of the edited point."""
        if edits:
            point = cls(fit, tree, row, edits).values
            fit = replace(fit, encoded=replace(fit.encoded, point=point))
        return cls(fit, tree, row, edits)

    @lazy
    def values(self) -> Floats:
        values = self.fit.X[self.row].copy()
        values[list(self.edits)] = list(self.edits.values())
        return values

    @lazy
    def leaf(self) -> int:
        return int(self.tree.apply(self.values[np.newaxis])[0])

    @lazy
    def rule(self) -> dict[int, Extent]:
        rule = region_of(self.tree, self.fit.schema, self.leaf)
        if (feature := self.stopped_by) is not None:
            gap = math.isnan(value := self.values[feature])
            rule[feature] = Extent(codes=frozenset([] if gap else [int(value)]), gaps=gap)
        for feature, extent in rule.items():
            if self.fit.schema.features[feature].categorical and self.values[feature] == UNSEEN:
                rule[feature] = extent._replace(codes=extent.codes | {int(UNSEEN)})
        return rule

    @property
    def stopped_by(self) -> int | None:
        """The feature of the ID3 split at which the row ends for want of a branch, if it does."""
        node = self.tree.nodes[self.leaf]
        return int(node.feature) if node.branches else None

    @lazy
    def changes(self) -> list[Change]:
        """The least change to each feature that alone would alter the prediction, least first."""
        return sorted(min(options) for feature in self.rule if (options := self._options(feature)))

    def _options(self, feature: int) -> list[Change]:
        tree, value = self.tree, self.values[feature]
        extents = regions(tree, self.fit.schema, [feature], self.values)
        leaves = np.array([*extents])
        known = self.fit.X[self.fit.data.train, feature]
        known = known[~np.isnan(known)]
        spread = float(known.std()) or 1.0

        options = []
        for leaf in leaves[tree.prediction[leaves] != tree.prediction[self.leaf]].tolist():
            (extent,) = extents[leaf]
            if extent.codes:
                options.append(Change(NO_DISTANCE, feature, min(extent.codes), leaf))
            elif not self.fit.schema.features[feature].categorical and extent.low < extent.high:
                start = float(np.median(known)) if math.isnan(value) else float(value)
                nearest = min(max(start, math.nextafter(extent.low, math.inf)), extent.high)
                distance = NO_DISTANCE if math.isnan(value) else abs(nearest - start) / spread
                advice = self._round(feature, nearest, extent, spread)
                options.append(Change(distance, feature, advice, leaf))
            elif extent.gaps:
                options.append(Change(NO_DISTANCE, feature, math.nan, leaf))
        # A gap is a last resort.
        return [option for option in options if not math.isnan(option.value)] or options

    def _round(self, feature: int, near: float, extent: Extent, spread: float) -> float:
        """A value to type, which is inside the extent both as it is and as its ends are written."""
        about, wording = self.fit.schema.features[feature], self.fit.wording
        low, high = (
            typed_value(about, wording.threshold(feature, end)) if math.isfinite(end) else end
            for end in extent[:2]
        )
        low, high = max(low, extent.low), min(high, extent.high)
        return round_value(about, near, (low, high) if low < high else extent[:2], spread)


def usual_row(fit: FittedTree, plotted: tuple[str, ...]) -> int:
    """The row whose slice shows the most, among the first few test rows that can be plotted."""
    _, rows = fit.data.test_or_train
    free = [fit.schema.index(name) for name in plotted]

    def merit(row: int) -> tuple[bool, int]:
        shown = int(fit.tree.reachable(fit.X[row], free).sum())
        return not np.isnan(fit.X[row, free]).any(), shown

    return max(rows[:30].tolist(), key=merit)
