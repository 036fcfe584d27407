"""Two orders of growth by their loss, and three models by their work and their time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from explorer.charts import style
from explorer.charts.style import ACCENT, INK, QUIET, Box, Figure, Size, Trace
from explorer.charts.text import Label, labels, width_of
from explorer.charts.ticks import clear_ticks
from explorer.formats import count
from explorer.topics.histogram.old_studies_orders import Growth
from explorer.topics.histogram.old_studies_timing import (
    EXACT,
    FOREST,
    HISTOGRAM,
    MOST_SECONDS,
    Heat,
)

ORDER_LOOKS = {
    "Leaf-wise": {"color": ACCENT, "width": 3},
    "Depth-wise": {"color": INK, "width": 2.5, "dash": "dash"},
}
MODEL_LOOKS = {
    EXACT: {"color": INK, "width": 2.5, "dash": "dash"},
    HISTOGRAM: {"color": ACCENT, "width": 3.5},
    FOREST: {"color": QUIET, "width": 2.5, "dash": "dot"},
}
SECONDS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)
_GRID: dict[str, Any] = {"showgrid": True, "fixedrange": True}


def loss_curves(growths: Sequence[Growth], on_test: bool, splits: int, last: int) -> Figure:
    """A click gives a number of leaves."""
    traces: list[Trace] = []
    for growth in growths:
        loss = growth.loss.test if on_test and growth.loss.test is not None else growth.loss.train
        look, tip = ORDER_LOOKS[growth.title], f"{growth.title}: %{{y:.4~g}}<extra></extra>"
        leaves = np.arange(last + 1) + 1
        traces += [
            style.line(leaves, loss[: last + 1], look, hoverinfo="all", hovertemplate=tip),
            style.dots([splits + 1], [loss[splits]], {"color": look["color"], "size": 12}),
        ]
    return style.figure(
        traces,
        xaxis=style.axis(
            "leaves", range=[0, last + 2], dtick=5 if last > 9 else 1, fixedrange=True
        ),
        yaxis=style.axis(nticks=5, **_GRID),
        hovermode="x",
        clickanywhere=True,
    )


def cut_bars(cuts: Mapping[int, Mapping[str, int]], size: Size) -> Figure:
    """For each number of training rows, a bar a booster for the cuts that it tries."""
    counts = [(model, n) for by_model in cuts.values() for model, n in by_model.items()]
    names = [count(rows, "row") for rows in cuts]
    zero, most = max(map(width_of, names)) + 14, max(n for _, n in counts)
    scale = (size.width - zero - width_of(f"{most:,} histogram", bold=True) - 12) / (most or 1)
    pitch = min(size.height / len(cuts), 100)
    text = [
        Label(zero - 10, (i + 0.5) * pitch, name, position="middle left")
        for i, name in enumerate(names)
    ]
    bars, colours = [], []
    for i, (model, n) in enumerate(counts):
        y, end = (i // 2 + 0.31 + 0.38 * (i % 2)) * pitch, zero + max(n * scale, 2)
        colour, name = ACCENT if model == HISTOGRAM else QUIET, model.split()[0].lower()
        bars.append(Box(zero, end, y - 0.17 * pitch, y + 0.17 * pitch))
        colours.append(colour)
        text.append(Label(end + 6, y, f"{n:,} {name}", colour, model == HISTOGRAM, "middle right"))
    told = (
        f"On {name}: {each[EXACT]:,} exact cuts, and {each[HISTOGRAM]:,} between bins."
        for name, each in zip(names, cuts.values(), strict=True)
    )
    return style.described(style.canvas([style.boxes(bars, colours), labels(text)], size), *told)


def time_curves(heats: Sequence[Heat], rows: Sequence[int], size: Size) -> Figure:
    """`rows` are all the sizes, timed or not. Both axes are logarithmic."""
    traces, along = _by_model(heats, "seconds", "%{y:.3~g} s"), _rows_axis(rows, size)
    least = min((t.seconds for heat in heats for t in heat.timings.values()), default=1)
    span = np.log10([min(least, 0.01) / 1.5, 1.5 * MOST_SECONDS])
    up = style.axis("seconds", type="log", range=span, tickvals=SECONDS, **_GRID)
    return style.figure(traces, xaxis=along, yaxis=up, hovermode="x")


def error_by_rows(
    heats: Sequence[Heat], rows: Sequence[int], is_regression: bool, size: Size
) -> Figure:
    form = ".3~g" if is_regression else ".3~%"
    up = style.axis(rangemode="tozero", tickformat=form, nticks=4, **_GRID)
    traces = _by_model(heats, "error", f"%{{y:{form}}}")
    return style.figure(traces, xaxis=_rows_axis(rows, size), yaxis=up, hovermode="x")


def _by_model(heats: Sequence[Heat], measure: str, form: str) -> list[Trace]:
    traces = []
    for model, look in MODEL_LOOKS.items():
        done = [heat for heat in heats if model in heat.timings]
        x = np.log10([heat.rows for heat in done])
        y = [getattr(heat.timings[model], measure) for heat in done]
        tip = {"hoverinfo": "all", "hovertemplate": f"{model}: {form}<extra></extra>"}
        traces.append(style.line(x, y, look, mode="lines+markers", marker={"size": 10}, **tip))
    return traces


def _rows_axis(rows: Sequence[int], size: Size) -> dict[str, Any]:
    span = (np.log10(rows[0]) - 0.15, np.log10(rows[-1]) + 0.15)
    ticks = clear_ticks([(np.log10(n), f"{n:,}") for n in rows], span, size.width - 80)
    return style.axis("training rows", range=span, fixedrange=True, **ticks)
