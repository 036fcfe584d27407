"""One feature as a plot axis: where its values, categories and gaps are drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from explorer.charts import style
from explorer.charts.text import literal, shortened, width_of
from explorer.charts.ticks import clear_ticks, round_numbers, round_times
from explorer.fitted.encoding import Encoded
from explorer.formats import Time, listing, number, time
from explorer.lazy import lazy
from explorer.trees.arrays import Floats, Integers
from explorer.trees.regions import Extent

TARGET = -1
GAPS_WORTH_A_BAND = 0.02
"""Below this share, rows that lack the feature are left out of the plot, and counted in a note."""
Span = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Axis:
    feature: int  # or TARGET
    title: str
    values: Floats  # of every row in the data
    low: float
    high: float  # where the band for gaps begins, if there is one
    band: float  # its width, or 0
    codes: tuple[int, ...] = ()  # the categories on the axis, at 0, 1, 2, …
    names: tuple[str, ...] = ()
    spacing: float = 0.0  # between values, where rows would hide each other and are spread out
    time: Time | None = None

    @property
    def end(self) -> float:
        return self.high + self.band

    def in_words(self, rows: Integers) -> str:
        known = self.values[rows][~np.isnan(self.values[rows])]
        if self.codes or not len(known):
            return f"{self.title} ({listing(self.names) or 'missing'})"
        ends = (
            time(self.time, end) if self.time else number(end) for end in (known.min(), known.max())
        )
        return f"{self.title} from {' to '.join(ends)}"

    def place(self, rows: Integers, spread: Floats | float = 0.0) -> Floats:
        """Each row's position, or NaN if it has none. `spread` runs from −½ to ½."""
        values = self.values[rows]
        at = values
        if self.codes:
            at = np.where(np.isin(values, self.codes), np.searchsorted(self.codes, values), np.nan)
        gap = self.high + self.band * (0.5 + 0.7 * spread) if self.band else np.nan
        return np.where(np.isnan(values), gap, at + 0.7 * self.spacing * spread)

    def value_at(self, position: float) -> float:
        """The value under a click: a number, a category's code, or NaN in the band for gaps."""
        return float(self.values_at(np.array([position]))[0])

    def values_at(self, positions: Floats) -> Floats:
        values = positions
        if self.codes:
            values = np.take(self.codes, positions.round().astype(int), mode="clip")
        return np.where((positions > self.high) & (self.band > 0), np.nan, values)

    def spans(self, extent: Extent) -> list[Span]:
        """The stretches of the axis that an extent covers."""
        if self.feature == TARGET:
            return [(self.low, self.end)]
        parts = [*self._level_spans(extent.codes)] if self.codes else []
        if not self.codes and max(extent.low, self.low) < min(extent.high, self.high):
            parts = [(max(extent.low, self.low), min(extent.high, self.high))]
        if self.band and extent.gaps:
            joined = parts and parts[-1][1] == self.high
            parts.append((parts.pop()[0] if joined else self.high, self.end))
        return parts

    @lazy
    def _level_spans(self) -> Callable[[frozenset[int]], list[Span]]:
        """Gives the runs of neighbours in a set of levels, once for all regions that share it."""
        place_of = {code: place for place, code in enumerate(self.codes)}

        @cache
        def runs(codes: frozenset[int]) -> list[Span]:
            places = {place_of[code] for code in codes if code in place_of}
            starts = sorted(place - 0.5 for place in places if place - 1 not in places)
            stops = sorted(place + 0.5 for place in places if place + 1 not in places)
            return [*zip(starts, stops, strict=True)]

        return runs

    def layout(self, pixels: float, upright: bool = False, **options: Any) -> dict[str, Any]:
        """plotly's settings for an axis of this length."""
        title = literal(shortened(self.title, pixels))
        most = pixels // (36 if upright else 75) + 1
        if not upright:  # asked for fewer than five, plotly often draws one, which gives no scale
            widest = max(width_of(number(end, 1)) for end in (self.low, self.end))
            most = max(most, min(pixels // (widest + 4), 5))
        options = {"range": [self.low, self.end], "nticks": int(most)} | options
        if self.codes or self.band or self.time:
            options |= self._ticks(pixels, upright)
        return style.axis(title, **options)

    def _ticks(self, pixels: float, upright: bool) -> dict[str, Any]:
        """plotly's settings for ticks: categories, round numbers or times, and "missing"."""
        per_unit = pixels / (self.end - self.low)
        if self.codes:
            room = 110 if upright else max(per_unit - 8, 60)
            every = len(self.names) // 60 + 1
            ticks = [
                (float(i), shortened(self.names[i], room)) for i in range(0, len(self.names), every)
            ]
        elif self.time:
            ticks = round_times(self.time, self.low, self.high)
        else:
            ticks = round_numbers(self.low, self.high)
        ticks += [(self.high + self.band / 2, "missing")] if self.band else []
        return clear_ticks(ticks, (self.low, self.end), pixels, upright)


def axis_of(encoded: Encoded, feature: int, rows: Integers) -> Axis:
    """An axis that holds these rows."""
    data, kind = encoded.data, None
    if feature == TARGET:
        name, values, levels = str(data.y.name), data.target, data.classes
    else:
        about = encoded.schema.features[feature]
        name, values, levels = about.name, encoded.X[:, feature], about.levels
        kind = about.time
    gaps = np.isnan(values[rows])
    seen = np.unique(values[rows][~gaps])
    banded, title = bool(gaps.mean() >= GAPS_WORTH_A_BAND), data.axis_title(name)
    if levels and len(seen := seen[seen >= 0]):
        codes = tuple(seen.astype(int).tolist())
        names = tuple(str(levels[code]) for code in codes)
        band: float = banded * max(1, len(codes) // 6)
        return Axis(feature, title, values, -0.5, len(codes) - 0.5, band, codes, names, spacing=1)
    low, high = (float(seen[0]), float(seen[-1])) if len(seen) else (0.0, 0.0)
    crowded = 1 < len(seen) <= 32 and len(rows) > 4 * len(seen)
    spacing = float(np.diff(seen).min()) if crowded else 0.0
    pad = max((high - low) * 0.04, spacing / 2) or abs(low) * 0.1 or 1.0
    band = banded * (high - low + 2 * pad) * 0.16
    return Axis(feature, title, values, low - pad, high + pad, band, spacing=spacing, time=kind)
