"""CSV, TSV and their kin, as a grid that starts at the table's first row."""

import re
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
from pyarrow import csv

from explorer import formats
from explorer.data.reading import layout, limits
from explorer.data.reading.cell_kinds import is_remark
from explorer.data.reading.dialect import Dialect, find_dialect
from explorer.data.reading.grid import (
    PADDING,
    Grid,
    Row,
    filled,
    flags,
    reach,
    trimmed,
    usual_width,
)
from explorer.data.reading.notes import Notes
from explorer.data.reading.options import Options
from explorer.data.reading.summaries import named_statistics

BLOCK_BYTES = 8 * limits.MEGABYTE
SPREADSHEET_COLUMNS = 16_384


def read_delimited(text: bytes, options: Options, notes: Notes) -> Grid:
    text, dialect = find_dialect(text, options, notes)
    if not (sample := dialect.sample(text)):
        if text.strip(f'{PADDING}{dialect.separator}"'.encode()):
            raise ValueError("The file's first line is too long for a table, so save it as CSV.")
        raise ValueError("The file is empty, so choose one that holds a table.")
    top = layout.find_top(sample, notes)
    first, *below = (
        row for n, row in sample.items() if n == top or (n > top and n not in notes.chosen_rows)
    )
    if _lacks_row_names(first, below, dialect, text):
        notes.add("The header is one cell short, so the first column is taken for row names.")
        start = _start_of(top, text, dialect)
        text = text[:start] + f"{dialect.quote * 2}{dialect.separator}".encode() + text[start:]
        first = ["", *first]
    parser = _Parser(text, dialect, top, [first, *below], notes)
    parser.check_size()
    return parser.parse()


def _lacks_row_names(first: Row, below: list[Row], dialect: Dialect, text: bytes) -> bool:
    """Whether each row starts with a name of its own that has no heading, as R writes them."""
    if len(below) < 2 or any(len(row) != len(first) + 1 for row in below):
        return False
    if not any(row[-1] for row in below) or len({row[0] for row in below}) < len(below):
        return False
    # 1,5 is more often a decimal comma, unless the 1 is in quotes.
    return (
        dialect.separator != ","
        or not below[0][0].isdecimal()
        or f'\n"{below[0][0]}",'.encode() in text
    )


class _Parser:
    """Arrow reads the rows of the usual width, and hands each of the others to `_on_odd_row`."""

    def __init__(self, text: bytes, dialect: Dialect, top: int, head: list[Row], notes: Notes):
        self.text, self.dialect, self.top, self.notes = text, dialect, top, notes
        # How many cells a row has. The three differ only where rows end in spare separators.
        self.usual = max(usual_width(head), reach(head[0]))
        self.most = min(len(head[0]), self.usual)  # not counting blank ones at the end
        self.least = min(self.most, max(map(reach, head)))
        self.odd: list[int] = []  # the numbers of the rows of another width
        self.repaired: dict[int, Row] = {}
        self.remarks: dict[int, Row] = {}
        self.ragged: tuple[int, Row] | None = None

    def check_size(self) -> None:
        """Refuse a table that is clearly too large before any of it is parsed."""
        limits.check_shape(0, self.usual if self.usual > SPREADSHEET_COLUMNS else self.least)
        lines = self.text.count(b"\n")
        if lines <= limits.MAX_ROWS and lines * self.usual <= limits.MAX_CELLS:
            return
        start = rf"(?=[^\s{re.escape(self.dialect.separator)}])".encode()
        found = re.finditer(start + self.dialect.row_pattern, self.text)
        rows = sum(1 for _ in islice(found, limits.MAX_ROWS + limits.MARGIN + 1))
        limits.check_shape(rows - limits.MARGIN, self.least)
        if lines * self.usual > 4 * limits.MAX_CELLS:
            limits.check_shape(lines, self.usual, "Counting its empty cells, the file")

    def parse(self) -> Grid:
        grid = _with_rows(self._regular_rows(), self.repaired).without_empty_rows()
        grid = self.notes.without_chosen_rows(grid).from_row(self.top)
        for number, row in self.remarks.items():
            below_data = len(grid) > 1 and number > grid.rows[-1]
            if not below_data and not is_remark(row):
                raise self._refusal(number, row)
        if not self.notes.leaves_out(self.remarks, "remarks"):
            grid = _with_rows(grid, self.remarks)
        for cells in grid.columns[self.most :]:
            if len(extra := np.flatnonzero(flags(cells.is_valid()))):
                raise self._refusal(grid.rows[extra[0]], grid[extra[0] :][:1].as_lists()[0])
        return replace(grid, columns=grid.columns[: self.most])

    def _regular_rows(self) -> Grid:
        names = [str(i) for i in range(self.usual)]
        try:
            columns = csv.read_csv(
                pa.BufferReader(self.text + b"\n"),
                # Only a single thread knows the number of the row that it is on.
                csv.ReadOptions(column_names=names, use_threads=False, block_size=BLOCK_BYTES),
                csv.ParseOptions(
                    delimiter=self.dialect.separator,
                    quote_char=self.dialect.quote or False,
                    newlines_in_values=True,
                    ignore_empty_lines=False,
                    invalid_row_handler=self._on_odd_row,
                ),
                csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
            ).columns
        except pa.ArrowInvalid as error:
            if self.ragged:
                raise self._refusal(*self.ragged) from None
            raise ValueError("A row is too long for a table, so save the file as CSV.") from error
        for i, cells in enumerate(columns):  # in place, so that only one column is held twice
            columns[i] = trimmed(cells.combine_chunks())
        numbers = np.arange(1, len(columns[0]) + len(self.odd) + 1)
        return Grid(columns, numbers[~np.isin(numbers, self.odd)], self.dialect.separator)

    def _on_odd_row(self, odd: csv.InvalidRow) -> str:
        self.odd.append(odd.number)
        row = next(self.dialect.split(odd.text), [odd.text])
        if odd.number in self.notes.chosen_rows:
            self.notes.doubt_rows({odd.number: row})
        elif odd.number < self.top or not any(row):
            pass
        elif len(row) >= self.least and reach(row) <= self.most:
            self.repaired[odd.number] = row
        elif self.dialect.separator == "\t" and filled(row) == self.most:  # a doubled tab
            self.repaired[odd.number] = list(filter(None, row))
        elif len(row) == 1 or is_remark(row) or named_statistics(row):
            self.remarks[odd.number] = row
        else:
            self.ragged = odd.number, row
            return "error"
        return "skip"

    def _refusal(self, number: int, row: Row) -> ValueError:
        if len(row) < self.least:
            remedy = "add the missing cells or remove the line"
        elif self.dialect.separator == ",":
            remedy = "name every column, and put quotes around decimal commas and text with commas"
        else:
            remedy = "name every column, and put quotes around text that holds the separator"
        found, line = formats.count(len(row), "cell"), self._line(number)
        return ValueError(
            f"Line {line} has {found} where line {self._line(self.top)} has {self.most:,}, "
            f"so {remedy}."
        )

    def _line(self, number: int) -> int:
        """The line on which a row starts, counting the line breaks inside cells too."""
        return self.text.count(b"\n", 0, _start_of(number, self.text, self.dialect)) + 1


def _start_of(number: int, text: bytes, dialect: Dialect) -> int:
    """The place in the text at which a row starts."""
    rows = re.finditer(dialect.row_pattern + rb"\n?", text)
    return next(islice(rows, number - 1, None)).start()


def _with_rows(grid: Grid, more: dict[int, Row]) -> Grid:
    """The grid with these rows in their places, each padded or cut to its width."""
    if not more:
        return grid
    width, rows = len(grid.columns), np.append(grid.rows, list(more))
    added = zip(*((row + [""] * width)[:width] for row in more.values()), strict=True)
    order = np.argsort(rows)
    columns = [
        pa.concat_arrays([cells, trimmed(pa.array(extra))]).take(order)
        for cells, extra in zip(grid.columns, added, strict=True)
    ]
    return replace(grid, columns=columns, rows=rows[order])
