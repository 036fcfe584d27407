"""How mixed a group of rows is, and how much a split lowers that.

A group is described by its *sums*, a vector that adds up when groups are joined:

    classes      [rows, weight, weight of class 0, weight of class 1, ...]
    regression   [rows, weight, Σ w·y]

The entries from the third on are its *totals*. Every criterion needs only the weight W and one
number made from the totals t, the *purity*. A row changes just one total, so a search can keep the
purity up to date in a few operations a row, however many classes there are.

    criterion            impurity          purity      cost = W × impurity
    Gini                 1 − Σp²           Σ t²        W − purity / W
    entropy, in nats     −Σ p ln p         Σ t ln t    W ln W − purity
    misclassification    1 − max p         max t       W − purity
    squared error        variance of y     t²          Σ w·y² − purity / W

The calculator, the gain curves and the grower all go through `cost`. The criteria are from
Breiman, Friedman, Olshen and Stone (1984) and Quinlan (1986).
"""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from explorer.trees.arrays import Floats
from explorer.trees.compiled.jit import inlined, kernel

Number = TypeVar("Number", float, Floats)

ROWS, WEIGHT, TOTALS = 0, 1, 2

GINI, ENTROPY, MISCLASSIFICATION, SQUARED_ERROR = range(4)
CLASS_CRITERIA = {"gini": GINI, "entropy": ENTROPY, "misclassification": MISCLASSIFICATION}

TIE = 1e-9
"""Two gains are equal when they differ by less than this share of the node's cost."""

_N_LOG_N = np.array([0.0] + [n * math.log(n) for n in range(1, 4096)])


@inlined
def cost(weight: float, purity: float, criterion: int) -> float:
    """Weight × impurity. Squared error leaves out Σ w·y², which no split can change."""
    if criterion == GINI:
        return (weight * weight - purity) / weight
    if criterion == SQUARED_ERROR:
        return squared_cost(weight, purity)
    if criterion == ENTROPY:
        return n_log_n(weight) - purity
    return weight - purity


@inlined
def squared_cost(weight: Number, purity: Number) -> Number:
    """`cost` for squared error, which boosting also calls on vectors. There it is −G²/(H+λ)."""
    return -purity / weight


@inlined
def purity_after(purity: float, old: float, new: float, criterion: int) -> float:
    """The purity once a row has joined the group, and changed one total from `old` to `new`."""
    if criterion == ENTROPY:
        return purity + (n_log_n(new) - n_log_n(old))
    if criterion == MISCLASSIFICATION:
        return max(purity, new)
    return purity + (new * new - old * old)


@inlined
def group_cost(sums: Floats, criterion: int) -> float:
    """The `cost` of a group with these sums, or 0 if it has no weight."""
    purity = 0.0
    for total in sums[TOTALS:]:
        purity = purity_after(purity, 0.0, total, criterion)
    return cost(sums[WEIGHT], purity, criterion) if sums[WEIGHT] > 0 else 0.0


@inlined
def contribution(weight: float, y: float, criterion: int) -> tuple[np.uint32, float]:
    """The place in the sums that a row adds to, and the amount. A class's y is its number."""
    if criterion == SQUARED_ERROR:
        return np.uint32(TOTALS), weight * y
    return np.uint32(TOTALS + y), weight


@inlined
def n_log_n(n: float) -> float:
    """n ln n, which tends to 0 with n. Most weights are small whole numbers, so look those up."""
    if 0 <= n < len(_N_LOG_N) and n == np.uint32(n):
        return _N_LOG_N[np.uint32(n)]
    return n * math.log(n) if n > 0 else 0.0


@inlined
def to_nine_digits(value: float) -> float:
    """The value rounded to about nine digits, so that float noise cannot break a tie."""
    mantissa, exponent = math.frexp(value)
    return math.ldexp(round(mantissa * 2**30), exponent - 30)


@kernel
def _impurities(groups: Floats, criterion: int, result: Floats) -> None:
    for i, sums in enumerate(groups):
        result[i] = max(group_cost(sums, criterion), 0.0) / sums[WEIGHT] if sums[WEIGHT] else 0.0


def impurities(counts: ArrayLike, criterion: str) -> Floats:
    """The impurity of each row of a table of class counts. An empty node has impurity 0."""
    if criterion not in CLASS_CRITERIA:
        raise ValueError(f"criterion must be one of {list(CLASS_CRITERIA)}, not {criterion!r}.")
    table = _checked(counts, dimensions=2)
    weight = table.sum(axis=1)
    result = np.empty(len(table))
    groups = np.ascontiguousarray(np.column_stack([weight, weight, table]))
    _impurities(groups, CLASS_CRITERIA[criterion], result)
    return result


def gini(counts: ArrayLike) -> float:
    """1 − Σp²: the chance that two rows drawn with replacement differ in class."""
    return _impurity(counts, "gini")


def entropy(counts: ArrayLike, base: float = math.e) -> float:
    """−Σ p log p, in nats, or in bits with `base=2`."""
    if not 1 < base < math.inf:
        raise ValueError(f"base must be a finite number above 1, not {base!r}.")
    return _impurity(counts, "entropy") / math.log(base)


def misclassification(counts: ArrayLike) -> float:
    """1 − max p: the share of rows outside the largest class."""
    return _impurity(counts, "misclassification")


def gain(children: ArrayLike, criterion: str = "gini") -> float:
    """The parent's impurity less its children's, each weighted by its share of the rows.

    `children` holds each child's class counts, and the parent is their sum. Entropy is in nats.
    """
    table = _checked(children, dimensions=2)
    parent = _impurity(table.sum(axis=0), criterion)
    if parent == 0:
        return 0.0
    drop = parent - float(table.sum(axis=1) @ impurities(table, criterion) / table.sum())
    return drop if drop > TIE * parent else 0.0


def _impurity(counts: ArrayLike, criterion: str) -> float:
    return float(impurities([_checked(counts, dimensions=1)], criterion)[0])


def _checked(counts: ArrayLike, dimensions: int) -> Floats:
    expected = "a list of class counts" if dimensions == 1 else "equally long lists of class counts"
    try:
        table = np.asarray(counts, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"Expected {expected}: {error}") from error
    if table.ndim != dimensions or table.size == 0:
        raise ValueError(f"Expected {expected}, not an array of shape {table.shape}.")
    if not ((table >= 0) & (table < 1e100)).all():
        raise ValueError("Class counts must be finite (below 1e100) and not negative.")
    return table
