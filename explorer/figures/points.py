"""Rows as points on two axes, by class or shaded by their target."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from explorer.data.dataset import Dataset
from explorer.figures import style
from explorer.figures.axes import TARGET, Axis
from explorer.figures.nodes import Palette
from explorer.figures.style import PAPER, Figure, Size, Trace
from explorer.figures.text import literal, shortened
from explorer.lessons.markup import plain
from explorer.trees.compiled import Flags, Floats, Integers

MOST_POINTS = 2000


@dataclass(frozen=True, eq=False)
class Scatter:
    data: Dataset
    x: Axis
    y: Axis
    rows: Integers

    @cached_property
    def drawn(self) -> Integers:
        """The rows that have a place, or a fixed sample of them."""
        placed = self.rows[self._placed]
        if len(placed) <= MOST_POINTS:
            return placed
        return np.sort(np.random.default_rng(0).choice(placed, MOST_POINTS, replace=False))

    @property
    def note(self) -> str:
        """Whatever the picture leaves out or moves."""
        placed, notes = int(self._placed.sum()), []
        if placed > len(self.drawn):
            notes.append(f"a sample of {len(self.drawn):,}")
        if placed < len(self.rows):
            notes.append(f"{len(self.rows) - placed:,} with gaps not drawn")
        if any(axis.spacing and not axis.codes for axis in (self.x, self.y)):
            notes.append("jittered")
        return ", ".join(notes)

    def traces(self, lit: Flags | None = None) -> list[Trace]:
        """Rows that are not `lit`, among all the data's, are drawn faintly."""
        rows = self.drawn
        x, y = self._positions()
        bright = np.ones(len(rows), bool) if lit is None else lit[rows]
        largest = 20 if self.x.codes and self.y.codes else 14
        size = min(max(68 / max(len(rows), 1) ** 0.38, 6), largest)
        target, traces = self.data.target[rows], []
        for group, opacity in ((~bright, 0.3), (bright, 1)):
            if self.data.is_regression:
                marker = {"color": target[group], "coloraxis": "coloraxis", "size": size}
                marker |= {"line": {"color": PAPER, "width": 0.7}}
                traces += [style.dots(x[group], y[group], marker, opacity=opacity)]
                continue
            for label in np.unique(target[group]).astype(int).tolist():
                mine, marker = group & (target == label), style.class_marker(label, size)
                traces.append(style.dots(x[mine], y[mine], marker, opacity=opacity))
        return traces

    def figure(self, traces: list[Trace], size: Size, **layout: Any) -> Figure:
        """These traces on the two axes. A click gives its place."""
        settings = {
            "xaxis": self.x.layout(size.width - 110, mirror=True),
            "yaxis": self.y.layout(size.height - 50, upright=True, mirror=True),
            "clickanywhere": True,
            "uirevision": str((self.data.key, self.x.title, self.x.low, self.y.title, self.y.low)),
        }
        if self.data.is_regression:
            settings["coloraxis"] = colour_axis(self.data, shown=self.y.feature != TARGET)
        return style.figure(traces, **settings | layout)

    @cached_property
    def _placed(self) -> Flags:
        return ~np.isnan(self.x.place(self.rows) + self.y.place(self.rows))

    def _positions(self) -> tuple[Floats, Floats]:
        rows = self.drawn
        if not (self.x.codes and self.y.codes and len(rows)):
            # Each row keeps its own offset from step to step.
            across, up = (rows * 0.7548776662) % 1 - 0.5, (rows * 0.5698402910) % 1 - 0.5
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


def class_key(classes: Sequence[object]) -> str:
    """The legend, as HTML for a panel's heading, where it takes no room from the plot."""
    entry = '<span><svg viewBox="-7 -7 14 14">{}</svg>{}</span>'
    return "".join(
        entry.format(style.class_mark(i, 0, 0), plain(name)) for i, name in enumerate(classes)
    )


def colour_axis(data: Dataset, shown: bool = True) -> dict[str, Any]:
    title = {"text": literal(shortened(str(data.y.name), 150)), "side": "right"}
    bar = {"title": title, "thickness": 10, "outlinewidth": 0, "xpad": 4, "ypad": 10, "nticks": 5}
    least, greatest = Palette.of(data)
    scale = {"colorscale": style.SCALE, "cmin": least, "cmax": greatest}
    return scale | {"showscale": shown, "colorbar": bar}
