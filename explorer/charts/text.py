"""Text in figures: kept literal, measured, and cut to fit rather than shrunk."""

import html
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from explorer.charts.style import FONT_SIZE, INK, PAPER, Trace

# Widths in the app's typeface, as a share of the font size, rounded up.
_NARROW, _SLIM, _WIDE = " iljI.,:;'|!·", 'ftr()[]{}/\\-"', "mwMW%@…&"
LINE_HEIGHT = 19
HALO = ", ".join([f"0 0 3px {PAPER}"] * 4)


class Label(NamedTuple):
    x: float
    y: float
    text: str  # as typed: `labels` escapes it
    colour: str = INK
    bold: bool = False
    position: str = "middle center"


def literal(text: object) -> str:
    """Text that plotly will not read as a tag, a template, a formula or one of our colours."""
    safe = html.escape(str(text), quote=False).replace("%", "&#37;").replace("$", "&#36;")
    return safe.replace("r(-", "r&#40;-")


@lru_cache(maxsize=4096)
def width_of(text: str, bold: bool = False) -> float:
    """The text's width in pixels, at the usual font size."""
    return sum(map(_share, text)) * FONT_SIZE * (1.07 if bold else 1)


def shortened(text: str, width: float, bold: bool = False) -> str:
    text = " ".join(text[:200].split())
    if width_of(text, bold) <= width:
        return text
    while len(text) > 1 and width_of(text + "…", bold) > width:
        text = text[:-1]
    return text.rstrip() + "…"


def labels(items: Iterable[Label], zoom: float = 1) -> Trace:
    """Any number of labels as one trace."""
    items = list(items)
    return {
        "type": "scatter",
        "mode": "text",
        "x": [item.x for item in items],
        "y": [item.y for item in items],
        "text": [f"<b>{literal(i.text)}</b>" if i.bold else literal(i.text) for i in items],
        "textposition": [item.position for item in items],
        "textfont": {"color": [item.colour for item in items], "size": FONT_SIZE * zoom},
        "cliponaxis": False,
        "hoverinfo": "skip",
        "showlegend": False,
    }


def haloed(trace: Trace) -> Trace:
    """Labels that stay legible on top of lines and points."""
    return trace | {"textfont": trace["textfont"] | {"shadow": HALO}}


def _share(character: str) -> float:
    if character in _NARROW:
        return 0.26
    if character in _SLIM:
        return 0.35
    if character in _WIDE:
        return 0.85
    if ord(character) > 0x24F and character not in "≤−":
        return 1.25 if unicodedata.east_asian_width(character) in "WF" else 0.7
    return 0.63 if character.isupper() else 0.52
