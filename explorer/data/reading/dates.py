"""Dates, with or without a time of day, in figures or with English month names."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.data.reading.conventions import DAY_FIRST, MONTH_FIRST, Parsed
from explorer.data.reading.grid import Cells, matches

Moments = NDArray[np.datetime64]

_ZONE = r"(?:Z| UTC| ?[-+]\d\d(?::?\d\d)?)"
_ISO = rf"\d{{4}}-\d\d(?:-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?{_ZONE}?)?)?"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?"
    r"|\d\d?\. ?\d\d?\. ?\d{4}|\d\d\.\d\d\.\d\d"  # but not a version, such as 1.2.10
    r"|\d\d?[-. ]+[A-Za-z]{3,9}[-., ]+\d\d(?:\d\d)?|[A-Za-z]{3,9}\.? \d\d?,? \d{4}"
)
_DAY_AND_CLOCK = rf"^(?P<day>{_DAY})(?:,?[T ]+(?P<clock>\d\d?:[\d:.]+(?: ?[AaPp][Mm])?))?$"
_PLAIN_ORDERS = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%d %b %y", "%b %d %Y", "%B %d %Y")
_ORDERS = {DAY_FIRST: ("%d %m %Y", "%d %m %y"), MONTH_FIRST: ("%m %d %Y", "%m %d %y")}
_CLOCKS = ("%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p")
_CLOCK_ORIGIN = np.datetime64("1900-01-01")  # the day that strptime gives a bare time
_SPREADSHEET_ORIGIN = np.datetime64("1899-12-30", "us")
_SECONDS_A_DAY = 86_400


def look_like_dates(cells: Cells) -> int:
    return matches(cells, f"{_ISO}|{_DAY_AND_CLOCK}").true_count


def parse_dates(cells: Cells) -> Parsed:
    iso = pc.if_else(matches(cells, _ISO), cells, None)
    moments = _strptime(pc.replace_substring(iso, " UTC", "Z"), ["ISO8601"])
    remarks = []
    if pc.match_substring_regex(iso, r":.*[-+]0*:?[1-9]").true_count:
        remarks.append("times with a zone are converted to UTC")
    under = dict.fromkeys(_ORDERS, moments)
    if iso.null_count > cells.null_count:
        day, clock = pc.extract_regex(
            pc.if_else(iso.is_null(), cells, None), _DAY_AND_CLOCK
        ).flatten()
        day = pc.replace_substring_regex(day, "[-/., ]+", " ")
        clock = pc.if_else(pc.equal(clock, ""), "0:00", pc.replace_substring(clock, " ", ""))
        time = _strptime(clock, _CLOCKS) - _CLOCK_ORIGIN
        for order, patterns in _ORDERS.items():
            written = _strptime(day, (*patterns, *_PLAIN_ORDERS)) + time
            under[order] = np.where(np.isnat(moments), written, moments)
        if matches(day, r"\d\d? \w+ \d\d").true_count:
            remarks.append("two-digit years are read as 1969 to 2068")
    return Parsed.weigh(under, " and ".join(remarks))


def parse_number_dates(cells: Cells) -> Parsed:
    """Dates that only the user can tell from numbers: 2024, 20240131, or a day count."""
    compact = _strptime(pc.if_else(matches(cells, r"\d{4}|\d{8}"), cells, None), ["ISO8601"])
    serials = pc.if_else(matches(cells, r"\d{5}(?:\.\d+)?"), cells, None)
    days = serials.cast(pa.float64()).to_numpy(zero_copy_only=False)
    counted = _SPREADSHEET_ORIGIN + np.round(days * _SECONDS_A_DAY).astype("timedelta64[s]")
    remark = "five-digit numbers are read as a spreadsheet's count of days"
    values = np.where(np.isnat(compact), counted, compact)
    return Parsed({DAY_FIRST: values}, remark=remark if serials.null_count < len(cells) else "")


def _strptime(cells: Cells, patterns: Sequence[str]) -> Moments:
    """Each distinct text by the first pattern that fits it."""
    coded = cells.dictionary_encode(null_encoding="encode")
    texts = coded.dictionary.to_pandas()
    moments = np.full(len(texts), np.datetime64("NaT", "us"))
    for pattern in patterns:
        if (unread := np.isnat(moments) & texts.notna().to_numpy()).any():
            parsed = pd.to_datetime(texts[unread], format=pattern, errors="coerce", utc=True)
            moments[unread] = parsed.dt.tz_localize(None).to_numpy()
    return moments[coded.indices.to_numpy()]
