"""How numbers are written, the same way in every chart, sentence and export."""

import math
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from textwrap import indent
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Time = Literal["date", "month", "clock"]
"""What a count of seconds stands for. A clock shows a time of day or a duration."""

_UNITS = ("D", "m", "s", "ms", "us")
_HALF_UP = 1 + 1e-13  # so that 0.0625 is written 0.063, as by hand, and not 0.062
_EPOCH, _SECOND = np.datetime64(0, "s"), np.timedelta64(1, "s")


def exact(value: float) -> str:
    """The shortest text that Python reads back as this very number."""
    return repr(float(value)).removesuffix(".0").replace("e-0", "e-").replace("e+", "e")


def rounded(value: float, spread: float = 0.0) -> str:
    """For code that people read: six digits, or enough to show a thousandth of `spread`."""
    sizes = [(abs(value), 5), (spread, 3)]
    decimals = (places - math.floor(math.log10(size)) for size, places in sizes if size)
    return exact(round(float(value), max(decimals, default=0)))


def number(value: float, digits: int = 3) -> str:
    """A measurement, with this many decimals below 1, and about as many digits in all above it."""
    value *= _HALF_UP
    size = abs(value)
    if size >= 1e9 or 0 < size < 1e-5:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return _typeset(f"{mantissa}e{int(exponent)}")
    # Small values keep two significant digits, so that they never read as zero.
    power = math.floor(math.log10(size)) if size else 0
    decimals = max(digits, digits - 2 - power, 1 - power) if size < 1 else max(digits - power, 0)
    return _typeset(f"{value + 0.0:,.{decimals}f}")


def read_number(text: str) -> float:
    """The value that a reader sees in the output of `number`."""
    return float(text.replace(",", "").replace("−", "-"))


def threshold(value: float, neighbours: NDArray[np.float64]) -> str:
    """A threshold, rounded only so far that none of the sorted `neighbours` changes sides."""
    side = np.searchsorted(neighbours, value, side="right")
    shortest = (float(f"{value:.{digits}g}") for digits in (6, *range(4, 18)))
    if next(shortest) == value:
        return _typeset(exact(value))
    fits = (t for t in shortest if np.searchsorted(neighbours, t, side="right") == side)
    return _typeset(exact(next(fits)))


def percent(share: float) -> str:
    """To one decimal, or more if that would round to none or all."""
    decimals = 1
    while 0 < share < 1 and round(100 * share, decimals) in (0, 100) and decimals < 6:
        decimals += 1
    return f"{share * _HALF_UP:.{decimals}%}"


def count(amount: float, singular: str, plural: str = "") -> str:
    return f"{amount:,.0f} {singular if amount == 1 else plural or singular + 's'}"


def ordinal(place: int) -> str:
    teen = place % 100 in (11, 12, 13)
    return f"{place:,}" + ("th" if teen else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th"))


def listing(items: Sequence[str], joiner: str = "and", most: int = 5) -> str:
    """ "a, b and c", cut short with the number left out."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def call(function: str, *code: str, **values: object) -> str:
    """A line of Python, or several if it is long. Values that are None are left out."""
    given = [*code, *(f"{key}={value!r}" for key, value in values.items() if value is not None)]
    if len(function) + len(", ".join(given)) < 66:
        return f"{function}({', '.join(given)})"
    return "".join([f"{function}(\n", *(indent(f"{part},\n", "    ") for part in given), ")"])


def time(kind: Time, seconds: float, neighbours: NDArray[np.float64] | None = None) -> str:
    """A date, a month or a time, cut short only if no sorted `neighbours` lie between."""
    if kind == "month":
        return str(np.datetime64(math.floor(seconds), "s").astype("datetime64[M]"))
    if kind == "date":
        return date(seconds, neighbours)
    with_seconds = neighbours is not None and bool((neighbours % 60 > 0).any())
    return clock(
        (_cut(seconds, neighbours, _UNITS[1 + with_seconds :]) - _EPOCH) / _SECOND, with_seconds
    )


def date(seconds: float, neighbours: NDArray[np.float64] | None = None) -> str:
    """A time since 1970, cut to the day or minute only if no sorted `neighbours` lie between."""
    return str(_cut(seconds, neighbours, _UNITS)).replace("T", " ")


def clock(seconds: float, with_seconds: bool = False) -> str:
    """A time of day or a duration as h:mm, or as h:mm:ss if it needs that or is asked to."""
    minutes, micro = divmod(round(abs(seconds) * 1e6), 60_000_000)
    text = f"{'-' if seconds < 0 else ''}{minutes // 60}:{minutes % 60:02}"
    return text + f":{micro / 1e6:09.6f}".rstrip("0").rstrip(".") if micro or with_seconds else text


def read_time(kind: Time, text: str) -> float:
    """The seconds that the output of `time` stands for. Other text raises a ValueError."""
    if kind != "clock":
        moment = datetime.fromisoformat(f"{text}-01" if re.fullmatch(r"\d{4}-\d\d", text) else text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    if not (parts := re.fullmatch(r"(-?)(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?", text)):
        raise ValueError(f"{text!r} is not a time such as 8:30.")
    sign, hours, minutes, seconds = parts.groups("0")
    return (-1 if sign else 1) * (3600 * int(hours) + 60 * int(minutes) + float(seconds))


def _cut(seconds: float, neighbours: NDArray[np.float64] | None, units: Sequence[str]) -> Any:
    """The moment in the first of these units that leaves it on its side of every neighbour."""
    moment = np.datetime64(round(seconds * 1e6), "us")
    known = np.array([seconds]) if neighbours is None else neighbours
    for unit in units:
        cut = moment.astype(f"datetime64[{unit}]")
        sides = np.searchsorted(known, [(cut - _EPOCH) / _SECOND, seconds], side="right")
        if sides[0] == sides[1]:
            break
    return cut


def _typeset(text: str) -> str:
    return "−" + text[1:] if text.startswith("-") else text
