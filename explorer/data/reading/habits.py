"""What the file as a whole says about a column that its own cells leave in doubt."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer import formats
from explorer.data.reading.columns import Column, Values
from explorer.data.reading.conventions import COMMA, DAY_FIRST, MONTH_FIRST, POINT, Parsed
from explorer.data.reading.dates import are_monthly
from explorer.data.reading.notes import Notes, quote
from explorer.data.reading.numbers import whole_if_possible
from explorer.data.reading.options import Options


class Habits:
    def __init__(self, columns: Collection[Values], separator: str, options: Options) -> None:
        self.markers = {marker for values in columns for marker in values.markers}
        self.ambiguous: dict[str, list[str]] = {"number": [], "date": []}  # as they are settled
        self._proven = {way for values in columns for way in values.parsed.proven}
        self._separator, self._day_first, self._decimal = (
            separator,
            options.day_first,
            options.decimal,
        )

    def settle(self, column: Column, values: Values, notes: Notes) -> NDArray[Any]:
        """The column's final values."""
        parsed = values.parsed
        if parsed.doubt is None:
            settled = parsed.values
        elif values.kind == "date":
            settled = parsed.under[self._date_order(column, parsed, parsed.doubt, notes)]
        else:
            settled = parsed.under[self._decimal_mark(column, parsed, parsed.doubt, notes)]
        if values.kind != "number":
            return settled
        return whole_if_possible(np.where(np.isinf(settled), np.nan, settled))

    def _only(self, *ways: str) -> str | None:
        """The one of these conventions that other columns need, unless they disagree."""
        proven = self._proven.intersection(ways)
        return proven.pop() if len(proven) == 1 else None

    def _date_order(self, column: Column, parsed: Parsed, place: int, notes: Notes) -> str:
        self.ambiguous["date"].append(column.name)
        if self._day_first is not None:
            return DAY_FIRST if self._day_first else MONTH_FIRST
        cell = column.cells[place].as_py()
        american = "/" in cell and self._separator != ";"
        monthly = (order for order, moments in parsed.under.items() if are_monthly(moments))
        usual = MONTH_FIRST if american else DAY_FIRST
        order = self._only(DAY_FIRST, MONTH_FIRST) or next(monthly, usual)
        clause = (
            f"dates such as {quote(cell)} fit both day first and month first, and are read {order}"
        )
        notes.about(column.name, "dates that fit both day first and month first", clause)
        return order

    def _decimal_mark(self, column: Column, parsed: Parsed, place: int, notes: Notes) -> str:
        cell = column.cells[place].as_py()
        if mark := self._only(POINT, COMMA):
            if mark not in cell and not self._decimal:
                reason = f"decimals here use {quote(mark)}"
                clause = f"the mark in {quote(cell)} groups thousands, as {reason}"
                notes.about(column.name, "marks that are read as grouping thousands", clause)
            return self._decimal or mark
        if self._separator == COMMA and POINT in cell and COMMA not in self._proven:
            return self._decimal or POINT  # those who write decimal commas separate by semicolons
        self.ambiguous["number"].append(column.name)
        if self._decimal:
            return self._decimal
        # Whoever writes 850 without decimals does not write 12.5 with three.
        unmarked = (parsed.under[POINT] == parsed.under[COMMA]) & (np.abs(parsed.values) >= 10)
        mark = COMMA if self._separator == ";" and (COMMA in cell or unmarked.any()) else POINT
        chosen, other = (
            formats.exact(parsed.under[way][place])
            for way in (mark, POINT if mark == COMMA else COMMA)
        )
        clause = (
            f"{quote(cell)} is read as {chosen} but could be {other}, "
            "since the file does not show which mark is the decimal one"
        )
        notes.about(column.name, "numbers whose decimal mark is unclear", clause)
        return mark
