"""Days and months, in figures or with English month names; times of day; and durations."""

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
from explorer.data.reading.notes import Notes, quote
from explorer.data.reading.options import ColumnType

_ZONE = r"(?:Z| UTC| ?[-+]\d\d(?::?\d\d)?)"
_ISO = rf"\d{{4}}-\d\d(?:-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?{_ZONE}?)?)?"
_YEAR, _MONTH = r"(?:19|20)\d\d", r"(?:0[1-9]|1[0-2])"
_MONTH_NAME = r"(?i:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6})"
_DOTTED_MONTH = rf"(?:{_MONTH}|[1-9])\.{_YEAR}|{_YEAR}\.{_MONTH}"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?|\d\d?\. ?\d\d?\. ?\d\d(?:\d\d)?"
    r"|\d\d?[-. ]+[A-Za-z]{3,9}[-., ]+\d\d(?:\d\d)?|[A-Za-z]{3,9}\.? \d\d?,? \d{4}"
    rf"|{_DOTTED_MONTH}|\d\d?[-/]{_YEAR}|{_YEAR}/{_MONTH}|{_MONTH_NAME}(?:[-. ]+\d{{4}}|-\d\d)"
)
_DAY_AND_CLOCK = rf"^(?P<day>{_DAY})(?:,?[T ]+(?P<clock>\d\d?:[\d:.]+(?: ?[AaPp][Mm])?))?$"
DATE = f"{_ISO}|{_DAY_AND_CLOCK}"
_PLAIN_ORDERS = (
    *("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"),
    *("%m %Y", "%Y %m", "%b %Y", "%B %Y"),
)
_ORDERS = {DAY_FIRST: "%d %m %Y", MONTH_FIRST: "%m %d %Y"}
_CLOCKS = ("%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p")
_CLOCK_ORIGIN = np.datetime64("1900-01-01")  # the day that strptime gives a bare time
_SPREADSHEET_ORIGIN = np.datetime64("1899-12-30", "us")
_SECONDS_A_DAY = 86_400
TIME = (
    r"(?P<first>\d{1,5}):(?P<second>[0-5]\d)(?::(?P<third>[0-5]\d))?(?:[.,](?P<fraction>\d+))?"
    r"(?: ?(?P<half>[AaPp])\.?[Mm]\.?)?"
)
HOURS_A_DAY = 24
YEARS_AHEAD = 10
"""How far into the future a two-digit year may reach."""


def are_dotted_months(cells: Cells, number_count: int) -> bool:
    """Whether all the cells that pass for numbers are months, such as 02.2023."""
    likely = any(re.fullmatch(_DOTTED_MONTH, cell) for cell in cells[:3].to_pylist())
    if not likely or matches(cells, _DOTTED_MONTH).true_count < number_count:
        return False
    # Figures that all start with one digit, such as 1.1954 and 1.2011, are a rate.
    return all(pc.starts_with(cells, f"{digit}.").true_count < number_count for digit in range(10))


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


def are_monthly(datetimes: NDArray[np.datetime64]) -> bool:
    """Whether all fall on one day of the month, in every month or in more than one year."""
    known = pd.DatetimeIndex(datetimes).dropna().unique()
    months, years = known.month.nunique(), known.year.nunique()
    return known.day.nunique() == 1 and (months == 12 or (months > 1 and years > 1))


def parse_dates(cells: Cells, latest_year: int | None, notes: Notes) -> Parsed:
    if not matches(cells, DATE).true_count:
        return _parse_number_dates(cells)
    iso = pc.if_else(matches(cells, _ISO), cells, None)
    datetimes = _strptime(pc.replace_substring(iso, " UTC", "Z"), ["ISO8601"])
    remarks = []
    if pc.match_substring_regex(iso, r":.*[-+]0*:?[1-9]").true_count:
        remarks.append("times with a zone are converted to UTC")
    if pc.match_substring_regex(cells[:100], f"^(?:{_DOTTED_MONTH})$").true_count:
        remarks.append("the figures are read as months, not as decimals")
    candidates = dict.fromkeys(_ORDERS, datetimes)
    if iso.null_count > cells.null_count:
        day, clock = pc.extract_regex(
            pc.if_else(iso.is_null(), cells, None), _DAY_AND_CLOCK
        ).flatten()
        day = pc.replace_substring_regex(day, r"(?i)(?:(sep)t)?[-/., ]+", r"\1 ")  # Sept is Sep
        day, latest = _with_centuries(day, latest_year)
        if latest:
            remarks.append(f"two-digit years are read as {latest - 99} to {latest}")
            notes.decided["latest_year"] = latest
        clock = pc.if_else(pc.equal(clock, ""), "0:00", pc.replace_substring(clock, " ", ""))
        time = _strptime(clock, _CLOCKS) - _CLOCK_ORIGIN
        for order, pattern in _ORDERS.items():
            written = _strptime(day, (pattern, *_PLAIN_ORDERS)) + time
            candidates[order] = np.where(np.isnat(datetimes), written, datetimes)
    return Parsed("date", candidates, remarks=tuple(remarks)).narrowed()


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
    starts = pc.utf8_slice_codeunits(written, 0, -2)
    full = pc.binary_join_element_wise(starts, pa.array(years(latest)).cast(pa.string()), "")
    return pc.replace_with_mask(days, short, full), latest


def _parse_number_dates(cells: Cells) -> Parsed:
    """The dates that numbers stand for: 2024, 20240131, or a spreadsheet's count of days."""
    compact = _strptime(pc.if_else(matches(cells, r"\d{4}|\d{8}"), cells, None), ["ISO8601"])
    serials = pc.if_else(matches(cells, r"\d{5}(?:\.\d+)?"), cells, None)
    days = serials.cast(pa.float64()).to_numpy(zero_copy_only=False)
    counted = _SPREADSHEET_ORIGIN + np.round(days * _SECONDS_A_DAY).astype("timedelta64[s]")
    remark = "five-digit numbers are read as a spreadsheet's count of days"
    values = np.where(np.isnat(compact), counted, compact)
    remarks = (remark,) if serials.null_count < len(cells) else ()
    return Parsed("date", {DAY_FIRST: values}, remarks=remarks)


def _strptime(cells: Cells, patterns: Sequence[str]) -> NDArray[np.datetime64]:
    """Each cell parsed by the first pattern that fits it, or NaT."""
    coded = cells.dictionary_encode(null_encoding="encode")
    texts = coded.dictionary.to_pandas()
    datetimes = np.full(len(texts), np.datetime64("NaT", "us"))
    for pattern in patterns:
        if (unread := np.isnat(datetimes) & texts.notna().to_numpy()).any():
            parsed = pd.to_datetime(texts[unread], format=pattern, errors="coerce", utc=True)
            datetimes[unread] = parsed.dt.tz_localize(None).to_numpy()
    return datetimes[coded.indices.to_numpy()]


def are_durations(cells: Cells) -> bool:
    """Whether cells of two parts, such as 21:35, are more likely minutes than hours."""
    first, _, third, fraction, half = pc.extract_regex(cells, f"^{TIME}$").flatten()
    leading, short = _time_part(first), flags(pc.equal(third, ""))
    if not short.any() or pc.not_equal(half, "").true_count:
        return False
    if (short & flags(pc.not_equal(fraction, ""))).any():
        return True
    # Beside 1:02:10, 21:35 is nearer as minutes, by a factor of 3, than as hours, by one of 21.
    hours = leading[flags(pc.not_equal(third, ""))]
    return leading[short].max() > (min(8 * hours.max(), HOURS_A_DAY) if len(hours) else HOURS_A_DAY)


def parse_times(cells: Cells, kind: ColumnType) -> Parsed:
    """The time since midnight or since the start. Cells of two parts are m:ss in a duration."""
    first, second, third, fraction, half = pc.extract_regex(cells, f"^{TIME}$").flatten()
    leading, twelve_hour = _time_part(first), flags(pc.not_equal(half, ""))
    afternoon = flags(pc.equal(pc.ascii_lower(half), "p"))
    leading = np.where(twelve_hour, leading % 12 + 12 * afternoon, leading)
    short, as_minutes = flags(pc.equal(third, "")) & ~twelve_hour, kind == "duration"
    seconds = (60 * leading + _time_part(second)) * np.where(short & as_minutes, 1, 60)
    seconds += _time_part(third) + _time_part(pc.binary_join_element_wise("0.", fraction, ""))
    remarks = []
    if short.any():
        parts = "minutes and seconds" if as_minutes else "hours and minutes"
        remarks.append(f"{quote(cells[int(short.argmax())].as_py())} is read as {parts}")
    values = np.round(seconds * 1e6).astype("timedelta64[us]")
    return Parsed(kind, {kind: values}, remarks=tuple(remarks))


def _time_part(digits: Cells) -> NDArray[np.float64]:
    """One part of each time as a number: 0 if it is left out, and NaN if the cell is no time."""
    return pc.utf8_lpad(digits, 1, "0").cast(pa.float64()).to_numpy(zero_copy_only=False)
