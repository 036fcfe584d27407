"""The Forest page's charts of strength against correlation, and of importances."""

from collections.abc import Callable

import numpy as np

from explorer.charts import alt_text, style
from explorer.charts.style import ACCENT, INK, LINE, QUIET, Box, Figure, Size
from explorer.charts.text import Label, labels, literal, shortened, width_of
from explorer.formats import listing, number, percent
from explorer.topics.forest.old_studies_forests import Sweep
from explorer.trees.arrays import Floats

OUT_OF_BAG = {"color": QUIET, "width": 2.5, "dash": "dash"}
ONE_TREE = {"color": LINE, "width": 5}
RECIPE_LOOKS = {"split": {"color": INK, "width": 3}, "tree": OUT_OF_BAG}
BAR_PITCH = 30


def sweep_chart(sweep: Sweep, measure: str, recipe: str, step: int, as_share: bool) -> Figure:
    """One field of `Balance` against the features drawn. A click gives a step."""
    steps = list(range(len(sweep.sizes)))
    curves = {
        name: [getattr(balance, measure) for balance in balances]
        for name, balances in sweep.balances.items()
    }
    form = ".1%" if as_share else ".3~g"
    hover = {"hoverinfo": "all", "hovertemplate": f"%{{y:{form}}}<extra></extra>"}
    traces = [
        style.line(steps, y, RECIPE_LOOKS[name], **hover, mode="lines+markers")
        for name, y in curves.items()
    ]
    here = {"color": ACCENT, "size": 16}
    traces.append(style.dots([step], [curves[recipe][step]], here, cliponaxis=False))
    figure = style.figure(
        traces,
        xaxis=style.axis(
            "features drawn", tickvals=steps, ticktext=[*map(str, sweep.sizes)], fixedrange=True
        ),
        yaxis=style.axis(
            rangemode="tozero" if as_share or measure == "correlation" else "normal",
            showgrid=True,
            nticks=7,
            tickformat=".3~%" if as_share else "",
            fixedrange=True,
        ),
        hovermode="x",
        clickanywhere=True,
    )
    write = percent if as_share else number
    told = (
        alt_text.curve(f"Drawn per {name}, it", sweep.sizes, y, "with {}", write)
        for name, y in curves.items()
    )
    return style.described(figure, *told)


def features_to_show(by: Floats, must: list[int], size: Size) -> list[int]:
    """As many as fit, the largest first."""
    order = np.argsort(-by, kind="stable").tolist()
    others = [feature for feature in order if feature not in must]
    kept = {*must, *others[: max(size.height // BAR_PITCH - len(must), 1)]}
    return [feature for feature in order if feature in kept]


def importance_bars(
    bars: dict[str, tuple[float, float]], added: str, write: Callable[[float], str], size: Size
) -> Figure:
    """From each name to its value now and before a column was `added`, which a tick marks."""
    now, before = np.array([*bars.values()]).T
    names = [shortened(name, size.width * 0.36, bold=True) for name in bars]
    texts = [*map(write, now)]
    names_end = max(width_of(name, bold=True) for name in names) + 4
    values_end = names_end + max(width_of(text, bold=True) for text in texts) + 16
    low, high = min(np.fmin(now, before).min(), 0), max(np.fmax(now, before).max(), 0)
    scale = (size.width - values_end - 24) / (high - low or 1)
    zero, pitch = values_end + 12 - low * scale, min(size.height / len(bars), 2 * BAR_PITCH)
    y, half = (np.arange(len(bars)) + 0.5) * pitch, 0.32 * pitch
    ends, ticks = zero + now * scale, zero + before * scale
    colours = [ACCENT if name == added else QUIET for name in bars]
    text = []
    for i, whole in enumerate(bars):
        look = (ACCENT, True) if whole == added else (INK, False)
        text.append(Label(names_end, y[i], names[i], *look, "middle left"))
        text.append(Label(values_end, y[i], texts[i], *look, "middle left"))
    where = [
        Box(min(zero, x), max(zero, x), at - half, at + half) for x, at in zip(ends, y, strict=True)
    ]
    marks = {"symbol": "line-ns", "size": 2 * half, "line": {"color": INK, "width": 3}}
    traces = [
        style.boxes(where, colours, opacity=0.8, **style.hover([*map(literal, bars)])),
        style.line([zero, zero], [0, pitch * len(bars)], {"color": LINE, "width": 1}),
        style.dots(ticks, y, marks),
        labels(text),
    ]
    told = listing([f"{name} {value}" for name, value in zip(bars, texts, strict=True)], most=20)
    return style.described(style.canvas(traces, size), f"Importances: {told}.")
