"""What changes from step to step over traces that stay, as plotly's shapes.

When one trace changes, plotly draws every point and axis again. Shapes are redrawn alone, ten
times as fast. They take no hover, and end at the edge of the axes.
"""

from collections.abc import Iterable
from typing import Any

from explorer.charts.style import CLEAR, FONT_SIZE, PAPER, Box, Shape
from explorer.charts.text import HALO, literal


def path(outline: str, look: dict[str, Any], fill: str = CLEAR, layer: str = "between") -> Shape:
    """An SVG path in the axes' units. `between` is over the grid and under the traces."""
    return {"type": "path", "path": outline, "line": look, "fillcolor": fill, "layer": layer}


def rectangles(boxes: Iterable[Box], fill: str, edge: dict[str, Any]) -> Shape:
    outlines = (f"M{left},{low}H{right}V{high}H{left}Z" for left, right, low, high in boxes)
    return path("".join(outlines), edge, fill)


def frame(look: dict[str, Any]) -> Shape:
    """A line round the axes."""
    corners = {"x0": 0, "x1": 1, "y0": 0, "y1": 1}
    return {"type": "rect", "xref": "paper", "yref": "paper", **corners, "line": look}


def dot(x: float, y: float, size: float, colour: str, rim: float = 0) -> Shape:
    """A round dot, made of two arcs, since plotly squashes its own circle on a log axis."""
    radius, pull = size / 2, round(size * 2 / 3, 2)
    outline = f"M0,{radius}C{pull},{radius} {pull},-{radius} 0,-{radius}"
    outline += f"C-{pull},-{radius} -{pull},{radius} 0,{radius}Z"
    anchored = {"xanchor": x, "xsizemode": "pixel", "yanchor": y, "ysizemode": "pixel"}
    return path(outline, {"color": PAPER, "width": rim}, colour, "above") | anchored


def caption(box: Box, text: str, padding: float) -> Shape:
    """Words in the top left corner of a box."""
    font = {"size": FONT_SIZE, "shadow": HALO}
    label = {"text": literal(text), "textposition": "top left", "padding": padding, "font": font}
    corners = dict(zip(("x0", "x1", "y0", "y1"), box, strict=True))
    return {"type": "rect", **corners, "line": {"width": 0}, "label": label}
