"""The Data page's pad: points go into the link as they are drawn."""

import streamlit as st

from explorer.charts.legends import class_key
from explorer.charts.tree import tree_diagram
from explorer.data.drawing import CLASSES, MAX_POINTS, SIDE, Drawing
from explorer.fitted.tree import CLASSIFIERS, FittedTree, TreeSpec
from explorer.formats import count
from explorer.hosts.streamlit import tab
from explorer.markup import accent, bold, quiet
from explorer.topics.data.old_figures_overview import pad
from explorer.ui import cached, link, sources, stage, widgets
from explorer.ui.stage import Panel

UNDO_STEPS, AXES = 100, ("x1", "x2")
_BRUSHES = {name: f"Class {name}" for name in CLASSES} | {"erase": "Erase"}


def show() -> None:
    drawing, fit = sources.drawing(), None
    if drawing.points:
        data = sources.dataset(sources.Choice(sources.DRAWING))
        fit = cached.tree(data, TreeSpec(CLASSIFIERS["gini"], tuple(data.X)))
    stage.say(*_narrate(drawing, fit))
    with stage.toolbar():
        widgets.segments("Brush", "brush", _BRUSHES, "A", **widgets.UNLABELLED)
        widgets.button("Undo", _undo, disabled=not _history())
        widgets.button("Clear", lambda: _change(Drawing()), disabled=not drawing.points)
        with st.popover("Type a point"), st.form("point", border=False):
            for name in AXES:
                st.number_input(name, 0.0, float(SIDE), SIDE / 2, 0.5, key=f"point.{name}")
            st.form_submit_button("Use the brush here", on_click=link.act(_typed))

    figure, key = pad(fit, stage.size("pad")), class_key(CLASSES)
    tree = tree_diagram(fit, fit.tree, None, stage.size("tree")) if fit else quiet("No points yet.")
    stage.show(
        '"pad tree" 1fr / 1fr 1fr',
        Panel(
            "pad",
            "Click or drag",
            figure,
            on_click=lambda click: _stroke(*click.item),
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


def _history() -> tuple[Drawing, ...]:
    return tab.get("drawings", ())


def _typed() -> None:
    x, y = (st.session_state[f"point.{name}"] for name in AXES)
    _stroke(True, [(x, y)])


def _stroke(begins: bool, path: list[tuple[float, float]]) -> None:
    """A drag arrives in parts, and one Undo takes back all of them."""
    now, brush = sources.drawing(), link.choice("brush", _BRUSHES, "A")
    new = now.erased(path) if brush == "erase" else now.painted(path, CLASSES.index(brush))
    _change(new, remember=begins)


def _change(new: Drawing, remember: bool = True) -> None:
    if remember:
        tab.put("drawings", (*_history(), sources.drawing())[-UNDO_STEPS:])
    _write(new)


def _undo() -> None:
    earlier = list(_history())
    while earlier and earlier[-1] == sources.drawing():
        earlier.pop()  # a stroke that changed nothing
    if earlier:
        _write(earlier.pop())
    tab.put("drawings", tuple(earlier))


def _write(drawing: Drawing) -> None:
    link.write(points=drawing.written() or None)
    if drawing.classes_used > 1:
        sources.pick(sources.DRAWING)
    elif link.text("data") == sources.DRAWING:
        link.write(data=None)
