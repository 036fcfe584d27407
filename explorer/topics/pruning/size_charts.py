"""Parts of the charts that have a tree's number of leaves along their first axis."""

from typing import Any

import numpy as np

from explorer.charts import overlay, style
from explorer.charts.style import ACCENT, PAPER, QUIET, Figure, Size, Trace
from explorer.charts.text import LINE_HEIGHT, Label, haloed, labels, width_of
from explorer.charts.ticks import clear_ticks
from explorer.views.blocks import Click

HERE: dict[str, Any] = {"color": ACCENT, "size": 13, "line": {"color": PAPER, "width": 1.5}}
STEM = {"color": QUIET, "width": 1, "dash": "2px,3px"}
AT_SIZE = "at size {}"


def chart(traces: list[Trace], most: int, size: Size, up: dict[str, Any]) -> Figure:
    """A chart with the number of leaves across, on a log scale, since the first few matter most.

    `most` is the largest number of leaves, and `up` has the settings of the other axis.
    """
    span = (-0.04 * np.log10(most + 1), 1.04 * np.log10(most + 1))
    rounds = [k * 10**power for power in range(6) for k in (1, 2, 5) if k * 10**power <= most + 1]
    ticks = clear_ticks([(float(np.log10(n)), f"{n:,}") for n in rounds], span, size.width - 70)
    ticks["tickvals"] = [10**at for at in ticks["tickvals"]]
    across = style.axis("leaves", type="log", range=span, **ticks)
    up = style.axis(showgrid=True, nticks=size.height // 45, **up)
    margin = {"l": 52, "r": 14, "t": 10, "b": 46}
    return style.fixed(traces, across, up, margin=margin, clickanywhere=True)


def nearest(sizes: np.ndarray, click: Click) -> int:
    """The index of the size that is nearest to a click on a `chart`."""
    return int(np.abs(np.log(sizes) - np.log(max(click.x or 1, 1))).argmin())


def marker(x: float, y: float) -> style.Shape:
    """The `HERE` marker as a shape."""
    return overlay.dot(x, y, HERE["size"], HERE["color"], HERE["line"]["width"])


def flags(named: dict[str, tuple[int, float]], top: float, most: int, size: Size) -> list[Trace]:
    """Traces with a name over each point (leaves, height). Names that would touch move down."""
    marks, stems, edge, line = [], [], -np.inf, 0
    room = size.width - 70
    for name, (leaves, height) in sorted(named.items(), key=lambda item: item[1][0]):
        at, width = np.log10(leaves) / np.log10(most + 1) * room, width_of(name)
        side = "right" if at < width / 2 else "left" if at > room - width / 2 else "center"
        start = at - width * {"right": 0, "center": 0.5, "left": 1}[side]
        line, edge = line + 1 if start < edge + 6 else 0, max(edge, start + width)
        y = top * (1 - (10 + LINE_HEIGHT * line) / (size.height - 52))
        marks.append(Label(leaves, y, name, position=f"middle {side}"))
        stems.append(style.line([leaves, leaves], [height, y], STEM))
    return [*stems, haloed(labels(marks))]
