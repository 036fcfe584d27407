"""Phrases about a fitted tree that several pages use."""

import math

import numpy as np

from explorer.fitted.encoding import Encoded
from explorer.fitted.growth import Step
from explorer.fitted.scoring import error_of
from explorer.fitted.tree import FittedTree
from explorer.formats import count, listing, number
from explorer.markup import accent, bold, plain
from explorer.trees.regions import Extent
from explorer.trees.tree import Stop


def verdict(fit: FittedTree, node: int) -> str:
    """What a node predicts."""
    prediction = fit.tree.prediction[node]
    return number(prediction) if fit.data.is_regression else str(fit.data.classes[prediction])


def why_it_is_a_leaf(step: Step) -> str:
    """What the leaf in focus predicts, and why it has not been split."""
    spec, noun = step.fit.spec, step.fit.data.noun
    leaf = f"This leaf predicts {accent(verdict(step.fit, step.node))}."
    if step.stop == Stop.WAITING and step.question:
        cut, algorithm = plain(step.fit.wording.question(step.question)), spec.algorithm
        gain = f"{bold(number(step.gain * algorithm.scale))} {algorithm.unit}".rstrip()
        return f"{leaf} It is still to be split: its best cut, {cut}, would gain {gain}."
    alike = "have the same target" if step.tree.is_regression else "are of one class"
    alone = step.tree.rows[step.node] == 1
    reasons = {
        Stop.PURE: f"it holds a single {noun}" if alone else f"it is pure: all its {noun}s {alike}",
        Stop.MAX_DEPTH: f"it has reached the depth limit of {spec.max_depth}",
        Stop.MIN_SAMPLES_LEAF: f"no cut leaves {count(spec.min_samples_leaf, noun)} in each child",
        Stop.SAME_FEATURES: f"no feature in use tells its {noun}s apart",
    }
    return f"{leaf} It stopped because {reasons[step.stop]}."


def leaf_counts(step: Step) -> str:
    fit, prediction = step.fit, step.tree.prediction[step.node]

    def tally(name: str, among: np.ndarray) -> str:
        y = fit.y[fit.rows_in(step.node, among)]
        if not len(y):
            return f"{name}: none reach it."
        if fit.data.is_regression:
            error = number(float(error_of(fit.data, y - prediction)))
            return f"{name}: {count(len(y), fit.data.noun)}, RMS error {bold(error)}."
        return f"{name}: {bold(f'{(y == prediction).sum():,} of {len(y):,}')} right."

    test = tally("Test", fit.data.test) if len(fit.data.test) else "There are no test rows."
    return f"{tally('Training', fit.data.train)} {test}"


def condition(
    fit: FittedTree | Encoded, feature: int, extent: Extent, of_a_gap: bool = False
) -> str:
    """An extent in words: "36.5 < bill length ≤ 42.3".

    It mentions gaps only if training met some, or if it is said `of_a_gap`.
    """
    about, name = fit.schema.features[feature], fit.wording.name(feature)
    gaps = extent.gaps and (about.has_gaps or of_a_gap)
    if about.categorical:
        levels = [fit.wording.value(feature, code) for code in sorted(extent.codes)]
        levels += ["missing"] if gaps or not levels else []
        return f"{name} is {listing(levels, 'or')}"
    if extent.low >= extent.high:
        return f"{name} is missing"
    low, high = (
        fit.wording.threshold(feature, end) if math.isfinite(end) else "" for end in extent[:2]
    )
    if low and high:
        text = f"{low} < {name} ≤ {high}"
    else:
        text = f"{name} > {low}" if low else f"{name} ≤ {high}" if high else f"{name} is known"
    return text + (" (or missing)" if gaps else "")
