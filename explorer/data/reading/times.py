"""Times of day and durations: 08:30, 8:30 PM, 21:35 and 1:02:10.5."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.data.reading.conventions import Parsed
from explorer.data.reading.grid import Cells, flags, matches
from explorer.data.reading.notes import quote

_TIME = (
    r"(?P<first>\d{1,5}):(?P<second>[0-5]\d)(?::(?P<third>[0-5]\d))?(?:[.,](?P<fraction>\d+))?"
    r"(?: ?(?P<half>[AaPp])\.?[Mm]\.?)?"
)
HOURS_A_DAY = 24


def look_like_times(cells: Cells) -> int:
    return matches(cells, _TIME).true_count


def are_durations(cells: Cells) -> bool:
    """Whether cells of two parts, such as 21:35, are more likely minutes than hours."""
    first, _, third, fraction, half = pc.extract_regex(cells, f"^{_TIME}$").flatten()
    leading, short = _numbers(first), flags(pc.equal(third, ""))
    if not short.any() or pc.not_equal(half, "").true_count:
        return False
    if (short & flags(pc.not_equal(fraction, ""))).any():
        return True
    # Beside 1:02:10, 21:35 is nearer as minutes, by a factor of 3, than as hours, by one of 21.
    hours = leading[flags(pc.not_equal(third, ""))]
    return leading[short].max() > (min(8 * hours.max(), HOURS_A_DAY) if len(hours) else HOURS_A_DAY)


def parse_times(cells: Cells, as_minutes: bool) -> Parsed:
    """The time since midnight or since the start. `as_minutes` decides the cells of two parts."""
    first, second, third, fraction, half = pc.extract_regex(cells, f"^{_TIME}$").flatten()
    leading, on_dial = _numbers(first), flags(pc.not_equal(half, ""))
    afternoon = flags(pc.equal(pc.ascii_lower(half), "p"))
    leading = np.where(on_dial, leading % 12 + 12 * afternoon, leading)
    short = flags(pc.equal(third, "")) & ~on_dial
    seconds = (60 * leading + _numbers(second)) * np.where(short & as_minutes, 1, 60)
    seconds += _numbers(third) + _numbers(pc.binary_join_element_wise("0.", fraction, ""))
    remarks = []
    if short.any():
        parts = "minutes and seconds" if as_minutes else "hours and minutes"
        remarks.append(f"{quote(cells[int(short.argmax())].as_py())} is read as {parts}")
    return Parsed({"": np.round(seconds * 1e6).astype("timedelta64[us]")}, remarks=tuple(remarks))


def _numbers(digits: Cells) -> NDArray[np.float64]:
    """0 for a part that a time leaves out, and NaN where the cell is no time."""
    return pc.utf8_lpad(digits, 1, "0").cast(pa.float64()).to_numpy(zero_copy_only=False)
