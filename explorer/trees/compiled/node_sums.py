"""What a new node knows about its rows: their sums, their cost and their mean.

A *Newton* tree is a regression tree for boosting. A row with gradient g and hessian h has the
target −g/h and the weight h, so a node's sums are [rows, H, −G], where H = Σh and G = Σg. The L2
penalty acts as one more row, of target 0 and weight λ. That makes the mean −G/(H+λ), and lets the
search for least squared error find the least −G²/(H+λ) (Chen and Guestrin 2016).
"""

import numpy as np

from explorer.trees.arrays import Floats, Integers, Records
from explorer.trees.compiled.columns import index_of
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.workspace import Workspace
from explorer.trees.impurity import ROWS, SQUARED_ERROR, TOTALS, WEIGHT, group_cost
from explorer.trees.tree import ROOT

HESSIAN, NEGATIVE_GRADIENT = WEIGHT, TOTALS
"""The places of H and −G among the sums of a Newton tree."""
NOISE = 1e-13
NOISE_A_ROW = 2.0**-52
"""A sum may be out by the first of these shares of itself, and by the second for each term."""
LEAST_REMAINDER = 1e-4
"""What is left of a sum has lost too many digits if it is less than this share of it."""


@inlined
def fill_children_sums(work: Workspace, node: int) -> None:
    """Fill in the sums, cost and mean of each child of a new split."""
    first, branches = work.nodes[node].first_child, work.nodes[node].branches
    if work.settings.newton:  # only the smaller child's rows need adding up
        left, right = work.spans[first], work.spans[first + 1]
        larger = int(right.end - right.start > left.end - left.start)
        fill_sums(work, first + 1 - larger)
        if not _subtract_sibling(work, node, first + 1 - larger, first + larger):
            fill_sums(work, first + larger)
    else:
        for child in range(first, first + branches):
            fill_sums(work, child)


@inlined
def fill_sums(work: Workspace, node: int) -> None:
    """Fill in a node's sums, cost and mean from its rows."""
    leaf, span, sums = work.nodes[node], work.spans[node], work.sums[node]
    rows = work.rows[span.start : span.end]
    sums[ROWS] = len(rows)
    if work.settings.newton:
        gradient, hessian, span.squares = _newton_sums(rows, work.samples)
        sums[NEGATIVE_GRADIENT], sums[HESSIAN] = -gradient, hessian
        _newton_step(work, node)
    elif work.settings.criterion == SQUARED_ERROR:
        sums[WEIGHT], leaf.mean, leaf.cost = _moments(rows, work.samples, work.y)
    else:
        _count_classes(rows, work.samples, work.y, work.class_weights, sums)
        leaf.cost = max(group_cost(sums, work.settings.criterion), 0.0)


@inlined
def _subtract_sibling(work: Workspace, parent: int, sibling: int, node: int) -> bool:
    """Give a node its parent's sums less its sibling's. Returns whether they can be trusted."""
    for which in range(TOTALS + 1):
        work.sums[node, which] = work.sums[parent, which] - work.sums[sibling, which]
    work.spans[node].squares = work.spans[parent].squares - work.spans[sibling].squares
    if work.sums[node, HESSIAN] <= LEAST_REMAINDER * work.sums[parent, HESSIAN]:
        return False
    _newton_step(work, node)
    # Its sums carry the rounding of all those above, which may be the whole of its cost.
    step = work.sums[node, NEGATIVE_GRADIENT] / work.sums[node, HESSIAN]
    root_scale = work.spans[ROOT].squares + step**2 * work.sums[ROOT, HESSIAN]
    if 0 < work.nodes[node].cost <= _rounding_error(work, ROOT) * root_scale:
        return False
    return work.spans[node].squares > LEAST_REMAINDER * work.spans[parent].squares


@inlined
def _newton_step(work: Workspace, node: int) -> None:
    """Set the node's mean to −G/(H+λ), and its cost to Σ g²/h − G²/(H+λ), or 0 if negligible."""
    leaf, sums, squares = work.nodes[node], work.sums[node], work.spans[node].squares
    if sums[NEGATIVE_GRADIENT] ** 2 <= NOISE**2 * squares * sums[HESSIAN]:  # gradients that cancel
        sums[NEGATIVE_GRADIENT] = 0.0
    # Not read back from `leaf.mean`, which in plain Python is numpy's method of that name.
    mean = leaf.mean = sums[NEGATIVE_GRADIENT] / (sums[HESSIAN] + work.settings.penalty)
    left_over = squares - sums[NEGATIVE_GRADIENT] * mean
    leaf.cost = left_over if left_over > _rounding_error(work, node) * squares else 0.0


@inlined
def _rounding_error(work: Workspace, node: int) -> float:
    """The share by which sums over a node's rows may be out."""
    return NOISE + NOISE_A_ROW * work.sums[node, ROWS]


@kernel
def _newton_sums(rows: Integers, samples: Records) -> tuple[float, float, float]:
    """The rows' G, H and Σ g²/h."""
    gradient = hessian = squares = 0.0
    for row in rows:
        sample = samples[index_of(row)]
        gradient -= sample.weight * sample.y
        hessian += sample.weight
        squares += sample.weight * sample.y * sample.y
    return gradient, hessian, squares


@kernel
def _count_classes(
    rows: Integers, samples: Records, y: Floats, halves: Floats, sums: Floats
) -> None:
    """Add the rows' weights to `sums`, by class and in all."""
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
