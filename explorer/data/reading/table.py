"""`read_table`: each stage in turn."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from explorer.data.reading import limits
from explorer.data.reading.columns import read_columns
from explorer.data.reading.declarations import ARFF_START, read_arff
from explorer.data.reading.delimited import read_delimited
from explorer.data.reading.encoding import decode
from explorer.data.reading.grid import Grid
from explorer.data.reading.layout import find_body
from explorer.data.reading.notes import Clashes, Notes, quote
from explorer.data.reading.options import ColumnType, Options
from explorer.data.reading.workbook import read_sheet


@dataclass(frozen=True)
class Reading:
    frame: pd.DataFrame  # int64, float64, str, datetime64 and timedelta64 columns; unique names
    rows: pd.Index  # each row's number in the file, as a spreadsheet shows it
    notes: tuple[str, ...]  # a sentence for each decision; they quote the file's own text
    sheets: tuple[str, ...]
    sheet: str | None
    header: bool  # whether the table's first row gave the names
    types: Mapping[str, ColumnType]
    decided: Mapping[str, Any]  # by option, the value that was used, where its question arose
    doubtful_rows: Mapping[int, str]  # by number, the text of the rows that `skip_rows` may name
    doubtful_cells: tuple[str, ...]  # the texts that `missing` may name
    case_clashes: Mapping[str, Clashes]  # spellings that differ only in case, commonest first
    ambiguous_dates: tuple[str, ...]  # the columns that `day_first` decides
    ambiguous_numbers: tuple[str, ...]  # the columns that `decimal` decides


def read_table(
    source: str | PathLike[str] | bytes,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    quote: str | None = None,
    header: bool | None = None,
    skip_rows: Collection[int] | None = None,
    types: Mapping[str, ColumnType] | None = None,
    missing: Collection[str] | None = None,
    day_first: bool | None = None,
    latest_year: int | None = None,
    decimal: Literal[".", ","] | None = None,
    merge_case: bool = False,
) -> Reading:
    """Read delimited text, ARFF or an XLSX sheet, from a path or from the file's bytes.

    An option left at None is guessed. `skip_rows` and `missing` replace the guess, so that an
    empty list keeps every row or every text. `types` overrules it for the columns it names.
    `day_first` and `decimal` decide the columns whose own cells fit both ways. A file that cannot
    be read raises a ValueError that names the cause. docs/files.md has the rules.
    """
    options = Options(
        sheet=sheet,
        encoding=encoding,
        separator=separator,
        quote=quote,
        header=header,
        skip_rows=skip_rows,
        types=types or {},
        missing=missing,
        day_first=day_first,
        latest_year=latest_year,
        decimal=decimal,
        merge_case=merge_case,
    )
    content, notes = _read_bytes(source), Notes(skip_rows)
    names, grid, has_header = find_body(_read_grid(content, options, notes), header, notes)
    limits.check_shape(len(grid), len(names))
    frame, column_types = read_columns(names, grid, options, notes)
    if notes.doubtful_rows:
        notes.decided["skip_rows"] = sorted(notes.skipped)
    if doubtful_cells := notes.doubtful_cells | notes.missing:
        notes.decided["missing"] = sorted(notes.missing)
    return Reading(
        frame=frame,
        rows=pd.Index(grid.rows, name="row in file"),
        notes=notes.sentences(),
        sheets=grid.sheets,
        sheet=grid.sheet or None,
        header=has_header,
        types=column_types,
        decided=notes.decided,
        doubtful_rows=dict(sorted(notes.doubtful_rows.items())),
        doubtful_cells=tuple(sorted(doubtful_cells)),
        case_clashes=notes.case_clashes,
        ambiguous_dates=tuple(notes.ambiguous["date"]),
        ambiguous_numbers=tuple(notes.ambiguous["number"]),
    )


def _read_grid(content: bytes, options: Options, notes: Notes) -> Grid:
    """The file's cells as text, from the table's first row on."""
    if content.startswith(b"PK\x03\x04"):  # a zip archive, as a workbook is
        return read_sheet(content, options.sheet, notes)
    if options.sheet is not None:
        raise ValueError(f"A text file has no sheet {quote(options.sheet)}, so do not name one.")
    text = decode(content, options.encoding, notes)
    if ARFF_START.match(text):
        return notes.without_chosen_rows(read_arff(text))
    return read_delimited(text, options, notes)


def _read_bytes(source: str | PathLike[str] | bytes) -> bytes:
    try:
        size = len(source) if isinstance(source, bytes) else Path(source).stat().st_size
        if size > limits.MAX_BYTES:
            raise ValueError(
                f"The file is larger than the limit of {limits.MAX_BYTES // limits.MEGABYTE} MB, "
                "so save a sample of its rows."
            )
        return source if isinstance(source, bytes) else Path(source).read_bytes()
    except OSError as error:
        cause = f"{quote(Path(str(source)).name)} cannot be opened ({error.strerror})"
        raise ValueError(f"{cause}, so check its path.") from error
