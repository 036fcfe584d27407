"""The Regression page's charts."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.charts import alt_text, style
from explorer.charts.axes import Axis
from explorer.charts.nodes import Palette
from explorer.charts.points import Scatter, colour_axis, scatter_of
from explorer.charts.regions import Map
from explorer.charts.style import ACCENT, FAINT, INK, LINE, QUIET, Box, Figure, Size, Trace
from explorer.charts.text import literal, shortened
from explorer.fitted.growth import Step
from explorer.formats import count, number
from explorer.topics.regression.old_studies_regression import BiasVariance, Piecewise
from explorer.trees.arrays import Floats

FIT, TRUTH = {"color": INK, "width": 3}, {"color": INK, "width": 2.5, "dash": "9px,6px"}
MEAN_FIT, SAMPLE = {"color": ACCENT, "width": 3}, {"color": LINE, "width": 1}
BIAS, VARIANCE = {"color": QUIET, "width": 2.5, "dash": "9px,6px"}, style.TRAIN
GINI, HALF = {"color": INK, "width": 3}, {"color": QUIET, "width": 2.5, "dash": "9px,6px"}
DOUBLED = {"color": "rgba(214,51,118,0.4)", "width": 9}
NOISE = {"color": style.QUIET_BAND, "width": 12}
SAMPLES_DRAWN = 12


def _segments(x0: Any, y0: Any, x1: Any, y1: Any, look: dict[str, Any], **options: Any) -> Trace:
    gaps = np.full(len(x0), math.nan)
    x, y = (np.column_stack(ends).ravel() for ends in ((x0, x1, gaps), (y0, y1, gaps)))
    return style.line(x, y, look, **options)


def with_residuals(figure: Figure, step: Step, plan: Map) -> Figure:
    """A fit along one feature, over a line from each point to its prediction."""
    x, y = plan.scatter.positions
    fitted = step.tree.prediction[step.tree.nearest_kept()[step.fit.leaf[plan.scatter.drawn]]]
    residuals = _segments(x, y, x, fitted, {"color": LINE, "width": 1.2})
    return figure | {"data": [residuals, *figure["data"]]}


def terraces(plan: Map, size: Size) -> Figure:
    """Each leaf's region, lifted to the height that it predicts."""
    x, y, data = plan.scatter.x, plan.scatter.y, plan.fit.data
    corners = np.array(
        [
            [(b.left, b.low), (b.right, b.low), (b.right, b.high), (b.left, b.high)]
            for _, b in plan.tiles
        ]
    )
    heights = np.repeat(plan.tree.prediction[[leaf for leaf, _ in plan.tiles]], 4)
    triangles = (4 * np.arange(len(corners))[:, None, None] + [(0, 1, 2), (0, 2, 3)]).reshape(-1, 3)
    mesh = {
        "type": "mesh3d",
        "x": corners[..., 0].ravel(),
        "y": corners[..., 1].ravel(),
        "z": heights,
    }
    mesh |= dict(zip("ijk", triangles.T, strict=True)) | {
        "intensity": heights,
        "coloraxis": "coloraxis",
    }
    across, up = plan.scatter.positions
    points = {
        "type": "scatter3d",
        "mode": "markers",
        "x": across,
        "y": up,
        "z": data.target[plan.scatter.drawn],
    }
    points |= {"marker": {"size": 2, "color": QUIET}}

    def side(title: str, ends: Any) -> dict[str, Any]:
        look = {"showbackground": False, "gridcolor": FAINT, "zeroline": False, "nticks": 5}
        return {
            "title": {"text": literal(shortened(title, 160))},
            "range": list(ends),
            "tickfont": {"size": style.FONT_SIZE},
            **look,
        }

    far = max(1, 1.25 * size.height / size.width)  # a tall panel would crop the sides
    scene = {
        "xaxis": side(x.title, (x.low, x.end)),
        "yaxis": side(y.title, (y.low, y.end)),
        "zaxis": side(str(data.y.name), Palette.of(data)),
        "aspectratio": {"x": 1.25, "y": 1.25, "z": 0.7},
        "camera": {"eye": {"x": -far, "y": -1.7 * far, "z": 0.75 * far}, "center": {"z": -0.2}},
    }
    quiet = {"hoverinfo": "skip"}
    figure = style.figure(
        [mesh | quiet | {"lighting": {"ambient": 1, "diffuse": 0, "specular": 0}}, points | quiet],
        scene=scene,
        coloraxis=colour_axis(data),
        margin=dict.fromkeys("lrtb", 0),
        uirevision=str((data.key, x.title, y.title)),
    )
    lifted = "Each is lifted to the height that it predicts."
    return style.described(figure, plan.scatter.in_words, alt_text.regions(plan), lifted)


def piecewise(pieces: Piecewise, extended: bool, size: Size) -> Figure:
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
        _segments(
            pieces.thresholds, below, pieces.thresholds, above, {"color": ACCENT, "width": 3}
        ),
        _segments(starts, pieces.at(starts), ends, pieces.at(ends), FIT),
    ]
    jump = f"The largest jump is {number(pieces.largest_jump)}."
    return scatter.figure(traces, size, f"The fit has {count(len(ends), 'piece')}.", jump)


def _widened(axis: Axis, share: float) -> Axis:
    extra = share * (axis.high - axis.low)
    return replace(axis, low=axis.low - extra, high=axis.high + extra)


def twin_curves(gini: Step, squared: Step, size: Size) -> Figure:
    """Gini's gain and the variance's along the node's best feature, and the second doubled."""
    feature = gini.leading_features(1)[0]
    first, second = (step.candidates.cuts(feature) for step in (gini, squared))
    traces = []
    for cuts, factor, look in ((second, 2, DOUBLED), (first, 1, GINI), (second, 1, HALF)):
        shown = cuts.curve[:: len(cuts.curve) // 400 + 1]
        mode = "lines+markers" if len(shown) < 3 else "lines"
        traces.append(style.line(cuts.threshold[shown], factor * cuts.gain[shown], look, mode=mode))
    figure = style.figure(
        traces,
        xaxis=style.axis(
            literal(shortened(gini.fit.wording.name(feature), size.width - 90)), fixedrange=True
        ),
        yaxis=style.axis("gain", rangemode="tozero", showgrid=True, fixedrange=True, nticks=4),
    )
    peaks = [number(cuts.gain.max(initial=0)) for cuts in (first, second)]
    told = f"Along {gini.fit.wording.name(feature)}, Gini's gain peaks at {peaks[0]}"
    return style.described(figure, f"{told} and the variance's at {peaks[1]}.")


def many_fits(study: BiasVariance, depth: int) -> Figure:
    fits, gap = study.predictions[depth], np.full((SAMPLES_DRAWN, 1), math.nan)
    some = np.hstack([fits[:SAMPLES_DRAWN], gap]).ravel().round(3)
    traces = [
        style.line(np.tile([*study.x.round(3), math.nan], SAMPLES_DRAWN), some, SAMPLE),
        style.line(study.x, fits.mean(axis=0), MEAN_FIT),
        style.line(study.x, study.truth, TRUTH),
    ]
    reach = np.quantile(study.predictions[-1], [0.001, 0.999]) + np.array([-0.2, 0.2])
    figure = style.figure(
        traces, xaxis=style.axis("x"), yaxis=style.axis("y", range=reach), uirevision=study.noise
    )
    return style.described(
        figure,
        f"{SAMPLES_DRAWN} trees of depth {depth}, the mean of all {len(fits)}, and the true curve.",
        f"The trees stray from their mean by about {number(study.variance[depth] ** 0.5)},",
        f"and the mean from the truth by about {number(study.squared_bias[depth] ** 0.5)}.",
    )


def trade_off(study: BiasVariance, depth: int) -> Figure:
    """The noise is a band along the bottom, which the legend names. A click gives a depth."""
    depths: Floats = np.arange(len(study.error), dtype=float)
    top = min(study.error.max(), 2.2 * study.error[2:].max()) * 1.08
    parts = {
        "Squared bias": (study.squared_bias, BIAS),
        "Variance": (study.variance, VARIANCE),
        "The total": (study.error, FIT),
    }
    here = {"color": ACCENT, "size": 14}
    traces = [
        style.boxes([Box(0, depths[-1], 0, study.noise**2)], style.QUIET_BAND),
        *(style.line(depths, y, look) for y, look in parts.values()),
        style.dots([depth], [min(study.error[depth], top)], here, cliponaxis=False),
    ]
    figure = style.figure(
        traces,
        xaxis=style.axis("depth", dtick=1, range=[0, depths[-1]], fixedrange=True),
        yaxis=style.axis("squared error", range=[0, top], showgrid=True, fixedrange=True),
        clickanywhere=True,
    )
    told = (alt_text.curve(name, depths, y, "at depth {}") for name, (y, _) in parts.items())
    return style.described(figure, *told, f"Noise adds {number(study.noise**2)} at every depth.")
