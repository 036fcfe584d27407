"""Numbers as people write them: 1,234.5 and 1.234,5, (12) and −12, $5 and 5 kg."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.data.reading.conventions import COMMA, POINT, Parsed
from explorer.data.reading.grid import Cells, flags, matches
from explorer.data.reading.notes import quote

LARGEST_EXACT = 2**53
"""Beyond this, float64 gives neighbouring whole numbers one value."""

_BARE = r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?"
_INFINITE = r"[-+]?(?i:inf|infinity)"
_CURRENCY = r"(?:R|US)?\p{Sc}"
_UNIT = r"%|‰|°[CF]?|[kcm]?m|[km]?g|lbs?|ml|ms|min|km/h"
_WITH_UNIT = (
    rf"^(?P<sign>[-+]?)(?P<before>{_CURRENCY})? ?(?P<number>[-+]?[\d.,](?:[\d.,' ]*\d)?)"
    rf"(?P<after> ?(?:{_CURRENCY}|{_UNIT})| [\pL/]+)?$"
)
_RESPELLINGS = (
    ("[−–]", "-"),
    ("’", "'"),
    ("∞", "inf"),
    (r"^\((.+)\)$", r"-\1"),  # as accountants write a loss
    (r"^(.*\d)-$", r"-\1"),
)


def parse_numbers(cells: Cells) -> Parsed:
    # Most columns are plain, and their first cells show that the point is a decimal mark.
    with suppress(pa.ArrowInvalid):
        head = _floats(cells[:100])
        if np.isnan(_under(cells[:100], COMMA)[~np.isnan(head)]).any():
            return Parsed({POINT: _floats(cells)}, proven=(POINT,))
        if not pc.match_substring(cells, ".").true_count:
            return Parsed({POINT: _floats(cells)})
    unit = ""
    if (dressed := pc.invert(matches(cells, _BARE)).fill_null(False)).true_count:
        bare, unit = _undress(cells.filter(dressed), len(cells) - cells.null_count)
        cells = pc.replace_with_mask(cells, dressed, bare)
    remark = f"the unit {quote(unit)} is dropped from the numbers" if unit else ""
    return Parsed.weigh({mark: _under(cells, mark) for mark in (POINT, COMMA)}, remark)


def find_code(cells: Cells, values: NDArray[np.float64]) -> tuple[str, str] | None:
    """A cell that shows these numbers to be codes, and what it would lose as a number."""
    if (values > np.floor(values)).any():
        return None
    if (padded := flags(pc.starts_with(cells, "0")) & (values > 0)).any():
        zeros = cells.filter(padded)
        if len(zeros := zeros.filter(pc.ascii_is_decimal(zeros))):
            return zeros[0].as_py(), "leading zero"
    long = cells.filter(np.abs(values) >= LARGEST_EXACT)
    if len(long) and len(long := long.filter(matches(long, r"[-+]?\d+"))):
        return long[0].as_py(), "last digits"
    return None


def whole_if_possible(values: NDArray[np.float64]) -> NDArray[np.float64] | NDArray[np.int64]:
    whole = (values == np.floor(values)).all() and np.abs(values).max() < LARGEST_EXACT
    return values.astype(np.int64) if whole else values


def _floats(cells: Cells) -> NDArray[np.float64]:
    return cells.cast(pa.float64()).to_numpy(zero_copy_only=False)


def _under(cells: Cells, mark: str) -> NDArray[np.float64]:
    """The values if `mark` is the decimal mark, and the other one groups thousands."""
    group = COMMA if mark == POINT else POINT
    thousands = rf"[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}})+"
    lakhs = rf"[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    digits = rf"(?:\d+|{thousands}|{lakhs})(?:[{mark}]\d*)?|[{mark}]\d+"
    fits = matches(cells, rf"[-+]?(?:{digits})(?:[eE][-+]?\d+)?|{_INFINITE}")
    cells = pc.if_else(fits, cells, None)
    if pc.match_substring_regex(cells, f"[{group}' ]").true_count:
        cells = pc.replace_substring_regex(cells, f"[{group}' ]", "")
    return _floats(cells if mark == POINT else pc.replace_substring(cells, COMMA, POINT))


def _undress(cells: Cells, column_size: int) -> tuple[Cells, str]:
    """Respell signs and digits, and take off the unit if the column has exactly one."""
    cells = pc.utf8_normalize(cells, "NFKC") if _no_powers(cells) else cells
    for pattern, replacement in _RESPELLINGS:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    sign, before, number, after = pc.extract_regex(cells, _WITH_UNIT).flatten()
    units = pc.utf8_trim_whitespace(pc.binary_join_element_wise(before, after, ""))
    units = units.filter(pc.not_equal(units, ""))
    if len(units.unique()) != 1:
        return cells, ""
    # "5 more" among bare numbers is a label, but a price needs no sign on every row.
    if len(units) <= column_size / 2 and not matches(units[:1], _CURRENCY).true_count:
        return cells, ""
    return pc.coalesce(pc.binary_join_element_wise(sign, number, ""), cells), units[0].as_py()


def _no_powers(cells: Cells) -> bool:
    """Folding full-width digits and odd spaces would also turn 10² into 102."""
    return not pc.match_substring_regex(cells, r"\p{No}").true_count
