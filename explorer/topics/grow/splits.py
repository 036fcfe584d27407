"""Grow: step through a tree's splits, and see why each one won."""

from explorer.charts.errors import error_curves, error_key
from explorer.charts.gains import gain_chart
from explorer.charts.legends import class_key
from explorer.fitted import exports
from explorer.fitted.growth import Step
from explorer.fitted.scripts import explorer_script, fitting_script, size_limit
from explorer.fitted.tree import FittedTree, TreeSpec
from explorer.formats import call
from explorer.markup import preformatted, quiet
from explorer.topics.grow import hand_splits, my_turn
from explorer.topics.grow.node_histogram import node_histogram
from explorer.topics.grow.sentences import narrate, ranking_table, rule_text
from explorer.trees.tree import Tree
from explorer.views import cache, settings, tree_panels
from explorer.views.blocks import Block, Panel, Stage, Words
from explorer.views.controls import Group
from explorer.views.sources import OF_TREE
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, clicked_step

ORDERS = {"best_first": "Best first", "level": "Level by level"}


def view(visit: Visit) -> View:
    own = cache.tree(visit.data, tree_spec(visit))
    fit, trouble = hand_splits.in_link(visit.link, own) if visit.link.flag("turn") else (own, "")
    step = tree_panels.growth_step(visit, fit, usual=1)
    is_my_turn = visit.header.toggle("My turn", "turn", resets=["cut"])
    cutting = my_turn.toolbar(visit, step, own, trouble) if is_my_turn else None

    tree = tree_panels.diagram(visit, fit, step.tree, step.node)
    space, third = tree_panels.space(visit, step, cutting), gains(visit, step, cutting)
    if cutting is not None:
        space, third = my_turn.taking_cuts(step, cutting, space, third)
    heights = (10 if fit.schema.categorical.all() else 13), 8
    if visit.link.text("tab") == "rules" and (visit.presenting or visit.context.on_tour):
        third = Panel("rules", "The same tree as rules", preformatted(rule_text(step)))
        heights = 1, 1
    return View(
        say=narrate(step, is_my_turn),
        grid=f'"tree space" {heights[0]}fr "tree {third.name}" {heights[1]}fr / 1fr 1fr',
        panels=[tree, space, third],
        script=lambda: both_scripts(visit, step),
        models={"This tree": exports.of_tree(fit, step.tree)},
        extras={
            "Why this split?": lambda: [why(visit, step)],
            "Errors": lambda: [errors(step, own)],
            "Rules": lambda: [Words("code", rule_text(step))],
        },
    )


def tree_spec(visit: Visit) -> TreeSpec:
    algorithm = settings.algorithm(visit)
    features = tuple(visit.data.X) if settings.uses_all_features(visit) else settings.axes(visit)
    tip = "Which leaf is split next. scikit-learn goes best first under `max_leaf_nodes`."
    growth = visit.more.segments("Order", "order", ORDERS, "best_first", OF_TREE, help=tip)
    tip = "The most questions on the way to any leaf (`max_depth`)."
    depth = visit.sidebar.stops("Depth", "depth", [*range(1, 13), None], None, help=tip)
    return TreeSpec(algorithm, features, depth, settings.smallest_leaf(visit), growth)


def gains(visit: Visit, step: Step, cutting: int | None) -> Panel:
    title = "Gain of every possible cut in this node"
    if step.is_pure:
        return Panel("gains", title, quiet("The node is pure, so no cut can gain anything."))
    if not step.candidates.ranking.order:
        return Panel("gains", title, quiet("No cut is possible here."))
    figure, note = gain_chart(step, visit.size("gains"), cutting)
    key = class_key(step.fit.data.classes) if step.fit.schema.categorical.all() else ""
    return Panel("gains", title, figure, note, key=key)


def why(visit: Visit, step: Step) -> Stage:
    figure, key = node_histogram(step, visit.size("histogram")), class_key(step.fit.data.classes)
    panels = [
        Panel("ranking", "Every feature's best cut", ranking_table(step)),
        Panel("histogram", "The node's training rows", figure, key=key),
    ]
    return Stage('"ranking histogram" 1fr / 1fr 1fr', panels, height=360, name="why")


def errors(step: Step, own: FittedTree) -> Stage:
    """`own` is the algorithm's tree, whose errors are drawn too if the learner's differs."""
    fit, rival = step.fit, None if step.fit.spec == own.spec else own.errors
    figure = error_curves(fit.errors, step.number, fit.data.is_regression, "splits", rival)
    note = "click to go to a step" if len(fit.data.test) else "no rows are kept for testing"
    key = error_key(fit.errors, rival)
    panel = Panel("errors", "Error as the tree grows", figure, note, clicked_step, key)
    return Stage('"errors" 1fr / 1fr', [panel], height=380, name="errors")


def both_scripts(visit: Visit, step: Step) -> list[Block]:
    """Ours beside scikit-learn's."""
    if obstacle := scikit_learn_obstacle(step.fit, step.tree):
        theirs = Words("caption", obstacle)
    else:
        theirs = Words("python", scikit_learn_script(step.fit, step.tree))
    ours = Words("python", explorer_script(step.fit, step.tree))
    return [Group(visit.link, "columns").add(ours, theirs)]


def scikit_learn_obstacle(fit: FittedTree, shown: Tree) -> str | None:
    """Why scikit-learn cannot grow this tree, if it cannot."""
    if any(split.after < len(shown.splits) for split in fit.spec.by_hand):
        return "scikit-learn cannot carry on from a split made by hand."
    if not set(fit.spec.features) <= set(fit.data.numbers):
        return "scikit-learn's trees cannot split a column of categories or dates."
    if fit.spec.algorithm.criterion == "gain_ratio":
        return "scikit-learn has no gain ratio."
    if fit.spec.growth == "level" and 1 < len(shown.splits) < len(fit.tree.splits):
        return "scikit-learn cannot stop part-way through growing level by level."
    return None


def scikit_learn_script(fit: FittedTree, shown: Tree) -> str:
    kind = "DecisionTreeRegressor" if fit.data.is_regression else "DecisionTreeClassifier"
    parameters = (
        fit.spec.parameters() | size_limit(fit, shown) | {"growth": None, "random_state": 0}
    )
    lines = [
        "# Where cuts tie, scikit-learn picks one at random, so its tree may differ there.",
        call(f"model = {kind}", **parameters),
        "model.fit(X, y)",
        "print(export_text(model, feature_names=features, max_depth=model.get_depth()))",
    ]
    imports = [f"from sklearn.tree import {kind}, export_text"]
    return fitting_script(fit.data, fit.spec.features, lines, imports)


LESSON = Lesson(
    "Grow",
    view,
    Choice("penguins"),
    key_settings=("data", "algorithm"),
    modes=["step=99999", "turn=true&algorithm=id3", "algorithm=ratio&order=level&tab=rules"],
)
