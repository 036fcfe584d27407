"""The Boosting page's charts of learning rates and of partial dependence."""

import numpy as np

from explorer.charts import alt_text, style
from explorer.charts.points import colour_axis
from explorer.charts.style import ACCENT, INK, PAPER, QUIET, TRAIN, Figure, Size, Trace
from explorer.charts.surface import FIT, Surface
from explorer.charts.text import literal, shortened
from explorer.formats import exact, number
from explorer.topics.boosting.old_studies import Run
from explorer.trees.arrays import Floats

CHOSEN = {"color": ACCENT, "width": 3.5}
EARLIER = {"color": QUIET, "width": 2, "dash": "dot"}
_DASHES = ("solid", "dash", "dashdot", "longdash")


def rate_looks(runs: list[Run], chosen: Run) -> dict[str, dict[str, object]]:
    return {
        exact(run.rate): (CHOSEN if run is chosen else {"color": QUIET, "width": 2})
        | {"dash": dash}
        for run, dash in zip(runs, _DASHES, strict=True)
    }


def rate_curves(runs: list[Run], chosen: Run, loss: str) -> Figure:
    """Each rate's validation loss, with a dot at its lowest. A click names a rate."""
    traces = []
    for run, (name, look) in zip(runs, rate_looks(runs, chosen).items(), strict=True):
        traces.append(_by_round(run.validation, look, f"rate {name}", run.rate))
    traces += [*(_lowest(run, INK) for run in runs if run is not chosen), _lowest(chosen, ACCENT)]
    start, lowest = chosen.validation[0], min(run.validation.min() for run in runs)
    highest = max(run.validation.max() for run in runs)
    # A rate that diverges would flatten all the others.
    top = min(highest, start + 0.35 * (start - lowest)) if lowest < start else highest
    pad = (top - lowest) * 0.07 or 1
    told = (_told(f"At rate {exact(run.rate)}, it", run.validation) for run in runs)
    return style.described(_over_rounds(traces, loss, range=[lowest - pad, top + pad]), *told)


def run_curves(run: Run, loss: str) -> Figure:
    """One rate's training and validation loss."""
    traces = [
        _by_round(run.training, TRAIN, "training", run.rate),
        _by_round(run.validation, CHOSEN, "validation", run.rate),
        _lowest(run, ACCENT),
    ]
    told = _told("Training loss", run.training), _told("Validation loss", run.validation)
    return style.described(_over_rounds(traces, loss, rangemode="tozero", nticks=5), *told)


def _by_round(losses: Floats, look: dict[str, object], name: str, rate: float) -> Trace:
    template = f"{name}, round %{{x}}: %{{y:.4~g}}<extra></extra>"
    rounds = np.arange(1, len(losses))
    naming = {"hoverinfo": "all", "hovertemplate": template, "customdata": [rate] * len(rounds)}
    return style.line(rounds, losses[1:], look, **naming)


def _lowest(run: Run, colour: str) -> Trace:
    rounds = [run.best_round] if run.best_round else []  # a log axis has no round 0
    marker = {"color": colour, "size": 14, "line": {"color": PAPER, "width": 1.5}}
    return style.dots(rounds, run.validation[rounds], marker, cliponaxis=False)


def _told(name: str, losses: Floats) -> str:
    return alt_text.curve(name, range(len(losses)), losses, "at round {}")


def _over_rounds(traces: list[Trace], loss: str, **up: object) -> Figure:
    last = len(traces[0]["x"])
    ticks = {"tickvals": [1, 3, 10, 30, 100, 300], "range": [0, np.log10(last)]}
    return style.figure(
        traces,
        xaxis=style.axis("rounds, on a log scale", type="log", **ticks),
        yaxis=style.axis(loss, showgrid=True, **up),
        margin={"l": 60, "r": 20, "t": 10, "b": 46},
    )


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
    return style.described(figure, f"Along {line.scatter.x.title}, it {ends}.", _range(values))


def dependence_map(plane: Surface, values: Floats, name: str, size: Size) -> Figure:
    (_, x), (_, y) = plane.edges
    heat = {
        "type": "heatmap",
        "x": x,
        "y": y,
        "z": values.astype(np.float32),
        "coloraxis": "coloraxis",
    }
    heat["hovertemplate"] = "%{z:.3~g}<extra></extra>"
    across, up = plane.scatter.positions
    rows = style.dots(across[:500], up[:500], {"color": "rgba(0,0,0,0.45)", "size": 4})
    colours = colour_axis(plane.scatter.data)
    colours.update(cmin=values.min(), cmax=values.max())
    colours["colorbar"]["title"]["text"] = literal(shortened(name, size.height - 60))
    return plane.scatter.figure([heat, rows], size, _range(values), coloraxis=colours)


def _range(values: Floats) -> str:
    return f"Its least value is {number(values.min())} and its greatest {number(values.max())}."
