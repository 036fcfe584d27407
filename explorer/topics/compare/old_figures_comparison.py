"""Several models in one picture. They are told apart by name, and the chosen one by the accent."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.optimize import isotonic_regression

from explorer.charts import overlay, style
from explorer.charts.style import ACCENT, INK, LINE, PAPER, QUIET, Box, Figure, Picture, Size, Trace
from explorer.charts.surface import Surface
from explorer.charts.text import Label, haloed, labels, width_of
from explorer.charts.ticks import clear_ticks
from explorer.fitted.scoring import error_name
from explorer.topics.compare.old_figures_board import Scale, error_scale
from explorer.topics.compare.old_studies_entrants import TREES, EnsembleEntry, Entry
from explorer.trees.arrays import Floats, Integers

LINE_HEIGHT, NARROW = 19, 520
MARGIN = {"l": 56, "r": 12, "t": 10, "b": 46}
TRAIL = {"color": QUIET, "width": 2, "dash": "dot"}
GROWTH = {"color": ACCENT, "width": 2.5}
LEVEL = {"color": QUIET, "width": 1.6, "dash": "2px,3px"}
_TIE = {"color": QUIET, "width": 1}
_DASHES = {"forest": "solid", "bagging": "8px,4px", "adaboost": "solid", "histogram": "8px,4px"}


def thumbnail(plane: Surface, outcomes: Floats, points: Picture, size: Size, lit: bool) -> Figure:
    """A surface with a frame for its axes, which all the thumbnails share."""
    frame = overlay.frame({"color": ACCENT if lit else LINE, "width": 3 if lit else 1})
    figure = plane.figure(outcomes, [frame], size, margin=dict.fromkeys("lrtb", 3))
    figure["layout"].setdefault("images", []).append(points)
    for axis in ("xaxis", "yaxis"):
        span = figure["layout"][axis]["range"]
        figure["layout"][axis] = {"range": span, "visible": False, "fixedrange": True}
    if plane.is_line:
        figure["data"][-1]["line"]["width"] = 1.7
    figure["layout"].get("coloraxis", {})["showscale"] = False
    return figure


def error_by_trees(entries: Sequence[Entry], rounds: int, chosen: str, size: Size) -> Figure:
    """Each curve is named at its end. The first rounds may run off the top."""
    data, names = entries[0].data, [*map(_short, entries)]
    seen = [error for e in entries for error in e.curve[min(len(e.curve) - 1, 5) :]]
    seen += [entry.error_at(max(rounds, 1)) for entry in entries]
    scale = error_scale("", seen, data.is_regression)
    height, room = size.height - MARGIN["t"] - MARGIN["b"], max(map(width_of, names)) + 24
    per_unit = height / (scale.high - scale.low)
    ends = _spread([(entry.error - scale.low) * per_unit for entry in entries], height) / per_unit
    beyond = TREES * (1 + 14 / max(size.width - MARGIN["l"] - room, 1))
    now = overlay.path(f"M{rounds},{scale.low}V{scale.high}", {"color": LINE, "width": 2})
    traces, words = [now], []
    for entry, name, end in zip(entries, names, ends + scale.low, strict=True):
        lit, curve = entry.key == chosen, [*map(entry.error_at, range(TREES + 1))]
        look = _curve_look(entry, lit)
        traces += [
            style.line(np.arange(TREES + 1), curve, look),
            overlay.path(f"M{TREES},{entry.error}L{beyond},{end}", _TIE | {"color": look["color"]}),
            overlay.dot(rounds, curve[rounds], 8 + 4 * lit, look["color"]),
        ]
        words.append(Label(beyond, end, f" {name}", look["color"], lit, "middle right"))
    across = style.axis(
        "trees", range=[0, beyond], tickvals=[0, TREES // 2, TREES], fixedrange=True
    )
    return style.figure(
        [*traces, labels(words)],
        xaxis=across,
        yaxis=_error_axis(scale, height),
        margin=MARGIN | {"r": room - 14},
        clickanywhere=True,
    )


def error_by_rules(
    entries: Sequence[Entry], trail: tuple[Integers, Floats], chosen: str, size: Size
) -> Figure:
    """With the trail of one tree as it is pruned, and of the chosen ensemble as it grows."""
    data, traces = entries[0].data, [style.line(*trail, TRAIL)]
    for entry in entries:
        if entry.key == chosen and isinstance(entry, EnsembleEntry):
            traces.append(style.line(entry.rules_by_round, entry.curve[1:], GROWTH))
    errors = [*trail[1], *(entry.error for entry in entries)]
    scale = error_scale(error_name(data, "test"), errors, data.is_regression)
    span = (-0.1, math.log10(max(entry.rules for entry in entries) + 1) + 0.4)
    plot = Size(size.width - MARGIN["l"] - MARGIN["r"], size.height - MARGIN["t"] - MARGIN["b"])
    traces += _named_points(entries, chosen, Box(*span, scale.low, scale.high), plot)
    ticks = clear_ticks([(float(power), f"{10**power:,}") for power in range(9)], span, plot.width)
    ticks["tickvals"] = [10**power for power in ticks["tickvals"]]
    across = style.axis("rules to read", type="log", range=span, fixedrange=True, **ticks)
    return style.figure(traces, xaxis=across, yaxis=_error_axis(scale, plot.height), margin=MARGIN)


def _named_points(entries: Sequence[Entry], chosen: str, view: Box, plot: Size) -> list[Trace]:
    """A name that had to move away from its point is tied to it."""
    origin = np.array([view.left, view.low])
    per_unit = np.divide(plot, [view.right - view.left, view.high - view.low])
    points = (np.array([(math.log10(e.rules), e.error) for e in entries]) - origin) * per_unit
    names = [_short(e) if plot.width < NARROW else e.title for e in entries]
    names = [name + ", in weights" * (not e.trees) for name, e in zip(names, entries, strict=True)]
    boxes = _name_places(points.tolist(), names, Box(0, plot.width, 0, plot.height))
    ties, dots, words = [], [], []
    for entry, name, point, box in zip(entries, names, points, boxes, strict=True):
        colour = ACCENT if entry.key == chosen else INK
        nearest = point.clip((box.left, box.low), (box.right, box.high))
        (x, y), (tie_x, tie_y) = np.array([box.middle, nearest]) / per_unit + origin
        words.append(Label(10**x, y, name, colour, entry.key == chosen))
        ties.append(style.line([entry.rules, 10**tie_x], [entry.error, tie_y], _TIE))
        marker = {"color": colour if entry.trees else PAPER, "line": {"color": colour, "width": 2}}
        told = style.hover([f"{name}: {entry.rules:,}"]) | {"customdata": [entry.key]}
        dots.append(style.dots([entry.rules], [entry.error], marker | {"size": 13}, **told))
    return [*ties, *dots, haloed(labels(words))]


def _short(entry: Entry) -> str:
    return entry.title.removesuffix(" boosting")


def _curve_look(entry: Entry, lit: bool) -> dict[str, Any]:
    """Boosters are dark and averages grey. A model that does not grow is a dotted level."""
    if lit:
        return GROWTH | {"width": 3.5}
    if not isinstance(entry, EnsembleEntry):
        return LEVEL
    colour = QUIET if entry.key in ("bagging", "forest") else INK
    return {"color": colour, "width": 1.6, "dash": _DASHES.get(entry.key, "10px,3px,2px,3px")}


def _error_axis(scale: Scale, height: float) -> dict[str, Any]:
    ticks = clear_ticks(scale.ticks, (scale.low, scale.high), height, upright=True)
    span = [scale.low, scale.high]
    return style.axis(scale.title, range=span, showgrid=True, fixedrange=True, **ticks)


def _spread(wanted: Sequence[float], height: float) -> Floats:
    """Heights near these, in the same order, that keep a line of text apart."""
    order, steps = np.argsort(wanted, kind="stable"), LINE_HEIGHT * np.arange(len(wanted))
    packed = isotonic_regression(np.sort(wanted) - steps).x
    places = np.empty(len(wanted))
    places[order] = packed.clip(6, max(height - 6 - steps[-1], 6)) + steps
    return places


def _name_places(points: list[list[float]], names: list[str], frame: Box) -> list[Box]:
    """For each point, the nearest place for its name that is inside the frame and free."""
    taken, half = [Box(x - 7, x + 7, y - 7, y + 7) for x, y in points], LINE_HEIGHT / 2
    for (x, y), name in zip(points, names, strict=True):
        reach = width_of(name, bold=True) / 2
        shifts = [(reach + 8, 0.0), (-reach - 8, 0.0)] + [
            (side * reach, sign * lines * LINE_HEIGHT)
            for lines in range(1, len(names) + 1)
            for side in (0, 0.8, -0.8)
            for sign in (-1, 1)
        ]
        options = [Box(x + a - reach, x + a + reach, y + b - half, y + b + half) for a, b in shifts]
        inside = [box for box in options if _within(box, frame)] or options
        taken.append(min(inside, key=lambda box: sum(_overlap(box, other) for other in taken)))
    return taken[len(points) :]


def _within(box: Box, frame: Box) -> bool:
    return _overlap(box, frame) >= _overlap(box, box)


def _overlap(one: Box, other: Box) -> float:
    across = min(one.right, other.right) - max(one.left, other.left)
    return round(max(across, 0) * max(min(one.high, other.high) - max(one.low, other.low), 0), 3)
