"""The Data page's pictures: thumbnails, the target, and the pad to draw on."""

import numpy as np

from explorer.charts import style
from explorer.charts.axes import Axis
from explorer.charts.nodes import Palette
from explorer.charts.points import Scatter
from explorer.charts.regions import Map
from explorer.charts.style import Box, Figure, Size
from explorer.charts.text import Label, labels, shortened, width_of
from explorer.data.dataset import Dataset
from explorer.data.drawing import SIDE
from explorer.fitted.tree import FittedTree
from explorer.formats import listing, number
from explorer.markup import plain

THUMBNAIL_POINTS, BINS, SHADES = 150, 24, 6


def thumbnail(scatter: Scatter) -> str:
    """A scatter as a little SVG, with one path of dots for each colour."""
    data, rows = scatter.data, scatter.drawn
    target, palette = data.target[rows], Palette.of(data)
    if data.is_regression:
        colours = [style.shade(round(palette.share(value) * SHADES) / SHADES) for value in target]
    else:
        colours = [style.class_colour(int(label)) for label in target]
    dots: dict[str, str] = {}
    for colour, across, down in zip(colours, *scatter.pixels(120, 100), strict=True):
        dots[colour] = dots.get(colour, "") + f"M{across:.0f},{down:.0f}h0"
    paths = "".join(f'<path d="{d}" stroke="{colour}"/>' for colour, d in dots.items())
    look = f'stroke-linecap="round" stroke-width="{5 if len(rows) > 30 else 10}"'
    return f'<svg viewBox="0 0 120 100" {look}>{paths}</svg>'


def gallery(cards: dict[str, tuple[str, str]], chosen: str) -> str:
    """A button for each name, from its title and thumbnail."""
    button = '<button data-item="{}" aria-pressed="{}">{}{}</button>'
    buttons = (
        button.format(name, str(name == chosen).lower(), picture, plain(title))
        for name, (title, picture) in cards.items()
    )
    return f'<div class="gallery">{"".join(buttons)}</div>'


def target_chart(data: Dataset, size: Size) -> tuple[Figure, str]:
    """The figure, and a note on what it leaves out."""
    if not data.is_regression:
        return _class_sizes(data, size)
    sizes, edges = np.histogram(data.target, BINS)
    bars = [Box(edges[i], edges[i + 1], 0, sizes[i]) for i in range(BINS)]
    fills = [style.shade((i + 0.5) / BINS) for i in range(BINS)]
    figure = style.figure(
        [style.boxes(bars, fills, style.PAPER, 0.5)],
        xaxis=style.axis(nticks=4, fixedrange=True),
        yaxis=style.axis(nticks=4, showgrid=True, fixedrange=True),
        margin={"l": 44, "r": 24, "t": 8, "b": 26},
    )
    span = f"from {number(edges[0])} to {number(edges[-1])}, with mean {number(data.target.mean())}"
    return style.described(figure, f"A histogram of {data.y.name}, {span}."), ""


def _class_sizes(data: Dataset, size: Size) -> tuple[Figure, str]:
    sizes = np.bincount(data.target.astype(int))
    shown = np.sort(np.argsort(-sizes, kind="stable")[: max(size.height // 21, 1)])
    shown = shown[sizes[shown] > 0].tolist()
    names = [shortened(str(data.classes[label]), size.width * 0.4) for label in shown]
    left, pitch = max(map(width_of, names)) + 8, min(size.height / len(shown), 34)
    room = size.width - left - width_of(f"{sizes.max():,}") - 10
    bars, text = [], []
    for i, (label, name) in enumerate(zip(shown, names, strict=True)):
        y, right = (i + 0.5) * pitch, left + max(room * sizes[label] / sizes.max(), 1)
        bars.append(Box(left, right, y - pitch * 0.33, y + pitch * 0.33))
        text.append(Label(0, y, name, position="middle right"))
        text.append(Label(right + 5, y, f"{sizes[label]:,}", position="middle right"))
    traces = [style.boxes(bars, [style.class_colour(label) for label in shown]), labels(text)]
    total = int(np.count_nonzero(sizes))
    told = listing([f"{sizes[label]:,} {data.classes[label]}" for label in shown])
    return style.described(style.canvas(traces, size), f"Rows by class: {told}."), (
        f"largest {len(shown)} of {total}" if len(shown) < total else ""
    )


def pad(fit: FittedTree | None, size: Size) -> Figure:
    """The plane to draw on, with the drawing's tree if there is one. Drags on it are reported."""
    values = fit.X.T if fit else np.empty((2, 0))
    x, y = (Axis(i, f"x{i + 1}", values[i], 0, SIDE, 0) for i in range(2))
    traces = [style.dots([], [], {})]
    if fit:
        scatter = Scatter(fit.data, x, y, fit.data.train)
        traces = [*Map(fit, fit.tree, scatter).leaves(), *scatter.traces()]
    fixed = {"mirror": True, "fixedrange": True, "showgrid": fit is None}
    figure = style.figure(
        traces,
        xaxis=x.layout(size.width - 110, **fixed),
        yaxis=y.layout(size.height - 50, upright=True, **fixed),
        margin={"l": 56, "r": 16, "t": 12, "b": 46},
        dragmode=False,
        hovermode=False,
        meta={"pad": True},
    )
    return style.described(figure, scatter.in_words if fit else "An empty plane to draw on.")
