"""The Data page's pad: points go into the link as they are drawn."""

import streamlit as st

from explorer.data.drawing import CLASSES, MAX_POINTS, SIDE, Drawing
from explorer.figures.keys import class_key
from explorer.figures.overview import pad
from explorer.figures.tree import tree_diagram
from explorer.formats import count
from explorer.lessons.markup import accent, bold, quiet
from explorer.studies.fitting import CLASSIFIERS, FittedTree, TreeSpec
from explorer.ui import cached, controls, link, sources, stage, widgets
from explorer.ui.stage import Panel

UNDO_STEPS = 100
_BRUSHES = {name: f"Class {name}" for name in CLASSES} | {"erase": "Erase"}


def show() -> None:
    drawing, fit = sources.drawing(), None
    if drawing.points:
        data = sources.dataset(sources.Choice(sources.DRAWING))
        fit = cached.tree(data, TreeSpec(CLASSIFIERS["gini"], tuple(data.X)))
    stage.say(*_narrate(drawing, fit))
    with stage.toolbar():
        brush = widgets.segments("Brush", "brush", _BRUSHES, "A", **widgets.UNLABELLED)
        st.button("Undo", on_click=_undo, disabled=not _history())
        st.button("Clear", on_click=_change, args=[Drawing()], disabled=not drawing.points)
        with st.popover("Type a point"):
            x, y = (st.number_input(name, 0.0, float(SIDE), SIDE / 2, 0.5) for name in ("x1", "x2"))
            st.button("Use the brush here", on_click=_stroke, args=[brush, True, [(x, y)]])

    figure, key = pad(fit, stage.size("pad")), class_key(CLASSES)
    tree = tree_diagram(fit, fit.tree, None, stage.size("tree")) if fit else quiet("No points yet.")
    stage.show(
        '"pad tree" 1fr / 1fr 1fr',
        Panel(
            "pad",
            "Click or drag",
            figure,
            on_click=lambda click: _stroke(brush, *click.item),
            key=key,
        ),
        Panel("tree", "The tree that fits them", tree),
    )


def _narrate(drawing: Drawing, fit: FittedTree | None) -> tuple[str, str]:
    if fit is None:
        return "Click or drag on the plane to add points.", "A tree is fitted to them as you draw."
    points, splits = bold(count(len(drawing.points), "point")), count(len(fit.tree.splits), "split")
    if drawing.classes_used < 2:
        return (
            f"With {points} of one class there is nothing to split.",
            "Change brush, and draw another.",
        )
    full = (
        f"That is the limit of {MAX_POINTS:,} points. " if len(drawing.points) == MAX_POINTS else ""
    )
    return (
        f"The tree for your {points} has {accent(splits)} and depth {fit.tree.depth}.",
        full
        + ("The other pages now use this drawing." if link.text("data") == sources.DRAWING else ""),
    )


def _history() -> list[Drawing]:
    return st.session_state.setdefault("drawing.history", [])


def _stroke(brush: str, begins: bool, path: list[tuple[float, float]]) -> None:
    """A drag arrives in parts, and one Undo takes back all of them."""
    now = sources.drawing()
    new = now.erased(path) if brush == "erase" else now.painted(path, CLASSES.index(brush))
    _change(new, remember=begins)


def _change(new: Drawing, remember: bool = True) -> None:
    if remember:
        _history()[:] = [*_history(), sources.drawing()][-UNDO_STEPS:]
    _write(new)


def _undo() -> None:
    while _history() and _history()[-1] == sources.drawing():
        _history().pop()  # a stroke that changed nothing
    if _history():
        _write(_history().pop())


def _write(drawing: Drawing) -> None:
    link.write(points=drawing.written() or None)
    if drawing.classes_used > 1:
        controls.pick(sources.DRAWING)
    elif link.text("data") == sources.DRAWING:
        link.write(data=None)
