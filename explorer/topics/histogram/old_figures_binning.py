"""The binned gain curve over the exact one, the gain that bins lose, and a node's histogram."""

import numpy as np

from explorer.charts import overlay, style
from explorer.charts.axes import Axis, axis_of
from explorer.charts.style import (
    ACCENT,
    FAINT,
    INK,
    LINE,
    QUIET,
    QUIET_WASH,
    Box,
    Figure,
    Size,
    Trace,
)
from explorer.charts.text import Label, haloed, labels, width_of
from explorer.formats import count, number
from explorer.topics.histogram.old_studies_binning import (
    BIN_COUNTS,
    DOUBLINGS,
    Binned,
    Binning,
    Family,
)
from explorer.trees.arrays import Floats

EXACT, BINNED = {"color": QUIET, "width": 2}, {"color": ACCENT, "width": 2.5, "dash": "dash"}
FAMILY_COLOURS = (LINE, ACCENT, QUIET)
MOST_POINTS, MOST_RULES = 1000, 64


def gain_curves(study: Binning, binned: Binned, size: Size) -> Figure:
    cuts, fit = study.cuts, study.first.fit
    along = axis_of(fit.encoded, cuts.feature, fit.data.train)
    stretches = np.array_split(cuts.curve, min(len(cuts.curve), MOST_POINTS))
    shown = np.array([part[study.gain[part].argmax()] for part in stretches])
    top = (study.gain[cuts.best] or 1) * (1 + 30 / max(size.height - 84, 30))
    x, y = cuts.threshold[binned.edges], study.gain[binned.edges]
    marker = {"color": ACCENT, "size": 9 if len(x) < 32 else 5}
    tips = style.hover([f"gain {number(gain)}" for gain in y])
    traces = [
        _rules(x if len(x) < MOST_RULES else x[:0], top),
        style.line(
            cuts.threshold[shown], study.gain[shown], EXACT, fill="tozeroy", fillcolor=QUIET_WASH
        ),
        style.line(x, y, BINNED, mode="lines+markers", marker=marker, **tips),
        *_peaks(study, binned, along),
    ]
    return style.figure(
        traces,
        xaxis=along.layout(size.width - 80),
        yaxis=style.axis("gain", range=[0, top], nticks=5, fixedrange=True),
        uirevision=cuts.feature,
    )


def _rules(x: Floats, top: float) -> Trace:
    y = np.tile([0, top, np.nan], len(x))
    return style.line(np.repeat(x, 3), y, {"color": FAINT, "width": 1})


def _peaks(study: Binning, binned: Binned, along: Axis) -> list[Trace]:
    """A diamond on the exact search's best cut, and a ring round the binned search's."""
    both = [study.cuts.best, binned.best]
    x, y = study.cuts.threshold[both], study.gain[both]
    x = np.where(np.isfinite(x), x, along.high + along.band / 2)  # "is it missing?"
    share = (x[0] - along.low) / (along.end - along.low)
    side = "right" if share < 0.15 else "left" if share > 0.85 else "center"
    diamond = {"mode": "markers+text", "marker": {"color": INK, "size": 11, "symbol": "diamond"}}
    ring = {"color": ACCENT, "size": 18, "symbol": "circle-open", "line": {"width": 2.5}}
    return [
        haloed(labels([Label(x[0], y[0], number(y[0]), INK, True, f"top {side}")])) | diamond,
        style.dots(x[1:], y[1:], ring, cliponaxis=False),
    ]


def lost_curve(study: Binning, binned: Binned, size: Size) -> Figure:
    """A click gives a number of bins."""
    tip = {"hoverinfo": "all", "hovertemplate": "%{x} bins lose %{y:.2%}<extra></extra>"}
    top = max(study.lost.max(), 0.01)
    ticks = [*DOUBLINGS[:-2], DOUBLINGS[-1]] if size.width < 420 else list(DOUBLINGS)
    return style.figure(
        [
            style.line(BIN_COUNTS, study.lost, {"color": INK, "width": 2}, **tip),
            overlay.dot(binned.bins, binned.lost, 13, ACCENT),
        ],
        xaxis=style.axis("bins", type="log", tickvals=ticks, range=[0.25, 2.46], fixedrange=True),
        yaxis=style.axis(
            range=[-0.05 * top, 1.08 * top],
            tickformat=".3~%",
            nticks=5,
            showgrid=True,
            fixedrange=True,
        ),
        hovermode="x",
        clickanywhere=True,
    )


def histogram_bars(family: Family, sums: Floats, colour: str, title: str, size: Size) -> Figure:
    """One of the family's histograms, in front of the parent's. Bars count rows."""
    whole, rows = family.parent[0], sums[0]
    names = [f"bin {i + 1}" for i in range(len(rows) - family.has_gaps)] + ["missing"]
    tips = [
        f"{name}: {count(n, 'row')}<br>G = {number(g * (n > 0))}, H = {number(h * (n > 0))}"
        for name, (n, g, h) in zip(names, sums.T, strict=False)
    ]
    texts = [f"{n:,.0f}" for n in rows]
    fits = (width_of(f"{whole.max():,.0f}") + 2) * len(rows) < size.width
    above = (Label(i, rows[i], texts[i], position="top center") for i in range(len(rows) * fits))
    traces = [
        style.boxes(_bars(whole), FAINT, **style.hover(tips)),
        style.boxes(_bars(rows), colour),
        labels(above),
    ]
    top = whole.max() * (1 + 24 / max(size.height - 52, 24))
    return style.figure(
        traces,
        xaxis=style.axis(title, range=[-0.5, len(rows) - 0.5], tickvals=[], fixedrange=True),
        yaxis={"visible": False, "range": [0, top], "fixedrange": True},
        margin={"l": 0, "r": 0, "t": 2, "b": 26},
    )


def _bars(heights: Floats) -> list[Box]:
    half = 0.44 if len(heights) < MOST_RULES else 0.5
    return [Box(i - half, i + half, 0, height) for i, height in enumerate(heights)]
