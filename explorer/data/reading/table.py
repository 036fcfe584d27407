"""`read_table`: each stage in turn."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from explorer.data.reading import limits
from explorer.data.reading.columns import Column, Values
from explorer.data.reading.declarations import Declared
from explorer.data.reading.delimited import read_delimited
from explorer.data.reading.encoding import decode
from explorer.data.reading.habits import Habits
from explorer.data.reading.labels import Clashes, read_labels
from explorer.data.reading.layout import Body, find_body
from explorer.data.reading.notes import Notes, quote, quote_all
from explorer.data.reading.options import ColumnType, Options
from explorer.data.reading.skipping import Skipping
from explorer.data.reading.weka import is_arff, read_arff
from explorer.data.reading.workbook import Sheet, is_workbook, read_sheet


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
    return _read(source if isinstance(source, bytes) else _read_file(Path(source)), options)


def _read(content: bytes, options: Options) -> Reading:
    limits.check_bytes(len(content))
    notes = Notes()
    skipping = Skipping(options.skip_rows, notes)
    sheet, declared = _open(content, options, skipping, notes)
    body = find_body(sheet.grid, options.header, declared, skipping, notes)
    grid = body.grid
    limits.check_shape(len(grid), len(body.names))
    columns = [
        Column(name, cells, grid.rows) for name, cells in zip(body.names, grid.columns, strict=True)
    ]
    values = _read_values(columns, body, options, notes)
    habits = Habits(values.values(), grid.separator, options)

    data, clashes = {}, {}
    for column in columns:
        name = column.name
        if name in values:
            data[name] = habits.settle(column, values[name], notes)
        else:
            data[name], clashes[name] = read_labels(
                name, column.cells, habits.markers, options, notes
            )
    frame = pd.DataFrame(data, copy=False)
    frame.attrs = _roles(body)
    if skipping.doubtful:
        notes.decided["skip_rows"] = sorted(skipping.skipped)
    if notes.doubtful_cells:
        notes.decided["missing"] = sorted(notes.missing)
    return Reading(
        frame=frame,
        rows=pd.Index(grid.rows, name="row in file"),
        notes=notes.sentences(),
        sheets=sheet.all_names,
        sheet=sheet.name,
        header=body.has_header,
        types={name: values[name].kind if name in values else "category" for name in data},
        decided=notes.decided,
        doubtful_rows=dict(sorted(skipping.doubtful.items())),
        doubtful_cells=tuple(sorted(notes.doubtful_cells)),
        case_clashes={name: groups for name, groups in clashes.items() if groups},
        ambiguous_dates=tuple(habits.ambiguous["date"]),
        ambiguous_numbers=tuple(habits.ambiguous["number"]),
    )


def _open(
    content: bytes, options: Options, skipping: Skipping, notes: Notes
) -> tuple[Sheet, Declared | None]:
    """The file's cells as text, and what it declares about its columns if it is ARFF."""
    if is_workbook(content):
        return read_sheet(content, options.sheet, skipping, notes), None
    if options.sheet is not None:
        raise ValueError(f"A text file has no sheet {quote(options.sheet)}, so do not name one.")
    text = decode(content, options.encoding, notes)
    if is_arff(text):
        grid, declared = read_arff(text)
        return Sheet(skipping.without_chosen(grid)), declared
    return Sheet(read_delimited(text, options, skipping, notes)), None


def _read_file(path: Path) -> bytes:
    try:
        limits.check_bytes(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise ValueError(
            f"{quote(path.name)} cannot be opened ({error.strerror}), so check its path."
        ) from error


def _read_values(
    columns: list[Column], body: Body, options: Options, notes: Notes
) -> dict[str, Values]:
    """The columns that are not categories, by name."""
    if unknown := [name for name in options.types if name not in body.names]:
        absent, names = quote(str(unknown[0])), quote_all(body.names)
        raise ValueError(f"There is no column {absent}, so choose from {names}.")
    types: dict[str, ColumnType] = {body.names[i]: "category" for i in body.declared.categories}
    types |= options.types
    read = {
        column.name: column.read_values(types.get(column.name), options, notes)
        for column in columns
    }
    return {name: values for name, values in read.items() if values}


def _roles(body: Body) -> dict[str, list[str]]:
    """The columns that the file marks as its target or as no feature, for `make_dataset`."""
    roles = {"targets": body.declared.targets, "ignored": body.declared.ignored}
    return {role: [body.names[i] for i in places] for role, places in roles.items() if places}
