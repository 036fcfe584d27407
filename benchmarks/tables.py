"""Made-up tables of many shapes, for timing."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn import datasets


class Table(NamedTuple):
    name: str
    X: Any
    y: Any
    classes: int  # 0 for regression


def generated(rows: int, features: int, classes: int) -> tuple[Any, Any]:
    """Rows for an 80/20 split that leaves `rows` to train on. No classes means regression."""
    rng = np.random.default_rng(rows + features + classes)
    X = rng.normal(size=(rows * 5 // 4, features))
    signal = np.sin(2 * X[:, 0]) + X[:, 1] * X[:, -1] + X[:, 2:8].sum(axis=1) / 2
    y = signal + rng.normal(scale=0.3, size=len(X))
    return X, pd.qcut(y, classes, labels=False) if classes else y


def few_valued(X: Any) -> Any:
    return np.round(2 * X.clip(-2, 2))


def mixed(X: Any) -> pd.DataFrame:
    """Every fourth feature as text of 13 levels in no order, and 5% of the cells missing."""
    rng = np.random.default_rng(0)
    frame, words = pd.DataFrame(X).add_prefix("x"), rng.permutation([*"abcdefghijklm"])
    for name in frame.columns[::4]:
        frame[name] = words[np.round(3 * frame[name].clip(-2, 2)).astype(int)]
    return frame.mask(rng.random(X.shape) < 0.05)


def assorted() -> Iterator[Table]:
    for rows, features in [(500, 2), (500, 64), (5_000, 16), (100_000, 2), (100_000, 16)]:
        for classes in (2, 0):
            X, y = generated(rows, features, classes)
            name = f"{rows:,} × {features}, {'2 classes' if classes else 'regression'}"
            yield Table(name, X, y, classes)
            yield Table(f"{name}, few-valued", few_valued(X), y, classes)
            if features == 16:
                yield Table(f"{name}, text and gaps", mixed(X), y, classes)
    yield Table("5,000 × 16, 10 classes", *generated(5_000, 16, 10), 10)
    yield Table("2,000 × 400, 2 classes", *generated(2_000, 400, 2), 2)
    X, y = datasets.load_digits(return_X_y=True, as_frame=True)
    yield Table("digits, DataFrame", X, y, 10)
    X, y = datasets.make_friedman1(15_000, 30, noise=1, random_state=0)
    yield Table("Friedman 1, 12,000 × 30", X, y, 0)
    X, y = generated(30_000, 24, 3)
    yield Table("30,000 × 24, 3 classes, 85% zeros", np.where(X > 1, X, 0), y, 3)
    X, y = generated(1_500, 9, 5)
    yield Table("1,500 × 9, 5 classes, text and gaps", mixed(X), y, 5)
    X, y = generated(25_000, 45, 4)
    counts = np.random.default_rng(1).poisson(np.exp(X)).astype(float)
    yield Table("25,000 × 45, 4 classes, counts", counts, y, 4)


def fresh() -> Iterator[Table]:
    """Shapes to check with, and never to tune on."""
    yield Table("700 × 150, regression", *generated(700, 150, 0), 0)
    X, y = generated(3_000, 22, 3)
    yield Table("3,000 × 22, 3 classes, text and gaps", mixed(X.round(1)), y, 3)
    X, y = generated(12_000, 6, 0)
    yield Table("12,000 × 6, regression, long tails", np.exp(2 * X).round(2), np.exp(y / 2), 0)
    X, y = generated(20_000, 35, 6)
    yield Table("20,000 × 35, 6 classes, percentages", (50 + 15 * X).round().clip(0, 100), y, 6)
    X, y = generated(60_000, 10, 0)
    yield Table("60,000 × 10, a class of 2%", pd.DataFrame(X), y > np.quantile(y, 0.98), 2)
    X, y = datasets.make_classification(50_000, 28, n_informative=12, random_state=1)
    yield Table("40,000 × 28, clusters", X, y, 2)
