"""Ticks for the axes that plotly cannot label itself: categories, times, and a band for gaps."""

import math
from typing import Any

import numpy as np

from explorer.charts.text import literal, width_of
from explorer.formats import Time, clock, exact

Tick = tuple[float, str]
OVERHANG = 14  # how far a label may stick out past the end of its axis


def round_numbers(low: float, high: float) -> list[Tick]:
    power = math.floor(math.log10((high - low) / 6))
    step = next(k * 10.0**power for k in (1, 2, 5, 10) if k * 10.0**power >= (high - low) / 6)
    places = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [(value := round(i * step, -power), exact(value)) for i in places]


def round_times(kind: Time, low: float, high: float) -> list[Tick]:
    """Ticks for a range of seconds."""
    return _round_clock(low, high) if kind == "clock" else _round_dates(low, high)


def _round_clock(low: float, high: float) -> list[Tick]:
    steps = (unit * k for unit in (1, 60) for k in (1, 2, 5, 10, 15, 30))
    least = (high - low) / 6
    step = next((step for step in steps if step >= least), 3600 * math.ceil(least / 3600))
    places = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [(i * step, clock(i * step, with_seconds=high < 3600 or step < 60)) for i in places]


def _round_dates(low: float, high: float) -> list[Tick]:
    """Starts of years, or of the longest unit that the range has two of."""
    ends = np.array([low, high]).astype("datetime64[s]")
    for unit in "YMDms":
        first, last = ends.astype(f"datetime64[{unit}]").astype(np.int64)
        if last - first >= 2:
            break
    moments = np.arange(first + 1, last + 1, (last - first) // 8 + 1).astype(f"datetime64[{unit}]")
    seconds = moments.astype("datetime64[s]").astype(float).tolist()
    return [
        (at, str(moment).replace("T", " ")) for at, moment in zip(seconds, moments, strict=True)
    ]


def clear_ticks(
    ticks: list[Tick], span: tuple[float, float], pixels: float, upright: bool = False
) -> dict[str, Any]:
    """plotly's settings for these ticks, less any that would collide or stick out."""
    per_unit = pixels / (span[1] - span[0])
    kept, edge = [], pixels + OVERHANG
    for value, text in reversed(ticks):
        at, half = (value - span[0]) * per_unit, 10 if upright else width_of(text) / 2 + 3
        if at - half >= -OVERHANG and at + half <= edge:
            kept.append((value, literal(text)))
            edge = at - half
    return {"tickvals": [value for value, _ in kept], "ticktext": [text for _, text in kept]}
