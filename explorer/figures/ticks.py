"""Ticks for the axes that plotly cannot label itself: categories, dates, and a band for gaps."""

import math
from typing import Any

import numpy as np

from explorer.figures.text import literal, width_of
from explorer.formats import exact

Tick = tuple[float, str]
OVERHANG = 14  # how far a label may stick out past the end of its axis


def round_numbers(low: float, high: float) -> list[Tick]:
    power = math.floor(math.log10((high - low) / 6))
    step = next(k * 10.0**power for k in (1, 2, 5, 10) if k * 10.0**power >= (high - low) / 6)
    places = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [(value := round(i * step, -power), exact(value)) for i in places]


def round_dates(low: float, high: float) -> list[Tick]:
    """Starts of years, or of the longest unit that the range has two of. Both are in seconds."""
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
