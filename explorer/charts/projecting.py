"""A figure made to carry to the back row."""

from typing import Any

import numpy as np

from explorer.charts.style import Figure, Trace

LINES, MARKERS = 1.5, 1.25
BOLD_LINE, BOLD_MARKER = 5, 17
"""In pixels. What is this large already was sized to fit its place, and stays as it is."""


def thickened(figure: Figure) -> Figure:
    """The figure with thicker lines, and larger markers unless it is a packed `canvas`."""
    is_canvas = figure["layout"].get("xaxis", {}).get("visible") is False
    traces = (_with_thicker_line(trace, LINES) for trace in figure["data"])
    shapes = [_with_thicker_line(shape, LINES) for shape in figure["layout"].get("shapes", ())]
    return {
        "data": [t if is_canvas else _with_larger_markers(t) for t in traces],
        "layout": figure["layout"] | {"shapes": shapes},
    }


def _with_larger_markers(trace: Trace) -> Trace:
    if "marker" not in trace:
        return trace
    marker = _with_thicker_line(trace["marker"], MARKERS)
    return trace | {"marker": _grown(marker, "size", MARKERS, BOLD_MARKER)}


def _with_thicker_line(part: dict[str, Any], factor: float) -> dict[str, Any]:
    if "line" not in part:
        return part
    return part | {"line": _grown(part["line"], "width", factor, BOLD_LINE)}


def _grown(look: dict[str, Any], name: str, factor: float, bold: float) -> dict[str, Any]:
    if name not in look or np.max(look[name], initial=0) >= bold:
        return look
    return look | {name: np.multiply(look[name], factor).tolist()}
