"""A value of a number or a date, as a visitor types it and as its box shows it."""

import math
import re
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal

from explorer import formats
from explorer.trees.schema import Feature

MISSING = "missing"
_DATE_STEPS = (86_400, 60, 1, 1e-3)  # seconds


def typed_value(feature: Feature, text: str) -> float:
    """The encoded value that this text means. Whatever a sentence prints can be typed."""
    text = text.strip().replace("−", "-")
    if text == MISSING:
        return math.nan
    with suppress(ValueError):
        if feature.is_date:
            moment = datetime.fromisoformat(text)
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        if math.isfinite(value := float(text)):
            return value
    raise ValueError(f"That is not {example(feature)}.")


def box_text(feature: Feature, value: float) -> str:
    """The text that `typed_value` reads as this value."""
    if math.isnan(value):
        return MISSING
    return formats.date(value) if feature.is_date else re.sub("^-", "−", formats.exact(value))


def round_value(feature: Feature, near: float, within: tuple[float, float], spread: float) -> float:
    """The value in (low, high] that is nearest to `near`, among those with the fewest digits.

    A number is rounded to about a hundredth of the feature's `spread`, and a date to the day.
    """
    (low, high), coarsest = within, math.floor(math.log10(spread)) - 2
    steps = (
        _DATE_STEPS if feature.is_date else [10.0**n for n in range(coarsest, coarsest - 16, -1)]
    )
    for step in (Decimal(f"{step:g}") for step in steps):
        middle = round(Decimal(min(max(near, low), high)) / step)
        options = (float(multiple * step) for multiple in (middle - 1, middle, middle + 1))
        if inside := [value for value in options if low < value <= high]:
            return min(inside, key=lambda value: abs(value - near))
    return near


def example(feature: Feature) -> str:
    return "a date like 2024-03-31" if feature.is_date else "a number like 1.5"
