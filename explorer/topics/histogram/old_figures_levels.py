"""A category's levels in the order of their gradients, and what each encoding gains."""

import numpy as np

from explorer.charts import style
from explorer.charts.style import ACCENT, INK, QUIET, Box, Figure, Size
from explorer.charts.text import Label, labels, literal, shortened
from explorer.charts.ticks import clear_ticks
from explorer.formats import count, number
from explorer.topics.histogram.old_figures_skeleton import value_colours
from explorer.topics.histogram.old_studies_levels import Encodings, Level

ONE_CUT, ONE_HOT = {"color": ACCENT, "width": 2.5, "dash": "dash"}, {"color": INK, "width": 3}


def sorted_levels(study: Encodings, size: Size) -> Figure:
    levels, cut = study.levels, study.before_cut - 0.5
    ratios, span = np.array([level.ratio for level in levels]), (-0.5, len(levels) - 0.5)
    bars = style.boxes(
        [Box(i - 0.4, i + 0.4, 0, ratio) for i, ratio in enumerate(ratios)],
        value_colours(study.one_hot.member.tree, -ratios),
        **style.hover([_tip(level) for level in levels]),
    )
    reach, pixels = np.ptp(ratios) or 1, size.width - 72
    low, high = ratios.min() - 0.05 * reach, ratios.max() + 0.05 * reach
    side = "bottom left" if cut > 0.25 * len(levels) else "bottom right"
    traces = [bars]
    if study.before_cut < len(levels):
        traces += [
            style.line([cut, cut], [low, high], ONE_CUT),
            labels([Label(cut, high, "  one cut  ", ACCENT, True, side)]),
        ]
    room = max(pixels / len(levels) - 8, 44)
    names = [(float(i), shortened(level.name, room)) for i, level in enumerate(levels)]
    ticks = clear_ticks(names, span, pixels)
    title = literal(shortened(study.name, pixels))
    return style.figure(
        traces,
        xaxis=style.axis(title, range=span, fixedrange=True, **ticks),
        yaxis=style.axis(
            "G / H",
            range=[low, high],
            nticks=5,
            zeroline=True,
            zerolinecolor=QUIET,
            fixedrange=True,
        ),
    )


def _tip(level: Level) -> str:
    sums = f"G = {number(level.gradient)}, H = {number(level.hessian)}"
    return f"{literal(level.name)}: {count(level.rows, 'row')}<br>{sums}"


def gains_by_split(study: Encodings, splits: int) -> Figure:
    """A click gives a number of splits."""
    gains, last = study.one_hot_gains, len(study.one_hot_gains) - 1
    tip = {"hoverinfo": "all", "hovertemplate": "gain %{y:,.4~r}<extra></extra>"}
    traces = [
        style.line([0, last], [study.gain] * 2, ONE_CUT),
        style.line(np.arange(len(gains)), gains, ONE_HOT, **tip),
        style.dots([splits], [gains[splits]], {"color": ACCENT, "size": 13}, cliponaxis=False),
    ]
    top = 1.1 * (gains[-1] or 1)
    return style.figure(
        traces,
        xaxis=style.axis(
            "one-hot splits", range=[0, max(last, 1)], dtick=last // 10 + 1, fixedrange=True
        ),
        yaxis=style.axis(range=[0, top], nticks=4, showgrid=True, fixedrange=True),
        hovermode="x",
        clickanywhere=True,
    )
