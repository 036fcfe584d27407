"""Bias and variance: trees of each depth on fresh samples, against the curve that made them."""

import math
from dataclasses import dataclass
from textwrap import indent

import numpy as np

from explorer.charts import alt_text, style
from explorer.charts.legends import line_key
from explorer.charts.style import ACCENT, INK, Box
from explorer.data.catalogue import load_dataset
from explorer.data.dataset import Dataset
from explorer.data.generators import CURVE_SPAN, curve, true_curve
from explorer.fitted import exports
from explorer.fitted.arithmetic import operands
from explorer.fitted.scripts import depth_limit
from explorer.fitted.tree import REGRESSOR, TreeSpec
from explorer.formats import call, number
from explorer.lazy import lazy
from explorer.markup import accent, bold
from explorer.topics.regression.requirements import KEY_SETTINGS
from explorer.topics.regression.traces import DASHED, SOLID, THIN
from explorer.trees.arrays import Floats
from explorer.trees.estimators import CartRegressor
from explorer.views import cache, settings
from explorer.views.blocks import Panel
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, clicked_step

SAMPLES, SAMPLES_DRAWN, DEEPEST = 100, 12, 10
MEAN_FIT, TRUTH = SOLID | {"color": ACCENT}, DASHED | {"color": INK}
BIAS, VARIANCE, NOISE = DASHED, style.TRAIN, {"color": style.QUIET_BAND, "width": 12}


def view(visit: Visit) -> View:
    data, leaf = visit.data, settings.smallest_leaf(visit)
    samples = len(data.train), visit.choice.noise or 0.0, visit.choice.seed
    study = cache.about(data, ("bias", leaf), lambda: measure(*samples, leaf), "Growing the trees")
    depth = visit.steps("Depth", DEEPEST, usual=3)
    one = cache.tree(data, TreeSpec(REGRESSOR, tuple(data.X), min_samples_leaf=leaf))
    return View(
        say=describe(study, depth),
        grid='"fits parts" 1fr / 1fr 1fr',
        panels=[many_fits(study, depth), trade_off(study, depth)],
        script=script(*samples, leaf, depth),
        models={"One tree of this depth": exports.of_tree(one, one.tree.to_depth(depth))},
    )


def needs_the_truth(data: Dataset) -> str:
    known = not data.private and data.key == load_dataset("curve").key
    return "" if known else "Bias can be measured only where the true curve is known."


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """Trees of each depth on fresh samples of the noisy curve, whose truth is known."""

    x: Floats
    predictions: Floats  # [depth, sample, x]
    noise: float

    @property
    def truth(self) -> Floats:
        return true_curve(self.x)

    @lazy
    def squared_bias(self) -> Floats:
        return ((self.predictions.mean(axis=1) - self.truth) ** 2).mean(axis=1)

    @lazy
    def variance(self) -> Floats:
        return self.predictions.var(axis=1).mean(axis=1)

    @property
    def error(self) -> Floats:
        """The squared error to be expected on a new row."""
        return self.squared_bias + self.variance + self.noise**2


def measure(rows: int, noise: float, seed: int, min_leaf: int) -> BiasVariance:
    x = np.linspace(*CURVE_SPAN, 400)
    predictions = np.empty((DEEPEST + 1, SAMPLES, len(x)))
    for sample in range(SAMPLES):
        table = curve(rows, noise, seed * SAMPLES + sample)
        model = CartRegressor(max_depth=DEEPEST, min_samples_leaf=min_leaf)
        tree = model.fit(table.X.to_numpy(), table.y).tree_
        at = tree.apply(x[:, np.newaxis])
        for depth in range(DEEPEST, -1, -1):
            at = np.where(tree.nodes["depth"][at] > depth, tree.nodes["parent"][at], at)
            predictions[depth, sample] = tree.prediction[at]
    return BiasVariance(x, predictions, noise)


def describe(study: BiasVariance, depth: int) -> tuple[str, str]:
    parts = [study.squared_bias[depth], study.variance[depth], study.noise**2]
    bias, variance, noise = operands(parts, study.error[depth], lambda *terms: sum(terms))
    best = int(np.argmin(study.error))
    return (
        f"At depth {depth}, over {SAMPLES} fresh samples: bias² {bold(bias)} "
        f"+ variance {bold(variance)} + noise {noise} "
        f"= expected squared error {accent(number(study.error[depth]))}.",
        f"Bias is how far the average tree is from the truth, and variance how much trees differ. "
        f"The total is least at depth {best}.",
    )


def many_fits(study: BiasVariance, depth: int) -> Panel:
    fits, gap = study.predictions[depth], np.full((SAMPLES_DRAWN, 1), math.nan)
    some = np.hstack([fits[:SAMPLES_DRAWN], gap]).ravel().round(3)
    traces = [
        style.line(np.tile([*study.x.round(3), math.nan], SAMPLES_DRAWN), some, THIN),
        style.line(study.x, fits.mean(axis=0), MEAN_FIT),
        style.line(study.x, study.truth, TRUTH),
    ]
    reach = np.quantile(study.predictions[-1], [0.001, 0.999]) + np.array([-0.2, 0.2])
    figure = style.figure(
        traces, xaxis=style.axis("x"), yaxis=style.axis("y", range=reach), uirevision=study.noise
    )
    figure = style.described(
        figure,
        f"{SAMPLES_DRAWN} trees of depth {depth}, the mean of all {len(fits)}, and the true curve.",
        f"The trees stray from their mean by about {number(study.variance[depth] ** 0.5)},",
        f"and the mean from the truth by about {number(study.squared_bias[depth] ** 0.5)}.",
    )
    key = {f"{SAMPLES_DRAWN} of the trees": THIN, "mean of all": MEAN_FIT, "truth": TRUTH}
    return Panel("fits", "The fits", figure, key=line_key(key))


def trade_off(study: BiasVariance, depth: int) -> Panel:
    """The expected error and its parts at each depth, with the noise as a band at the bottom."""
    depths: Floats = np.arange(len(study.error), dtype=float)
    top = min(study.error.max(), 2.2 * study.error[2:].max()) * 1.08
    parts = {
        "Squared bias": (study.squared_bias, BIAS),
        "Variance": (study.variance, VARIANCE),
        "The total": (study.error, SOLID),
    }
    traces = [
        style.boxes([Box(0, depths[-1], 0, study.noise**2)], style.QUIET_BAND),
        *(style.line(depths, y, look) for y, look in parts.values()),
        style.step_dot(depth, min(study.error[depth], top), 14),
    ]
    across = style.axis("depth", dtick=1, range=[0, depths[-1]])
    up = style.axis("squared error", range=[0, top], showgrid=True)
    figure = style.fixed(traces, across, up, clickanywhere=True)
    noise = number(study.noise**2)
    in_words = (alt_text.curve(name, depths, y, "at depth {}") for name, (y, _) in parts.items())
    figure = style.described(figure, *in_words, f"Noise adds {noise} at every depth.")
    key = line_key({"bias²": BIAS, "variance": VARIANCE, f"noise, {noise}": NOISE, "total": SOLID})
    return Panel("parts", "Error at each depth", figure, on_click=clicked_step, key=key)


def script(rows: int, noise: float, seed: int, min_leaf: int, depth: int) -> str:
    size = depth_limit(depth, rows)
    lines = [
        "import explorer",
        "import numpy as np",
        "",
        "x, fits = np.linspace(0, 10, 400), []",
        f"for seed in range({seed * SAMPLES}, {(seed + 1) * SAMPLES}):",
        f'    data = explorer.load_dataset("curve", rows={rows}, noise={noise}, seed=seed)',
        indent(call("model = explorer.CartRegressor", min_samples_leaf=min_leaf, **size), "    "),
        "    fits.append(model.fit(data.X.to_numpy(), data.y).predict(x[:, None]))",
        'print("bias²", np.mean((np.mean(fits, axis=0) - (np.sin(x) + x / 5)) ** 2))',
        'print("variance", np.var(fits, axis=0).mean())',
    ]
    return "\n".join(lines)


LESSON = Lesson("Bias and variance", view, Choice("curve"), needs_the_truth, KEY_SETTINGS)
