"""`read_table`: each stage in turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal, get_args

import numpy as np
import pandas as pd

from explorer import formats
from explorer.data.reading import limits
from explorer.data.reading.columns import Column, ColumnType, Values
from explorer.data.reading.conventions import COMMA, POINT
from explorer.data.reading.delimited import read_delimited
from explorer.data.reading.habits import Habits
from explorer.data.reading.labels import Clashes, read_labels
from explorer.data.reading.layout import find_body
from explorer.data.reading.notes import Notes, quote, quote_all
from explorer.data.reading.workbook import Sheet, is_workbook, read_sheet


@dataclass(frozen=True)
class Reading:
    frame: pd.DataFrame  # int64, float64, str and datetime64 columns with unique names
    rows: pd.Index  # each row's number in the file, as a spreadsheet shows it
    notes: tuple[str, ...]  # a sentence for each decision; they quote the file's own text
    sheets: tuple[str, ...]
    sheet: str | None
    header: bool  # whether the table's first row gave the names
    case_clashes: Mapping[str, Clashes]  # spellings that differ only in case, commonest first
    ambiguous_dates: tuple[str, ...]  # the columns that `day_first` decides
    ambiguous_numbers: tuple[str, ...]  # the columns that `decimal` decides


def read_table(
    source: str | PathLike[str] | bytes,
    *,
    sheet: str | None = None,
    header: bool | None = None,
    types: Mapping[str, ColumnType] | None = None,
    day_first: bool | None = None,
    decimal: Literal[".", ","] | None = None,
    merge_case: bool = False,
) -> Reading:
    """Read delimited text or an XLSX sheet, from a path or from the file's bytes.

    An option left at None is guessed. `types` overrules the guess for the columns it names.
    `day_first` and `decimal` decide the columns whose own cells fit both ways. A file that cannot
    be read raises a ValueError that names the cause. docs/files.md has the rules.
    """
    _check_choice("header", header, (True, False, None))
    _check_choice("day_first", day_first, (True, False, None))
    _check_choice("decimal", decimal, (POINT, COMMA, None))
    _check_choice("merge_case", merge_case, (True, False))
    notes = Notes()
    grid, sheet, sheets = _open(source, sheet, notes)
    names, grid, header = find_body(grid, header, notes)
    limits.check_shape(len(grid), len(names))
    columns = [
        Column(name, cells, grid.rows) for name, cells in zip(names, grid.columns, strict=True)
    ]
    values = _read_values(columns, types or {}, notes)
    habits = Habits(values.values(), grid.separator, day_first, decimal)

    data, clashes = {}, {}
    for column in columns:
        name = column.name
        if name in values:
            data[name] = habits.settle(column, values[name], notes)
        else:
            data[name], clashes[name] = read_labels(
                name, column.cells, habits.markers, merge_case, notes
            )
    frame = pd.DataFrame(data, copy=False)
    _note_unlabelled_total(frame, grid.rows[-1], notes)
    return Reading(
        frame=frame,
        rows=pd.Index(grid.rows, name="row in file"),
        notes=notes.sentences(),
        sheets=sheets,
        sheet=sheet,
        header=header,
        case_clashes={name: groups for name, groups in clashes.items() if groups},
        ambiguous_dates=tuple(habits.ambiguous["date"]),
        ambiguous_numbers=tuple(habits.ambiguous["number"]),
    )


def _check_choice(option: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        allowed = formats.listing([repr(choice) for choice in choices], "or")
        raise ValueError(f"{option} must be {allowed}, not {value!r}.")


def _open(source: str | PathLike[str] | bytes, sheet: str | None, notes: Notes) -> Sheet:
    content = source if isinstance(source, bytes) else _read_file(Path(source))
    limits.check_bytes(len(content))
    if is_workbook(content):
        return read_sheet(content, sheet, notes)
    if sheet is not None:
        raise ValueError(f"A text file has no sheet {quote(sheet)}, so do not name one.")
    return Sheet(read_delimited(content, notes))


def _read_file(path: Path) -> bytes:
    try:
        limits.check_bytes(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise ValueError(
            f"{quote(path.name)} cannot be opened ({error.strerror}), so check its path."
        ) from error


def _read_values(
    columns: list[Column], types: Mapping[str, ColumnType], notes: Notes
) -> dict[str, Values]:
    """The columns of numbers and dates, by name."""
    names = dict.fromkeys(column.name for column in columns)
    for name, wanted in types.items():
        if name not in names:
            unknown = quote(str(name))
            raise ValueError(f"There is no column {unknown}, so choose from {quote_all(names)}.")
        _check_choice(f"The type of {quote(name)}", wanted, get_args(ColumnType))
    read = {column.name: column.read_values(types.get(column.name), notes) for column in columns}
    return {name: values for name, values in read.items() if values}


def _note_unlabelled_total(frame: pd.DataFrame, row: int, notes: Notes) -> None:
    """Without a label it may be chance, so the row stays."""
    numbers = [column.to_numpy() for _, column in frame.select_dtypes("number").items()]
    filled = [column for column in numbers if column[-1] > 0]
    with np.errstate(over="ignore", invalid="ignore"):
        sums = all(
            np.isclose(np.nansum(column[:-1]), column[-1]) and np.count_nonzero(column > 0) > 3
            for column in filled
        )
    if filled and sums:
        notes.add(f"Row {row} is the sum of the rows above it, so remove it if it is a total.")
