"""A tree's exact regions on two axes: all of them, or those of a slice through one point."""

import itertools
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from explorer.charts import overlay, style
from explorer.charts.axes import TARGET
from explorer.charts.nodes import Palette
from explorer.charts.points import Scatter
from explorer.charts.style import ACCENT, CLEAR, INK, LINE, QUIET, Box, Shape, Size, Trace
from explorer.charts.text import shortened, width_of
from explorer.fitted.tree import FittedTree
from explorer.formats import count, listing, number
from explorer.lazy import lazy
from explorer.trees.arrays import Flags, Floats
from explorer.trees.regions import Region, full_extent, region_of, regions
from explorer.trees.tree import Tree

MOST_CUTS, MOST_TILES = 2000, 20_000
MOST_LEVELS = 200_000
"""A cut of a plotted category deals out all its levels. This many are dealt for one picture."""
LEVELS_WITH_EDGES = 200
"""With more on an axis, the regions' edges would cover their colours."""
LEAST_HEIGHT, INSET = 64, 4  # in pixels; a lower region has no room for a name and its points
MOST_SHAPES = 24
"""With more colours than this, one trace of bars is quicker than a shape for each."""


@dataclass(frozen=True, eq=False)
class Map:
    fit: FittedTree
    tree: Tree
    scatter: Scatter
    through: Floats | None = None  # the values of the features that are not on an axis

    @property
    def features(self) -> list[int]:
        return [self.scatter.x.feature, self.scatter.y.feature]

    @lazy
    def within(self) -> Flags:
        """Marks the nodes that the picture passes through."""
        if self.through is None:
            return np.ones(len(self.tree.nodes), bool)
        return self.tree.reachable(self.through, self.features)

    @lazy
    def _drawn(self) -> tuple[int | None, dict[int, Region]]:
        """How many cuts are drawn, if not all, and their regions. The largest nodes' come first."""
        tree, about = self.tree, self.fit.schema.features
        splits = tree.splits[self.within[tree.splits]]
        largest = splits[np.argsort(-tree.weight[splits], kind="stable")]
        levels = np.array([len(f.levels) * (i in self.features) for i, f in enumerate(about)])
        affordable = levels[tree.nodes["feature"][largest]].cumsum() <= MOST_LEVELS
        cuts = min(MOST_CUTS, int(affordable.sum()))
        while True:
            kept = tree if cuts == len(splits) else tree.keeping(largest[:cuts])
            found = regions(kept, self.fit.schema, self.features, self.through)
            if sum(map(self._count, found.values())) <= MOST_TILES:
                return (None if kept is tree else cuts), found
            cuts //= 2

    @lazy
    def tiles(self) -> list[tuple[int, Box]]:
        """Each node at which rows end, with a rectangle of their region. It may have several."""
        _, found = self._drawn
        return [(node, box) for node, region in found.items() for box in self._boxes(region)]

    @property
    def note(self) -> str:
        cuts, _ = self._drawn
        coarse = f"only the {count(cuts, 'main cut')}" if cuts else "too many regions to draw"
        return ", ".join(filter(None, [self.scatter.note, "" if cuts is None else coarse]))

    @property
    def in_view(self) -> Flags:
        """For each of the data's rows, whether its own leaf is in the picture."""
        return self.within[self.fit.leaves_in(self.tree)]

    @property
    def in_words(self) -> str:
        """A sentence on how many regions are drawn, and what they predict."""
        values = self.tree.prediction[sorted({leaf for leaf, _ in self.tiles})]
        makes = f"The tree makes {count(len(values), 'region')}"
        if not len(values):
            return ""
        if self.tree.is_regression:
            return f"{makes}, predicting from {number(values.min())} to {number(values.max())}."
        tally = sorted(Counter(values.tolist()).items())
        return f"{makes}: {listing([f'{n:,} for {self.fit.data.classes[c]}' for c, n in tally])}."

    def boxes(self, node: int) -> list[Box]:
        """The rectangles of a node's whole region, or none if there are too many to draw."""
        own, about = region_of(self.tree, self.fit.schema, node), self.fit.schema.features
        region = tuple(own.get(f) or full_extent(about[f]) for f in self.features)
        return self._boxes(region) if self._count(region) <= MOST_TILES else []

    def leaves(self, by_probability: bool = False) -> list[Trace | Shape]:
        """Each leaf tinted by its prediction, or against the target, a line at that height."""
        leaves, where = [leaf for leaf, _ in self.tiles], [box for _, box in self.tiles]
        if self.scatter.y.feature == TARGET and self.tree.is_regression:
            heights = zip(where, self.tree.prediction[leaves].tolist(), strict=True)
            steps = "".join(f"M{box.left},{y}H{box.right}" for box, y in heights)
            return [
                overlay.rectangles(where, CLEAR, {"color": LINE, "width": 0.7}),
                overlay.path(steps, {"color": INK, "width": 3}, layer="above"),
            ]
        fills, by_fill = self.fills(by_probability), defaultdict(list)
        for fill, box in zip(fills, where, strict=True):
            by_fill[fill].append(box)
        crowded = max(len(self.scatter.x.codes), len(self.scatter.y.codes)) > LEVELS_WITH_EDGES
        width = 0 if crowded else 0.7
        if len(by_fill) > MOST_SHAPES:
            return [style.boxes(where, fills, QUIET, width)]
        edge = {"color": QUIET, "width": width}
        return [overlay.rectangles(boxes, fill, edge) for fill, boxes in by_fill.items()]

    def fills(self, by_probability: bool = False) -> list[str]:
        palette = Palette.of(self.fit.data)
        if by_probability:
            return [palette.confidence(self.tree, leaf) for leaf, _ in self.tiles]
        return [palette.colour(self.tree, leaf, tinted=True) for leaf, _ in self.tiles]

    def outline(self, node: int, width: float = 2) -> Shape:
        boxes = self.boxes(node) if self.within[node] else []
        return overlay.rectangles(boxes, CLEAR, {"color": ACCENT, "width": width})

    def names(self, size: Size) -> list[Shape]:
        """Each region's class in its top left, if it fits, so that colour is not the only cue."""
        (across, up), classes, names = self.scatter.per_pixel(size), self.fit.data.classes, []
        for leaf, box in self.tiles if classes else ():
            if box.high - box.low > LEAST_HEIGHT * up:
                name = shortened(str(classes[self.tree.prediction[leaf]]), 120)
                if box.right - box.left > (width_of(name) + 2 * INSET) * across:
                    names.append(overlay.caption(box, name, INSET))
        return names

    def values_at(self, x: float, y: float) -> dict[int, float]:
        """The value of each plotted feature under a click."""
        axes = ((self.scatter.x, x), (self.scatter.y, y))
        return {axis.feature: axis.value_at(at) for axis, at in axes if axis.feature != TARGET}

    def leaf_at(self, x: float, y: float) -> int:
        width = len(self.fit.schema.features)
        row = np.full(width, np.nan) if self.through is None else self.through.copy()
        for feature, value in self.values_at(x, y).items():
            row[feature] = value
        return int(self.tree.apply(row[np.newaxis])[0])

    def _count(self, region: Region) -> int:
        """How many rectangles it takes."""
        return len(self.scatter.x.spans(region[0])) * len(self.scatter.y.spans(region[1]))

    def _boxes(self, region: Region) -> list[Box]:
        pairs = itertools.product(self.scatter.x.spans(region[0]), self.scatter.y.spans(region[1]))
        return [Box(*x, *y) for x, y in pairs]
