"""A data set as the numbers that trees and charts work on."""

from dataclasses import dataclass

import numpy as np

from explorer.data.dataset import Dataset
from explorer.lazy import lazy
from explorer.trees.arrays import Floats
from explorer.trees.questions import Wording
from explorer.trees.schema import Schema, learn_schema


@dataclass(frozen=True, eq=False)
class Encoded:
    data: Dataset
    schema: Schema  # learned from the training rows
    X: Floats  # every row
    point: Floats | None = None  # one more, of which the thresholds shown must also be true

    @lazy
    def wording(self) -> Wording:
        return Wording(
            self.schema, self.X if self.point is None else np.vstack([self.X, self.point])
        )

    def ordinary_row(self, plotted: tuple[str, ...]) -> int:
        """The row nearest the median, among the first few training rows that can be plotted."""
        rows = self.data.train[:200]
        X, axes = self.X[rows], [self.schema.index(name) for name in plotted]
        distance = abs(X.argsort(axis=0).argsort(axis=0) - len(rows) / 2).sum(axis=1)
        return int(rows[np.lexsort((distance, np.isnan(X[:, axes]).any(axis=1)))[0]])


def encode(data: Dataset, features: tuple[str, ...]) -> Encoded:
    frame = data.columns(features)
    schema, _ = learn_schema(frame.iloc[data.train])
    return Encoded(data, schema, schema.encode(frame))
