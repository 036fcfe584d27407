"""The drawing pad: points go into the link as they are drawn, and a tree is fitted to them."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from explorer.charts import style
from explorer.charts.axes import Axis
from explorer.charts.legends import class_key
from explorer.charts.points import Scatter
from explorer.charts.regions import Map
from explorer.charts.style import Figure, Size
from explorer.charts.tree import tree_diagram
from explorer.data.drawing import CLASSES, MAX_POINTS, SIDE, Drawing
from explorer.fitted.tree import CLASSIFIERS, FittedTree, TreeSpec
from explorer.formats import count
from explorer.markup import accent, bold, quiet
from explorer.views import cache, sources
from explorer.views.actions import Effect, Outcome, State
from explorer.views.blocks import Click, Control, Panel
from explorer.views.link import Changes, Link
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

UNDO_STEPS, AXES = 100, ("x1", "x2")
BRUSHES = {name: f"Class {name}" for name in CLASSES} | {"erase": "Erase"}


def view(visit: Visit) -> View:
    drawing, fit = sources.drawing(visit.link), None
    if drawing.points:
        data = sources.dataset(visit, Choice(sources.DRAWING))
        fit = cache.tree(data, TreeSpec(CLASSIFIERS["gini"], AXES))
    toolbar(visit, drawing)
    plane = pad(fit, visit.size("pad"))
    tree = tree_diagram(fit, fit.tree, None, visit.size("tree")) if fit else quiet("No points yet.")
    return View(
        say=describe(drawing, fit, in_use=visit.link.text("data") == sources.DRAWING),
        grid='"pad tree" 1fr / 1fr 1fr',
        panels=[
            Panel("pad", "Click or drag", plane, on_click=_dragged, key=class_key(CLASSES)),
            Panel("tree", "The tree that fits them", tree),
        ],
    )


def toolbar(visit: Visit, drawing: Drawing) -> None:
    def typed(point: dict[str, float]) -> Outcome:
        return partial(_stroke, True, [(point["x1"], point["x2"])])

    bar = visit.toolbar
    bar.segments("Brush", "brush", BRUSHES, "A", unlabelled=True)
    bar.button("Undo", _undo, disabled=not visit.context.kept.get("drawings"))
    bar.button("Clear", partial(_undoable, Drawing()), disabled=not drawing.points)
    form = bar.group("popover", "Type a point").group("form", "point")
    form.add(*(Control("number", x, x, SIDE / 2, bounds=(0.0, float(SIDE), 0.5)) for x in AXES))
    form.add(Control("button", "Use the brush here", "Use the brush here", act=typed))


def _dragged(click: Click) -> Outcome:
    return partial(_stroke, *click.item)


def _stroke(begins: bool, path: Sequence[tuple[float, float]], now: State) -> Outcome:
    """Use the brush along a path. A drag arrives in parts, and one Undo takes back all of them."""
    before, brush = sources.drawing(now.link), now.link.choice("brush", BRUSHES, "A")
    new = before.erased(path) if brush == "erase" else before.painted(path, CLASSES.index(brush))
    return _undoable(new, now) if begins else _changes(new, now.link)


def _undoable(new: Drawing, now: State) -> Effect:
    """Change to this drawing, and keep the present one for Undo."""
    history = (*now.kept.get("drawings", ()), sources.drawing(now.link))
    return Effect(_changes(new, now.link), {"drawings": history[-UNDO_STEPS:]})


def _undo(now: State) -> Effect:
    earlier = list(now.kept.get("drawings", ()))
    while earlier and earlier[-1] == sources.drawing(now.link):
        earlier.pop()  # a stroke that changed nothing
    changes = _changes(earlier.pop(), now.link) if earlier else {}
    return Effect(changes, {"drawings": tuple(earlier)})


def _changes(drawing: Drawing, link: Link) -> Changes:
    """The changes that put a drawing in the link, and pick it if it has two classes."""
    points = {"points": drawing.written() or None, "source": "draw"}
    if drawing.classes_used > 1:
        return {**points, **sources.pick(sources.DRAWING)}
    return {**points, "data": None} if link.text("data") == sources.DRAWING else points


def describe(drawing: Drawing, fit: FittedTree | None, in_use: bool) -> tuple[str, str]:
    if fit is None:
        return "Click or drag on the plane to add points.", "A tree is fitted to them as you draw."
    points, splits = bold(count(len(drawing.points), "point")), count(len(fit.tree.splits), "split")
    if drawing.classes_used < 2:
        advice = "Change brush, and draw another."
        return f"With {points} of one class there is nothing to split.", advice
    limit = f"That is the limit of {MAX_POINTS:,} points. " * (len(drawing.points) == MAX_POINTS)
    return (
        f"The tree for your {points} has {accent(splits)} and depth {fit.tree.depth}.",
        limit + "The other pages now use this drawing." * in_use,
    )


def pad(fit: FittedTree | None, size: Size) -> Figure:
    """The plane to draw on, with the drawing's tree if there is one. Drags on it are reported."""
    values = fit.X.T if fit else np.empty((2, 0))
    x, y = (Axis(i, name, values[i], 0, SIDE, 0) for i, name in enumerate(AXES))
    traces = [style.dots([], [], {})]
    if fit:
        scatter = Scatter(fit.data, x, y, fit.data.train)
        traces = [*Map(fit, fit.tree, scatter).leaves(), *scatter.traces()]
    look: style.Options = {"mirror": True, "showgrid": fit is None}
    across, up = x.layout(size.width - 110, **look), y.layout(size.height - 50, True, **look)
    layout = {"margin": {"l": 56, "r": 16, "t": 12, "b": 46}, "dragmode": False, "hovermode": False}
    figure = style.fixed(traces, across, up, meta={"pad": True}, **layout)
    return style.described(figure, scatter.in_words if fit else "An empty plane to draw on.")
