"""One node: its impurity under each measure, among all other mixes of its classes."""

import math

import numpy as np

from explorer.charts import style
from explorer.charts.node_pictures import node_picture
from explorer.charts.style import ACCENT, PAPER, Figure, Size
from explorer.charts.text import Label, labels
from explorer.fitted import impurity
from explorer.fitted.impurity import CLASS_NAMES, Counts, Measure
from explorer.formats import count, listing, number
from explorer.markup import accent, bold, table
from explorer.topics.impurity import class_counts
from explorer.topics.impurity.class_counts import LINES, share_chart
from explorer.trees.arrays import Floats
from explorer.views.actions import Outcome
from explorer.views.blocks import Panel
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Visit, on_place

_CORNERS = np.array([(0, 0), (1, 0), (0.5, math.sqrt(3) / 2)])
_HERE = {"color": ACCENT, "size": 15, "line": {"color": PAPER, "width": 2}}


def view(visit: Visit) -> View:
    bar = visit.above.group("row", align="bottom")
    counts, unit = class_counts.boxes(bar, "counts", (30, 10)), class_counts.entropy_unit(bar)
    if not any(counts):
        return View([class_counts.EMPTY])
    measures, picture = impurity.measures(unit), node_picture(counts, visit.size("node"))
    return View(
        say=describe(counts, measures),
        grid='"node mixes" 1fr "formulas formulas" auto / 2fr 5fr',
        panels=[
            Panel("node", "The node", picture, class_counts.marks_note(sum(counts))),
            other_mixes(counts, measures, visit.size("mixes")),
            Panel("formulas", "", formulas(counts, measures)),
        ],
        script=class_counts.script(counts, unit),
    )


def other_mixes(counts: Counts, measures: list[Measure], size: Size) -> Panel:
    """Triangles for three classes, and otherwise curves. A click moves the node."""

    def clicked(x: float, y: float) -> Outcome:
        if len(counts) == 3:
            shares = shares_at(x, y, size)
        else:
            shares = with_first_share(counts, np.clip([x], 0, 1))[0]
        return {"counts": class_counts.nearest(shares, sum(counts))}

    if len(counts) == 3:
        figure, note = impurity_triangles(counts, measures, size), "the middle is most mixed; "
    else:
        figure = impurity_curves(counts, measures)
        note = "the other classes keep their ratios; " if len(counts) > 3 else ""
    note += "click to move the node"
    return Panel("mixes", "Among other mixes", figure, note, on_place(clicked))


def with_first_share(counts: Counts, shares: Floats) -> Floats:
    """Class shares as the first class takes each of `shares`, and the rest keep their ratios."""
    rest = np.array(counts[1:] if any(counts[1:]) else [1] * (len(counts) - 1))
    return np.column_stack([shares, np.outer(1 - shares, rest / rest.sum())])


def level_curves(measure: Measure, levels: Floats) -> list[Floats]:
    """For three classes, rings of class shares inside which the impurity is above each level.

    Impurity falls along every ray from the even mix, so each ray crosses a level at most once.
    """
    angles = np.linspace(0, 2 * np.pi, 241)[:, np.newaxis]
    rays = np.cos(angles - np.array([0, 2, 4]) * np.pi / 3)
    rays /= -3 * rays.min(axis=1, keepdims=True)  # so that each ends on the triangle's edge
    reach = np.sin(np.linspace(np.pi / 2, 0, 60))
    shares = (1 / 3 + rays[:, np.newaxis] * reach[:, np.newaxis]).clip(0)
    values = measure.of_each(shares.reshape(-1, 3)).reshape(len(rays), -1)
    radii = np.array([np.interp(levels, along, reach) for along in values])
    return [1 / 3 + rays * radius[:, np.newaxis] for radius in radii.T]


def describe(counts: Counts, measures: list[Measure]) -> tuple[str, str]:
    meaning = "Impurity is 0 when one class has every row, and largest when all have equally many."
    rows, top = count(sum(counts), "row"), max(counts)
    if top == sum(counts):
        name = CLASS_NAMES[counts.index(top)]
        return f"Every row is of class {name}: the node is {accent('pure')}.", meaning
    gini, entropy, wrong = (accent(number(measure.of(counts))) for measure in measures)
    even = f" {len(counts)} classes can be no more mixed." if len(set(counts)) == 1 else ""
    return (
        f"These {rows} have Gini {gini}, entropy {entropy} {measures[1].unit} "
        f"and misclassification {wrong}.{even}",
        meaning,
    )


def formulas(counts: Counts, measures: list[Measure]) -> str:
    """Each formula with the node's numbers put in. A class with no rows adds nothing."""
    shares = [f"{n}/{sum(counts)}" for n in counts if n]
    log = "log₂" if measures[1].unit == "bits" else "ln"
    worked = [
        ("1 − Σ p²", "1 − " + " − ".join(f"({p})²" for p in shares)),
        (f"−Σ p {log} p", "−" + " − ".join(f"{p} {log}({p})" for p in shares)),
        ("1 − max p", f"1 − {max(counts)}/{sum(counts)}"),
    ]
    rows = [
        [bold(m.name), formula, f"= {filled} = {accent(number(m.of(counts)))} {m.unit}"]
        for m, (formula, filled) in zip(measures, worked, strict=True)
    ]
    return table([], rows, "worked")


def _measures_in_words(counts: Counts, measures: list[Measure]) -> str:
    values = [f"{each.name} {number(each.of(counts))} {each.unit}".rstrip() for each in measures]
    return f"This node has {listing(values)}."


def impurity_curves(counts: Counts, measures: list[Measure]) -> Figure:
    """A curve for each measure against class A's share, with the node marked on it."""
    here = counts[0] / sum(counts)
    rest = with_first_share(counts, np.zeros(1))[0].max()
    shares = np.unique([*np.linspace(0, 1, 201), here, rest / (1 + rest)])
    table, traces = with_first_share(counts, shares), []
    for measure in measures:
        name = f"{measure.name}, {measure.unit}".removesuffix(", ")
        look = LINES[measure.criterion]
        traces.append(style.line(shares, measure.of_each(table), look, name=name, showlegend=True))
    values = [measure.of(counts) for measure in measures]
    traces.append(style.line([here, here], [0, max(values)], {"color": ACCENT, "width": 1.5}))
    traces.append(style.dots([here] * len(values), values, _HERE, cliponaxis=False))
    return style.described(
        share_chart(traces, "share of class A", "impurity", clickanywhere=True),
        f"A curve for each measure as class A's share runs from 0 to 1, marked at {number(here)}.",
        _measures_in_words(counts, measures),
    )


def impurity_triangles(counts: Counts, measures: list[Measure], size: Size) -> Figure:
    """For each measure, a triangle of every mix of three classes, darker where more impure."""
    traces, text = [], []
    for measure, (origin, side) in zip(measures, _triangle_frames(size), strict=True):
        corners = origin + _CORNERS * [side, -side]
        levels = np.arange(8) / 8 * measure.of([1, 1, 1])
        for ring in level_curves(measure, levels):
            x, y = (ring @ corners).T.round(1)
            wash = {"fill": "toself", "fillcolor": style.QUIET_WASH}
            traces.append(style.line(x, y, {"color": PAPER, "width": 1}, **wash))
        x, y = np.array(counts) @ corners / sum(counts)
        for label, (corner, away) in enumerate(zip(corners, (16, 16, -20), strict=True)):
            traces.append(style.dots(corner[:1], corner[1:], style.class_marker(label, 13)))
            text.append(Label(corner[0], corner[1] + away + 3, CLASS_NAMES[label]))
        traces.append(style.dots([x], [y], _HERE))
        value = f"{number(measure.of(counts))} {measure.unit}".rstrip()
        lines = [measure.name, value] if _is_narrow(size) else [f"{measure.name} {value}"]
        for i, line in enumerate(lines):
            text.append(Label(corners[2, 0], origin[1] + 44 + 20 * i, line, bold=True))
    return style.described(
        style.canvas([*traces, labels(text)], size, clickanywhere=True),
        "For each measure, a triangle of all mixes: pure at the corners, most mixed in the middle.",
        _measures_in_words(counts, measures),
    )


def shares_at(x: float, y: float, size: Size) -> Floats:
    """The three classes' shares at this pixel of the triangles."""
    origin, side = _triangle_frames(size)[min(max(int(3 * x / size.width), 0), 2)]
    place = (np.array([x, y]) - origin) / [side, -side]
    return np.linalg.solve(np.vstack([_CORNERS.T, np.ones(3)]), [*place, 1]).clip(0)


def _triangle_frames(size: Size) -> list[tuple[Floats, float]]:
    """Each triangle's bottom left corner and side, in pixels."""
    side = min(size.width / 3 - 44, (size.height - 84 - 40 * _is_narrow(size)) / _CORNERS[2, 1])
    base = (size.height + side * _CORNERS[2, 1]) / 2 - 12
    return [(np.array([size.width * (i + 0.5) / 3 - side / 2, base]), side) for i in range(3)]


def _is_narrow(size: Size) -> bool:
    """Whether a triangle's caption needs two lines."""
    return size.width / 3 < 175


LESSON = Lesson("One node", view, modes=["counts=10-20-30&unit=bits", "counts=1-2-3-4"])
