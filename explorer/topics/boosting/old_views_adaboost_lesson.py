"""The Boosting lesson that steps through AdaBoost."""

from dataclasses import replace

from streamlit.delta_generator import DeltaGenerator

from explorer.charts.errors import error_curves, error_key
from explorer.charts.legends import MISTAKE_KEY, class_key
from explorer.charts.members import member_map
from explorer.data.dataset import Dataset
from explorer.ensembles.adaboost import NoBetterThanChance
from explorer.fitted.ensemble import EnsembleSpec
from explorer.fitted.scripts import construction, fitting_script
from explorer.formats import count
from explorer.topics.boosting import old_lessons_boosting as words
from explorer.topics.boosting.old_studies import Reweighting
from explorer.ui import cached, stage
from explorer.ui.controls import Sidebar
from explorer.ui.saving import Shown
from explorer.ui.stage import Panel
from explorer.ui.views import ensemble_panels as panels
from explorer.ui.views import tree_panel

USUAL_ROUND = 3


def show(
    data: Dataset,
    spec: EnsembleSpec,
    plotted: tuple[str, ...],
    header: DeltaGenerator,
    sidebar: Sidebar,
) -> Shown:
    encoded = cached.encoded(data, spec.features)
    row = panels.slice_row(encoded, plotted, sidebar.more)
    plane = panels.surface(encoded, plotted, row)
    try:
        fit = cached.ensemble(data, spec)
    except NoBetterThanChance:
        stage.say(words.AT_CHANCE)
        stage.show('"rows" 1fr / 1fr', panels.rows_alone(plane))
        return Shown(
            fitting_script(data, spec.features, [], [construction(spec), "model.fit(X, y)"]), {}
        )
    number = panels.chosen_round(header, "Round", fit.rounds, USUAL_ROUND)
    if not number:
        stage.say(*words.describe_equal_weights(data))
        stage.show('"rows" 1fr / 1fr', panels.rows_alone(plane))
        return panels.saved(fit, number)

    step = Reweighting(fit, number)
    stage.say(*words.describe_reweighting(step))
    plan = panels.member_plan(step.member, plane)
    focus, weights = tree_panel.in_focus(plan.tree), step.weights * len(data.train)
    newest = member_map(plan, stage.size("one"), weights, focus, step.wrong)
    vote = plane.figure(
        fit.outcomes_on(plane.grid, number), plane.scatter.traces(), stage.size("all")
    )
    curves = error_curves(fit.errors, number, False, "rounds")
    stage.show(
        '"one all tree" 1fr "one all errors" 1fr / 5fr 5fr 4fr',
        Panel("one", f"Round {number}", newest, "size is weight", key=MISTAKE_KEY),
        Panel(
            "all",
            f"The vote of {count(number, 'tree')}",
            vote,
            panels.slice_note(plane, row),
            key=class_key(data.classes),
        ),
        replace(tree_panel.panel(step.member, plan.tree, focus), title="The new tree"),
        Panel("errors", "Error", curves, "", panels.clicked_round, error_key(fit.errors)),
    )
    return panels.saved(fit, number)
