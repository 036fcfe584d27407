"""Growing a tree whose splits are chosen by the error of the children's linear fits.

The usual grower still holds the rows and applies the limits. Only the search differs: a line's
error is no function of a few sums, so each order of the rows is swept by `running_errors`.
"""

import heapq
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from explorer.trees.arrays import Floats, Integers, frozen
from explorer.trees.by_hand import split_by_values
from explorer.trees.compiled.grower import Grower, priority
from explorer.trees.compiled.thresholds import midpoint
from explorer.trees.impurity import TIE
from explorer.trees.lines import Lines, running_errors
from explorer.trees.tree import Stop, Tree


class Plan(NamedTuple):
    error: float  # of the two children's lines
    feature: int
    threshold: float
    left: Floats  # the feature's values that answer yes


def grow_linear(grower: Grower, X: Floats, lines: Lines, min_gain: float) -> tuple[Tree, Lines]:
    """The tree, and `lines` with a model for each of its nodes."""
    work = grower.work
    y, weight = work.y, work.samples["weight"]
    z = lines.scaled(X)
    fits: list[Floats] = []
    errors: list[float] = []
    waiting: list[tuple[tuple[float, int], Plan]] = []
    while True:
        grower.grow(until_splits=0)  # makes no split, but tells each new leaf if it must stop
        work = grower.work
        for node in range(len(fits), work.used[0].nodes):
            leaf, rows = work.nodes[node], grower.rows_in(node)
            model, residuals = lines.line_through(z[rows], y[rows], weight[rows])
            fits.append(model)
            errors.append(weight[rows] @ residuals**2)
            if leaf.stop == Stop.WAITING:
                margin = TIE * max(errors[node], TIE * leaf.cost)
                plan = _best_plan(grower, rows, z[rows], residuals, margin)
                leaf.gain = errors[node] - plan.error
                if leaf.gain <= TIE * leaf.cost or leaf.gain + margin < min_gain:
                    leaf.stop = Stop.SMALL_GAIN
                else:
                    heapq.heappush(waiting, (priority(work, node), plan))
        if not waiting:
            fitted = replace(lines, models=np.array(fits))
            return _with_costs(grower.tree(), np.array(errors)), fitted
        (_, node), plan = heapq.heappop(waiting)
        if work.used[0].splits + 1 < work.settings.max_leaves:
            seen = np.unique(work.columns.X[plan.feature, grower.rows_in(node)])
            yes = np.isin(seen, plan.left) | (np.isnan(seen) & np.isnan(plan.left).any())
            split_by_values(grower, node, plan.feature, plan.threshold, seen, np.where(yes, 0, 1))
        else:
            work.nodes[node].stop = Stop.MAX_LEAVES


def _best_plan(grower: Grower, rows: Integers, z: Floats, residuals: Floats, margin: float) -> Plan:
    """The split whose two lines have the least error.

    They are fitted to the parent's residuals, which gives the same errors as y, with more digits.
    """
    work, best = grower.work, Plan(math.inf, -1, math.nan, np.empty(0))
    weight, least = work.samples["weight"][rows], work.settings.min_leaf
    spread = np.ptp(z, axis=0)
    local = (z - z.mean(axis=0))[:, spread > 0] / spread[spread > 0]
    design = frozen(np.column_stack([np.ones(len(rows)), local, residuals]))
    for feature, categorical in enumerate(work.columns.categorical):
        x = work.columns.X[feature, rows]
        for order in _orders(x, categorical, residuals, weight):
            left, right = (running_errors(design, weight, frozen(o)) for o in (order, order[::-1]))
            error, ordered = left[:-1] + right[-2::-1], x[order]
            same = (ordered[:-1] == ordered[1:]) | (np.isnan(ordered[:-1]) & np.isnan(ordered[1:]))
            error[same] = error[: least - 1] = error[len(rows) - least :] = math.inf
            if error.min() < best.error - margin:
                cut = int(np.argmax(error <= error.min() + margin))
                best = _plan(error[cut], feature, ordered, cut, categorical)
    return best


def _orders(x: Floats, categorical: bool, residuals: Floats, weight: Floats) -> Iterator[Integers]:
    """The orders to sweep: by value with gaps last and first, or by a level's mean residual."""
    if categorical:
        _, level = np.unique(x, return_inverse=True)
        means = np.bincount(level, weight * residuals) / np.bincount(level, weight)
        yield np.lexsort((level, means[level]))
        return
    yield (order := np.argsort(x))
    if gaps := np.isnan(x).sum():
        yield np.roll(order, gaps)


def _plan(error: float, feature: int, ordered: Floats, cut: int, categorical: bool) -> Plan:
    low, high = ordered[cut : cut + 2]
    if not categorical and np.isnan(low + high):
        return Plan(error, feature, -math.inf, np.array([math.nan]))  # "is it missing?"
    threshold = math.nan if categorical else midpoint(low, high)
    return Plan(error, feature, threshold, np.unique(ordered[: cut + 1]))


def _with_costs(tree: Tree, errors: Floats) -> Tree:
    """The tree with the lines' errors as its costs, for pruning and importances to go by."""
    nodes = tree.nodes.copy()
    nodes["cost"] = errors
    drop = errors - tree.sum_of_children(errors)
    nodes["gain"] = np.where(nodes["branches"] > 0, drop, 0).clip(0)
    return replace(tree, nodes=frozen(nodes))
