"""Cells that two conventions read differently: 1.234 and 01/02/2024 pose the same problem."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from explorer.data.reading.grid import Flags
from explorer.data.reading.options import ColumnType

POINT, COMMA = ".", ","
DAY_FIRST, MONTH_FIRST = "day first", "month first"


@dataclass(frozen=True)
class Parsed:
    """A column's values, NaN or NaT where a cell is blank or fits neither convention."""

    kind: ColumnType
    candidates: dict[str, NDArray[Any]]  # the values by convention: two only if that is unclear
    proven: tuple[str, ...] = ()  # the conventions that some cell needs, the commoner first
    remarks: tuple[str, ...] = ()  # anything else that the user should know

    def narrowed(self) -> Self:
        """The column with one candidate, if some cell fits only one convention or both agree."""
        (one, first), (other, second) = self.candidates.items()
        needed = {
            one: np.count_nonzero(np.isnan(second) & ~np.isnan(first)),
            other: np.count_nonzero(np.isnan(first) & ~np.isnan(second)),
        }
        if proven := sorted(filter(needed.get, needed), key=lambda name: -needed[name]):
            best, rest = (first, second) if proven[0] == one else (second, first)
            values = np.where(np.isnan(best), rest, best)
            return replace(self, candidates={proven[0]: values}, proven=tuple(proven))
        agree = np.array_equal(first, second, equal_nan=True)
        return replace(self, candidates={one: first}) if agree else self

    @property
    def values(self) -> NDArray[Any]:
        """The values under the only convention left, or else under the first."""
        return next(iter(self.candidates.values()))

    @property
    def fits(self) -> Flags:
        return ~np.isnan(self.values)
