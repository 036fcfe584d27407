"""Rows as points on two axes, by class or shaded by their target."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.charts import style
from explorer.charts.axes import TARGET, Axis, axis_of
from explorer.charts.nodes import Palette
from explorer.charts.style import INK, PAPER, Figure, Size, Trace
from explorer.charts.text import literal, shortened
from explorer.data.dataset import Dataset, fixed_sample
from explorer.fitted.encoding import Encoded
from explorer.formats import count, listing
from explorer.lazy import lazy
from explorer.trees.arrays import Flags, Floats, Integers

MOST_POINTS = 2000


@dataclass(frozen=True, eq=False)
class Scatter:
    data: Dataset
    x: Axis
    y: Axis
    rows: Integers
    most: int = MOST_POINTS

    @lazy
    def drawn(self) -> Integers:
        """The rows that have a place, or a fixed sample of them."""
        return fixed_sample(self.rows[self._placed], self.most)

    @property
    def note(self) -> str:
        """A note on whatever the picture leaves out or moves."""
        placed, notes = int(self._placed.sum()), []
        if placed > len(self.drawn):
            notes.append(f"a sample of {len(self.drawn):,}")
        if placed < len(self.rows):
            lack = "gaps or new values" if self.x.codes or self.y.codes else "gaps"
            notes.append(f"{len(self.rows) - placed:,} with {lack} not drawn")
        if any(axis.spacing and not axis.codes for axis in (self.x, self.y)):
            notes.append("jittered")
        return ", ".join(notes)

    def traces(
        self,
        highlighted: Flags | None = None,
        scale: float = 1,
        named: bool = False,
        weights: Floats | None = None,
    ) -> list[Trace]:
        """The points. Test rows are hollow, and any that are not `highlighted` are faint.

        If `named`, a point tells its row on hover and on a click. With `weights`, a point's area is
        its weight, where 1 is usual, and one without any is hollow.
        """
        rows, (x, y) = self.drawn, self.positions
        bright = np.ones(len(rows), bool) if highlighted is None else highlighted[rows]
        tested, target = np.isin(rows, self.data.test, kind="table"), self.data.target[rows]
        if weights is not None:
            tested |= weights[rows] == 0
        labels = np.zeros(len(rows), int) if self.data.is_regression else target.astype(int)
        kinds = (2, 2, labels.max(initial=0) + 1)
        groups, traces = np.ravel_multi_index((bright, tested, labels), kinds), []
        for group in np.unique(groups):
            mine, (is_bright, hollow, label) = groups == group, np.unravel_index(group, kinds)
            marker = style.class_marker(label, self.marker_size * scale)
            if weights is not None:
                marker |= {"size": self._sizes(weights[rows[mine]]), "opacity": 0.9}
            paint = {"color": marker.pop("color")}
            if self.data.is_regression:
                paint = {"color": target[mine], "coloraxis": "coloraxis"}
            marker |= {"color": PAPER, "line": paint | {"width": 2}} if hollow else paint
            trace = style.dots(x[mine], y[mine], marker, opacity=1 if is_bright else 0.35)
            naming = style.tooltip("row %{customdata}") | {"customdata": rows[mine] + 1}
            traces.append(trace | naming if named else trace)
        return traces

    def pixels(self, width: float, height: float) -> tuple[Floats, Floats]:
        """Each point's place from the top left of a picture that spans the axes."""
        (x, y), across, up = self.positions, self.x, self.y
        return (
            (x - across.low) / (across.end - across.low) * width,
            (up.end - y) / (up.end - up.low) * height,
        )

    def per_pixel(self, size: Size) -> tuple[float, float]:
        """The units that one pixel spans across and up, in a `figure` of this size."""
        width, height = max(size.width - 110, 1), max(size.height - 50, 1)
        return (self.x.end - self.x.low) / width, (self.y.end - self.y.low) / height

    def rings(self, marked: Flags, weights: Floats | None = None) -> Trace:
        """A ring round each of these rows, among all the data's."""
        chosen, (x, y) = marked[self.drawn], self.positions
        size = self.marker_size if weights is None else self._sizes(weights[self.drawn[chosen]])
        return style.rings(x[chosen], y[chosen], size * 1.4 + 6, 1.5, INK)

    def _sizes(self, weights: Floats) -> Floats:
        """The markers' sizes, within bounds so that no point vanishes or hides the rest."""
        scale = np.sqrt(np.where(weights > 0, weights, 0.6))
        return (self.marker_size * scale).clip(3.5, 34).round(1)

    @property
    def marker_size(self) -> float:
        largest = 20 if self.x.codes and self.y.codes else 14
        return min(max(68 / max(len(self.drawn), 1) ** 0.38, 6), largest)

    @lazy
    def in_words(self) -> str:
        data, target = self.data, self.data.target[self.drawn]
        across, up = (axis.in_words(self.drawn) for axis in (self.x, self.y))
        words = f"{count(len(target), data.noun)}: across, {across}; up, {up}."
        if data.is_regression or not len(target):
            return words
        labels, sizes = np.unique(target.astype(int), return_counts=True)
        classes = [f"{n:,} {data.classes[label]}" for label, n in zip(labels, sizes, strict=True)]
        return f"{words} They are {listing(classes)}."

    def figure(self, traces: list[Trace], size: Size, *about: str, **layout: Any) -> Figure:
        """These traces on the two axes, and sentences `about` them. A click gives its place."""
        settings = {
            "xaxis": self.x.layout(size.width - 110, mirror=True),
            "yaxis": self.y.layout(size.height - 50, upright=True, mirror=True),
            "clickanywhere": True,
            "hoverdistance": 3,
            "uirevision": str((self.data.key, self.x.title, self.x.low, self.y.title, self.y.low)),
        }
        if self.data.is_regression:
            settings["coloraxis"] = colour_axis(self.data, shown=self.y.feature != TARGET)
        return style.described(style.figure(traces, **settings | layout), self.in_words, *about)

    @lazy
    def _placed(self) -> Flags:
        return ~np.isnan(self.x.place(self.rows) + self.y.place(self.rows))

    @lazy
    def positions(self) -> tuple[Floats, Floats]:
        rows = self.drawn
        if not (self.x.codes and self.y.codes and len(rows)):
            # Each row keeps its own offset from step to step. Unsquared, sorted rows would line up.
            across, up = np.outer([0.7548776662, 0.5698402910], rows**2.0) % 1 - 0.5
            return self.x.place(rows, across), self.y.place(rows, up)
        # Where both axes are categories, the rows of a cell line up by class, to be counted.
        places = np.column_stack([self.x.place(rows), self.y.place(rows)])
        _, cell, sizes = np.unique(places, axis=0, return_inverse=True, return_counts=True)
        seat = np.empty(len(rows))
        order = np.lexsort((self.data.target[rows], cell))
        seat[order] = np.arange(len(rows)) - (sizes.cumsum() - sizes)[cell[order]]
        columns = np.ceil(np.sqrt(2 * sizes.max()))
        lines, filled = np.ceil(sizes / columns), np.minimum(sizes, columns)
        across = (seat % columns - (filled[cell] - 1) / 2) / columns
        up = ((lines[cell] - 1) / 2 - seat // columns) / lines.max()
        return self.x.place(rows, across), self.y.place(rows, up)


def scatter_of(encoded: Encoded, features: Sequence[int], rows: Integers) -> Scatter:
    """A lone feature is plotted against the target."""
    x, y = (axis_of(encoded, feature, rows) for feature in [*features, TARGET][:2])
    return Scatter(encoded.data, x, y, rows)


def colour_axis(data: Dataset, shown: bool = True) -> dict[str, Any]:
    title: dict[str, Any] = {"text": literal(shortened(str(data.y.name), 150)), "side": "right"}
    bar = {
        "title": title | {"font": {"size": style.FONT_SIZE}},
        "thickness": 10,
        "outlinewidth": 0,
        "xpad": 4,
        "ypad": 10,
        "nticks": 5,
        **style.PLAIN_NUMBERS,
    }
    least, greatest = Palette.of(data)
    scale = {"colorscale": style.SCALE, "cmin": least, "cmax": greatest}
    return scale | {"showscale": shown, "colorbar": bar}
