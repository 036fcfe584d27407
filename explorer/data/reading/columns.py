"""What a column holds: numbers, dates, times or categories."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer import formats
from explorer.data.reading import dates, numbers, times
from explorer.data.reading.conventions import POINT, Parsed
from explorer.data.reading.grid import Cells, Flags, flags
from explorer.data.reading.markers import MARKERS, without_markers
from explorer.data.reading.notes import Notes, quote, quote_all
from explorer.data.reading.options import ColumnType, Options

SLIP_SHARE = 0.1
"""Up to this share of a column can be typing errors, and it is still one of numbers or dates."""
WORDS_OFFERED = 5
PROBE_CELLS = 200


@dataclass(frozen=True)
class Values:
    """A column that is not text, whose convention the rest of the file may have to settle."""

    kind: ColumnType
    parsed: Parsed
    markers: list[str]


@dataclass(frozen=True)
class Column:
    name: str
    cells: Cells
    rows: NDArray[np.intp]

    def read_values(
        self, wanted: ColumnType | None, options: Options, notes: Notes
    ) -> Values | None:
        """None for a column of categories."""
        if wanted == "category":
            return None
        if self.cells.null_count == len(self.cells) and wanted in (None, "number"):
            notes.about(self.name, "no values", "every cell is blank")
            return Values("number", Parsed({POINT: np.full(len(self.cells), np.nan)}), [])
        cells, markers = without_markers(self.cells, options.missing)
        if (kind := wanted or _likely_type(cells)) == "category":
            return None
        parsed = _parse(cells, kind, options.latest_year, notes)
        strays = flags(cells.is_valid()) & ~parsed.fits
        if wanted and strays.any() and not parsed.fits.any():
            raise ValueError(
                f"No cell of {quote(self.name)} is a {kind}, so read that column as a category."
            )
        if not wanted and (lookalike := _find_lookalike(cells, kind, parsed, strays)):
            clause = f"{quote(lookalike[0])} looks like {lookalike[1]}, so the cells stay text"
            notes.about(self.name, f"labels that look like {kind}s, and stay text", clause)
            return None
        if not wanted and strays.any() and not self._are_slips(strays, parsed, kind, notes):
            return None
        if kind == "number" and (code := numbers.find_code(cells, parsed.values)):
            self._note_code(*code, kept=not wanted, notes=notes)
            if not wanted:
                return None
        if kind == "number" and not wanted and dates.may_be_days(self.name, parsed.values):
            clause = "the numbers may be a spreadsheet's count of days, and can be read as dates"
            notes.about(self.name, "numbers that may be dates", clause)
        values = Values(kind, parsed, markers)
        self._note_losses(values, strays, notes)
        return values

    def cite(self, where: Flags) -> str:
        """The first of these cells, and how many others there are."""
        places = np.flatnonzero(where)
        first = f"{quote(self.cells[places[0]].as_py())} in row {self.rows[places[0]]}"
        others = formats.count(len(places) - 1, "other cell")
        return f"{first} and {others}" if len(places) > 1 else first

    def _are_slips(self, strays: Flags, parsed: Parsed, kind: str, notes: Notes) -> bool:
        """Whether the cells that do not fit are typing errors. A word that recurs is none."""
        stray_count, fit_count = int(strays.sum()), int(parsed.fits.sum())
        words = self.cells.filter(strays).unique()
        rare = stray_count <= max(SLIP_SHARE * (fit_count + stray_count), fit_count >= 3)
        # A marker is here only if the caller has asked to keep it.
        if rare and len(words) == stray_count and MARKERS.isdisjoint(words.to_pylist()):
            return True
        if fit_count > stray_count or (fit_count > 1 and len(words) == 1):
            clause = f"{self.cite(strays)} cannot be read as a {kind}, so all are categories"
            notes.about(self.name, "words among their values, and hold categories", clause)
            if len(words) <= WORDS_OFFERED:
                notes.doubtful_cells.update(words.to_pylist())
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
            notes.gaps(values.markers)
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
        if parsed.remarks:
            notes.about(
                self.name, f"{values.kind}s that were converted", ", and ".join(parsed.remarks)
            )


def _likely_type(cells: Cells) -> ColumnType:
    """From cells spread over the column, so that plain text is never parsed in full."""
    filled = cells.drop_null()
    if not len(filled):
        return "category"
    probe = filled.take(np.arange(0, len(filled), max(len(filled) // PROBE_CELLS, 1)))
    if not pc.match_substring_regex(probe, r"\pN").true_count:
        return "category"
    number_count = int(numbers.parse_numbers(probe).fits.sum())
    if dates.are_dotted_months(probe, number_count):
        return "date"
    if number_count < len(probe) / 2:
        if times.look_like_times(probe) >= len(probe) / 2:
            return "duration" if times.are_durations(filled) else "time"
        if dates.look_like_dates(probe) >= len(probe) / 4:
            return "date"
    return "number" if number_count >= len(probe) / 4 else "category"


def _parse(cells: Cells, kind: ColumnType, latest_year: int | None, notes: Notes) -> Parsed:
    if kind == "number":
        return numbers.parse_numbers(cells)
    if kind != "date":
        return times.parse_times(cells, as_minutes=kind == "duration")
    if dates.look_like_dates(cells):
        return dates.parse_dates(cells, latest_year, notes)
    return dates.parse_number_dates(cells)


def _find_lookalike(
    cells: Cells, kind: ColumnType, parsed: Parsed, strays: Flags
) -> tuple[str, str] | None:
    """A cell that shows the column to hold labels, and what kind of label it is."""
    if kind == "date":
        return dates.find_lookalike(cells)
    if kind == "number" and (parsed.remarks or strays.any()):
        grade = numbers.find_grade(cells.drop_null())
        return (grade, "a grade or a level") if grade else None
    return None
