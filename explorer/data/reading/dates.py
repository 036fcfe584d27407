"""Days and months, with or without a time of day, in figures or with English month names."""

import re
from collections.abc import Sequence
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.data.reading.conventions import DAY_FIRST, MONTH_FIRST, Parsed
from explorer.data.reading.grid import Cells, flags, matches
from explorer.data.reading.notes import Notes

Moments = NDArray[np.datetime64]

_ZONE = r"(?:Z| UTC| ?[-+]\d\d(?::?\d\d)?)"
_ISO = rf"\d{{4}}-\d\d(?:-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?{_ZONE}?)?)?"
_YEAR, _MONTH = r"(?:19|20)\d\d", r"(?:0[1-9]|1[0-2])"
_MONTH_NAME = r"(?i:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6})"
_DOTTED_MONTH = rf"{_MONTH}\.{_YEAR}|{_YEAR}\.{_MONTH}"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?|\d\d?\. ?\d\d?\. ?\d\d(?:\d\d)?"
    r"|\d\d?[-. ]+[A-Za-z]{3,9}[-., ]+\d\d(?:\d\d)?|[A-Za-z]{3,9}\.? \d\d?,? \d{4}"
    rf"|{_DOTTED_MONTH}|\d\d?[-/]{_YEAR}|{_YEAR}/{_MONTH}|{_MONTH_NAME}(?:[-. ]+\d{{4}}|-\d\d)"
)
_DAY_AND_CLOCK = rf"^(?P<day>{_DAY})(?:,?[T ]+(?P<clock>\d\d?:[\d:.]+(?: ?[AaPp][Mm])?))?$"
_PLAIN_ORDERS = (
    *("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"),
    *("%m %Y", "%Y %m", "%b %Y", "%B %Y"),
)
_ORDERS = {DAY_FIRST: "%d %m %Y", MONTH_FIRST: "%m %d %Y"}
_CLOCKS = ("%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p")
_CLOCK_ORIGIN = np.datetime64("1900-01-01")  # the day that strptime gives a bare time
_SPREADSHEET_ORIGIN = np.datetime64("1899-12-30", "us")
_SECONDS_A_DAY = 86_400
YEARS_AHEAD = 10
"""How far into the future a two-digit year may reach."""


def look_like_dates(cells: Cells) -> int:
    return matches(cells, f"{_ISO}|{_DAY_AND_CLOCK}").true_count


def are_dotted_months(cells: Cells, number_count: int) -> bool:
    """Whether all the cells that pass for numbers are months, such as 02.2023."""
    likely = any(re.fullmatch(_DOTTED_MONTH, cell) for cell in cells[:3].to_pylist())
    return likely and matches(cells, _DOTTED_MONTH).true_count >= number_count


def may_be_days(name: str, numbers: NDArray[np.float64]) -> bool:
    """Whether a column named like a date holds what a spreadsheet stores for 1954 to 2064."""
    named = re.search(r"(?i)(?<![a-z])(?:date|day|datum|fecha)(?![a-z])", name)
    return bool(named) and not ((numbers < 20_000) | (numbers > 60_000)).any()


def find_lookalike(cells: Cells) -> tuple[str, str] | None:
    """A cell that shows these dates to be something else, and what that is."""
    levels = cells.drop_null().unique()
    if matches(levels, r"\d\.\d\d?\.\d\d?").true_count == len(levels):
        versions = [level.split(".") for level in levels.to_pylist()]
        one_major = len({major for major, _, _ in versions}) == 1
        if (one_major and len({patch for _, _, patch in versions}) > len(levels) / 2) or any(
            len(patch) == 1 for _, _, patch in versions
        ):
            return levels[0].as_py(), "a version"
    seasons = matches(levels, r"\d{4}[-/]\d\d").true_count == len(levels) > 1
    if seasons and all((int(s[2:4]) + 1) % 100 == int(s[5:]) for s in levels.to_pylist()):
        return levels[0].as_py(), "a season"
    return None


def are_monthly(moments: Moments) -> bool:
    """Whether all fall on one day of the month, in every month or in more than one year."""
    known = pd.DatetimeIndex(moments).dropna().unique()
    months, years = known.month.nunique(), known.year.nunique()
    return known.day.nunique() == 1 and (months == 12 or (months > 1 and years > 1))


def parse_dates(cells: Cells, latest_year: int | None, notes: Notes) -> Parsed:
    iso = pc.if_else(matches(cells, _ISO), cells, None)
    moments = _strptime(pc.replace_substring(iso, " UTC", "Z"), ["ISO8601"])
    remarks = []
    if pc.match_substring_regex(iso, r":.*[-+]0*:?[1-9]").true_count:
        remarks.append("times with a zone are converted to UTC")
    if pc.match_substring_regex(cells[:100], f"^(?:{_DOTTED_MONTH})$").true_count:
        remarks.append("the figures are read as months, not as decimals")
    under = dict.fromkeys(_ORDERS, moments)
    if iso.null_count > cells.null_count:
        day, clock = pc.extract_regex(
            pc.if_else(iso.is_null(), cells, None), _DAY_AND_CLOCK
        ).flatten()
        day, latest = _with_centuries(pc.replace_substring_regex(day, "[-/., ]+", " "), latest_year)
        if latest:
            remarks.append(f"two-digit years are read as {latest - 99} to {latest}")
            notes.decided["latest_year"] = latest
        clock = pc.if_else(pc.equal(clock, ""), "0:00", pc.replace_substring(clock, " ", ""))
        time = _strptime(clock, _CLOCKS) - _CLOCK_ORIGIN
        for order, pattern in _ORDERS.items():
            written = _strptime(day, (pattern, *_PLAIN_ORDERS)) + time
            under[order] = np.where(np.isnat(moments), written, moments)
    return Parsed.weigh(under, tuple(remarks))


def _with_centuries(days: Cells, latest: int | None) -> tuple[Cells, int | None]:
    """The days with four digits for each year of two, and the latest that such a year can be."""
    short = pa.array(flags(matches(days, r"(?:\d\d? )?(?:\d\d?|[A-Za-z]+) \d\d")))
    if not short.true_count:
        return days, None
    written = days.filter(short)
    endings = pc.utf8_slice_codeunits(written, -2).cast(pa.int64()).to_numpy()

    def years(last: int) -> NDArray[np.int64]:
        return last - (last - endings) % 100

    # 28 is a birth in 1928 beside 55, but a due date in 2028 beside 24.
    now = date.today().year
    latest = latest or min((now + YEARS_AHEAD, now), key=lambda last: np.ptp(years(last)))
    starts, full = (
        pc.utf8_slice_codeunits(written, 0, -2),
        pa.array(years(latest)).cast(pa.string()),
    )
    return pc.replace_with_mask(days, short, pc.binary_join_element_wise(starts, full, "")), latest


def parse_number_dates(cells: Cells) -> Parsed:
    """Dates that only the user can tell from numbers: 2024, 20240131, or a day count."""
    compact = _strptime(pc.if_else(matches(cells, r"\d{4}|\d{8}"), cells, None), ["ISO8601"])
    serials = pc.if_else(matches(cells, r"\d{5}(?:\.\d+)?"), cells, None)
    days = serials.cast(pa.float64()).to_numpy(zero_copy_only=False)
    counted = _SPREADSHEET_ORIGIN + np.round(days * _SECONDS_A_DAY).astype("timedelta64[s]")
    remark = "five-digit numbers are read as a spreadsheet's count of days"
    values = np.where(np.isnat(compact), counted, compact)
    return Parsed({DAY_FIRST: values}, remarks=(remark,) if serials.null_count < len(cells) else ())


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
