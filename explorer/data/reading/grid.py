"""A table of cells as text, which is what every format is first read into."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple, Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Cells: TypeAlias = pa.StringArray  # null where blank
Flags: TypeAlias = NDArray[np.bool_]
Row: TypeAlias = list[str]  # "" where blank

SAMPLE_ROWS = 100
PADDING = " \t\n\r\0\x1a\u00a0\u2007\u2009\u200b\u202f\u3000\ufeff"


class Declaration(NamedTuple):
    """What a file says about one of its columns, as Weka's and Orange's do."""

    is_category: bool
    role: str = ""  # "targets" or "ignored": the key of `frame.attrs` that lists it


@dataclass(frozen=True)
class Grid:
    columns: Sequence[Cells]
    rows: NDArray[np.intp]  # each row's number, as a spreadsheet would show it
    separator: str = ""  # a workbook has none
    sheet: str = ""  # a text file has none
    sheets: tuple[str, ...] = ()  # all those of the workbook
    declarations: Sequence[Declaration] = ()  # one for each column, or none

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, rows: slice) -> Self:
        return replace(self, columns=[cells[rows] for cells in self.columns], rows=self.rows[rows])

    def keeping(self, rows: Flags) -> Self:
        if rows.all():
            return self
        mask = pa.array(rows)
        columns = [cells.filter(mask) for cells in self.columns]
        return replace(self, columns=columns, rows=self.rows[rows])

    def without_empty_rows(self) -> Self:
        return self.keeping(flags(reduce(pc.or_, map(pc.is_valid, self.columns))))

    def as_lists(self) -> list[Row]:
        columns = [cells.to_pylist() for cells in self.columns]
        return [[cell or "" for cell in row] for row in zip(*columns, strict=True)]

    def by_number(self) -> dict[int, Row]:
        return dict(zip(self.rows.tolist(), self.as_lists(), strict=True))

    def from_row(self, number: int) -> Self:
        return self[int(np.searchsorted(self.rows, number)) :]


def filled(row: Row) -> int:
    """How many cells hold anything."""
    return len(row) - row.count("")


def reach(row: Row) -> int:
    """How many cells it takes to reach the last one that holds anything."""
    return next((len(row) - i for i, cell in enumerate(reversed(row)) if cell), 0)


def usual_width(rows: list[Row]) -> int:
    """The commonest number of cells. A tie goes to the later rows, since titles come first."""
    return Counter(map(len, reversed(rows))).most_common(1)[0][0]


def trimmed(cells: Cells) -> Cells:
    """The cells without padding, and null where nothing else is left."""
    # Most columns hold only visible ASCII, which their bytes show far faster than trimming does.
    codes = np.frombuffer(cells.buffers()[2] or b"", np.int8)  # beyond ASCII they are negative
    if codes.min(initial=127) <= ord(" "):
        cells = pc.utf8_trim(cells, PADDING)
    return blanked(cells, pc.equal(cells, ""))


def blanked(cells: Cells, where: pa.BooleanArray) -> Cells:
    return pc.if_else(where, None, cells) if where.true_count else cells


def flags(mask: pa.BooleanArray) -> Flags:
    return mask.fill_null(False).to_numpy(zero_copy_only=False)


def matches(cells: Cells, pattern: str) -> pa.BooleanArray:
    return pc.match_substring_regex(cells, f"^(?:{pattern})$")
