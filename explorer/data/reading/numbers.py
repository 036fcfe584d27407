"""Numbers as people write them: 1,234.5 and 1.234,5, (12) and −12, $5, 5 kg, 5k and <5."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.data.reading.conventions import COMMA, POINT, Parsed
from explorer.data.reading.grid import Cells, flags, matches
from explorer.data.reading.notes import quote, quote_all

LARGEST_EXACT = 2**53
"""Beyond this, float64 gives neighbouring whole numbers one value."""

_BARE = r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?"
_INFINITE = r"[-+]?(?i:inf|infinity)"
_CURRENCY = r"(?:R|US)?\p{Sc}"
_UNIT = r"%|‰|°[CF]?|[kcm]?m|[km]?g|lbs?|ml|ms|min|km/h"
_WITH_UNIT = (
    rf"^(?P<sign>[-+]?)(?P<before>{_CURRENCY})? ?(?P<number>[-+]?[\d.,](?:[\d.,' ]*\d)?(?:e\d)?)"
    rf"(?P<after> ?(?:{_CURRENCY}|{_UNIT})| [\pL/]+)?$"
)
_RESPELLINGS = (
    ("[−–]", "-"),
    ("’", "'"),
    ("∞", "inf"),
    (r"^\((.+)\)$", r"-\1"),  # as accountants write a loss
    (r"^(.*\d)-$", r"-\1"),
)
_BOUND = r"^(?P<sign>[<>]=?|[≤≥])? ?(?P<number>(?s:.*?))(?P<plus>\+)?$"
_SCALED = rf".*\d[kKM] ?(?:{_CURRENCY})?|-?{_CURRENCY}.*\d ?(?i:[kmb]|bn)"
_GRADE = r"\d[-−–+]"


def parse_numbers(cells: Cells) -> Parsed:
    if plain := _parse_plain(cells):
        return plain
    formatted = pc.invert(matches(cells, _BARE)).fill_null(False)
    written, bare, signs = cells.filter(formatted), cells, None
    remarks: tuple[str, ...] = ()
    if pc.match_substring_regex(written, r"^[<>≤≥]|[\dkKM]\+$").true_count:
        sign, written, plus = pc.extract_regex(written, _BOUND).flatten()
        signs = np.full(len(cells), "", "U2")
        signs[flags(formatted)] = pc.if_else(pc.equal(sign, ""), plus, sign).to_pylist()
    if len(written):
        written, remarks = _strip_formatting(written, len(cells) - cells.null_count)
        bare = pc.replace_with_mask(cells, formatted, written)
    candidates = {mark: _parse_with_mark(bare, mark) for mark in (POINT, COMMA)}
    parsed = Parsed("number", candidates, remarks=remarks).narrowed()
    return parsed if signs is None else _with_bounds(parsed, cells, signs)


def last_digit(values: NDArray[np.float64]) -> float:
    """What the last decimal of these numbers is worth: 0.01 for 2.5 and 3.25, and at most 1."""
    with np.errstate(over="ignore", invalid="ignore"):
        return 10.0 ** -next((d for d in range(12) if (values.round(d) == values).all()), 12)


def find_lookalike(cells: Cells) -> tuple[str, str] | None:
    """A cell such as 2- or 3+ and what it is, if every number is one digit, signed so or not."""
    signed = cells.filter(matches(cells, _GRADE))
    if len(signed) and len(signed) + matches(cells, r"\d|\D+").true_count == len(cells.drop_null()):
        return signed[0].as_py(), "a grade or a level"
    return None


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


def _floats(cells: Cells) -> NDArray[np.float64]:
    return cells.cast(pa.float64()).to_numpy(zero_copy_only=False)


def _parse_with_mark(cells: Cells, mark: str) -> NDArray[np.float64]:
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


def _parse_plain(cells: Cells) -> Parsed | None:
    """The column by one fast cast, or None unless it is plain numbers with a clear mark."""
    head = cells[:100]
    with suppress(pa.ArrowInvalid):
        if pc.match_substring(head, COMMA).true_count:
            with_point, with_comma = _parse_with_mark(head, POINT), _parse_with_mark(head, COMMA)
            needed = np.isnan(with_point) & ~np.isnan(with_comma)
            if needed.any() and not pc.match_substring(cells, POINT).true_count:
                values = _floats(pc.replace_substring(cells, COMMA, POINT))
                return Parsed("number", {COMMA: values}, proven=(COMMA,))
        elif (~np.isnan(_floats(head)) & np.isnan(_parse_with_mark(head, COMMA))).any():
            return Parsed("number", {POINT: _floats(cells)}, proven=(POINT,))
        elif not pc.match_substring(cells, POINT).true_count:
            return Parsed("number", {POINT: _floats(cells)})
    return None


def _with_bounds(parsed: Parsed, cells: Cells, signs: NDArray[np.str_]) -> Parsed:
    """The column with each bound, which `signs` marks, as the nearest number that it allows."""
    candidates = {mark: _within_bounds(values, signs) for mark, values in parsed.candidates.items()}
    parsed = replace(parsed, candidates=candidates)
    if bounds := cells.filter((signs != "") & parsed.fits).unique().to_pylist():
        remark = f"each bound ({quote_all(bounds)}) is read as the nearest number that it allows"
        return replace(parsed, remarks=(*parsed.remarks, remark))
    return parsed


def _within_bounds(values: NDArray[np.float64], signs: NDArray[np.str_]) -> NDArray[np.float64]:
    """The values with <5 as 4, or as 4.9 among tenths. Bounds with no scale to end are NaN."""
    plain = values[(signs == "") & np.isfinite(values)]
    if not len(plain):
        return np.full(len(values), np.nan)
    step = last_digit(values[np.isfinite(values)])
    moved = values + step * (signs == ">") - step * (signs == "<")
    small = np.abs(moved) < LARGEST_EXACT
    moved[small] = moved[small].round(round(-np.log10(step)))  # or 0.3 − 0.1 is not 0.2
    moved[(signs == "+") & (values < plain.max())] = np.nan
    return np.where(np.isin(signs, ("<", ">", "+")), moved, values)


def _strip_formatting(cells: Cells, column_size: int) -> tuple[Cells, tuple[str, ...]]:
    """The cells as bare numbers where they can be, and remarks on whatever that changed."""
    if not pc.match_substring_regex(cells, r"\p{No}").true_count:  # or 10² would become 102
        cells = pc.utf8_normalize(cells, "NFKC")
    remarks = []
    if len(negative := cells.filter(matches(cells, r"[\d.,' ]+[-−–]"))):
        remarks.append(f"{quote(negative[0].as_py())} is read as a negative number")
    for pattern, replacement in _RESPELLINGS:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    if len(scaled := cells.filter(matches(cells, _SCALED))):
        example = quote(scaled[0].as_py())
        remarks.append(f"K, M and B, as in {example}, are read as thousands, millions and billions")
        # Without a currency, a small m is metres.
        million = "[mM]" if pc.match_substring_regex(cells, _CURRENCY).true_count else "M"
        for letters, power in (("[kK]", 3), (million, 6), ("B|bn?", 9)):
            suffix = rf"(\d) ?(?:{letters})( ?{_CURRENCY})?$"
            cells = pc.replace_substring_regex(cells, suffix, rf"\1e{power}\2")
    cells, unit = _without_unit(cells, column_size)
    if unit:
        remarks.append(f"the unit {quote(unit)} is dropped from the numbers")
    return cells, tuple(remarks)


def _without_unit(cells: Cells, column_size: int) -> tuple[Cells, str]:
    """The cells with their unit taken off if the column has exactly one, and that unit."""
    sign, before, number, after = pc.extract_regex(cells, _WITH_UNIT).flatten()
    units = pc.utf8_trim_whitespace(pc.binary_join_element_wise(before, after, ""))
    units = units.filter(pc.not_equal(units, ""))
    if len(units.unique()) != 1:
        return cells, ""
    # "5 more" among bare numbers is a label, but a price needs no sign on every row.
    if len(units) <= column_size / 2 and not matches(units[:1], _CURRENCY).true_count:
        return cells, ""
    return pc.coalesce(pc.binary_join_element_wise(sign, number, ""), cells), units[0].as_py()
