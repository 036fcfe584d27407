"""CSV, TSV and their kin, as a grid that starts at the table's first row."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from explorer import formats
from explorer.data.reading import dialect, layout, limits
from explorer.data.reading.grid import PADDING, Grid, Row, flags, trimmed
from explorer.data.reading.notes import Notes, left_out

BLOCK_BYTES = 8 * limits.MEGABYTE
SPREADSHEET_COLUMNS = 16_384


def read_delimited(content: bytes, notes: Notes) -> Grid:
    text = dialect.decode(content).rstrip()
    separator = dialect.find_separator(text)
    if separator == " ":
        notes.add("No comma, semicolon, tab or pipe separates the cells, so spaces do.")
        text = re.sub(rb"(?m)^ +| +$| +(?= )", b"", text)
    text = _with_sound_quotes(text, separator)
    if not (sample := dialect.sample(text, separator)):
        if text.strip(f'{PADDING}{separator}"'.encode()):
            raise ValueError("The file's first line is too long for a table, so save it as CSV.")
        raise ValueError("The file is empty, so choose one that holds a table.")
    top = layout.find_top(sample, notes)
    shape = _Shape.of([row for number, row in sample.items() if number >= top])
    _check_size(text, separator, shape)
    return _Parser(text, separator, top, shape).parse(notes)


@dataclass(frozen=True)
class _Shape:
    """How many cells a row has. The three differ only where some rows end in spare separators."""

    least: int
    most: int  # not counting blank ones at the end
    usual: int

    @classmethod
    def of(cls, rows: list[Row]) -> "_Shape":
        first, usual = rows[0], max(dialect.usual_width(rows), _reach(rows[0]))
        most = min(len(first), usual)
        return cls(min(most, max(map(_reach, rows))), most, usual)


@dataclass
class _Parser:
    """Arrow reads the rows of the usual width, and hands each of the others to `_sort_out`."""

    text: bytes
    separator: str
    top: int
    shape: _Shape
    skipped: list[int] = field(default_factory=list)
    mended: dict[int, Row] = field(default_factory=dict)
    remarks: dict[int, Row] = field(default_factory=dict)
    ragged: tuple[int, Row] | None = None

    def parse(self, notes: Notes) -> Grid:
        grid = self._with_mended(self._regular_rows()).without_empty_rows()
        grid = grid[int(np.searchsorted(grid.rows, self.top)) :]
        for number, row in self.remarks.items():
            below_data = len(grid) > 1 and number > grid.rows[-1]
            if not below_data and not layout.is_remark(row):
                raise self._refusal(number, row)
        for cells in grid.columns[self.shape.most :]:
            if len(filled := np.flatnonzero(flags(cells.is_valid()))):
                raise self._refusal(grid.rows[filled[0]], grid[filled[0] :][:1].as_lists()[0])
        if self.remarks:
            notes.add(left_out(self.remarks, next(iter(self.remarks.values())), "remarks"))
        return replace(grid, columns=grid.columns[: self.shape.most])

    def _regular_rows(self) -> Grid:
        names = [str(i) for i in range(self.shape.usual)]
        try:
            columns = csv.read_csv(
                pa.BufferReader(self.text + b"\n"),
                # Only a single thread knows the number of the row that it is on.
                csv.ReadOptions(column_names=names, use_threads=False, block_size=BLOCK_BYTES),
                csv.ParseOptions(
                    delimiter=self.separator,
                    newlines_in_values=True,
                    ignore_empty_lines=False,
                    invalid_row_handler=self._sort_out,
                ),
                csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
            ).columns
        except pa.ArrowInvalid as error:
            if self.ragged:
                raise self._refusal(*self.ragged) from None
            raise ValueError("A row is too long for a table, so save the file as CSV.") from error
        for i, cells in enumerate(columns):  # in place, so that only one column is held twice
            columns[i] = trimmed(cells.combine_chunks())
        numbers = np.arange(1, len(columns[0]) + len(self.skipped) + 1)
        return Grid(columns, np.delete(numbers, np.array(self.skipped, int) - 1), self.separator)

    def _sort_out(self, odd: csv.InvalidRow) -> str:
        self.skipped.append(odd.number)
        row = next(dialect.split(odd.text, self.separator), [odd.text])
        if odd.number < self.top or not any(row):
            return "skip"
        if len(row) >= self.shape.least and _reach(row) <= self.shape.most:
            self.mended[odd.number] = (row + [""] * self.shape.usual)[: self.shape.usual]
        elif len(row) == 1 or layout.is_remark(row) or layout.is_total(row):
            self.remarks[odd.number] = row
        else:
            self.ragged = odd.number, row
            return "error"
        return "skip"

    def _with_mended(self, grid: Grid) -> Grid:
        if not self.mended:
            return grid
        rows = np.append(grid.rows, list(self.mended))
        order = np.argsort(rows)
        columns = [
            pa.concat_arrays([cells, trimmed(pa.array(more))]).take(order)
            for cells, more in zip(
                grid.columns, zip(*self.mended.values(), strict=True), strict=True
            )
        ]
        return replace(grid, columns=columns, rows=rows[order])

    def _refusal(self, number: int, row: Row) -> ValueError:
        if len(row) < self.shape.least:
            remedy = "add the missing cells or remove the line"
        elif self.separator == ",":
            remedy = "name every column, and put quotes around decimal commas and text with commas"
        else:
            remedy = "name every column, and put quotes around text that holds the separator"
        found, line = formats.count(len(row), "cell"), self._line(number)
        return ValueError(
            f"Line {line} has {found} where line {self._line(self.top)} has {self.shape.most:,}, "
            f"so {remedy}."
        )

    def _line(self, number: int) -> int:
        """Where a row starts in an editor, which also counts the line breaks inside cells."""
        rows = re.finditer(_row_pattern(self.separator) + rb"\n?", self.text)
        return self.text.count(b"\n", 0, next(islice(rows, number - 1, None)).start()) + 1


def _reach(row: Row) -> int:
    """How many cells it takes to reach the last one that holds anything."""
    return next((len(row) - i for i, cell in enumerate(reversed(row)) if cell), 0)


def _row_pattern(separator: str) -> bytes:
    """A quote opens a cell only at its start. Elsewhere it is an inch mark."""
    return rf'(?:[^"\n]+|(?<![^\n{re.escape(separator)}])(?:"[^"]*")+|")*'.encode()


def _with_sound_quotes(text: bytes, separator: str) -> bytes:
    """Arrow takes a quote after a space literally, and lets an open one swallow the rows below."""
    if b'"' not in text:
        return text
    edge = rf"\n{re.escape(separator)}"
    if f'{separator} "'.encode() in text or f"{separator}  ".encode() in text:
        whole = pa.array([text], pa.large_binary())
        spaced = rf'(^|[\n\x{ord(separator):02x}]) *((?:"[^"]*")+)'
        text = pc.replace_substring_regex(whole, spaced, r"\1\2")[0].as_py()
    inch_mark = rf'(?<=[^{edge}])"'
    quoted_cell = rf'(?:"[^"]*+")++ *+(?![^{edge}])'
    quoted_word = r'"[^"\n]*+"(?!")'
    sound = re.match(rf'(?:[^"]++|{inch_mark}|{quoted_cell}|{quoted_word})*+'.encode(), text)
    if sound and sound.end() < len(text):
        line = text.count(b"\n", 0, sound.end()) + 1
        raise ValueError(f"Line {line} opens a quote that is never closed, so close or remove it.")
    return text


def _check_size(text: bytes, separator: str, shape: _Shape) -> None:
    """Refuse a table that is clearly too large before any of it is parsed."""
    limits.check_shape(0, shape.usual if shape.usual > SPREADSHEET_COLUMNS else shape.least)
    lines = text.count(b"\n")
    if lines <= limits.MAX_ROWS and lines * shape.usual <= limits.MAX_CELLS:
        return
    filled = re.finditer(
        rf"(?=[^\s{re.escape(separator)}])".encode() + _row_pattern(separator), text
    )
    rows = sum(1 for _ in islice(filled, limits.MAX_ROWS + limits.MARGIN + 1))
    limits.check_shape(rows - limits.MARGIN, shape.least)
    if lines * shape.usual > 4 * limits.MAX_CELLS:
        limits.check_shape(lines, shape.usual, "Counting its empty cells, the file")
