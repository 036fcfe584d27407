"""What a cell or a row looks like at a glance, before any column has a type."""

import re

from explorer.data.reading.grid import Row

_SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")

SHARED_MARKERS = frozenset(
    ("NA", "na", "N/A", "n/a", "n.a.", "?", "null", "NULL", "Null", "NaN", "nan", "<NA>", r"\N")
).union(_SPREADSHEET_ERRORS)
"""Missing among labels too, once the file has used them among numbers or dates."""

_WORDS = ("none", "missing", "unknown")
MARKERS = SHARED_MARKERS.union(
    ("NaT", "-", "--", "---", "–", "—", ".", "..", "...", "…"),
    *((word, word.title(), word.upper()) for word in _WORDS),
)
"""Missing among numbers and dates."""

# Loosely a number or a date: it starts with a digit, and has at most one short run of letters.
_VALUE = re.compile(r"[-+−(.,$€£¥<>=≤≥ ]*\d[\d\W]*(?:[^\W\d_]{1,3}(?:[\d\W]+Z?)?)?")
_NUMBERED_NAME = re.compile(r"\d+(?:st|nd|rd|th|[A-JLN-Z])|\d[KM]")
_REMARK = re.compile(r"(?i)#(?:$|[ #])|```|sep=|(?:source|note|quelle|fuente)s? ?:")


def is_value(cell: str) -> bool:
    return bool(_VALUE.fullmatch(cell)) and not _NUMBERED_NAME.fullmatch(cell)


def is_word(cell: str) -> bool:
    return bool(cell) and cell not in MARKERS and not is_value(cell)


def is_remark(row: Row) -> bool:
    return bool(_REMARK.match(row[0]))


def value_columns(rows: list[Row], width: int) -> list[int]:
    """The places of the columns that mostly hold numbers or dates, going by the first rows."""
    columns = ([row[i] for row in rows[:30] if i < len(row)] for i in range(width))
    return [i for i, column in enumerate(columns) if holds_values(column)]


def holds_values(cells: Row) -> bool:
    """Whether more of the cells are numbers or dates than words."""
    known = [cell for cell in cells if cell and cell not in MARKERS]
    return 2 * sum(map(is_value, known)) > len(known)
