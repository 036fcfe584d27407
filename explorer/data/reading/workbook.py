"""One sheet of an XLSX workbook, as a grid that starts at the table's first row."""

import datetime
import io
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import attrgetter
from typing import Any
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from explorer import formats
from explorer.data.reading import layout, limits
from explorer.data.reading.grid import SAMPLE_ROWS, Cells, Grid, filled, trimmed
from explorer.data.reading.notes import Notes, quote, quote_all
from explorer.data.reading.numbers import LARGEST_EXACT

# zipfile raises the last two for an unknown compression and for a password.
_DAMAGE = (BadZipFile, CalamineError, EOFError, zlib.error, NotImplementedError, RuntimeError)
_OTHER_FORMATS = {"content.xml": "an OpenDocument file", "xl/workbook.bin": "a binary workbook"}
"""By a part that only they have. Their size cannot be checked before they fill the memory."""


def read_sheet(content: bytes, name: str | None, notes: Notes) -> Grid:
    try:
        grid = _choose_sheet(content, name)
    except _DAMAGE as error:
        raise ValueError(
            "The file is damaged or is not an XLSX workbook, so save its table as XLSX or CSV."
        ) from error
    if name is None and len(grid.sheets) > 1:
        notes.add(f"The workbook has {len(grid.sheets)} sheets, and {quote(grid.sheet)} is read.")
    grid = notes.without_chosen_rows(grid)
    return grid.from_row(layout.find_top(grid[:SAMPLE_ROWS].by_number(), notes))


def _choose_sheet(content: bytes, wanted: str | None) -> Grid:
    """The sheet asked for, or else the first with a table, or else the first with anything."""
    archive = ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > (most := limits.MAX_UNPACKED_BYTES):
        raise ValueError(
            f"The workbook unpacks to more than the limit of {most // limits.MEGABYTE} MB, "
            "so save the sheet that you need as CSV."
        )
    for part, kind in _OTHER_FORMATS.items():
        if part in archive.namelist():
            raise ValueError(f"The file is {kind}, so save its table as XLSX or CSV.")
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    names = tuple(sheet.name for sheet in sheets)
    if wanted is not None and wanted not in names:
        raise ValueError(f"There is no sheet {quote(wanted)}, so choose from {quote_all(names)}.")
    fallback = None
    for name in names if wanted is None else [wanted]:
        for part in _parts_of(name, archive):
            _check_extent(archive.read(part), name)
        if grid := _read_grid(book, name):
            grid = replace(grid, sheet=name, sheets=names)
            if sum(filled(row) > 1 for row in grid[:SAMPLE_ROWS].as_lists()) > 1:
                return grid
            fallback = fallback or grid
    if fallback is None:
        subject = "The workbook" if wanted is None else f"Sheet {quote(wanted)}"
        raise ValueError(f"{subject} is empty, so choose one that holds a table.")
    return fallback


def _parts_of(name: str, archive: ZipFile) -> list[str]:
    """The parts of the archive that may hold a sheet: all, unless it is laid out as Excel's are."""
    with suppress(ElementTree.ParseError, KeyError):
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).findall("{*}sheets/*")
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        paths = {
            link.attrib["Id"]: "xl/" + link.attrib["Target"].removeprefix("/xl/") for link in links
        }
        sheet = {sheet.attrib["name"]: sheet for sheet in sheets}[name]
        for key, link in sheet.items():
            if key.endswith("}id") and paths[link] in archive.namelist():
                return [paths[link]]
    return archive.namelist()


def _check_extent(xml: bytes, name: str) -> None:
    """Refuse a sheet with a far cell, since calamine allocates the whole rectangle up to it."""
    if last := re.match(rb'(?s).* r="[A-Z]+(\d+)"[^>/]*>', xml):
        letters = {cell[1] for cell in re.finditer(rb' r="([A-Z]+)\d+"[^>/]*>', xml)}
        width = max(reduce(lambda n, c: 26 * n + c - ord("@"), word, 0) for word in letters)
        subject = f"Up to its farthest cell, sheet {quote(name)}"
        limits.check_shape(max(int(last[1]) - limits.MARGIN, 0), width, subject)


def _read_grid(book: CalamineWorkbook, name: str) -> Grid | None:
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    if sheet.start is None:
        return None
    rows = sheet.to_python(preserve_errors=True)
    top, left = sheet.start
    for (first_row, first), (last_row, last) in sheet.merged_cell_ranges:
        if first_row >= top and first >= left:
            _fill_merged(rows[first_row - top : last_row - top + 1], first - left, last - left + 1)
    columns = [_as_text(values) for values in zip(*rows, strict=True)]
    return Grid(columns, np.arange(len(rows)) + top + 1).without_empty_rows()


def _fill_merged(rows: list[list[Any]], start: int, end: int) -> None:
    """Copy a merged cell's value to all that it covers, unless it is a title across its row."""
    if rows and start < len(rows[0]) and (filled(rows[0]) > 1 or end == start + 1):
        for row in rows:
            row[start:end] = [rows[0][start]] * len(row[start:end])


def _as_text(column: Sequence[Any]) -> Cells:
    """The column as text. Cells of one Python type are converted together, for speed."""
    values, types = (np.fromiter(items, object) for items in (column, map(type, column)))
    places = {kind: np.flatnonzero(types == kind) for kind in set(types)}
    written = pa.concat_arrays([_format(values[where], kind) for kind, where in places.items()])
    return trimmed(written.take(np.argsort(np.concatenate(list(places.values())))))


def _format(values: Any, kind: type) -> Cells:
    if kind is float:
        numbers = values.astype(float)
        whole = (numbers == np.round(numbers)) & (np.abs(numbers) < LARGEST_EXACT)
        integers = pa.array(np.where(whole, numbers, 0).astype(np.int64))
        text = pc.if_else(whole, integers.cast(pa.string()), pa.array(numbers).cast(pa.string()))
        # A stored 1.234 is not in doubt, and as 1.2340 it cannot be taken for thousands.
        return pc.replace_substring_regex(text, r"^(-?[1-9]\d{0,2}\.\d{3})$", r"\10")
    if kind is bool:
        return pc.if_else(values.astype(bool), "TRUE", "FALSE")
    if kind is datetime.timedelta:
        return pa.array(
            [formats.clock(value.total_seconds(), with_seconds=True) for value in values]
        )
    if kind in (str, datetime.date):
        return pa.array(values).cast(pa.string())
    return pa.array(map(attrgetter("value") if kind is CellError else str, values), pa.string())
