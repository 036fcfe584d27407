"""How a node's contents are coloured, wherever it is drawn."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from explorer.charts.style import QUIET_WASH, Box, class_colour, shade
from explorer.data.dataset import Dataset
from explorer.trees.arrays import Floats
from explorer.trees.tree import Tree

TINT = 0.18
Value = TypeVar("Value", float, Floats)


class Palette(NamedTuple):
    """The least and greatest target, between which the sequential scale runs."""

    least: float
    greatest: float

    @classmethod
    def of(cls, data: Dataset) -> "Palette":
        return cls(float(data.target.min()), float(data.target.max()))

    def share(self, value: Value) -> Value:
        return (value - self.least) / (self.greatest - self.least or 1)

    def colour(self, tree: Tree, node: int, tinted: bool = False) -> str:
        """The colour of what a node predicts."""
        if tree.is_regression:
            return shade(self.share(tree.prediction[node]), 1.5 * TINT if tinted else 1)
        return class_colour(tree.prediction[node], TINT if tinted else 1)

    def confidence(self, tree: Tree, node: int) -> str:
        """The predicted class's colour, from clear at an even mix to strongest in a pure node."""
        weights = tree.class_weights[node]
        sure = (weights.max() / weights.sum() * len(weights) - 1) / max(len(weights) - 1, 1)
        return class_colour(tree.prediction[node], round(0.32 * sure**1.5, 3))

    def bar(self, tree: Tree, node: int, box: Box) -> Iterator[tuple[Box, str]]:
        """A strip that shows a node's class shares, or where its mean lies among all targets."""
        if not tree.is_regression:
            yield from class_bar(tree.class_weights[node], box)
            return
        share = min(max(self.share(tree.prediction[node]), 0.02), 1)
        reach = box.left + (box.right - box.left) * share
        yield box, QUIET_WASH
        yield box._replace(right=reach), self.colour(tree, node)


def class_bar(weights: Floats, box: Box) -> Iterator[tuple[Box, str]]:
    left, scale = box.left, (box.right - box.left) / weights.sum()
    for label in weights.nonzero()[0].tolist():
        right = left + weights[label] * scale
        yield box._replace(left=left, right=right), class_colour(label)
        left = right
