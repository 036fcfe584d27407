"""CART: try every cut of every feature, and keep the best (Breiman and others 1984)."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import inf

from explorer.textbook.impurity import TIE, Impurity, gain, gini, misclassification, squared_error
from explorer.textbook.questions import Category, Question, levels_of, split, thresholds
from explorer.textbook.rows import Rows, majority, mean
from explorer.textbook.tree import Node, grow


def questions(rows: Rows, features: Iterable[int] | None = None) -> Iterator[Question]:
    """Every way to part the rows in two, by these features or by any."""
    for feature in features or range(rows.X.shape[1]):
        levels = levels_of(rows, feature)
        if not levels:
            yield from thresholds(rows, feature)
        for count in range(1, len(levels)):
            for right in combinations(levels[1:], count):
                branch_of = {level: int(level in right) for level in levels}
                yield Category(feature, branch_of)


def best_split(
    rows: Rows, candidates: Iterable[Question], impurity: Impurity, min_leaf: int = 1
) -> Question | None:
    """The first question of largest gain, or None if none will do."""
    rounding = TIE * impurity(rows)
    best, best_gain = None, -inf
    for question in candidates:
        children = split(rows, question)
        if min(map(len, children)) < min_leaf:
            continue
        its_gain = gain(rows, children, impurity)
        if its_gain > best_gain + rounding:
            best, best_gain = question, its_gain
    # A split that gains nothing can lead to one that does, as on XOR.
    # But under misclassification, most splits gain nothing.
    enough = rounding if impurity is misclassification else -rounding
    return best if best_gain >= enough else None


def fit(rows: Rows, impurity: Impurity = gini, max_depth: float = inf, min_leaf: int = 1) -> Node:
    """A classification tree, or with `squared_error` a regression tree."""

    def choose(part: Rows) -> Question | None:
        return best_split(part, questions(part), impurity, min_leaf)

    leaf_value = mean if impurity is squared_error else majority
    return grow(rows, choose, leaf_value, max_depth)
