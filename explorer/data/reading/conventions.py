"""Cells that two conventions read differently: 1.234 and 01/02/2024 pose the same problem."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from explorer.data.reading.grid import Flags

POINT, COMMA = ".", ","
DAY_FIRST, MONTH_FIRST = "day first", "month first"


@dataclass(frozen=True)
class Parsed:
    """A column's values, NaN or NaT where a cell is blank or fits neither convention."""

    under: dict[str, NDArray[Any]]  # by convention
    proven: tuple[str, ...] = ()  # the conventions that some cell needs, the commoner first
    doubt: int | None = None  # a cell that the conventions read differently, if none is proven
    remarks: tuple[str, ...] = ()  # anything else that the user should know

    @classmethod
    def weigh(cls, under: dict[str, NDArray[Any]], remarks: tuple[str, ...] = ()) -> Self:
        """Let the cells that fit only one convention decide for those that fit both."""
        (one, first), (other, second) = under.items()
        unfit_first, unfit_second = np.isnan(first), np.isnan(second)
        needed = {
            one: np.count_nonzero(unfit_second & ~unfit_first),
            other: np.count_nonzero(unfit_first & ~unfit_second),
        }
        if proven := sorted(filter(needed.get, needed), key=lambda name: -needed[name]):
            best, rest = (first, second) if proven[0] == one else (second, first)
            values = np.where(np.isnan(best), rest, best)
            return cls({proven[0]: values}, tuple(proven), remarks=remarks)
        if len(differing := np.flatnonzero((first != second) & ~unfit_first)):
            return cls(under, doubt=int(differing[0]), remarks=remarks)
        return cls({one: first}, remarks=remarks)

    @property
    def values(self) -> NDArray[Any]:
        """Under the proven convention, or under the first if there is doubt."""
        return next(iter(self.under.values()))

    @property
    def fits(self) -> Flags:
        return ~np.isnan(self.values)
