"""A chart with a line for each model: its name, some marks along one scale, and a few figures."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from explorer.charts import style
from explorer.charts.style import (
    ACCENT,
    ACCENT_WASH,
    FAINT,
    INK,
    LINE,
    PAPER,
    QUIET,
    Box,
    Figure,
    Size,
    Trace,
)
from explorer.charts.text import Label, labels, width_of
from explorer.charts.ticks import Tick, clear_ticks, round_numbers
from explorer.formats import exact
from explorer.lazy import lazy
from explorer.topics.compare.models import Fit
from explorer.trees.arrays import Floats

TOP, BOTTOM, GAP, TALLEST = 24, 46, 14, 90
NARROWEST = 80
SMALL_DOT, _JOIN = {"color": QUIET, "size": 6, "opacity": 0.7}, {"color": LINE, "width": 3}
# For the charts of error against trees and against rules, which tell models apart by name.
MARGIN = {"l": 56, "r": 12, "t": 10, "b": 46}
GROWTH, LEADER = {"color": ACCENT, "width": 2.5}, {"color": QUIET, "width": 1}


class Line(NamedTuple):
    key: str  # what a click on it gives
    name: str
    cells: Sequence[str]
    selected: bool = False

    @property
    def colour(self) -> str:
        return ACCENT if self.selected else INK

    def marker(self, hollow: bool = False) -> dict[str, Any]:
        edge = {"color": self.colour, "width": 2}
        return {"color": PAPER if hollow else self.colour, "size": 12, "line": edge}


class Scale(NamedTuple):
    title: str
    low: float
    high: float
    ticks: list[Tick]
    log: bool = False  # if so, the fields above hold logarithms

    def upright_axis(self, height: float) -> style.Options:
        """The scale as the second axis of an ordinary chart."""
        ticks = clear_ticks(self.ticks, (self.low, self.high), height, upright=True)
        return style.axis(self.title, range=[self.low, self.high], showgrid=True, **ticks)


def error_scale(title: str, errors: Sequence[float], is_regression: bool) -> Scale:
    low, high = min(errors, default=0), max(errors, default=0)
    pad = 0.08 * (high - low) or 0.1 * high or 0.05
    low, high = low - pad, high + pad
    ticks = [(at, text) for at, text in round_numbers(low, high) if at >= 0]
    shares = [(at, f"{exact(round(100 * at, 9))}%") for at, _ in ticks if at <= 1]
    return Scale(title, low, high, ticks if is_regression else shares)


@dataclass(frozen=True, eq=False)
class Board:
    size: Size
    lines: Sequence[Line]
    heads: Sequence[str]  # of the cells
    scale: Scale
    spare: Collection[int] = ()  # the cells that give way if the scale would be too narrow

    def dots(self, line: int, values: ArrayLike, marker: dict[str, Any], **options: Any) -> Trace:
        x = self._x(values)
        return style.dots(x, np.full(len(x), self._y(line)), marker, **options)

    def stroke(self, line: int, ends: ArrayLike, look: dict[str, Any]) -> Trace:
        return style.line(self._x(ends), [self._y(line)] * 2, look)

    def dumbbell(self, line: int, hollow: float, filled: float | None = None) -> list[Trace]:
        """A stroke from a ring to a dot. The ring is larger, so both show where they coincide."""
        ring = self.dots(line, hollow, self.lines[line].marker(hollow=True) | {"size": 17})
        if filled is None:
            return [ring]
        dot = self.dots(line, filled, self.lines[line].marker() | {"size": 9})
        return [self.stroke(line, [hollow, filled], _JOIN), ring, dot]

    def dumbbells(self, pairs: Sequence[Sequence[float]]) -> Figure:
        """The chart with a dumbbell on each line."""
        return self.figure(
            [mark for i, pair in enumerate(pairs) for mark in self.dumbbell(i, *pair)]
        )

    def figure(self, marks: Sequence[Trace]) -> Figure:
        """The chart with these marks. A click on a line, or on its unseen button, gives its key."""
        half, width = self._pitch / 2, self.size.width
        bands = [Box(0, width, y - half, y + half) for y in map(self._y, range(len(self.lines)))]
        fills = [ACCENT_WASH if line.selected else style.CLEAR for line in self.lines]
        keys = [line.key for line in self.lines]
        buttons = [
            {"item": line.key, "box": band, "label": self._alt_text(line)}
            for line, band in zip(self.lines, bands, strict=True)
        ]
        traces = [
            style.boxes(bands, fills, radius=6, customdata=keys, hoverinfo="none"),
            *self._axis(),
            *marks,
            labels(self._words()),
        ]
        return style.canvas(traces, self.size, meta={"buttons": buttons})

    def _alt_text(self, line: Line) -> str:
        cells = (
            f"{head} {cell}" for head, cell in zip(self.heads, line.cells, strict=True) if cell
        )
        return ", ".join([line.name, *cells])

    @lazy
    def _pitch(self) -> float:
        return min((self.size.height - TOP - BOTTOM) / max(len(self.lines), 1), TALLEST)

    @lazy
    def _left(self) -> float:
        return max((width_of(line.name) for line in self.lines), default=0) + 6 + GAP

    @lazy
    def _widths(self) -> dict[int, float]:
        """The width of each cell that is shown, by its place."""
        texts = zip(self.heads, *(line.cells for line in self.lines), strict=True)
        widths = {i: max(map(width_of, column)) + GAP for i, column in enumerate(texts)}
        roomy = self.size.width - self._left - sum(widths.values()) >= NARROWEST
        return {i: width for i, width in widths.items() if roomy or i not in self.spare}

    @lazy
    def _right(self) -> float:
        return max(self.size.width - 6 - sum(self._widths.values()), self._left + 1)

    def _x(self, values: ArrayLike) -> Floats:
        at = np.atleast_1d(np.log10(values) if self.scale.log else values)
        return np.interp(at, (self.scale.low, self.scale.high), (self._left, self._right))

    def _y(self, line: float) -> float:
        return TOP + (line + 0.5) * self._pitch

    def _axis(self) -> list[Trace]:
        title, low, high, ticks, _ = self.scale
        left, right, foot = self._left, self._right, self._y(len(self.lines) - 0.5)
        kept = clear_ticks(ticks, (low, high), right - left)["tickvals"]
        places, texts = np.interp(kept, (low, high), (left, right)), dict(ticks)
        words = [Label(x, foot + 12, texts[at], QUIET) for x, at in zip(places, kept, strict=True)]
        middle = min((left + right) / 2, self.size.width - width_of(title) / 2)
        rules = np.tile([TOP, foot, np.nan], len(kept))
        return [
            style.line(places.repeat(3), rules, {"color": FAINT, "width": 1}),
            labels([*words, Label(middle, foot + 33, title, QUIET)]),
        ]

    def _words(self) -> list[Label]:
        words, x = [], self._right
        for i, line in enumerate(self.lines):
            words.append(
                Label(6, self._y(i), line.name, line.colour, line.selected, "middle right")
            )
        for cell, width in self._widths.items():
            x += width
            words.append(Label(x, TOP / 2, self.heads[cell], QUIET, position="middle left"))
            words += [
                Label(x, self._y(i), line.cells[cell], line.colour, position="middle left")
                for i, line in enumerate(self.lines)
            ]
        return words


def line_of(fit: Fit, cells: list[str], chosen: str) -> Line:
    return Line(fit.key, fit.title, cells, fit.key == chosen)
