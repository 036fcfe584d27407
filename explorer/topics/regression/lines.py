"""Lines: a line in each leaf, on CART's splits and on splits that were chosen for lines."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.charts import style
from explorer.charts.axes import Axis
from explorer.charts.points import Scatter, scatter_of
from explorer.charts.style import ACCENT, Box, Figure, Size
from explorer.fitted import exports
from explorer.fitted.growth import first_splits
from explorer.fitted.scoring import error_of
from explorer.fitted.scripts import explorer_script
from explorer.fitted.tree import REGRESSOR, Algorithm, FittedTree, TreeSpec
from explorer.formats import count, number
from explorer.lazy import lazy
from explorer.markup import accent, bold
from explorer.topics.regression.requirements import KEY_SETTINGS, needs_numbers
from explorer.topics.regression.traces import SOLID, segments
from explorer.trees.arrays import Floats, Integers
from explorer.trees.linear_tree import LinearTreeRegressor
from explorer.trees.lines import Lines
from explorer.trees.tree import Tree
from explorer.views import cache, settings
from explorer.views.blocks import Panel
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

EXTRAPOLATING = (("extrapolate", True),)
LINEAR = Algorithm(
    "Lines in the leaves", LinearTreeRegressor, "squared_error", "error", options=EXTRAPOLATING
)
M5_SMOOTHING, LEAST_LEAF, DEEPEST, MOST_ROWS = 15, 8, 5, 20_000


def view(visit: Visit) -> View:
    data = settings.sample(visit, MOST_ROWS)
    (feature,) = settings.axes(visit, data.numbers, most=1)
    cart, linear = (cache.tree(data, spec) for spec in line_specs(feature))
    splits = visit.steps("Split", min(len(cart.tree.splits), len(linear.tree.splits)), usual=1)
    smooth = visit.toolbar.toggle("Smooth the lines, as M5 does", "smooth")
    extended = visit.toolbar.toggle("Extend the axis beyond the data", "extend")
    fits, panels = three_fits(cart, linear, splits, smooth), []
    for i, (title, fit) in enumerate(fits.items()):
        figure = fit_chart(fit, extended, visit.size(f"fit{i}"))
        note = f"training error {number(fit.error(data.train))}"
        panels.append(Panel(f"fit{i}", title, figure, note))
    *_, chosen = fits.values()
    return View(
        say=describe(fits, extended),
        grid='"fit0 fit1 fit2" 1fr / 1fr 1fr 1fr',
        panels=panels,
        script=explorer_script(linear, chosen.tree, smoothing=chosen.smoothing),
        models={title: fit.export() for title, fit in fits.items()},
    )


@dataclass(frozen=True, eq=False)
class Piecewise:
    """A fit along one feature, with constant leaves unless it has lines."""

    fit: FittedTree
    tree: Tree
    lines: Lines | None = None
    smoothing: float = 0.0

    def at(self, x: Floats) -> Floats:
        X = np.asarray(x, dtype=float)[:, np.newaxis]
        if self.lines is None:
            return self.tree.prediction[self.tree.apply(X)]
        return self.lines.predict(self.tree, X, self.smoothing)

    @lazy
    def thresholds(self) -> Floats:
        found = self.tree.nodes["threshold"][self.tree.splits]
        return np.sort(found[np.isfinite(found)])

    @property
    def sides(self) -> tuple[Floats, Floats]:
        """The prediction at each threshold, and just above it."""
        return self.at(self.thresholds), self.at(np.nextafter(self.thresholds, np.inf))

    @property
    def largest_jump(self) -> float:
        return float(np.abs(np.subtract(*self.sides)).max(initial=0))

    def error(self, rows: Integers) -> float:
        """The root mean squared error on these rows."""
        return float(error_of(self.fit.data, self.at(self.fit.X[rows, 0]) - self.fit.y[rows]))

    def export(self) -> exports.Export:
        if self.lines is None:
            return exports.of_tree(self.fit, self.tree)
        model = LinearTreeRegressor(smoothing=self.smoothing)
        model.tree_, model.schema_, model.lines_ = self.tree, self.fit.schema, self.lines
        model.feature_names_in_ = self.fit.model.feature_names_in_
        return exports.of_model(self.fit.data, self.fit.spec.features, model)


def line_specs(feature: str) -> tuple[TreeSpec, TreeSpec]:
    """The settings of CART and of a linear tree, under the same limits."""
    spec = TreeSpec(REGRESSOR, (feature,), DEEPEST, LEAST_LEAF)
    return spec, replace(spec, algorithm=LINEAR)


def three_fits(
    cart: FittedTree, linear: FittedTree, splits: int, smooth: bool
) -> dict[str, Piecewise]:
    means, lined = (first_splits(fit, splits) for fit in (cart, linear))
    lines, train, k = linear.model.lines_, cart.data.train, M5_SMOOTHING if smooth else 0
    afterwards = lines.fitted_to(means, cart.X[train], cart.y[train])
    return {
        "Means": Piecewise(cart, means),
        "Lines on the same splits": Piecewise(cart, means, afterwards, k),
        "Splits chosen for lines": Piecewise(linear, lined, lines, k),
    }


def describe(fits: dict[str, Piecewise], extended: bool) -> tuple[str, str]:
    means, afterwards, chosen = fits.values()
    data = means.fit.data
    kind, rows = data.test_or_train
    first = (
        f"With {count(len(chosen.tree.leaves), 'leaf', 'leaves')}, the RMS {kind} error is "
        f"{bold(number(means.error(rows)))} for means, "
        f"{bold(number(afterwards.error(rows)))} for lines on their splits, "
        f"and {bold(number(chosen.error(rows)))} for lines that chose their own."
    )
    if extended:
        beyond = "Beyond the data a mean stays level, while a line carries on with its last slope."
        return first, beyond
    if not len(chosen.thresholds):
        return first, "With one leaf, that is a single mean against ordinary linear regression."
    jump = f"In the last picture, the largest jump is {accent(number(chosen.largest_jump))}"
    if not chosen.smoothing:
        return first, f"Nothing makes the pieces meet. {jump}."
    before = replace(chosen, smoothing=0).largest_jump
    wider = " Here the parent's line pulls the two sides apart." * (chosen.largest_jump > before)
    return first, f"{jump} with smoothing, and {number(before)} without.{wider}"


def fit_chart(pieces: Piecewise, extended: bool, size: Size) -> Figure:
    """The fit over its training rows, with each jump marked."""
    fit = pieces.fit
    scatter = scatter_of(fit.encoded, [0], fit.data.train)
    x, y = scatter.x, scatter.y
    traces = []
    if extended:
        x, y = _widened(replace(x, band=0), 0.4), _widened(y, 0.5)
        beyond = [
            Box(x.low, scatter.x.low, y.low, y.high),
            Box(scatter.x.high, x.high, y.low, y.high),
        ]
        traces.append(style.boxes(beyond, style.QUIET_WASH))
    scatter = Scatter(fit.data, x, y, scatter.rows, most=600)
    starts = np.array([x.low, *np.nextafter(pieces.thresholds, np.inf)])
    ends = np.array([*pieces.thresholds, x.high])
    below, above = pieces.sides
    traces += [
        *(trace | {"opacity": 0.55} for trace in scatter.traces(scale=0.8)),
        segments(pieces.thresholds, below, pieces.thresholds, above, SOLID | {"color": ACCENT}),
        segments(starts, pieces.at(starts), ends, pieces.at(ends), SOLID),
    ]
    jump = f"The largest jump is {number(pieces.largest_jump)}."
    return scatter.figure(traces, size, f"The fit has {count(len(ends), 'piece')}.", jump)


def _widened(axis: Axis, share: float) -> Axis:
    extra = share * (axis.high - axis.low)
    return replace(axis, low=axis.low - extra, high=axis.high + extra)


LESSON = Lesson("Lines", view, Choice("kink"), needs_numbers, KEY_SETTINGS, modes=["smooth=true"])
