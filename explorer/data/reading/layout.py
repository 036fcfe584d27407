"""Which rows are data: not the titles above, the names and units on top, or the totals below."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from itertools import count, pairwise
from statistics import median_low
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from explorer import formats
from explorer.data.reading.dialect import SAMPLE_ROWS, usual_width
from explorer.data.reading.grid import Grid, Row, flags
from explorer.data.reading.labels import tidy_labels
from explorer.data.reading.markers import MARKERS
from explorer.data.reading.notes import Notes, left_out, quote_all

MOST_TITLES = 30
MOST_FOOTERS = 10

# Loosely a number or a date: it starts with a digit, and has at most one short run of letters.
_VALUE = re.compile(r"[-+−(.,$€£¥ ]*\d[\d\W]*(?:[^\W\d_]{1,3}(?:[\d\W]+Z?)?)?")
_NUMBERED_NAME = re.compile(r"\d+(?:st|nd|rd|th|[A-Z])")
_REMARK = re.compile(r"(?i)#(?:$|[ #])|```|sep=|(?:source|note|quelle|fuente)s? ?:")
_TOTAL = re.compile(
    r"(?i)(?:(?:grand |sub)?totals?|totale|totaal|sum|summe|gesamt|average|mean)(?: \(.*\))? ?:?"
)


class Body(NamedTuple):
    names: list[str]
    grid: Grid
    has_header: bool


def find_top(sample: Mapping[int, Row], notes: Notes) -> int:
    """The number of the table's first row, given the file's first rows that hold anything."""
    numbers, rows = list(sample), list(sample.values())
    top = _fullest_header(sample)
    if top is None:
        usual = median_low(_filled(row) for row in rows[len(rows) // 2 :])
        top = next((i for i, row in enumerate(rows) if not _is_title(row, usual)), 0)
    if titles := [n for n in numbers[:top] if not sample[n][0].lower().startswith("sep=")]:
        notes.add(left_out(titles, sample[titles[0]], "text above the table"))
    return numbers[top]


def find_body(grid: Grid, header: bool | None, notes: Notes) -> Body:
    """Name the columns, and keep only the rows of data."""
    first, *below = grid[:SAMPLE_ROWS].as_lists()
    if header is None:
        header = _guess_header(first, below, grid.rows[0], notes)
    if header:
        grid = _without_repeats(grid[1:], first, notes)
        if len(grid) > 1 and _is_units(below[0], below[1:]):
            notes.add(left_out(grid.rows[:1], below[0], "units or a second row of names"))
            grid = grid[1:]
    if not len(grid):
        raise ValueError("The file has column names but no rows of data, so add some below them.")
    grid = _without_footer(grid, notes)
    written = tidy_labels(pa.array(first)).to_pylist() if header else [""] * len(first)
    used = [i for i, cells in enumerate(grid.columns) if written[i] or cells.null_count < len(grid)]
    names = _unique_names([written[i] for i in used], notes if header else Notes())
    return Body(names, replace(grid, columns=[grid.columns[i] for i in used]), header)


def is_remark(row: Row) -> bool:
    return bool(_REMARK.match(row[0]))


def is_total(row: Row) -> bool:
    label, *rest = filter(None, row)
    return bool(_TOTAL.fullmatch(label)) and not any(map(_is_word, rest))


def _is_value(cell: str) -> bool:
    return bool(_VALUE.fullmatch(cell)) and not _NUMBERED_NAME.fullmatch(cell)


def _is_word(cell: str) -> bool:
    return bool(cell) and cell not in MARKERS and not _is_value(cell)


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _is_title(row: Row, usual: int) -> bool:
    sparse = _filled(row) < usual and _filled(row) <= max(usual / 2, 1)
    return (sparse or (is_remark(row) and row[0] != "#")) and not _is_value(row[0])


def _over_values(row: Row, below: list[Row]) -> Row:
    """The row's cells in those columns that mostly hold numbers or dates."""
    columns = ([other[i] for other in below[:30] if i < len(other)] for i in range(len(row)))
    return [
        cell
        for cell, column in zip(row, columns, strict=True)
        if sum(map(_is_value, column)) > sum(map(_is_word, column))
    ]


def _names_values(row: Row, below: list[Row]) -> bool:
    cells = _over_values(row, below)
    return sum(map(_is_word, cells)) > sum(map(_is_value, cells)) or _counts_up(cells)


def _counts_up(cells: Row) -> bool:
    """Names such as 2021, 2022 or 0, 1, 2."""
    if not all(re.fullmatch(r"\d{1,4}", cell) for cell in cells) or len(cells) < 2:
        return False
    steps = {int(after) - int(before) for before, after in pairwise(cells)}
    return steps == {1} and (1900 < int(cells[0]) < 2100 or (cells[0] == "0" and len(cells) > 2))


def _fullest_header(sample: Mapping[int, Row]) -> int | None:
    """The last row that names columns of values and is fuller than every row above it."""
    rows = list(sample.values())
    width = usual_width(rows)
    best, record = None, 0.0
    for i, (number, row) in enumerate(list(sample.items())[:MOST_TITLES]):
        set_apart = is_remark(row) or number + 1 not in sample
        fullness = min(_filled(row), width) - 0.5 * set_apart
        lone_title = _filled(row) == 1 and row[0] and width > 1
        if fullness > record and not lone_title and _names_values(row, rows[i + 1 :]):
            best = i
        record = max(record, fullness)
    return best


def _guess_header(first: Row, below: list[Row], number: int, notes: Notes) -> bool:
    cells = _over_values(first, below)
    if not below or any(map(_is_word, cells)) > any(map(_is_value, cells)):
        return True
    columns = zip(first, zip(*below, strict=True), strict=True)
    labels = [(cell, column) for cell, column in columns if _is_word(cell)]
    recurring = sum(cell in column for cell, column in labels)
    if not any(map(_is_value, cells)):
        header = recurring <= len(labels) / 2
    else:
        repeating = [column for _, column in labels if len(set(column)) <= len(column) / 4]
        new_labels = bool(repeating) and not recurring
        header = _names_values(first, below) or new_labels
        if header and sum(map(_is_value, cells)) >= sum(map(_is_word, cells)):
            notes.add(f"Row {number} is taken as the column names, although it holds numbers.")
    if not header:
        notes.add(f"Row {number} looks like data rather than names, so the columns are numbered.")
    return header


def _is_units(row: Row, below: list[Row]) -> bool:
    """Words over all the columns of values, and more than one stray word could explain."""
    cells = _over_values(row, below)
    words = sum(map(_is_word, cells))
    alone = len(cells) > 1 and _filled(cells) == _filled(row)
    return not any(map(_is_value, cells)) and words >= (1 if alone else 2)


def _without_repeats(grid: Grid, header: Row, notes: Notes) -> Grid:
    """Files joined end to end repeat their header."""
    same = [pc.equal(cells, name) for cells, name in zip(grid.columns, header, strict=True) if name]
    if len(same) < 2 or not (repeats := flags(reduce(pc.and_, same))).any():
        return grid
    notes.add(left_out(grid.rows[repeats], header, "a repeat of the column names"))
    return grid.keeping(~repeats)


def _without_footer(grid: Grid, notes: Notes) -> Grid:
    """Totals end a table, and so does a lone piece of text that is set apart from it."""
    start = max(len(grid) - MOST_FOOTERS, 1)
    tail, end = grid[start:].as_lists(), len(grid)
    for i, row in reversed(list(enumerate(tail, start))):
        place, label = next((place, cell) for place, cell in enumerate(row) if cell)
        total, lone_text = is_total(row), _filled(row) == 1 < len(row) and _is_word(label)
        if not (total or lone_text) or pc.equal(grid.columns[place], label).true_count > 1:
            break
        if total or is_remark(row) or grid.rows[i] > grid.rows[i - 1] + 1:
            end = i
    if end < len(grid):
        notes.add(left_out(grid.rows[end:], tail[end - start], "totals or text below the table"))
    return grid[:end]


def _unique_names(written: list[str], notes: Notes) -> list[str]:
    names, taken = [], set(written)
    seen: Counter[str] = Counter()
    for place, name in enumerate(written, 1):
        stem = name or f"column {place}"
        seen[name] += 1
        if not name or seen[name] > 1:
            choices = (
                stem if n == 1 else f"{stem} ({n})" for n in count(seen[name] if name else 1)
            )
            name = next(choice for choice in choices if choice not in taken)
        names.append(name)
        taken.add(name)
    if blank := [new for old, new in zip(written, names, strict=True) if not old]:
        columns = formats.count(len(blank), "column has", "columns have")
        notes.add(f"{columns} no name, and will be called {quote_all(blank)}.")
    if again := [new for old, new in zip(written, names, strict=True) if old and old != new]:
        notes.add(f"Repeated column names are numbered: {quote_all(again)}.")
    return names
