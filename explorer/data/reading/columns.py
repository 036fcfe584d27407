"""What a column holds: numbers, dates, times or categories."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer import formats
from explorer.data.reading import dates, numbers
from explorer.data.reading.cell_kinds import MARKERS
from explorer.data.reading.conventions import COMMA, DAY_FIRST, MONTH_FIRST, POINT, Parsed
from explorer.data.reading.grid import Cells, Flags, Grid, blanked, flags, matches
from explorer.data.reading.labels import read_labels
from explorer.data.reading.notes import Notes, quote, quote_all
from explorer.data.reading.options import ColumnType, Options

TYPO_SHARE = 0.1
"""Up to this share of a column can be typing errors, and it is still one of numbers or dates."""
WORDS_OFFERED = 5
PROBE_CELLS = 200


def read_columns(
    names: list[str], grid: Grid, options: Options, notes: Notes
) -> tuple[pd.DataFrame, dict[str, ColumnType]]:
    """The typed frame, with any roles that the file declares in its `attrs`, and the types."""
    if unknown := [name for name in options.types if name not in names]:
        absent = quote(str(unknown[0]))
        raise ValueError(f"There is no column {absent}, so choose from {quote_all(names)}.")
    wanted = dict(options.types)
    roles: dict[Hashable, list[str]] = {}
    for name, (is_category, role) in zip(names, grid.declarations, strict=False):
        if is_category:
            wanted.setdefault(name, "category")
        if role:
            roles.setdefault(role, []).append(name)
    columns = [
        _Column(name, cells, grid, options, notes)
        for name, cells in zip(names, grid.columns, strict=True)
    ]
    markers = pa.array(list(MARKERS if options.missing is None else options.missing), pa.string())
    parsed = {c.name: found for c in columns if (found := c.parse(wanted.get(c.name), markers))}
    proven = {convention for found in parsed.values() for convention in found.proven}
    data = {column.name: column.values(parsed.get(column.name), proven) for column in columns}
    frame = pd.DataFrame(data, copy=False)
    frame.attrs = roles
    return frame, {name: parsed[name].kind if name in parsed else "category" for name in names}


@dataclass(frozen=True)
class _Column:
    name: str
    cells: Cells
    grid: Grid
    options: Options
    notes: Notes

    def parse(self, wanted: ColumnType | None, markers: Cells) -> Parsed | None:
        """The column as the type that is wanted or likely, or None if it holds categories."""
        if wanted == "category":
            return None
        if self.cells.null_count == len(self.cells) and wanted in (None, "number"):
            self._note("no values", "every cell is blank")
            return Parsed("number", {POINT: np.full(len(self.cells), np.nan)})
        marked = pc.is_in(self.cells, markers)
        cells = blanked(self.cells, marked)
        match kind := wanted or _likely_type(cells):
            case "category":
                return None
            case "number":
                parsed = numbers.parse_numbers(cells)
            case "date":
                parsed = dates.parse_dates(cells, self.options.latest_year, self.notes)
            case _:
                parsed = dates.parse_times(cells, kind)
        invalid = flags(cells.is_valid()) & ~parsed.fits
        if wanted and invalid.any() and not parsed.fits.any():
            raise ValueError(
                f"No cell of {quote(self.name)} is a {kind}, so read that column as a category."
            )
        if not wanted and self._holds_labels(cells, parsed, invalid):
            return None
        if kind == "number" and (code := numbers.find_code(cells, parsed.values)):
            cell, loss = quote(code[0]), code[1]
            if not wanted:
                clause = f"{cell} would lose its {loss} as a number, so the cells stay text"
                self._note("codes that stay text", clause)
                return None
            self._note("codes read as numbers", f"{cell} loses its {loss}")
        if kind == "number" and not wanted and dates.may_be_days(self.name, parsed.values):
            clause = "the numbers may be a spreadsheet's count of days, and can be read as dates"
            self._note("numbers that may be dates", clause)
        self._note_losses(parsed, marked, invalid)
        return parsed

    def values(self, parsed: Parsed | None, proven: set[str]) -> pd.Series | NDArray[Any]:
        """The final values. `proven` holds the conventions that the file's other columns need."""
        if parsed is None:
            return read_labels(self.name, self.cells, self.options, self.notes)
        values = parsed.values
        if len(parsed.candidates) > 1:
            first, second = parsed.candidates.values()
            place = int(((first != second) & parsed.fits).argmax())
            choose = self._date_order if parsed.kind == "date" else self._decimal_mark
            values = parsed.candidates[choose(parsed, place, proven & parsed.candidates.keys())]
        if parsed.kind != "number":
            return values
        values = np.where(np.isinf(values), np.nan, values)
        whole = (values == np.floor(values)).all() and np.abs(values).max() < numbers.LARGEST_EXACT
        return values.astype(np.int64) if whole else values

    def _holds_labels(self, cells: Cells, parsed: Parsed, invalid: Flags) -> bool:
        """Whether the cells only look like values, or have more words than typing errors give."""
        kind, lookalike = parsed.kind, None
        if kind == "date":
            lookalike = dates.find_lookalike(cells)
        elif kind == "number" and (parsed.remarks or invalid.any()):
            lookalike = numbers.find_lookalike(cells)
        if lookalike:
            clause = f"{quote(lookalike[0])} looks like {lookalike[1]}, so the cells stay text"
            self._note(f"labels that look like {kind}s, and stay text", clause)
            return True
        if not invalid.any():
            return False
        unfit, fit = int(invalid.sum()), int(parsed.fits.sum())
        words = cells.filter(invalid).unique()
        rare = unfit <= max(TYPO_SHARE * (fit + unfit), fit >= 3)
        # A marker is here only if the caller has asked to keep it.
        if (
            rare
            and len(pc.utf8_lower(words).unique()) == unfit
            and MARKERS.isdisjoint(words.to_pylist())
        ):
            return False
        if fit > unfit or (fit > 1 and len(words) == 1):
            clause = f"{self._cite(invalid)} cannot be read as a {kind}, so all are categories"
            self._note("words among their values, and hold categories", clause)
            if len(words) <= WORDS_OFFERED:
                self.notes.doubtful_cells.update(words.to_pylist())
        return True

    def _date_order(self, parsed: Parsed, place: int, proven: set[str]) -> str:
        """The order to read the dates in, where the cell at `place` shows that both fit."""
        self.notes.ambiguous["date"].append(self.name)
        if self.options.day_first is not None:
            return DAY_FIRST if self.options.day_first else MONTH_FIRST
        cell = self.cells[place].as_py()
        usual = MONTH_FIRST if "/" in cell and self.grid.separator != ";" else DAY_FIRST
        monthly = (order for order, days in parsed.candidates.items() if dates.are_monthly(days))
        order = proven.pop() if len(proven) == 1 else next(monthly, usual)
        both = "fit both day first and month first"
        clause = f"dates such as {quote(cell)} {both}, and are read {order}"
        self._note(f"dates that {both}", clause)
        return order

    def _decimal_mark(self, parsed: Parsed, place: int, proven: set[str]) -> str:
        """The decimal mark to use, where the cell at `place` shows that both fit."""
        cell, asked, values = self.cells[place].as_py(), self.options.decimal, parsed.candidates
        if len(proven) == 1:
            if (mark := proven.pop()) not in cell and not asked:
                reason = f"decimals here use {quote(mark)}"
                clause = f"the mark in {quote(cell)} groups thousands, as {reason}"
                self._note("marks that are read as grouping thousands", clause)
            return asked or mark
        if self.grid.separator == COMMA and POINT in cell and not proven:
            return asked or POINT  # those who write decimal commas separate by semicolons
        self.notes.ambiguous["number"].append(self.name)
        if asked:
            return asked
        # Whoever writes 850 without decimals does not write 12.5 with three.
        unmarked = (values[POINT] == values[COMMA]) & (np.abs(parsed.values) >= 10)
        european = self.grid.separator == ";" and (COMMA in cell or unmarked.any())
        mark, other = (COMMA, POINT) if european else (POINT, COMMA)
        clause = (
            f"{quote(cell)} is read as {formats.exact(values[mark][place])} "
            f"but could be {formats.exact(values[other][place])}, "
            "since the file does not show which mark is the decimal one"
        )
        self._note("numbers whose decimal mark is unclear", clause)
        return mark

    def _note_losses(self, parsed: Parsed, marked: pa.BooleanArray, invalid: Flags) -> None:
        kind = parsed.kind
        if marked.true_count:
            markers = self.cells.filter(marked).unique().to_pylist()
            self.notes.missing.update(markers)
            clause = f"{quote_all(markers)} is read as missing"
            self._note("markers that are read as missing", clause)
        if invalid.any():
            clause = f"{self._cite(invalid)} cannot be read as a {kind}, and will be missing"
            self._note("stray cells that are read as missing", clause)
        if (infinite := np.isinf(parsed.values)).any():
            clause = f"{self._cite(infinite)} would be infinite, and will be missing"
            self._note("infinite values that are read as missing", clause)
        if len(parsed.proven) > 1:
            usual, other = map(quote, parsed.proven)
            clause = f"some cells need {other} and some {usual}, which is used where both fit"
            self._note(f"{kind}s written in two ways", clause)
        if parsed.remarks:
            self._note(f"{kind}s that were converted", ", and ".join(parsed.remarks))

    def _note(self, kind: str, clause: str) -> None:
        self.notes.about(self.name, kind, clause)

    def _cite(self, where: Flags) -> str:
        """A phrase that quotes the first of these cells and counts the others."""
        places = np.flatnonzero(where)
        first = f"{quote(self.cells[places[0]].as_py())} in row {self.grid.rows[places[0]]}"
        others = formats.count(len(places) - 1, "other cell")
        return f"{first} and {others}" if len(places) > 1 else first


def _likely_type(cells: Cells) -> ColumnType:
    """The type that a sample of the cells suggests, so that plain text is never parsed in full."""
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
        if matches(probe, dates.TIME).true_count >= len(probe) / 2:
            return "duration" if dates.are_durations(filled) else "time"
        if matches(probe, dates.DATE).true_count >= len(probe) / 4:
            return "date"
    return "number" if number_count >= len(probe) / 4 else "category"
