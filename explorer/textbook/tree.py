"""A tree is nested if/else: ask a question, follow the answer, and ask again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.textbook.questions import Category, Question, split
from explorer.textbook.rows import Array, Rows

Choose = Callable[[Rows], Question | None]
LeafValue = Callable[[Rows], Any]


@dataclass(frozen=True, eq=False)
class Node:
    rows: Rows  # the training rows that reach it
    prediction: Any
    question: Question | None = None  # a leaf asks nothing
    children: tuple["Node", ...] = ()

    def nodes(self) -> list["Node"]:
        """This node and all below it, each before its children."""
        return [self, *(n for child in self.children for n in child.nodes())]

    def follow(self, x: Array) -> "Node":
        """The node at which one row, x, ends up."""
        question = self.question
        if question is None:
            return self
        branch = question.answer(x[question.feature])
        if branch is not None:
            return self.children[branch].follow(x)
        if isinstance(question, Category) and question.multiway:
            return self  # ID3 has no branch for a new level
        left, right = self.children
        heavier = left if left.rows.size > right.rows.size else right
        return heavier.follow(x)

    def predict(self, X: Any) -> Array:
        """The prediction for each row of X."""
        table = np.asarray(X, dtype=object)
        return np.array([self.follow(x).prediction for x in table])


def grow(rows: Rows, choose: Choose, leaf_value: LeafValue, max_depth: float) -> Node:
    """The tree made by splitting the rows, then each part, and so on."""
    is_pure = len(np.unique(rows.y)) == 1
    question = None if is_pure or max_depth == 0 else choose(rows)
    if question is None:
        return Node(rows, leaf_value(rows))
    parts = split(rows, question)
    children = [grow(part, choose, leaf_value, max_depth - 1) for part in parts]
    return Node(rows, leaf_value(rows), question, tuple(children))
