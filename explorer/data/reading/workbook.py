"""One sheet of an XLSX workbook, as a grid that starts at the table's first row."""

import datetime
import io
import re
import zlib
from collections.abc import Sequence
from functools import reduce
from operator import attrgetter
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CalamineError, CalamineWorkbook, CellError

from explorer.data.reading import layout, limits
from explorer.data.reading.dialect import SAMPLE_ROWS
from explorer.data.reading.grid import Cells, Grid, trimmed
from explorer.data.reading.notes import Notes, quote, quote_all
from explorer.data.reading.numbers import LARGEST_EXACT

_DAMAGE = (BadZipFile, CalamineError, ElementTree.ParseError, EOFError, KeyError, zlib.error)
_UNREADABLE_ZIP = (NotImplementedError, RuntimeError)  # an unknown compression; a password


class Sheet(NamedTuple):
    grid: Grid
    name: str | None = None
    all_names: tuple[str, ...] = ()


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def read_sheet(content: bytes, name: str | None, notes: Notes) -> Sheet:
    try:
        sheet = _choose_sheet(content, name)
    except (*_DAMAGE, *_UNREADABLE_ZIP) as error:
        raise ValueError(
            "The file is damaged or is not an XLSX workbook, so save its table as XLSX or CSV."
        ) from error
    if name is None and len(sheet.all_names) > 1:
        chosen = quote(sheet.name or "")
        notes.add(f"The workbook has {len(sheet.all_names)} sheets, and {chosen} is read.")
    grid, head = sheet.grid, sheet.grid[:SAMPLE_ROWS]
    top = layout.find_top(dict(zip(head.rows.tolist(), head.as_lists(), strict=True)), notes)
    return sheet._replace(grid=grid[int(np.searchsorted(grid.rows, top)) :])


def _choose_sheet(content: bytes, wanted: str | None) -> Sheet:
    """The sheet asked for, or else the first with a table, or else the first with anything."""
    archive = ZipFile(io.BytesIO(content))
    limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
    parts = _sheet_parts(archive)
    if wanted is not None and wanted not in parts:
        raise ValueError(f"There is no sheet {quote(wanted)}, so choose from {quote_all(parts)}.")
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    fallback = None
    for name in parts if wanted is None else [wanted]:
        _check_extent(archive.read(parts[name]), name)
        if grid := _grid(book, name):
            sheet = Sheet(grid, name, tuple(parts))
            if sum(sum(map(bool, row)) > 1 for row in grid[:SAMPLE_ROWS].as_lists()) > 1:
                return sheet
            fallback = fallback or sheet
    if fallback is None:
        subject = "The workbook" if wanted is None else f"Sheet {quote(wanted)}"
        raise ValueError(f"{subject} is empty, so choose one that holds a table.")
    return fallback


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Where in the archive each sheet of cells is, with hidden sheets last."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {
        link.attrib["Id"]: "xl/" + link.attrib["Target"].removeprefix("/xl/")
        for link in links
        if link.attrib["Type"].endswith("/worksheet")
    }
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).findall("{*}sheets/{*}sheet")
    return {
        sheet.attrib["name"]: paths[value]
        for sheet in sorted(sheets, key=lambda sheet: sheet.get("state", "visible") != "visible")
        for key, value in sheet.items()
        if key.endswith("}id") and value in paths
    }


def _check_extent(xml: bytes, name: str) -> None:
    """Calamine sets aside memory for a sheet's whole rectangle, which one far cell makes vast."""
    if last := re.match(rb'(?s).* r="[A-Z]+(\d+)"[^>/]*>', xml):
        letters = {cell[1] for cell in re.finditer(rb' r="([A-Z]+)\d+"[^>/]*>', xml)}
        width = max(reduce(lambda n, c: 26 * n + c - ord("@"), word, 0) for word in letters)
        subject = f"Up to its farthest cell, sheet {quote(name)}"
        limits.check_shape(max(int(last[1]) - limits.MARGIN, 0), width, subject)


def _grid(book: CalamineWorkbook, name: str) -> Grid | None:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.start is None:
        return None
    rows = sheet.to_python(preserve_errors=True)
    columns = [_as_text(values) for values in zip(*rows, strict=True)]
    return Grid(columns, np.arange(len(rows)) + sheet.start[0] + 1).without_empty_rows()


def _as_text(column: Sequence[Any]) -> Cells:
    """Write the cells of each type together, and put them back in their order."""
    values, types = (np.fromiter(items, object) for items in (column, map(type, column)))
    places = {kind: np.flatnonzero(types == kind) for kind in set(types)}
    written = pa.concat_arrays([_written(values[where], kind) for kind, where in places.items()])
    return trimmed(written.take(np.argsort(np.concatenate(list(places.values())))))


def _written(values: Any, kind: type) -> Cells:
    if kind is float:
        numbers = values.astype(float)
        whole = (numbers == np.round(numbers)) & (np.abs(numbers) < LARGEST_EXACT)
        integers = pa.array(np.where(whole, numbers, 0).astype(np.int64))
        text = pc.if_else(whole, integers.cast(pa.string()), pa.array(numbers).cast(pa.string()))
        # A stored 1.234 is not in doubt, and as 1.2340 it cannot be taken for thousands.
        return pc.replace_substring_regex(text, r"^(-?[1-9]\d{0,2}\.\d{3})$", r"\10")
    if kind is bool:
        return pc.if_else(values.astype(bool), "TRUE", "FALSE")
    if kind in (str, datetime.date):
        return pa.array(values).cast(pa.string())
    return pa.array(map(attrgetter("value") if kind is CellError else str, values), pa.string())
