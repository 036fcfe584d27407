"""A table to learn from, already split into training and test rows."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.model_selection import train_test_split

from explorer import formats
from explorer.lazy import lazy

TEST_SHARE = 0.2
TINY = 30
"""A table with fewer rows has none to spare, so by default it trains on all of them."""


@dataclass(frozen=True, eq=False)
class Table:
    """Features and a target, with what a page needs to speak about them."""

    X: pd.DataFrame
    y: pd.Series
    is_regression: bool = False
    noun: str = "row"  # what one row is
    units: Mapping[str, str] = field(default_factory=dict)  # by column
    plane: tuple[str, ...] = ()  # the features that show it best, if that is known
    labels: tuple[Any, ...] = ()  # the classes, if they are more than those that occur
    notes: tuple[str, ...] = ()
    source: pd.DataFrame | None = None  # `original`, where X and y are not the whole of it
    formulas: Mapping[str, str] = field(default_factory=dict)  # of features made from others

    @property
    def original(self) -> pd.DataFrame:
        """These rows with all the columns that they came with, indexed by their first numbers."""
        if self.source is not None:
            return self.source
        return numbered(pd.concat([self.X, self.y], axis=1))

    def columns(self, names: tuple[str, ...]) -> pd.DataFrame:
        return self.X if list(names) == self.X.columns.tolist() else self.X[list(names)]

    def axis_title(self, column: str) -> str:
        return f"{column} ({self.units[column]})" if column in self.units else column


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset(Table):
    key: Hashable  # the same key means the same rows, split the same way
    code: str = ""  # the Python expression that gives this data set
    train: NDArray[np.intp]
    test: NDArray[np.intp]
    owner: Hashable = None  # names a visitor's own rows, whose results go when the rows do
    sampled_from: int | None = None  # how many rows there were, if these are a sample

    @property
    def private(self) -> bool:
        return self.owner is not None

    @lazy
    def classes(self) -> tuple[Any, ...]:
        """Sorted, as in a fitted model. A class's place here fixes its colour."""
        if self.is_regression:
            return ()
        return self.labels or tuple(sorted(self.y.drop_duplicates().tolist()))

    @lazy
    def numbers(self) -> list[str]:
        """The features that are plain numbers."""
        return [name for name, dtype in self.X.dtypes.items() if dtype.kind in "iuf"]

    def at_most(self, rows: int) -> "Dataset":
        """A fixed sample of the rows, for studies that fit many trees."""
        if len(self.y) <= rows:
            return self
        kept = fixed_sample(np.arange(len(self.y)), rows)
        trains = np.isin(kept, self.train)
        return replace(
            self,
            X=self.X.iloc[kept],
            y=self.y.iloc[kept],
            source=self.original.iloc[kept],
            sampled_from=self.sampled_from or len(self.y),
            labels=self.classes,
            key=(self.key, rows),
            code=f"{self.code}.at_most({rows})",
            train=np.flatnonzero(trains),
            test=np.flatnonzero(~trains),
        )

    @lazy
    def target(self) -> NDArray[np.float64]:
        """Each row's number, or the place of its class in `classes`."""
        values = self.y if self.is_regression else pd.Index(self.classes).get_indexer(self.y)
        return np.asarray(values, dtype=np.float64)

    @property
    def test_or_train(self) -> tuple[str, NDArray[np.intp]]:
        """The test rows if there are any, and otherwise the training rows, with their name."""
        return ("test", self.test) if len(self.test) else ("training", self.train)

    @property
    def X_train(self) -> pd.DataFrame:
        return self.X.iloc[self.train]

    @lazy
    def y_train(self) -> pd.Series:
        return self.y.iloc[self.train]

    @property
    def X_test(self) -> pd.DataFrame:
        return self.X.iloc[self.test]

    @property
    def y_test(self) -> pd.Series:
        return self.y.iloc[self.test]


def numbered(frame: pd.DataFrame) -> pd.DataFrame:
    """The same table with its rows counted from 1."""
    return frame.set_axis(pd.RangeIndex(1, len(frame) + 1, name="row"))


def fixed_sample(rows: NDArray[Any], size: int) -> NDArray[Any]:
    """At most this many of the rows, in order: drawn at random, but the same ones every time."""
    if len(rows) <= size:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, size, replace=False))


def split_table(
    table: Table, *, key: Hashable, seed: int = 0, hold_out: bool | None = None
) -> Dataset:
    """Hold out a fifth of the rows for testing, class by class where that is possible."""
    rows = np.arange(len(table.y))
    test, notes = rows[:0], list(table.notes)
    if len(rows) >= TINY if hold_out is None else hold_out:
        labels = np.zeros(len(rows), int) if table.is_regression else pd.factorize(table.y)[0]
        test = np.sort(held_out(labels, seed))
        if len(test) and (lone := table.y[np.bincount(labels)[labels] == 1].tolist()):
            names = formats.listing([str(label) for label in lone])
            notes.append(f"Only one row each of {names}, so the test rows have none.")
    return Dataset(
        **vars(replace(table, notes=tuple(notes))),
        key=(key, seed, len(test)),
        train=np.delete(rows, test),
        test=test,
    )


def held_out(labels: NDArray[np.intp], seed: int) -> NDArray[np.intp]:
    """A fifth of the rows, given each one's class number. Every class keeps a row to train on."""
    size, counts = round(TEST_SHARE * len(labels)), np.bincount(labels)
    pool = np.flatnonzero(counts[labels] > 1)
    if 0 < (counts > 1).sum() <= size <= len(pool) // 3:
        return train_test_split(pool, test_size=size, stratify=labels[pool], random_state=seed)[1]
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    _, first_of_class = np.unique(labels[shuffled], return_index=True)
    return np.delete(shuffled, first_of_class)[:size]
