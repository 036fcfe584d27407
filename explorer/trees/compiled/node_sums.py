"""What a new node knows about its rows: their sums, their cost and their mean.

A *Newton* tree is a regression tree for boosting. A row with gradient g and hessian h has the
target −g/h and the weight h, so a node's weight is H = Σh and its total is −G = −Σg. The L2 penalty
acts as one more row, of target 0 and weight λ, which makes the mean −G/(H+λ) (Chen and Guestrin
2016).
"""

import numpy as np

from explorer.trees.arrays import Floats, Integers, Records
from explorer.trees.compiled.columns import index_of
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.workspace import Workspace
from explorer.trees.impurity import ROWS, SQUARED_ERROR, TOTALS, WEIGHT, group_cost
from explorer.trees.tree import ROOT

NOISE = 1e-13
NOISE_A_ROW = 2.0**-52
"""A sum may be out by the first of these shares of itself, and by the second for each term."""
SLIVER = 1e-4
"""What is left of a sum has lost too many digits if it is less than this share of it."""


@inlined
def summarise_children(work: Workspace, node: int) -> None:
    first, branches = work.nodes[node].first_child, work.nodes[node].branches
    if work.settings.newton:  # only the smaller child's rows need adding up
        left, right = work.spans[first], work.spans[first + 1]
        larger = int(right.end - right.start > left.end - left.start)
        summarise(work, first + 1 - larger)
        if not _take_the_rest(work, node, first + 1 - larger, first + larger):
            summarise(work, first + larger)
    else:
        for child in range(first, first + branches):
            summarise(work, child)


@inlined
def summarise(work: Workspace, node: int) -> None:
    """Fill in a node's sums, cost and mean from its rows."""
    leaf, span, sums = work.nodes[node], work.spans[node], work.sums[node]
    rows = work.rows[span.start : span.end]
    sums[ROWS] = len(rows)
    if work.settings.newton:
        sums[WEIGHT], sums[TOTALS], span.squares = _newton_sums(rows, work.samples)
        _take_newton_step(work, node)
    elif work.settings.criterion == SQUARED_ERROR:
        sums[WEIGHT], leaf.mean, leaf.cost = _moments(rows, work.samples, work.y)
    else:
        _count_classes(rows, work.samples, work.y, work.sides, sums)
        leaf.cost = max(group_cost(sums, work.settings.criterion), 0.0)


@inlined
def _take_the_rest(work: Workspace, parent: int, sibling: int, node: int) -> bool:
    """Give a node its parent's sums less its sibling's. Returns whether they can be trusted."""
    for which in range(TOTALS + 1):
        work.sums[node, which] = work.sums[parent, which] - work.sums[sibling, which]
    work.spans[node].squares = work.spans[parent].squares - work.spans[sibling].squares
    if work.sums[node, WEIGHT] <= SLIVER * work.sums[parent, WEIGHT]:
        return False
    _take_newton_step(work, node)
    # Its sums carry the rounding of all those above, which may be the whole of its cost.
    step = work.sums[node, TOTALS] / work.sums[node, WEIGHT]
    inherited = _noise(work, ROOT) * (work.spans[ROOT].squares + step**2 * work.sums[ROOT, WEIGHT])
    if 0 < work.nodes[node].cost <= inherited:
        return False
    return work.spans[node].squares > SLIVER * work.spans[parent].squares


@inlined
def _take_newton_step(work: Workspace, node: int) -> None:
    """The mean is −G/(H+λ), and the cost is Σ g²/h − G²/(H+λ), or 0 if that is only rounding."""
    leaf, sums, squares = work.nodes[node], work.sums[node], work.spans[node].squares
    if sums[TOTALS] ** 2 <= NOISE**2 * squares * sums[WEIGHT]:  # residuals that cancel
        sums[TOTALS] = 0.0
    # Not read back from `leaf.mean`, which in plain Python is numpy's method of that name.
    mean = leaf.mean = sums[TOTALS] / (sums[WEIGHT] + work.settings.penalty)
    left_over = squares - sums[TOTALS] * mean
    leaf.cost = left_over if left_over > _noise(work, node) * squares else 0.0


@inlined
def _noise(work: Workspace, node: int) -> float:
    """The share by which sums over a node's rows may be out."""
    return NOISE + NOISE_A_ROW * work.sums[node, ROWS]


@kernel
def _newton_sums(rows: Integers, samples: Records) -> tuple[float, float, float]:
    weight = total = squares = 0.0
    for row in rows:
        sample = samples[index_of(row)]
        weight += sample.weight
        total += sample.weight * sample.y
        squares += sample.weight * sample.y * sample.y
    return weight, total, squares


@kernel
def _count_classes(
    rows: Integers, samples: Records, y: Floats, halves: Floats, sums: Floats
) -> None:
    # Odd and even rows are counted apart, so that no addition waits for the one just before it.
    halves.fill(0.0)
    for i, row in enumerate(rows):
        halves[i & 1, np.uint32(y[index_of(row)])] += samples[index_of(row)].weight
    for label in range(len(sums) - TOTALS):
        sums[TOTALS + label] = halves[0, label] + halves[1, label]
        sums[WEIGHT] += sums[TOTALS + label]


@kernel
def _moments(rows: Integers, samples: Records, y: Floats) -> tuple[float, float, float]:
    """The rows' weight, their mean, and their squared error about it.

    It leaves y centred in `samples`, or the search's sums of squares would lose their digits.
    """
    # Measured from one of its own values, a constant target has exactly that mean.
    origin, weight, total, squares = y[rows[0]], 0.0, 0.0, 0.0
    for row in rows:
        weight += samples[index_of(row)].weight
        total += samples[index_of(row)].weight * (y[index_of(row)] - origin)
    mean = origin + total / weight
    for row in rows:
        centred = samples[index_of(row)].y = y[index_of(row)] - mean
        squares += samples[index_of(row)].weight * centred**2
    return weight, mean, squares
