"""The measures of impurity that the pages show, with their units."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from numpy.typing import ArrayLike

from explorer.trees.arrays import Floats
from explorer.trees.impurity import gain, impurities

Counts = tuple[int, ...]
CLASS_NAMES = "ABCDEF"


class Measure(NamedTuple):
    name: str
    criterion: str
    unit: str = ""

    @property
    def scale(self) -> float:
        return 1 / math.log(2) if self.unit == "bits" else 1.0

    def of(self, counts: Sequence[float]) -> float:
        return float(self.of_each([counts])[0])

    def of_each(self, table: ArrayLike) -> Floats:
        return impurities(table, self.criterion) * self.scale

    def gain(self, children: Sequence[Counts]) -> float:
        return gain(children, self.criterion) * self.scale


def measures(unit: str) -> list[Measure]:
    return [
        Measure("Gini", "gini"),
        Measure("Entropy", "entropy", unit),
        Measure("Misclassification", "misclassification"),
    ]
