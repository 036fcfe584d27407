"""What the Regression page says."""

import numpy as np

from explorer.fitted.arithmetic import operands
from explorer.fitted.growth import Step
from explorer.formats import count, number
from explorer.markup import accent, bold
from explorer.topics.grow.old_lessons_growth import narrate
from explorer.topics.regression.old_studies_regression import RESAMPLES, BiasVariance, Piecewise
from explorer.trees.tree import ROOT


def describe_split(step: Step) -> tuple[str, str]:
    if not (step.is_split and step.cut and step.question):
        return narrate(step)
    cut, question = step.cut, accent(step.fit.wording.question(step.question))
    means = " and ".join(bold(number(mean)) for mean in cut.prediction[1:])
    costs = cut.nodes["cost"]
    rows, after = count(cut.rows[ROOT], step.fit.data.noun), costs[1:].sum()
    left, right = operands(list(costs[1:]), after, lambda a, b: a + b)
    change = f"falls from {number(costs[ROOT])} to" if step.gain else "stays at"
    return (
        f"{question} leaves the least squared error in these {rows}. "
        f"The two sides predict their means, {means}.",
        f"Squared error {change} {left} + {right} = {bold(number(after))}.",
    )


def describe_lines(fits: dict[str, Piecewise], extended: bool) -> tuple[str, str]:
    means, afterwards, chosen = fits.values()
    data = means.fit.data
    kind, rows = data.judges
    first = (
        f"With {count(len(chosen.tree.leaves), 'leaf', 'leaves')}, the RMS {kind} error is "
        f"{bold(number(means.error(rows)))} for means, "
        f"{bold(number(afterwards.error(rows)))} for lines on their splits, "
        f"and {bold(number(chosen.error(rows)))} for lines that chose their own."
    )
    if extended:
        return (
            first,
            "Beyond the data a mean stays level, while a line carries on with its last slope.",
        )
    if not len(chosen.thresholds):
        return first, "With one leaf, that is a single mean against ordinary linear regression."
    jump = f"In the last picture, the largest jump is {accent(number(chosen.largest_jump))}"
    if not chosen.smoothing:
        return first, f"Nothing makes the pieces meet. {jump}."
    before = Piecewise(chosen.fit, chosen.tree, chosen.lines).largest_jump
    wider = (
        " Here the parent's line pulls the two sides apart." if chosen.largest_jump > before else ""
    )
    return first, f"{jump} with smoothing, and {number(before)} without.{wider}"


def describe_twins(gini: Step, squared: Step, identical: bool) -> tuple[str, str]:
    gains = f"{number(gini.gain, 4)} in Gini and {number(squared.gain, 4)} in variance"
    first, _ = narrate(gini)
    if gini.question:
        ratio = f": {bold(f'{gini.gain / squared.gain:.3g} times')} as much" if squared.gain else ""
        first = f"{accent(gini.fit.wording.question(gini.question))} gains {gains}{ratio}."
    if identical:
        return first, f"After {count(gini.number, 'split')} the two trees are {bold('identical')}."
    return first, "The trees differ: two cuts tied, and each tree took a different one."


def describe_trade(study: BiasVariance, depth: int) -> tuple[str, str]:
    parts = [study.squared_bias[depth], study.variance[depth], study.noise**2]
    bias, variance, noise = operands(parts, study.error[depth], lambda *terms: sum(terms))
    best = int(np.argmin(study.error))
    return (
        f"At depth {depth}, over {RESAMPLES} fresh samples: bias² {bold(bias)} "
        f"+ variance {bold(variance)} + noise {noise} "
        f"= expected squared error {accent(number(study.error[depth]))}.",
        f"Bias is how far the average tree is from the truth, and variance how much trees differ. "
        f"The total is least at depth {best}.",
    )
