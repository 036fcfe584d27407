"""Colour, type and the parts that every figure shares. Each colour has one meaning."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Figure: TypeAlias = dict[str, Any]
Trace: TypeAlias = dict[str, Any]
Shape: TypeAlias = dict[str, Any]
Picture: TypeAlias = dict[str, Any]
Options: TypeAlias = dict[str, Any]
_SHAPES = {"path", "rect"}
_PLAIN = {"hoverinfo": "skip", "showlegend": False}


class Themed(NamedTuple):
    light: str
    dark: str


# The browser gives these their light or dark value. Paper and ink match .streamlit/config.toml.
INK, QUIET, LINE, FAINT = "var(--ink)", "var(--quiet)", "var(--line)", "var(--faint)"
PAPER, ACCENT = "var(--paper)", "var(--accent)"
THEME = {
    "--ink": Themed("#1f2937", "#e8ecf2"),
    "--quiet": Themed("#5b6472", "#a3adbd"),
    "--line": Themed("#b9c0cb", "#5a6578"),
    "--faint": Themed("#e1e5ea", "#2e3644"),
    "--paper": Themed("#ffffff", "#12161d"),
    "--accent": Themed("#c2185b", "#ff6fa8"),
}
CLEAR = "rgba(0,0,0,0)"
ACCENT_WASH, QUIET_WASH = "rgba(214,51,118,0.13)", "rgba(128,136,150,0.14)"
QUIET_BAND = "rgba(128,136,150,0.28)"
FONT_SIZE = 16
PLAIN_NUMBERS = {"exponentformat": "e", "minexponent": 7, "separatethousands": True}

TRAIN = {"color": QUIET, "width": 2.5, "dash": "dot"}
TEST = {"color": INK, "width": 3}

# Okabe and Ito's seven, then more that keep clear of the crimson accent.
_CLASS_COLOURS = (
    "0072B2", "E69F00", "009E73", "D55E00", "56B4E9", "CC79A7", "D4C61C", "7B5CC4",
    "8C5A3C", "7F8C96", "8DC63F", "1FC8C0", "3F51E0", "F4A582", "4C7A1F", "B39DDB",
    "9A7D0A", "0F6E78", "A040B8", "C9B38C", "84D9A5", "5B6B9E", "FF7F3F",
)  # fmt: skip
# plotly's marker symbols, each with an SVG outline about the origin for use outside a chart.
_SYMBOLS = {
    "circle": "m-5,0a5,5 0 1,0 10,0a5,5 0 1,0 -10,0",
    "square": "m-4.5,-4.5h9v9h-9z",
    "diamond": "m0,-6.5l6.5,6.5l-6.5,6.5l-6.5,-6.5z",
    "triangle-up": "m0,-5.5l6,10h-12z",
    "cross": "m-2,-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
    "x": "m0,-3l3,-3l3,3l-3,3l3,3l-3,3l-3,-3l-3,3l-3,-3l3,-3l-3,-3l3,-3z",
    "triangle-down": "m0,5.5l6,-10h-12z",
    "star": "m0,-6.5l4,12l-10.5,-7.5h13l-10.5,7.5z",
    "pentagon": "m0,-6l6,4.4l-2.3,7h-7.4l-2.3,-7z",
    "hourglass": "m-5,-5h10l-10,10h10z",
    "bowtie": "m-5,-5v10l10,-10v10z",
}
MARK_SIZE = 10
_SEQUENTIAL = np.array(
    [(72, 60, 140), (49, 104, 160), (33, 150, 150), (110, 195, 95), (240, 215, 40)]
)
_SHADES = np.column_stack(
    [np.interp(np.linspace(0, 4, 256), range(5), channel).round() for channel in _SEQUENTIAL.T]
).astype(int)


class Size(NamedTuple):
    width: int
    height: int


class Box(NamedTuple):
    left: float
    right: float
    low: float
    high: float

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.low + self.high) / 2


def class_rgb(label: int) -> bytes:
    return bytes.fromhex(_CLASS_COLOURS[label % len(_CLASS_COLOURS)])


def class_colour(label: int, opacity: float = 1) -> str:
    red, green, blue = class_rgb(label)
    return f"rgba({red},{green},{blue},{opacity})"


def class_symbol(label: int) -> str:
    return list(_SYMBOLS)[label % len(_SYMBOLS)]


def class_marks(label: int, places: Iterable[Sequence[float]]) -> str:
    """A class's marker at each place, as one SVG element."""
    return mark(class_symbol(label), class_colour(label), places)


def mark(symbol: str, colour: str, places: Iterable[Sequence[float]]) -> str:
    outline = "".join(f"M{x:.0f},{y:.0f}{_SYMBOLS[symbol]}" for x, y in places)
    return f'<path d="{outline}" fill="{colour}"/>'


def class_marker(label: int, size: float) -> dict[str, Any]:
    edge = {"color": PAPER, "width": 0.7}
    return {"color": class_colour(label), "symbol": class_symbol(label), "size": size, "line": edge}


def shade(share: float, opacity: float = 1) -> str:
    """The colour of a number, from 0 for the least to 1 for the greatest."""
    red, green, blue = _SHADES[min(max(round(share * 255), 0), 255)].tolist()
    return f"rgba({red},{green},{blue},{opacity})"


def shades(shares: NDArray[np.float64], opacity: float) -> NDArray[np.integer[Any]]:
    """The same for an array of numbers, as RGBA along a new last axis."""
    table = np.column_stack([_SHADES, np.full(256, 255 * opacity)]).astype(np.uint8)
    return table.take((shares * 255).round().astype(int), axis=0, mode="clip")


SCALE = [[share, shade(share)] for share in (0, 0.25, 0.5, 0.75, 1)]


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 3, "font": {"size": FONT_SIZE}},
        "showgrid": False,
        "gridcolor": FAINT,
        "zeroline": False,
        "linecolor": LINE,
        "showline": True,
        "ticks": "",
        "tickangle": 0,
        "ticklabelstandoff": 2,
        **PLAIN_NUMBERS,
        # A margin that has to grow costs a second draw, so only the unpredictable ones may.
        "automargin": "left+right",
        **options,
    }


def figure(parts: Sequence[Trace | Shape], **layout: Any) -> Figure:
    """Empty parts are left out, since plotly spends a millisecond on each."""
    parts = [part for part in parts if not _is_empty(part)]
    traces = [part for part in parts if part["type"] not in _SHAPES]
    shared = {
        "shapes": [part for part in parts if part["type"] in _SHAPES],
        "font": {"family": "Source Sans, sans-serif", "size": FONT_SIZE, "color": INK},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "margin": {"l": 56, "r": 16, "t": 8, "b": 46},
        "barmode": "overlay",
        "hovermode": "closest",
        "hoverlabel": {
            "bgcolor": PAPER,
            "bordercolor": QUIET,
            "font": {"size": FONT_SIZE, "color": INK},
        },
        "showlegend": False,
        "legend": {
            "orientation": "h",
            "x": 1,
            "xanchor": "right",
            "y": 1,
            "yanchor": "bottom",
            "itemsizing": "constant",
            "itemclick": False,
            "itemdoubleclick": False,
            "traceorder": "normal",
            "bgcolor": CLEAR,
        },
    }
    return {"data": traces, "layout": shared | layout}


def fixed(parts: Sequence[Trace], across: Options, up: Options, **layout: Any) -> Figure:
    """A figure on these two axes, which cannot be zoomed or dragged."""
    still = {"fixedrange": True}
    return figure(parts, xaxis=across | still, yaxis=up | still, **layout)


def clickable_curves(parts: Sequence[Trace], across: Options, up: Options, **layout: Any) -> Figure:
    """A `fixed` figure with a grid, in which hovering or clicking anywhere picks a place across."""
    up = up | {"showgrid": True}
    return fixed(parts, across, up, hovermode="x", clickanywhere=True, **layout)


def _is_empty(part: Trace | Shape) -> bool:
    return any(len(part[name]) == 0 for name in ("x", "path") if name in part)


def canvas(traces: Sequence[Trace], size: Size, **layout: Any) -> Figure:
    """A figure whose coordinates are pixels from its top left corner."""
    across, up = ({"visible": False, "range": ends} for ends in ([0, size.width], [size.height, 0]))
    return fixed(traces, across, up, margin=dict.fromkeys("lrtb", 0), **layout)


def described(figure: Figure, *sentences: str) -> Figure:
    """The figure with what it shows in plain words, for those who cannot see it."""
    meta = figure["layout"].get("meta", {}) | {"description": " ".join(filter(None, sentences))}
    return figure | {"layout": figure["layout"] | {"meta": meta}}


def description_of(figure: Figure) -> str:
    """A figure made of buttons, as a tree is, needs no words of its own: it is read from them."""
    meta = figure["layout"].get("meta", {})
    parts = (f"{button['label']}." for button in meta.get("buttons", ()))
    return meta.get("description") or " ".join(parts)


def boxes(
    where: Sequence[Box],
    fill: str | Sequence[str],
    edge: str | Sequence[str] = CLEAR,
    edge_width: float | Sequence[float] = 0,
    radius: int = 0,
    **options: Any,
) -> Trace:
    """Any number of rectangles as one trace."""
    left, right, low, high = np.array(where, dtype=float).reshape(-1, 4).T
    marker = {"color": fill, "line": {"color": edge, "width": edge_width}, "cornerradius": radius}
    shape = {"x": left, "width": right - left, "base": low, "y": high - low, "offset": 0}
    return {"type": "bar", **shape, "marker": marker, **_PLAIN, **options}


def line(x: ArrayLike, y: ArrayLike, style: dict[str, Any], **options: Any) -> Trace:
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": style, **_PLAIN, **options}


def dots(x: ArrayLike, y: ArrayLike, marker: dict[str, Any], **options: Any) -> Trace:
    trace = {"type": "scatter", "mode": "markers", "x": x, "y": y, "marker": marker}
    return trace | _PLAIN | options


def step_dot(x: float, y: float, size: int) -> Trace:
    """The dot that marks the step on screen on a curve."""
    return dots([x], [y], {"color": ACCENT, "size": size}, cliponaxis=False)


def rings(x: ArrayLike, y: ArrayLike, size: Any, width: float, colour: str = ACCENT) -> Trace:
    """An open circle round each point. `size` is one diameter, or one for each."""
    return dots(
        x, y, {"symbol": "circle-open", "color": colour, "size": size, "line": {"width": width}}
    )


def class_tags(places: Sequence[tuple[int, float, float]]) -> Trace:
    """Each (class, x, y) as its marker, to go on a bar that only colour would otherwise name."""
    symbols = [class_symbol(label) for label, _, _ in places]
    edge = {"color": "black", "width": 1}
    marker = {"symbol": symbols, "size": 8, "color": "white", "line": edge}
    return dots([x for _, x, _ in places], [y for _, _, y in places], marker)


def hover(texts: Sequence[str]) -> Options:
    """Trace settings that show one of these texts over each point."""
    return {"hovertext": list(texts), "hoverinfo": "text"}


def tooltip(template: str) -> Options:
    """Trace settings that show a plotly template, such as "gain %{y}", over each point."""
    return {"hoverinfo": "all", "hovertemplate": f"{template}<extra></extra>"}
