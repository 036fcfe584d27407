"""The Grow page's panels, and what a click on each one does."""

from functools import partial

import streamlit as st

from explorer.figures.errors import error_curves, error_key
from explorer.figures.gains import gain_chart
from explorer.figures.histogram import node_histogram
from explorer.figures.keys import class_key
from explorer.figures.plane import feature_space, step_map
from explorer.figures.regions import Map
from explorer.formats import count
from explorer.lessons import scripts
from explorer.lessons.growth import ranking_table
from explorer.lessons.markup import quiet
from explorer.studies.fitting import FittedTree
from explorer.studies.growth import Step
from explorer.ui import stage
from explorer.ui.stage import Click, Panel
from explorer.ui.views import growing, my_turn, tree_panel


def space(step: Step, cutting: int | None) -> Panel:
    """`cutting` is the feature that a click cuts, in the learner's turn."""
    plan = step_map(step, cutting)
    figure = feature_space(step, plan, stage.size("space"), cutting)
    whole, clicked = plan.tree is step.tree, partial(_select_region, step, plan)
    if cutting is not None:
        clicked = partial(my_turn.click_in_plane, step, plan, cutting)
    rows = count(len(step.contest.rows), step.fit.data.noun)
    title = "Feature space" if whole else f"This node's {rows}"
    return Panel("space", title, figure, plan.note, clicked, class_key(step.fit.data.classes))


def _select_region(step: Step, plan: Map, click: Click) -> None:
    if click.x is None or click.y is None:
        return
    leaf = plan.leaf_at(click.x, click.y)
    tree_panel.focus(
        step.tree,
        leaf if plan.tree is step.tree else [step.node, *step.tree.children(step.node)][leaf],
    )


def gains(step: Step, cutting: int | None) -> Panel:
    title = "Gain of every possible cut in this node"
    if step.is_pure:
        return Panel("gains", title, quiet("The node is pure, so no cut can gain anything."))
    if not step.contest.ranking.order:
        return Panel("gains", title, quiet("No cut is possible here."))
    figure, note = gain_chart(step, stage.size("gains"), cutting)
    clicked = None if cutting is None else partial(my_turn.click_on_gains, step)
    key = class_key(step.fit.data.classes) if step.fit.schema.categorical.all() else ""
    return Panel("gains", title, figure, note, clicked, key)


def ranking(step: Step) -> Panel:
    return Panel("ranking", "Every feature's best cut", ranking_table(step))


def histogram(step: Step) -> Panel:
    figure = node_histogram(step, stage.size("histogram"))
    return Panel(
        "histogram", "The node's training rows", figure, key=class_key(step.fit.data.classes)
    )


def errors(step: Step, own: FittedTree) -> Panel:
    def clicked(click: Click) -> None:
        if click.x is not None:
            growing.go(max(round(click.x), 0))

    fit, rival = step.fit, None if step.fit.spec == own.spec else own.errors
    figure = error_curves(fit.errors, step.number, fit.data.is_regression, "splits", rival)
    note = "click to go to a step" if len(fit.data.test) else "no rows are kept for testing"
    return Panel(
        "errors", "Error as the tree grows", figure, note, clicked, error_key(fit.errors, rival)
    )


def why(step: Step) -> None:
    grid = '"ranking histogram" 1fr / 1fr 1fr'
    stage.show(grid, ranking(step), histogram(step), height=360, key="why")


def by_step(step: Step, own: FittedTree) -> None:
    stage.show('"errors" 1fr / 1fr', errors(step, own), height=380, key="errors")


def python(step: Step) -> None:
    """Our script beside scikit-learn's."""
    ours, theirs = st.columns(2)
    ours.code(scripts.explorer_script(step.fit, step.tree))
    if obstacle := scripts.scikit_learn_obstacle(step.fit, step.tree):
        theirs.caption(obstacle)
    else:
        theirs.code(scripts.scikit_learn_script(step.fit, step.tree))
