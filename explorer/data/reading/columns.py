"""What a column holds: numbers, dates or categories."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer import formats
from explorer.data.reading import dates, numbers
from explorer.data.reading.conventions import POINT, Parsed
from explorer.data.reading.grid import Cells, Flags, flags
from explorer.data.reading.markers import without_markers
from explorer.data.reading.notes import Notes, quote, quote_all

ColumnType = Literal["number", "category", "date"]

STRAY_SHARE = 0.1
"""Up to this share of a column can be words, and it is still one of numbers or dates."""
FEW_LEVELS = 10
FEW_WORDS = 3
PROBE_CELLS = 200


@dataclass(frozen=True)
class Values:
    """A column of numbers or dates, whose convention the rest of the file may have to settle."""

    kind: Literal["number", "date"]
    parsed: Parsed
    markers: list[str]


@dataclass(frozen=True)
class Column:
    name: str
    cells: Cells
    rows: NDArray[np.intp]

    def read_values(self, wanted: ColumnType | None, notes: Notes) -> Values | None:
        """None for a column of categories."""
        if wanted == "category":
            return None
        if self.cells.null_count == len(self.cells) and wanted != "date":
            notes.about(self.name, "no values", "every cell is blank")
            return Values("number", Parsed({POINT: np.full(len(self.cells), np.nan)}), [])
        cells, markers = without_markers(self.cells)
        if (kind := wanted or _likely_type(cells)) == "category":
            return None
        parsed = numbers.parse_numbers(cells) if kind == "number" else _parse_dates(cells)
        strays = flags(cells.is_valid()) & ~parsed.fits
        if wanted and strays.any() and not parsed.fits.any():
            raise ValueError(
                f"No cell of {quote(self.name)} is a {kind}, so read that column as a category."
            )
        if not wanted and not self._tolerates(strays, parsed, kind, notes):
            return None
        if kind == "number" and (code := numbers.find_code(cells, parsed.values)):
            self._note_code(*code, kept=not wanted, notes=notes)
            if not wanted:
                return None
        values = Values(kind, parsed, markers)
        self._note_losses(values, strays, notes)
        return values

    def cite(self, where: Flags) -> str:
        """The first of these cells, and how many others there are."""
        places = np.flatnonzero(where)
        first = f"{quote(self.cells[places[0]].as_py())} in row {self.rows[places[0]]}"
        others = formats.count(len(places) - 1, "other cell")
        return f"{first} and {others}" if len(places) > 1 else first

    def _tolerates(self, strays: Flags, parsed: Parsed, kind: str, notes: Notes) -> bool:
        """Whether the cells that do not fit are slips, rather than labels such as `5more`."""
        if not (stray_count := np.count_nonzero(strays)):
            return True
        fitting = self.cells.filter(parsed.fits)
        words = pc.count_distinct(self.cells.filter(strays)).as_py()
        many_levels = pc.count_distinct(fitting).as_py() > FEW_LEVELS
        if not many_levels and words < stray_count and stray_count >= len(fitting) / 100:
            return False
        rare = stray_count <= max(STRAY_SHARE * (len(fitting) + stray_count), len(fitting) >= 3)
        if rare or (many_levels and words <= FEW_WORDS):
            return True
        if len(fitting) > stray_count:
            clause = f"most cells are {kind}s, but it is read as text for {self.cite(strays)}"
            notes.about(
                self.name, "too many words among their values, and are read as text", clause
            )
        return False

    def _note_code(self, cell: str, loss: str, kept: bool, notes: Notes) -> None:
        if kept:
            clause = f"{quote(cell)} would lose its {loss} as a number, so the cells stay text"
            notes.about(self.name, "codes that stay text", clause)
        else:
            notes.about(self.name, "codes read as numbers", f"{quote(cell)} loses its {loss}")

    def _note_losses(self, values: Values, strays: Flags, notes: Notes) -> None:
        parsed = values.parsed
        if values.markers:
            clause = f"{quote_all(values.markers)} is read as missing"
            notes.about(self.name, "markers that are read as missing", clause)
        if strays.any():
            clause = f"{self.cite(strays)} cannot be read as a {values.kind}, and will be missing"
            notes.about(self.name, "stray cells that are read as missing", clause)
        if (infinite := np.isinf(parsed.values)).any():
            clause = f"{self.cite(infinite)} would be infinite, and will be missing"
            notes.about(self.name, "infinite values that are read as missing", clause)
        if len(parsed.proven) > 1:
            usual, other = map(quote, parsed.proven)
            clause = f"some cells need {other} and some {usual}, which is used where both fit"
            notes.about(self.name, f"{values.kind}s written in two ways", clause)
        if parsed.remark:
            notes.about(self.name, f"{values.kind}s that were converted", parsed.remark)


def _likely_type(cells: Cells) -> ColumnType:
    """From cells spread over the column, so that plain text is never parsed in full."""
    filled = cells.drop_null()
    if not len(filled):
        return "category"
    probe = filled.take(np.arange(0, len(filled), max(len(filled) // PROBE_CELLS, 1)))
    if not pc.match_substring_regex(probe, r"\pN").true_count:
        return "category"
    number_count = np.count_nonzero(numbers.parse_numbers(probe).fits)
    if number_count < len(probe) / 2 <= 2 * dates.look_like_dates(probe):
        return "date"
    return "number" if number_count >= len(probe) / 4 else "category"


def _parse_dates(cells: Cells) -> Parsed:
    return (
        dates.parse_dates(cells)
        if dates.look_like_dates(cells)
        else dates.parse_number_dates(cells)
    )
