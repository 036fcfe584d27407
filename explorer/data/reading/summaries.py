"""The rows that close a table without being data: totals, means and remarks.

A row is a summary if its numbers are that summary of the rows above. Its label only says which
summary to expect, so a firm called Total is data.
"""

import math
import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.data.reading import numbers
from explorer.data.reading.cell_kinds import holds_values, is_remark, is_value, is_word
from explorer.data.reading.grid import Grid, Row, filled
from explorer.data.reading.notes import Notes, quote

Floats = NDArray[np.float64]
Statistic = Callable[[Floats], Any]

MOST_FOOTERS = 10
FEWEST_TERMS = 3
"""One number is often the sum of two others."""
SUM_CHANCE, MEAN_CHANCE = 0.1, 1e-4
"""How often a row of data may agree as well, for a row with no such label to count as a summary.
Data often lies near its mean, and seldom near its sum."""

_SUMS: list[Statistic] = [np.sum]
_MEANS: list[Statistic] = [np.mean]
_SPREADS: list[Statistic] = [partial(np.std, ddof=1), np.std]
_STATISTICS: dict[str, list[Statistic]] = {
    r"(?:grand |sub)?totals?|totale|totaal|sum|summe|gesamt": _SUMS,
    r"mean|average|avg": _MEANS,
    r"sd|s\.d|std|st(?:d|andard)?\.? ?dev(?:iation)?": _SPREADS,
    r"var|variance": [partial(np.var, ddof=1), np.var],
    r"median": [np.median],
    r"min|minimum": [np.min],
    r"max|maximum": [np.max],
    r"n|count": [len],
}
_LABELS = {
    re.compile(rf"(?i)(?:{names})\.?(?: \(.*\))? ?:?"): statistics
    for names, statistics in _STATISTICS.items()
}


def named_statistics(row: Row) -> list[Statistic]:
    """The statistics that the row's label may mean, or none if the row has other words."""
    label, *rest = filter(None, row)
    named = next((found for name, found in _LABELS.items() if name.fullmatch(label)), [])
    return [] if any(map(is_word, rest)) else named


def without_footer(grid: Grid, notes: Notes) -> Grid:
    """The grid less the longest run of closing rows that are not data."""
    first = max(len(grid) - MOST_FOOTERS, 1)
    tail = dict(enumerate(grid[first:].as_lists(), first))
    footer = _Footer(grid, tail, grid[: min(max(first, len(grid) // 2), 30)].as_lists())
    end = next((start for start in tail if footer.starts_at(start)), len(grid))
    if notes.leaves_out(grid[end:].by_number(), "a summary or text below the table"):
        return grid[:end]
    place = len(grid) - 1
    named = named_statistics(tail[place]) if end > place > 0 else []
    if named is _SUMS or (named and footer.has_new_words(place)):
        notes.doubt_rows(grid[-1:].by_number())
        label = quote(next(filter(None, tail[place])))
        notes.add(f"Row {grid.rows[-1]} stays as data, since it is not the {label} of those above.")
    return grid


class _Footer:
    """Judges the last rows of a grid, which `tail` holds by their places."""

    def __init__(self, grid: Grid, tail: dict[int, Row], head: list[Row]) -> None:
        self._grid, self._tail, self._head = grid, tail, head
        self._holds_values = cache(lambda column: holds_values([row[column] for row in head]))
        self._numbers = cache(lambda column: numbers.parse_numbers(grid.columns[column]))
        self.has_new_words = cache(self._has_new_words)

    def _has_new_words(self, place: int) -> bool:
        """Whether no word of the row is a category that other rows have too."""
        words = ((i, cell) for i, cell in enumerate(self._tail[place]) if is_word(cell))
        return all(pc.equal(self._grid.columns[i], cell).true_count == 1 for i, cell in words)

    def starts_at(self, start: int) -> bool:
        """Whether every row from here on is a summary of those above, or text set apart."""
        set_apart = below_mean = False
        for place in range(start, len(self._grid)):
            row = self._tail[place]
            set_apart |= self._grid.rows[place] > self._grid.rows[place - 1] + 1
            # Below a mean come statistics of any name, such as SE, CV or Skew.
            if (below_mean or filled(row) == 1 < len(row)) and any(map(is_word, row)):
                closes = set_apart or place > start or is_remark(row) or named_statistics(row)
                if not (closes and self.has_new_words(place)):
                    return False
            elif not self._is_summary(place, start):
                return False
            below_mean |= filled(row) > 1 and named_statistics(row) is _MEANS
        return True

    def _is_summary(self, place: int, start: int) -> bool:
        row = self._tail[place]
        labelled, named = any(map(is_word, row)), named_statistics(row)
        apart = self.has_new_words(place) if labelled else place == len(self._grid) - 1
        if not apart and named is not _SUMS:
            return False
        columns = [i for i, cell in enumerate(row) if is_value(cell) and self._holds_values(i)]
        if named:
            agreeing = sum(self._agrees(named, i, place, start, 0.005) for i in columns)
            # A count or an extreme is easily met, and a total row may hold a rate or two.
            needed = 1 if named is _SUMS else max(len(columns) / 2, 1)
            return agreeing >= needed or (apart and self._is_out_of_shape(row))

        def is_unlikely_match(statistics: list[Statistic], most: float) -> bool:
            agrees = all(self._agrees(statistics, i, place, start) for i in columns)
            return agrees and math.prod(self._chance(i, place, start) for i in columns) < most

        if is_unlikely_match(_SUMS, SUM_CHANCE):
            return any(np.count_nonzero(self._above(i, start) > 0) >= FEWEST_TERMS for i in columns)
        return labelled and any(is_unlikely_match(kind, MEAN_CHANCE) for kind in (_MEANS, _SPREADS))

    def _is_out_of_shape(self, row: Row) -> bool:
        """Whether its label is among numbers, or it lacks a word that every other row has."""
        return any(
            self._holds_values(i)
            if is_word(cell)
            else all(is_word(other[i]) for other in self._head)
            for i, cell in enumerate(row)
            if not is_value(cell)
        )

    def _above(self, column: int, start: int) -> Floats:
        values = self._numbers(column).values[:start]
        return values[np.isfinite(values)]

    def _agrees(
        self, statistics: list[Statistic], column: int, place: int, start: int, share: float = 1e-9
    ) -> bool:
        """Whether a cell is one of these statistics, to the digits shown or to a share of it."""
        for values in self._numbers(column).candidates.values():  # under either decimal mark
            shown, above = values[place], values[:start][np.isfinite(values[:start])]
            slack = max(0.501 * numbers.last_digit(np.array([shown])), share * abs(shown))
            with np.errstate(over="ignore", invalid="ignore"):
                errors = (abs(statistic(above) - shown) for statistic in statistics)
                if len(above) > 1 and np.isfinite(shown) and min(errors) <= slack:
                    return True
        return False

    def _chance(self, column: int, place: int, start: int) -> float:
        """Roughly how often a cell of data would agree as well with a given number."""
        step = numbers.last_digit(self._numbers(column).values[place : place + 1])
        return step / max(float(np.ptp(self._above(column, start))), step)
