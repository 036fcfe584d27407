"""What a question shows, for `drawing` to draw.

Each description holds all that its picture does, so a question can be answered without seeing it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from explorer.fitted.impurity import CLASS_NAMES, Counts
from explorer.formats import count, exact, listing
from explorer.trees.tree import Tree

AXES = "xy"


def tally(counts: Counts) -> str:
    return listing([f"{rows} of class {CLASS_NAMES[label]}" for label, rows in enumerate(counts)])


@dataclass(frozen=True)
class Node:
    counts: Counts
    title = "The node"

    @property
    def description(self) -> str:
        return f"A node whose rows are {tally(self.counts)}."


@dataclass(frozen=True)
class Split:
    children: tuple[Counts, Counts]
    title = "The node and its two children"

    @property
    def description(self) -> str:
        left, right = map(tally, self.children)
        return f"The left child's rows are {left}. The right child's are {right}."


@dataclass(frozen=True)
class Branches:
    """The same rows, sorted by each feature in turn."""

    features: Mapping[str, Mapping[str, Counts]]  # the rows in each category
    title = "The same rows, sorted three ways"

    @property
    def description(self) -> str:
        return " ".join(
            f"Where {feature} is {level}, the rows are {tally(counts)}."
            for feature, levels in self.features.items()
            for level, counts in levels.items()
        )


class Point(NamedTuple):
    x: float
    y: float
    label: int | None = None  # its class
    text: str = ""


class Cut(NamedTuple):
    axis: int
    at: float

    def __str__(self) -> str:
        return f"{AXES[self.axis]} ≤ {exact(self.at)}"


class Level(NamedTuple):
    """A prediction over a stretch of x."""

    start: float
    stop: float
    height: float


@dataclass(frozen=True)
class Plot:
    title: str
    points: tuple[Point, ...]
    cuts: tuple[Cut, ...]
    up: str = "y"
    levels: tuple[Level, ...] = ()  # dotted
    solved: tuple[Level, ...] = ()  # drawn only with the solution
    is_choice: bool = False  # the cuts are the question's options

    def nearest_cut(self, x: float, y: float) -> int:
        distances = [abs((x, y)[cut.axis] - cut.at) for cut in self.cuts]
        return distances.index(min(distances))

    @property
    def description(self) -> str:
        def describe(point: Point) -> str:
            label = "" if point.label is None else f", class {CLASS_NAMES[point.label]}"
            return f"x {exact(point.x)}, {self.up} {exact(point.y)}{label}"

        points, cuts = "; ".join(map(describe, self.points)), ", ".join(map(str, self.cuts))
        return f"{count(len(self.points), 'row')}: {points}. Cut {cuts}."


@dataclass(frozen=True)
class Diagram:
    """A small tree with these lines on its nodes."""

    tree: Tree
    lines: Mapping[int, tuple[str, ...]]
    options: tuple[int, ...] = ()  # the node that stands for each of the question's options
    route: tuple[int, ...] = ()  # the nodes to light up with the solution
    title = "The tree"

    @property
    def description(self) -> str:
        def describe(node: int) -> str:
            own = ", ".join(self.lines[node])
            if not self.tree.children(node):
                return f"leaf {own}"
            yes, no = map(describe, self.tree.children(node))
            return f"({own}: if yes, {yes}; if no, {no})"

        return f"A tree: {describe(0)}."


class Tile(NamedTuple):
    name: str
    left: float
    right: float
    low: float
    high: float

    def __str__(self) -> str:
        left, right, low, high = map(exact, self[1:])
        return f"{self.name} has x from {left} to {right} and y from {low} to {high}"


@dataclass(frozen=True)
class Partitions:
    side: int
    options: tuple[tuple[Tile, ...], ...]
    title = "Four partitions"

    @property
    def description(self) -> str:
        return " ".join(
            f"Partition {i}: {'; '.join(map(str, tiles))}."
            for i, tiles in enumerate(self.options, 1)
        )


class Scored(NamedTuple):
    leaves: int
    error: float
    standard_error: float


@dataclass(frozen=True)
class Curve:
    sizes: tuple[Scored, ...]  # from the smallest tree
    bar: float  # drawn only with the solution
    title = "Held-out squared error ± SE"

    @property
    def description(self) -> str:
        return " ".join(
            f"{count(leaves, 'leaf', 'leaves')}: error {error}, standard error {spread}."
            for leaves, error, spread in self.sizes
        )


@dataclass(frozen=True)
class Draws:
    """A bootstrap sample: as many draws as there are rows, which are numbered from 1."""

    rows: tuple[int, ...]
    title = "One tree's bootstrap sample"

    @property
    def description(self) -> str:
        return f"Of rows 1 to {len(self.rows)}, the draws were {', '.join(map(str, self.rows))}."


@dataclass(frozen=True)
class Bars:
    title: str
    values: Mapping[str, float]
    notes: Mapping[str, str] = field(default_factory=dict)  # beneath a bar's name

    @property
    def description(self) -> str:
        def describe(name: str) -> str:
            note = f" ({self.notes[name]})" if name in self.notes else ""
            return f"{name}{note} {self.values[name]:.2f}"

        return f"{self.title}: {', '.join(map(describe, self.values))}."


Picture = Node | Split | Branches | Plot | Diagram | Partitions | Curve | Draws | Bars
