"""Rows that may not be data. The reader's guess leaves them out, unless the caller names them."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from explorer import formats
from explorer.data.reading.grid import Grid, Row
from explorer.data.reading.notes import Notes, quote


class Skipping:
    def __init__(self, chosen: Collection[int] | None, notes: Notes) -> None:
        self.doubtful: dict[int, str] = {}  # the text of each such row, kept or not, by number
        self.skipped: set[int] = set()
        self.chosen = frozenset(chosen or ())
        self._guessing, self._notes = chosen is None, notes

    def leaves_out(self, rows: Mapping[int, Row], reason: str) -> bool:
        """Whether to leave out these rows, which look like `reason`. If so, a note names them."""
        self.doubt(rows)
        if rows and self._guessing:
            self._note(rows, reason)
        return bool(rows) and self._guessing

    def doubt(self, rows: Mapping[int, Row]) -> None:
        """Offer these rows as ones that the caller may want to leave out."""
        self.doubtful |= {number: _text(row) for number, row in rows.items()}

    def without_chosen(self, grid: Grid) -> Grid:
        """The grid less the rows that the caller named."""
        if not self.chosen:
            return grid
        named = np.isin(grid.rows, list(self.chosen))
        self.doubt(grid.keeping(named).by_number())
        if found := sorted(self.chosen.intersection(self.doubtful)):
            self._note(found, "you asked")
        if named.all():
            raise ValueError("Every row is left out, so leave out fewer.")
        return grid.keeping(~named)

    def _note(self, rows: Iterable[int], reason: str) -> None:
        numbers = list(rows)
        self.skipped.update(numbers)
        text = quote(self.doubtful[numbers[0]])
        if len(numbers) == 1:
            self._notes.add(f"Row {numbers[0]} ({text}) is left out as {reason}.")
        else:
            listed = formats.listing([str(number) for number in numbers])
            self._notes.add(f"Rows {listed}, starting with {text}, are left out as {reason}.")


def _text(row: Row) -> str:
    return ", ".join(filter(None, row))
