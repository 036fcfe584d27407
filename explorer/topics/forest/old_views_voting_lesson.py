"""The Forest lesson that adds one tree at a time."""

from dataclasses import replace

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from explorer.charts import members
from explorer.charts.errors import Curve, curves_chart, key_of
from explorer.charts.legends import WEIGHT_KEYS, class_key, line_key
from explorer.charts.points import colour_axis
from explorer.charts.style import TEST, TRAIN
from explorer.charts.surface import FIT, Surface
from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble
from explorer.fitted.tree import CLASSIFIERS, REGRESSOR, FittedTree, Role, TreeSpec
from explorer.formats import count
from explorer.topics.forest import old_lessons_forest as words
from explorer.topics.forest import old_studies_forests as forests
from explorer.topics.forest.old_figures_forest import ONE_TREE, OUT_OF_BAG
from explorer.trees.arrays import Floats
from explorer.ui import cached, link, stage
from explorer.ui.saving import Shown
from explorer.ui.stage import Click, Panel
from explorer.ui.views import ensemble_panels as panels
from explorer.ui.views import tree_panel

USUAL_TREES = 20


def show(
    data: Dataset,
    spec: EnsembleSpec,
    plotted: tuple[str, ...],
    header: DeltaGenerator,
    more: DeltaGenerator,
) -> tuple[Shown, FittedTree | None]:
    """Also gives the newest tree, if there is one yet."""
    fit = cached.ensemble(data, spec)
    trees = panels.chosen_round(header, "Tree", fit.rounds, USUAL_TREES)
    row = panels.row_box(fit.encoded, plotted, more)
    plane = panels.surface(fit.encoded, plotted, row)
    if not trees:
        stage.say(*words.describe_no_trees(data))
        stage.show('"rows" 1fr / 1fr', panels.rows_alone(plane))
        return panels.saved(fit, trees), None

    algorithm = REGRESSOR if data.is_regression else CLASSIFIERS["gini"]
    leaf = fit.model.min_samples_leaf
    lone = cached.tree(data, TreeSpec(algorithm, spec.features, min_samples_leaf=leaf))
    out_of_bag = cached.about(data, (spec, "out of bag"), lambda: forests.out_of_bag_errors(fit))
    member, drawn = fit.member(trees - 1, Role.BAGGED), forests.draws(fit, trees - 1)
    stage.say(*words.describe_tree(fit, trees, drawn, out_of_bag, lone))

    plan = panels.member_plan(member, plane)
    focus, colours = tree_panel.in_focus(plan.tree), colour_axis(data, shown=False)
    picture = members.member_map(
        plan, stage.size("one"), drawn.astype(float), focus, coloraxis=colours
    )
    stage.show(
        '"one all errors" 3fr "one all vote" 2fr / 5fr 5fr 4fr',
        Panel("one", f"Tree {trees}", picture, plan.note, key=WEIGHT_KEYS),
        _average(fit, trees, plane, row),
        _errors(fit, trees, out_of_bag, lone),
        _vote(fit, trees, row),
    )
    return panels.saved(fit, trees), member


def diagram(member: FittedTree) -> None:
    tree = tree_panel.panel(member, member.tree, tree_panel.in_focus(member.tree))
    stage.show('"tree" 1fr / 1fr', replace(tree, title="The newest tree"), height=440, key="tree")


def _average(fit: FittedEnsemble, trees: int, plane: Surface, row: int) -> Panel:
    def clicked(click: Click) -> None:
        if click.item is not None:
            link.write(row=click.item)

    traces = [*plane.scatter.traces(named=True), members.chosen_point(plane.scatter, row)]
    outcomes = fit.outcomes_on(plane.grid, trees)
    figure = plane.figure(outcomes, traces, stage.size("all"), hoverdistance=25)
    note = panels.slice_note(plane, row) or "click a point"
    return Panel("all", count(trees, "tree"), figure, note, clicked, class_key(fit.data.classes))


def _errors(fit: FittedEnsemble, trees: int, out_of_bag: Floats, lone: FittedTree) -> Panel:
    (kind, errors), (_, single) = fit.errors.judged, lone.errors.judged
    curves = [
        Curve("one tree", np.full(len(errors), single[-1]), ONE_TREE, marked=False),
        Curve("out of bag", out_of_bag, OUT_OF_BAG),
        Curve(kind, np.append(np.nan, errors[1:]), TEST if kind == "test" else TRAIN),
    ]
    figure = curves_chart(curves, trees, "trees", "RMS error" * fit.data.is_regression)
    return Panel("errors", "Error", figure, "", panels.clicked_round, key_of(curves))


def _vote(fit: FittedEnsemble, trees: int, row: int) -> Panel:
    def clicked(click: Click) -> None:
        if click.item is not None:
            panels.go(click.item)

    data, votes = fit.data, forests.votes_on(fit, row, trees)
    (outcome,) = fit.outcomes(fit.encoded.X[[row]], trees)
    key = line_key({"mean": FIT, "truth": members.TRUTH}) if data.is_regression else ""
    if data.is_regression:
        figure = members.guesses(votes[:, 0], outcome[0], data.target[row])
    else:
        unseen = cached.about(data, (fit.spec, "unseen", row), lambda: forests.unseen_by(fit, row))
        figure = members.ballots(data, votes, unseen, fit.rounds, stage.size("vote"))
    note = words.describe_vote(fit, row, votes, outcome)
    return Panel("vote", f"Row {row + 1:,}", figure, note, clicked, key)
