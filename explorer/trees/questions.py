"""The question that a node asks, as a value and in words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer import formats
from explorer.lazy import lazy
from explorer.trees.arrays import Floats
from explorer.trees.schema import Schema
from explorer.trees.tree import Tree


@dataclass(frozen=True)
class Question:
    feature: int
    threshold: float  # of a number or an ordered category: at or below it is branch 0
    groups: tuple[tuple[int, ...], ...]  # of a category: the codes that each branch takes
    gap_branch: int | None  # None if no training row in the node lacked the feature
    multiway: bool = False

    @property
    def asks_if_missing(self) -> bool:
        return self.threshold == -math.inf or (not self.multiway and () in self.groups)


def question_at(tree: Tree, node: int) -> Question:
    record = tree.nodes[node]
    feature, gap_branch = int(record.feature), int(record.gap_branch) if record.saw_gaps else None
    if not record.categorical:
        return Question(feature, float(record.threshold), (), gap_branch)
    groups: list[list[int]] = [[] for _ in range(record.branches)]
    for code, branch in tree.levels[record.first_level : record.end_level].tolist():
        groups[branch].append(code)
    return Question(feature, math.nan, tuple(map(tuple, groups)), gap_branch, tree.multiway)


@dataclass(frozen=True, eq=False)
class Wording:
    """Questions in words, with thresholds just long enough to be true of every row of `X`."""

    schema: Schema
    X: Floats

    @lazy
    def _sorted(self) -> dict[int, Floats]:
        return {}

    def name(self, feature: int) -> str:
        return self.schema.features[feature].name

    def threshold(self, feature: int, value: float) -> str:
        if levels := self.schema.features[feature].levels:
            return str(levels[math.floor(value)])  # the last of an ordered category's to answer yes
        if feature not in self._sorted:
            self._sorted[feature] = np.unique(self.X[:, feature])
        if time := self.schema.features[feature].time:
            return formats.time(time, value, self._sorted[feature])
        return formats.threshold(value, self._sorted[feature])

    def value(self, feature: int, value: float, beside: Sequence[float] = ()) -> str:
        """One row's value, rounded only so far that it stays on its side of these thresholds."""
        levels, time = self.schema.features[feature].levels, self.schema.features[feature].time
        if math.isnan(value):
            return "missing"
        if levels:
            return str(levels[int(value)]) if value >= 0 else "a value not seen in training"
        if time:
            return formats.time(time, value)
        written = [self.threshold(feature, t) for t in beside if math.isfinite(t)]
        shown = [formats.read_number(text) for text in written]
        return formats.threshold(value, np.sort(np.nextafter(shown, np.inf)))

    def test(self, question: Question) -> str:
        """What follows the feature's name in the question: "≤ 4.8", "is red or blue"."""
        if question.multiway:
            return ""
        if question.groups:
            return self._is(question, 0) if question.groups[1] else "is known"
        if question.asks_if_missing:
            return "is missing"
        return f"≤ {self.threshold(question.feature, question.threshold)}"

    def question(self, question: Question) -> str:
        return f"{self.name(question.feature)} {self.test(question)}".rstrip()

    def answer(self, question: Question, branch: int) -> str:
        """The label of a branch: "yes", "no or missing", "sunny"."""
        if question.multiway:
            return self.members(question, branch)[0]
        named = question.asks_if_missing or (question.groups and branch == 0)
        gaps = " or missing" if question.gap_branch == branch and not named else ""
        return ("no" if branch else "yes") + gaps

    def condition(self, question: Question, branch: int) -> str:
        """What is true of the rows in a branch: "bill length > 43.35"."""
        name = self.name(question.feature)
        if question.asks_if_missing:
            return f"{name} is {'missing' if branch == question.gap_branch else 'known'}"
        if question.groups:
            return f"{name} {self._is(question, branch)}"
        value = self.threshold(question.feature, question.threshold)
        gaps = " or missing" if question.gap_branch == branch else ""
        return f"{name} {'>' if branch else '≤'} {value}{gaps}"

    def members(self, question: Question, branch: int) -> list[str]:
        """The names of the categories that a branch takes."""
        levels = self.schema.features[question.feature].levels
        names = [str(levels[code]) for code in question.groups[branch]]
        return [*names, "missing"] if question.gap_branch == branch else names

    def _is(self, question: Question, branch: int) -> str:
        return f"is {formats.listing(self.members(question, branch), 'or', most=12)}"
