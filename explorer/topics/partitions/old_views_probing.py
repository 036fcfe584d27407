"""The point that Partitions follows and slices through, kept in the link."""

import math
import re

import streamlit as st

from explorer.charts.regions import Map
from explorer.fitted.decision_path import Probe
from explorer.fitted.tree import FittedTree
from explorer.fitted.typed import box_text
from explorer.formats import exact
from explorer.trees.tree import Tree
from explorer.ui import link, widgets
from explorer.ui.stage import Click
from explorer.ui.views import tree_panel, value_box


def current(fit: FittedTree, tree: Tree, plotted: tuple[str, ...]) -> Probe:
    """The link gives a row from 1, and edits as feature_value joined by ~, such as 0_185~3_m."""
    row = tree_panel.slice_row(fit, plotted)
    edits = {}
    for column, text in re.findall(
        r"([0-9]{1,4})_(m|-?[0-9]+\.?[0-9]*(?:e-?[0-9]{1,3})?)", link.text("at")
    ):
        feature, value = int(column), math.nan if text == "m" else float(text)
        if feature < len(fit.schema.features) and not math.isinf(value):
            about = fit.schema.features[feature]
            is_level = value in range(len(about.levels)) or text == "m"
            if is_level if about.categorical else not (about.time and abs(value) > 6e10):
                edits[feature] = value
    return Probe.edited(fit, tree, row, edits)


def edit(probe: Probe, values: dict[int, float]) -> None:
    edits = sorted((probe.edits | values).items())
    link.write(at="~".join(f"{f}_{'m' if math.isnan(v) else exact(v)}" for f, v in edits))


def clicked(probe: Probe, plan: Map, click: Click) -> None:
    """A click on a point follows that row, and one anywhere else moves the point there."""
    if click.item is not None:
        link.write(row=click.item, at=None)
    elif click.x is not None and click.y is not None:
        values = plan.values_at(click.x, click.y)
        for axis in (plan.scatter.x, plan.scatter.y):
            if axis.feature in values and not axis.codes:  # no finer than a click can mean
                digits = 2 - math.floor(math.log10(axis.high - axis.low))
                values[axis.feature] = round(values[axis.feature], digits)
        edit(probe, values)


def row_box(probe: Probe, label: str) -> None:
    st.markdown(label, width="content")
    rows = len(probe.fit.y)
    widgets.stepper(
        label, "row", 1, rows, probe.row + 1, resets=["at"], width=140, **widgets.UNLABELLED
    )


def value_boxes(probe: Probe, first: int) -> None:
    """Choose a feature, `first` to begin with, and type its value."""
    schema = probe.fit.schema
    titles = {str(i): name for i, name in enumerate(schema.names)}
    st.markdown("and set its", width="content")
    feature = int(
        widgets.select("Feature", "edit", titles, str(first), width=200, **widgets.UNLABELLED)
    )
    st.markdown("to", width="content")
    about, value = schema.features[feature], float(probe.values[feature])

    def typed(new: float) -> None:
        edit(probe, {feature: math.nan if about.categorical and new < 0 else new})

    if about.categorical:
        names = {code: str(level) for code, level in enumerate(about.levels)} | {
            -1: "missing or new"
        }
        code = -1 if math.isnan(value) else int(value)
        options = {"options": list(names), "format_func": names.__getitem__, "width": 170}
        widgets.controlled(
            st.selectbox, "Value", "value.category", code, typed, **options, **widgets.UNLABELLED
        )
    else:
        value_box.show("Value", about, box_text(about, value), typed)
