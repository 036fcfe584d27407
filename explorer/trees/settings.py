"""An estimator's parameters, checked and put in the grower's terms."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any, NamedTuple

UNLIMITED = 2**31 - 1
DEPTH_FIRST, BEST_FIRST, LEVEL_BY_LEVEL = range(3)
GROWTH_ORDERS = {"depth_first": DEPTH_FIRST, "best_first": BEST_FIRST, "level": LEVEL_BY_LEVEL}


class Settings(NamedTuple):
    criterion: int
    multiway: bool = False
    gain_ratio: bool = False
    growth: int = DEPTH_FIRST
    max_depth: int = UNLIMITED
    max_leaves: int = UNLIMITED
    min_split: int = 2
    min_leaf: int = 1
    min_share: float = 0.0  # of the root's weight, that a leaf must have
    min_gain: float = 0.0  # as a drop in cost, so weight × impurity
    max_features: int = 0  # how many each node draws at random; 0 takes them all, in order
    newton: bool = False  # a tree for boosting: see `compiled.node_sums`
    penalty: float = 0.0  # λ, on the leaf values of a Newton tree


def one_of(name: str, value: Any, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {list(options)}, not {value!r}.")
    return value


def limit(name: str, value: Any, least: int) -> int:
    """The checked whole number, or `UNLIMITED` for None."""
    if value is None:
        return UNLIMITED
    if not _is_whole(value) or value < least:
        raise ValueError(f"{name} must be None or a whole number from {least} up, not {value!r}.")
    return min(int(value), UNLIMITED)


def whole(name: str, value: Any, least: int, most: int = UNLIMITED) -> int:
    """The checked whole number, from `least` to `most`."""
    if not _is_whole(value) or not least <= value <= most:
        top = "up" if most == UNLIMITED else f"to {most}"
        raise ValueError(f"{name} must be a whole number from {least} {top}, not {value!r}.")
    return int(value)


def row_count(name: str, value: Any, least: int, rows: int) -> int:
    """The checked number of rows, which may be given as a share of all `rows`."""
    if _is_whole(value) and value >= least:
        return min(int(value), UNLIMITED)
    if isinstance(value, Real) and not isinstance(value, Integral) and 0 < float(value) <= 1:
        return max(least, math.ceil(float(value) * rows))
    raise ValueError(
        f"{name} must be a whole number from {least} up or a share in (0, 1], not {value!r}."
    )


def amount(name: str, value: Any, most: float = math.inf) -> float:
    """The checked number, from 0 to `most`."""
    if not isinstance(value, Real) or not 0 <= float(value) <= most or math.isinf(value):
        top = "up" if most == math.inf else f"to {most:g}"
        raise ValueError(f"{name} must be a finite number from 0 {top}, not {value!r}.")
    return float(value)


def positive(name: str, value: Any, most: float) -> float:
    if not isinstance(value, Real) or not 0 < float(value) <= most:
        raise ValueError(f"{name} must be a number above 0 and up to {most:g}, not {value!r}.")
    return float(value)


def _is_whole(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)
