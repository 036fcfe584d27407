"""A value of a number, a date or a time, as a visitor types it and as its box shows it."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

import numpy as np

from explorer import formats
from explorer.trees.schema import Feature

MISSING = "missing"
_KINDS = {
    None: ("a number", "1.5"),
    "date": ("a date", "2024-03-31"),
    "month": ("a month", "2024-03"),
    "clock": ("a time", "8:30"),
}
_SECONDS = {"date": (86_400, 60, 1, 1e-3), "clock": (60, 1, 1e-3)}


def kind_of(feature: Feature) -> str:
    """What the feature's box takes: "a number", "a date"."""
    return _KINDS[feature.time][0]


def typed_value(feature: Feature, text: str) -> float:
    """The encoded value that this text means. Whatever a sentence prints can be typed."""
    text = text.strip().replace("−", "-")
    if text == MISSING:
        return math.nan
    with suppress(ValueError):
        value = formats.read_time(feature.time, text) if feature.time else float(text)
        if math.isfinite(value):
            return value
    raise ValueError("That is not {} like {}.".format(*_KINDS[feature.time]))


def box_text(feature: Feature, value: float) -> str:
    """The text that `typed_value` reads as this value."""
    if math.isnan(value):
        return MISSING
    if feature.time:
        return formats.time(feature.time, value)
    return re.sub("^-", "−", formats.exact(value))


def round_value(feature: Feature, near: float, within: tuple[float, float], spread: float) -> float:
    """The value in (low, high] that is nearest to `near`, among those with the fewest digits.

    A number is rounded to about a hundredth of the feature's `spread`.
    """
    low, high = within
    for options in _roundings(feature, min(max(near, low), high), spread):
        if inside := [value for value in options if low < value <= high]:
            return min(inside, key=lambda value: abs(value - near))
    return near


def _roundings(feature: Feature, value: float, spread: float) -> Iterator[list[float]]:
    """The round values on either side of this one, and then ever less round ones."""
    if feature.time == "month":
        months = np.datetime64(math.floor(value), "s").astype("datetime64[M]") + np.arange(-1, 2)
        yield months.astype("datetime64[s]").astype(float).tolist()
        return
    coarsest = math.floor(math.log10(spread)) - 2
    steps = _SECONDS[feature.time] if feature.time else [10.0 ** (coarsest - n) for n in range(16)]
    for step in (Decimal(f"{step:g}") for step in steps):
        middle = round(Decimal(value) / step)
        yield [float(multiple * step) for multiple in (middle - 1, middle, middle + 1)]
