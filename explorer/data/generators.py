"""Made-up data whose true pattern is known. `noise` runs from 0 (none) to 1 (a great deal)."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn import datasets

from explorer.data.dataset import Table

CURVE_SPAN = (0, 10)


def moons(rows: int, noise: float, seed: int) -> Table:
    return _classes(*datasets.make_moons(rows, noise=0.6 * noise, random_state=seed))


def circles(rows: int, noise: float, seed: int) -> Table:
    return _classes(*datasets.make_circles(rows, noise=0.4 * noise, factor=0.5, random_state=seed))


def blobs(rows: int, noise: float, seed: int) -> Table:
    centres, spread = [(-2, -1), (2, -1.5), (0.3, 2)], 0.3 + 2 * noise
    return _classes(
        *datasets.make_blobs(rows, centers=centres, cluster_std=spread, random_state=seed)
    )


def xor(rows: int, noise: float, seed: int) -> Table:
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (rows, 2))
    return _classes(rng.normal(X, 0.5 * noise), X[:, 0] * X[:, 1] < 0)


def spirals(rows: int, noise: float, seed: int) -> Table:
    rng = np.random.default_rng(seed)
    arm, radius = np.arange(rows) % 2, np.sqrt(rng.uniform(0.02, 1, rows))
    angle = 3 * np.pi * radius + np.pi * arm
    X = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    return _classes(rng.normal(X, 0.2 * noise), arm)


def diagonal(rows: int, noise: float, seed: int) -> Table:
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (rows, 2))
    return _classes(rng.normal(X, 0.5 * noise), X[:, 1] > X[:, 0])


def spheres(rows: int, noise: float, seed: int) -> Table:
    X, y = datasets.make_hastie_10_2(rows, random_state=seed)
    return _classes(np.random.default_rng(seed).normal(X, noise), y > 0, ("inner", "outer"))


def curve(rows: int, noise: float, seed: int) -> Table:
    rng = np.random.default_rng(seed)
    X = rng.uniform(*CURVE_SPAN, (rows, 1))
    return _numbers(X, rng.normal(true_curve(X[:, 0]), noise))


def true_curve(x: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.sin(x) + x / 5


def kink(rows: int, noise: float, seed: int) -> Table:
    rng = np.random.default_rng(seed)
    X = rng.uniform(*CURVE_SPAN, (rows, 1))
    return _numbers(X, rng.normal(3 - 0.6 * np.abs(X[:, 0] - 5), noise))


def surface(rows: int, noise: float, seed: int) -> Table:
    rng = np.random.default_rng(seed)
    X = rng.uniform(-3, 3, (rows, 2))
    hill = 3 * np.exp(-((X[:, 0] - 1) ** 2 + (X[:, 1] - 0.5) ** 2) / 2)
    return _numbers(X, rng.normal(hill + np.sin(X[:, 0]) / 2 - X[:, 1] / 3, noise))


def friedman1(rows: int, noise: float, seed: int) -> Table:
    table = _numbers(*datasets.make_friedman1(rows, noise=5 * noise, random_state=seed))
    return replace(table, plane=("x1", "x2"))  # the two that interact


def deliveries(rows: int, noise: float, seed: int) -> Table:
    """Each of twenty depots has a delay of its own, which its letter says nothing about."""
    rng = np.random.default_rng(seed)
    depots = np.array(list("ABCDEFGHJKLMNPQRSTUV"))
    delay = rng.permutation(np.r_[np.linspace(0, 6, 10), np.linspace(14, 20, 10)])
    depot, distance = rng.integers(len(depots), size=rows), rng.uniform(1, 10, rows).round(1)
    time = rng.normal(30 + delay[depot] + 1.5 * distance, 10 * noise).round(1)
    X = pd.DataFrame({"depot": depots[depot], "distance": distance})
    units = {"distance": "km", "time": "minutes"}
    return Table(X, pd.Series(time, name="time"), is_regression=True, noun="parcel", units=units)


def _classes(
    X: NDArray[Any], codes: NDArray[Any], names: tuple[str, ...] = ("A", "B", "C")
) -> Table:
    y = pd.Series(np.array(names)[codes.astype(int)], name="class")
    return Table(_frame(X), y, noun="point")


def _numbers(X: NDArray[Any], y: NDArray[Any]) -> Table:
    return Table(_frame(X), pd.Series(y, name="y"), is_regression=True, noun="point")


def _frame(X: NDArray[Any]) -> pd.DataFrame:
    width = X.shape[1]
    return pd.DataFrame(X, columns=[f"x{i + 1}" for i in range(width)] if width > 1 else ["x"])
