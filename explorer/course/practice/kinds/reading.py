"""Questions on what a finished tree says."""

from collections.abc import Callable
from itertools import pairwise
from random import Random
from statistics import fmean, median

import numpy as np

from explorer.course.practice.exercise import Amount, Exercise, Option, Pick, short, signed
from explorer.course.practice.kinds.tables import cut_at, random_plan
from explorer.course.practice.pictures import AXES, Diagram, Level, Partitions, Plot, Point, Tile
from explorer.fitted.impurity import CLASS_NAMES
from explorer.formats import listing
from explorer.markup import bold, plain
from explorer.trees.estimators import CartRegressor
from explorer.trees.regions import regions
from explorer.trees.schema import learn_schema
from explorer.trees.tree import ROOT, Tree

SIDE = 6
Tiles = tuple[Tile, ...]
_PLANE, _ = learn_schema(np.eye(2))


def trace(rng: Random) -> Exercise | None:
    tree = random_plan(rng, side=10, leaves=6).tree()
    row = np.array([[rng.randint(1, 9), rng.randint(1, 9)]], dtype=float)
    names, route = _leaf_names(tree), tree.lineage(tree.apply(row)[0])
    if len(route) < 3:
        return None
    steps = []
    remarks: dict[int, str] = {}
    for node, child in pairwise(route):
        cut, (yes, no) = cut_at(tree, node), tree.children(node)
        value, taken = row[0, cut.axis], "yes" if child == yes else "no"
        steps.append(f"Is {cut}? The row has {AXES[cut.axis]} = {short(value)}, so {bold(taken)}.")
        remark = f"That path turns the wrong way at {cut}."
        if value == cut.at:
            remark += " A value equal to the threshold answers yes."
        remarks |= dict.fromkeys(
            np.flatnonzero(tree.in_subtree(no if child == yes else yes)), remark
        )
    options = (Option(names[n], n == route[-1], remarks.get(n, "")) for n in names)
    x, y = (bold(f"{name} = {short(value)}") for name, value in zip(AXES, row[0], strict=True))
    return Exercise(
        given=f"A new row has {x} and {y}.",
        task="Which leaf does it reach?",
        pictures=(Diagram(tree, _questions(tree), tuple(names), tuple(route)),),
        parts=(Pick("The leaf", tuple(options)),),
        hint="Start at the top. Answer each question with the row's own value, and follow that "
        "branch. The sign ≤ includes equality.",
        solution=(*steps, f"It reaches leaf {bold(names[route[-1]])}."),
        lesson="partitions?lesson=point",
    )


def match(rng: Random) -> Exercise | None:
    tree = random_plan(rng, SIDE, leaves=4).tree()
    names, found = _leaf_names(tree), regions(tree, _PLANE, [0, 1])
    tiles = tuple(
        Tile(name, *(min(max(end, 0), SIDE) for extent in found[leaf] for end in extent[:2]))
        for leaf, name in names.items()
    )
    versions = _versions(tree, tiles, rng)
    if any(t.left == t.right or t.low == t.high for v in versions.values() for t in v):
        return None
    order = rng.sample(list(versions), len(versions))
    options = tuple(
        Option(f"Partition {i}", not made, f"In that one, {listing(made)}.")
        for i, made in enumerate(order, 1)
    )
    return Exercise(
        given="Each leaf of this tree covers one rectangle of the plane.",
        task="Which partition does the tree draw?",
        pictures=(
            Diagram(tree, _questions(tree)),
            Partitions(SIDE, tuple(versions[made] for made in order)),
        ),
        parts=(Pick("The partition", options),),
        hint="The root's cut crosses the whole square, and each later cut only its own part. A cut "
        "on x is upright, with yes on its left. A cut on y is level, with yes below it.",
        solution=(
            *(f"{plain(tile)}." for tile in tiles),
            f"That is {bold(options[order.index(())].title.lower())}.",
        ),
        lesson="partitions",
    )


def _versions(tree: Tree, tiles: Tiles, rng: Random) -> dict[tuple[str, ...], Tiles]:
    """Four partitions, by the mistakes in each: none, either of two, and both.

    That way the right one is not the odd one out.
    """
    names, last = _leaf_names(tree), int(tree.splits[-1])
    pair, cut = [names[leaf] for leaf in tree.children(last)], cut_at(tree, last)
    shift = rng.choice([-1, 1])
    mistakes: dict[str, Callable[[Tiles], Tiles]] = {
        f"the cut at {cut} is misplaced": lambda t: _moved(t, pair, cut.axis, shift),
        f"yes and no are swapped at {cut}": lambda t: _swapped(t, pair),
        "x and y are swapped": _transposed,
    }
    del mistakes[rng.choice(list(mistakes))]
    versions: dict[tuple[str, ...], Tiles] = {(): tiles}
    for name, make in mistakes.items():
        versions |= {(*made, name): make(version) for made, version in versions.items()}
    return versions


def regression_leaf(rng: Random) -> Exercise | None:
    x, step = np.arange(1, 9), rng.randint(3, 5)
    lows = rng.sample([1, 5], 2)
    y = np.array([lows[int(at > step)] + rng.randint(0, 6) for at in x])
    model = CartRegressor(max_depth=1).fit(x[:, np.newaxis], y)
    tree, branch = model.tree_, rng.randrange(2)
    cut, leaf = cut_at(tree, ROOT), tree.children(ROOT)[branch]
    own = y[model.apply(x[:, np.newaxis]) == leaf].tolist()
    mean, error, rows = float(tree.prediction[leaf]), float(tree.impurity[leaf]), len(own)
    if not 3 <= rows <= 5 or 2 * sum(own) % rows:
        return None
    value_slips = {
        "That is the median. Squared error is least at the mean.": median(own),
        "That is the mean of all the rows, not of this leaf's.": float(tree.prediction[ROOT]),
        "That is the other leaf's value.": float(tree.prediction[tree.children(ROOT)[1 - branch]]),
    }
    points = tuple(Point(at, v, text=str(v)) for at, v in zip(x.tolist(), y.tolist(), strict=True))
    level = Level(*((cut.at, len(x) + 0.5) if branch else (0.5, cut.at)), mean)
    squares = " + ".join(f"{signed(v - mean)}²" for v in own)
    return Exercise(
        given=f"A regression tree makes one cut, {cut}, and minimises squared error.",
        task=f"What does its {bold('right leaf' if branch else 'left leaf')} predict, and what is "
        "the mean squared error of that leaf's rows?",
        pictures=(Plot("The rows, with their y", points, (cut,), solved=(level,)),),
        parts=(Amount("Value", mean, value_slips), _squared_error(error, [v - mean for v in own])),
        hint="A leaf predicts the mean y of its own rows. Take that from each of their y, square "
        "the differences, and average them.",
        solution=(
            f"Value: ({' + '.join(map(str, own))}) / {rows} = {bold(short(mean))}",
            f"The rows miss it by {listing([short(v - mean) for v in own])}.",
            f"Error: ({squares}) / {rows} = {bold(short(error))}",
        ),
        lesson="regression",
    )


def _squared_error(error: float, residuals: list[float]) -> Amount:
    rows = len(residuals)
    slips = {
        "That is the sum of the squared errors. Divide it by the leaf's rows.": error * rows,
        "That divides by n − 1. A leaf's error divides by n.": error * rows / (rows - 1),
        "That is the root of the mean squared error.": error**0.5,
        "That is the mean absolute error. Square each miss.": fmean(map(abs, residuals)),
    }
    return Amount("Mean squared error", error, slips)


def _leaf_names(tree: Tree) -> dict[int, str]:
    """A letter for each leaf, from left to right."""
    return dict(zip(tree.leaves_left_to_right(), CLASS_NAMES, strict=False))


def _questions(tree: Tree) -> dict[int, tuple[str, ...]]:
    names = _leaf_names(tree)
    return {node: (names.get(node) or str(cut_at(tree, node)),) for node in tree.walk()}


def _moved(tiles: Tiles, pair: list[str], axis: int, shift: int) -> Tiles:
    """The tiles with the border between two sibling leaves shifted."""
    if axis:
        return _transposed(_moved(_transposed(tiles), pair, 0, shift))
    yes, no = pair
    return tuple(
        t._replace(right=t.right + shift * (t.name == yes), left=t.left + shift * (t.name == no))
        for t in tiles
    )


def _swapped(tiles: Tiles, pair: list[str]) -> Tiles:
    other = dict(zip(pair, reversed(pair), strict=True))
    return tuple(sorted(t._replace(name=other.get(t.name, t.name)) for t in tiles))


def _transposed(tiles: Tiles) -> Tiles:
    return tuple(Tile(t.name, t.low, t.high, t.left, t.right) for t in tiles)
