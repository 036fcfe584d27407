"""ID3: CART's search, by entropy and with a branch for each level (Quinlan 1986)."""

from collections.abc import Iterator
from math import inf

from explorer.textbook.cart import best_split
from explorer.textbook.impurity import entropy
from explorer.textbook.questions import Category, Question, levels_of, thresholds
from explorer.textbook.rows import Rows, majority
from explorer.textbook.tree import Node, grow


def questions(rows: Rows) -> Iterator[Question]:
    """Each number's cuts, and each category's one question: which level?"""
    for feature in range(rows.X.shape[1]):
        levels = levels_of(rows, feature)
        if not levels:
            yield from thresholds(rows, feature)
        elif len(levels) > 1:
            branch_of = {level: i for i, level in enumerate(levels)}
            yield Category(feature, branch_of, multiway=True)


def fit(rows: Rows, max_depth: float = inf, min_leaf: int = 1) -> Node:
    """The tree whose every split has the largest information gain."""

    def choose(part: Rows) -> Question | None:
        return best_split(part, questions(part), entropy, min_leaf)

    return grow(rows, choose, majority, max_depth)
