"""Legends, as HTML for a panel's heading, where they take no room from the plot.

Each entry is an SVG drawn about the origin, then a name. static/picture.js copies both into a file.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.charts.style import INK, QUIET, class_marks
from explorer.markup import plain

_ENTRY = '<span><svg viewBox="-7 -7 14 14">{}</svg>{}</span>'
_LINE_ENTRY = '<span><svg viewBox="-14 -7 28 14">{}</svg>{}</span>'
_LINE = '<path d="M-14,0h28" stroke="{}" stroke-width="{}" stroke-dasharray="{}"/>'
_DASHES = {"solid": "none", "dot": "3,3", "dash": "9,5", "longdash": "15,5", "dashdot": "9,3,3,3"}
_CIRCLE = '<circle r="{}" fill="none" stroke="{}" stroke-width="{}"/>'
TEST_KEY = _ENTRY.format(_CIRCLE.format(4, QUIET, 2), "test")
MISTAKE_KEY = _ENTRY.format(
    _CIRCLE.format(6.2, INK, 1.2) + f'<circle r="3" fill="{QUIET}"/>', "wrong"
)
WEIGHT_KEYS = _ENTRY.format(f'<circle r="6.5" fill="{QUIET}"/>', "repeated") + _ENTRY.format(
    _CIRCLE.format(3.5, QUIET, 1.5), "out of bag"
)
TICK_KEY = _ENTRY.format(f'<path d="M0,-7v14" stroke="{INK}" stroke-width="3"/>', "before")


def class_key(classes: Sequence[object]) -> str:
    return "".join(
        _ENTRY.format(class_marks(i, [(0, 0)]), plain(name)) for i, name in enumerate(classes)
    )


def dot_key(filled: Mapping[str, bool]) -> str:
    """A legend of dots, given each one's name and whether it is filled."""
    marks = {True: f'<circle r="5" fill="{INK}"/>', False: _CIRCLE.format(5.5, INK, 2)}
    return "".join(_ENTRY.format(marks[solid], plain(name)) for name, solid in filled.items())


def line_key(looks: Mapping[str, Mapping[str, Any]]) -> str:
    """A legend of lines, given each one's name and its plotly style."""

    def entry(name: str, look: Mapping[str, Any]) -> str:
        dash = look.get("dash", "solid")
        line = _LINE.format(look["color"], look["width"], _DASHES.get(dash, dash))
        return _LINE_ENTRY.format(line, plain(name))

    return "".join(entry(name, look) for name, look in looks.items())
