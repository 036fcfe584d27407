"""Effects: a booster's partial dependence on two features, and their interaction."""

import numpy as np

from explorer.charts import style
from explorer.charts.points import colour_axis, scatter_of
from explorer.charts.style import QUIET, Figure, Size
from explorer.charts.surface import FIT, Surface
from explorer.charts.text import literal, shortened
from explorer.fitted.boosting import trees_a_round
from explorer.fitted.ensemble import FittedEnsemble
from explorer.formats import count, number, percent
from explorer.markup import accent, bold, plain
from explorer.topics.boosting.boosters import (
    chosen_booster,
    describe_divergence,
    loss_curves,
    score_name,
)
from explorer.trees.arrays import Floats
from explorer.trees.grid import Grid
from explorer.trees.grid_sum import GridSum
from explorer.views import cache, settings
from explorer.views.blocks import Panel
from explorer.views.ensemble_panels import affordable_data, chosen_score, view_after
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

ROWS_AVERAGED, MAP_PIXELS = 100, 80


def view(visit: Visit) -> View:
    data, plotted = affordable_data(visit, trees_a_round(visit.data)), settings.axes(visit)
    fit = cache.ensemble(data, chosen_booster(visit, tuple(data.X)))
    score, rounds = chosen_score(visit), visit.steps("Round", fit.rounds, usual=fit.rounds)
    rows = np.random.default_rng(0).permutation(data.train)[:ROWS_AVERAGED]

    def dependence_on(*features: str) -> tuple[Surface, Floats]:
        scatter = scatter_of(fit.encoded, [*map(fit.encoded.schema.index, features)], data.train)
        plane = Surface(scatter, fit.encoded.X[rows], MAP_PIXELS)
        return plane, partial_dependence(fit, plane.grid, rounds, score)

    name, curves = score_name(fit, score), {feature: dependence_on(feature) for feature in plotted}
    grid, panels, joint = '"first" 1fr / 1fr', curve_panels(visit, curves, name), None
    if len(plotted) == 2:
        plane, values = dependence_on(*plotted)
        figure = dependence_map(plane, values, name, visit.size("both"))
        panels.append(Panel("both", "On both", figure, "dots are training rows"))
        grid, joint = '"first both" 1fr "second both" 1fr / 1fr 1fr', interaction(values)
    spans = {feature: float(np.ptp(values)) for feature, (_, values) in curves.items()}
    warning = describe_divergence(data, loss_curves(fit).train, rounds)
    say = describe_spans(name, spans, len(rows)), warning or describe_interaction(joint)
    return view_after(fit, rounds, say, grid, panels)


def partial_dependence(fit: FittedEnsemble, grid: Grid, rounds: int, score: int) -> Floats:
    """Friedman's partial dependence: one score at each point, averaged over the grid's rows."""
    grid_sum = GridSum(grid, 1)
    for round_ in range(rounds):
        tree, values, _ = fit.model.terms(round_)[score]
        grid_sum.add(tree, values)
    return fit.model.initial_scores()[score] + grid_sum.total()[..., 0]


def interaction(both: Floats) -> float:
    """The share of a two-feature dependence's variance that no sum of two curves can give."""
    additive = both.mean(axis=0) + both.mean(axis=1, keepdims=True) - both.mean()
    varies = np.ptp(both) > 1e-9 * abs(both).max()
    return round(float((both - additive).var() / both.var()), 9) if varies else 0.0


def describe_spans(name: str, spans: dict[str, float], rows: int) -> str:
    """`spans` says how far each feature moves the score called `name`."""
    moves = " and ".join(f"{bold(number(span))} along {accent(f)}" for f, span in spans.items())
    over = count(rows, "training row")
    return f"Averaged over {over}, the predicted {plain(name)} moves by {moves}."


def describe_interaction(share: float | None) -> str:
    if share is None:
        return "With only one feature, its partial dependence is the model itself."
    if not share:
        return "The map is just the sum of the two curves: in this model they do not interact."
    return (
        f"The two curves added up miss {bold(percent(share))} of the map's variance. "
        f"That part is the features' {bold('interaction')}."
    )


def curve_panels(visit: Visit, curves: dict[str, tuple[Surface, Floats]], name: str) -> list[Panel]:
    """A panel for each feature's curve, all on one scale."""
    heights = np.concatenate([values[0] for _, values in curves.values()])
    span, panels = (heights.min(), heights.max()), []
    for place, (feature, (line, values)) in zip(("first", "second"), curves.items(), strict=False):
        figure = dependence_curve(line, values, span, name, visit.size(place))
        panels.append(Panel(place, f"Partial dependence on {feature}", figure))
    return panels


def dependence_curve(
    line: Surface, values: Floats, span: tuple[float, float], name: str, size: Size
) -> Figure:
    """One feature's curve over a rug of the rows. Curves with one `span` can be compared."""
    pad = (span[1] - span[0]) * 0.08 or 1
    at, _ = line.scatter.positions
    rug = {"symbol": "line-ns", "size": 9, "line": {"color": QUIET, "width": 1}}
    traces = [
        line.curve(values[..., np.newaxis], FIT),
        style.dots(at[:300], np.full(len(at[:300]), span[0] - 1.5 * pad), rug, opacity=0.6),
    ]
    title = literal(shortened(name, size.height - 50))
    figure = style.figure(
        traces,
        xaxis=line.scatter.x.layout(size.width - 110),
        yaxis=style.axis(title, range=[span[0] - 2 * pad, span[1] + pad], showgrid=True, nticks=5),
    )
    ends = f"starts at {number(values[0, 0])} and ends at {number(values[0, -1])}"
    return style.described(
        figure, f"Along {line.scatter.x.title}, it {ends}.", describe_range(values)
    )


def dependence_map(plane: Surface, values: Floats, name: str, size: Size) -> Figure:
    (_, x), (_, y) = plane.edges
    heat = {"type": "heatmap", "x": x, "y": y, "z": values.astype(np.float32)}
    heat |= {"coloraxis": "coloraxis", "hovertemplate": "%{z:.3~g}<extra></extra>"}
    across, up = plane.scatter.positions
    rows = style.dots(across[:500], up[:500], {"color": "rgba(0,0,0,0.45)", "size": 4})
    colours = colour_axis(plane.scatter.data)
    colours.update(cmin=values.min(), cmax=values.max())
    colours["colorbar"]["title"]["text"] = literal(shortened(name, size.height - 60))
    return plane.scatter.figure([heat, rows], size, describe_range(values), coloraxis=colours)


def describe_range(values: Floats) -> str:
    return f"Its least value is {number(values.min())} and its greatest {number(values.max())}."


LESSON = Lesson("Effects", view, Choice("friedman1"), key_settings=("data", "depth"))
