"""Which rows are data: not the titles above, the names and units on top, or the totals below."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from itertools import chain, compress, count, pairwise
from statistics import median_low
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from explorer import formats
from explorer.data.reading.cell_kinds import is_remark, is_value, is_word, value_columns
from explorer.data.reading.declarations import read_orange_rows
from explorer.data.reading.grid import SAMPLE_ROWS, Grid, Row, filled, flags, usual_width
from explorer.data.reading.labels import tidy_labels
from explorer.data.reading.notes import Notes, quote_all
from explorer.data.reading.summaries import without_footer

MOST_TITLES = 30


class Body(NamedTuple):
    names: list[str]
    grid: Grid
    has_header: bool


def find_top(sample: Mapping[int, Row], notes: Notes) -> int:
    """The number of the table's first row, given the file's first rows that hold anything."""
    kept = {
        number: row
        for number, row in sample.items()
        if number not in notes.chosen_rows and not row[0].lower().startswith("sep=")
    } or sample
    numbers, rows = list(kept), list(kept.values())
    top = _fullest_header(kept)
    if top is None:
        usual = median_low(filled(row) for row in rows[len(rows) // 2 :])
        top = next((i for i, row in enumerate(rows) if not _is_title(row, usual)), 0)
    adjacent = top and numbers[top - 1] == numbers[top] - 1
    if adjacent and _joined_names(rows[top - 1], rows[top], rows[top + 1 :]):
        top -= 1
    titles = {number: kept[number] for number in numbers[:top]}
    return numbers[top if notes.leaves_out(titles, "text above the table") else 0]


def find_body(grid: Grid, header: bool | None, notes: Notes) -> Body:
    """The columns' names and the rows of data. In an ARFF file, all rows but the first are data."""
    first, *below = grid[:SAMPLE_ROWS].as_lists()
    if grid.declarations and header is not False:
        return _named(first, grid[1:], True, notes)
    if header is None:
        header = _guess_header(first, below, grid.rows[0], notes)
    if header:
        first, grid = _below_header(grid, first, below, notes)
    if not len(grid):
        raise ValueError("The file has column names but no rows of data, so add some below them.")
    return _named(first, without_footer(grid, notes), header, notes)


def _below_header(grid: Grid, names: Row, below: list[Row], notes: Notes) -> tuple[Row, Grid]:
    """The names, joined with any second row of names, and the rows of data below them."""
    kept = _without_repeats(grid, names, notes)
    if len(kept) < len(grid):
        below = kept[1:SAMPLE_ROWS].as_lists()
    top, grid = kept[:2], kept[1:]
    if len(grid) < 2:
        return names, grid
    has_third = grid.rows[1] == grid.rows[0] + 1  # a row of no roles is blank, and so is gone
    if declared := read_orange_rows(below[0], below[1] if has_third else [""] * len(names)):
        rows = grid[: 1 + has_third].by_number()
        if notes.leaves_out(rows, "the columns' types and roles"):
            grid = replace(grid[len(rows) :], declarations=declared)
    elif joined := _joined_names(names, below[0], below[1:]):
        notes.doubt_rows(top.by_number())
        notes.add(f"Rows {top.rows[0]} and {top.rows[1]} are joined into the column names.")
        names, grid = joined, grid[1:]
    elif _is_units(below[0], below[1:]):
        skipped = notes.leaves_out(grid[:1].by_number(), "units or a second row of names")
        grid = grid[1:] if skipped else grid
    return names, grid


def _named(first: Row, grid: Grid, header: bool, notes: Notes) -> Body:
    """The body without the columns that have neither a name nor a cell."""
    written = tidy_labels(pa.array(first)).to_pylist() if header else [""] * len(first)
    used = [bool(written[i]) or len(c) > c.null_count for i, c in enumerate(grid.columns)]
    columns, declared = list(compress(grid.columns, used)), list(compress(grid.declarations, used))
    names = _unique_names(list(compress(written, used)), notes if header else Notes(None))
    return Body(names, replace(grid, columns=columns, declarations=declared), header)


def _is_title(row: Row, usual: int) -> bool:
    sparse = filled(row) < usual and filled(row) <= max(usual / 2, 1)
    return (sparse or (is_remark(row) and row[0] != "#")) and not is_value(row[0])


def _over_values(row: Row, below: list[Row]) -> Row:
    """The row's cells in those columns that mostly hold numbers or dates."""
    return [row[i] for i in value_columns(below, len(row))]


def _names_values(row: Row, below: list[Row]) -> bool:
    """Whether the row looks like the names of the columns of values below it."""
    cells = _over_values(row, below)
    return sum(map(is_word, cells)) > sum(map(is_value, cells)) or _counts_up(cells)


def _counts_up(cells: Row) -> bool:
    """Whether the cells are consecutive years or count from 0, as the names of columns may."""
    if not all(re.fullmatch(r"\d{1,4}", cell) for cell in cells) or len(cells) < 2:
        return False
    steps = {int(after) - int(before) for before, after in pairwise(cells)}
    return steps == {1} and (1900 < int(cells[0]) < 2100 or (cells[0] == "0" and len(cells) > 2))


def _fullest_header(sample: Mapping[int, Row]) -> int | None:
    """The place of the last row that names columns of values and is fuller than all above it."""
    rows = list(sample.values())
    width = usual_width(rows)
    best, record = None, 0.0
    for i, (number, row) in enumerate(list(sample.items())[:MOST_TITLES]):
        set_apart = is_remark(row) or number + 1 not in sample
        fullness = min(filled(row), width) - 0.5 * set_apart
        lone_title = filled(row) == 1 and row[0] and width > 1
        if fullness > record and not lone_title and _names_values(row, rows[i + 1 :]):
            best = i
        record = max(record, fullness)
    return best


def _guess_header(first: Row, below: list[Row], number: int, notes: Notes) -> bool:
    cells = _over_values(first, below)
    if not below or any(map(is_word, cells)) > any(map(is_value, cells)):
        return True
    columns = zip(first, zip(*below, strict=True), strict=True)
    labels = [(cell, column) for cell, column in columns if is_word(cell)]
    recurring = sum(cell in column for cell, column in labels)
    if not any(map(is_value, cells)):
        header = recurring <= len(labels) / 2
    else:
        repeating = [column for _, column in labels if len(set(column)) <= len(column) / 4]
        new_labels = bool(repeating) and not recurring
        header = _names_values(first, below) or new_labels
        if header and sum(map(is_value, cells)) >= sum(map(is_word, cells)):
            notes.add(f"Row {number} is taken as the column names, although it holds numbers.")
    if not header:
        notes.add(f"Row {number} looks like data rather than names, so the columns are numbered.")
    return header


def _is_units(row: Row, below: list[Row]) -> bool:
    """Whether the row is all dashes, or has words that never recur over the columns of values."""
    if filled(row) > 1 and not "".join(row).strip("-–—"):
        return True
    if sum(map(is_value, row)) > len(row) / 2:
        return False
    places = value_columns(below, len(row))
    cells = [row[i] for i in places]
    words = [i for i in places if is_word(row[i])]
    recurs = any(other[i : i + 1] == [row[i]] for other in below for i in words)
    if recurs or any(map(is_value, cells)):
        return False
    return len(words) >= (1 if len(cells) > 1 and filled(cells) == filled(row) else 2)


def _joined_names(upper: Row, lower: Row, below: list[Row]) -> Row | None:
    """The names that two rows give together, if the upper one heads groups of columns."""
    if len(upper) != len(lower) or filled(upper) < 2:
        return None
    repeats = Counter(filter(None, lower))
    if not any(left and left == right for left, right in pairwise(upper)):
        # Saved as text, a merged cell is written only over the first column of its group.
        spread = upper[:1]
        for group, name in zip(upper[1:], lower[1:], strict=True):
            spread.append(group or (spread[-1] if repeats[name] > 1 else ""))
        if spread == upper:
            return None
        upper = spread
    pairs = list(zip(upper, lower, strict=True))
    names = [" ".join(dict.fromkeys(filter(None, pair))) for pair in pairs]
    over_values = _over_values(lower, below)
    if over_values:
        years = all(re.fullmatch(r"(?:19|20)\d\d", cell) for cell in over_values)
        are_names = _is_units(lower, below) or (years and max(repeats.values()) > 1)
    else:
        merged_down = any(group == name != "" for group, name in pairs)
        are_names = merged_down and not any(cell in repeats for row in below for cell in row)
    return names if are_names and len(set(filter(None, names))) == filled(names) else None


def _without_repeats(grid: Grid, header: Row, notes: Notes) -> Grid:
    """The grid less any repeats of its first row, `header`, as in files joined end to end."""
    same = [pc.equal(cells, name) for cells, name in zip(grid.columns, header, strict=True) if name]
    later = grid.rows > grid.rows[0]
    if len(same) < 2 or not (repeats := later & flags(reduce(pc.and_, same))).any():
        return grid
    rows = dict.fromkeys(grid.rows[repeats].tolist(), header)
    skipped = notes.leaves_out(rows, "a repeat of the column names")
    return grid.keeping(~repeats) if skipped else grid


def _unique_names(written: list[str], notes: Notes) -> list[str]:
    """The names, with `column 3` for a blank one and `x (2)` for a repeat."""
    names, taken = [], set(written)
    seen: Counter[str] = Counter()
    for place, name in enumerate(written, 1):
        seen[name] += 1
        if not name or seen[name] > 1:
            stem = name or f"column {place}"
            numbered = (f"{stem} ({n})" for n in count(seen[name] if name else 2))
            name = next(choice for choice in chain([stem], numbered) if choice not in taken)
        names.append(name)
        taken.add(name)
    if blank := [new for old, new in zip(written, names, strict=True) if not old]:
        columns = formats.count(len(blank), "column has", "columns have")
        notes.add(f"{columns} no name, and will be called {quote_all(blank)}.")
    if again := [new for old, new in zip(written, names, strict=True) if old and old != new]:
        notes.add(f"Repeated column names are numbered: {quote_all(again)}.")
    return names
