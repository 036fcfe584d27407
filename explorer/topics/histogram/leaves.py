"""Leaf-wise: the first tree grown best leaf first and level by level, and the loss of each."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from explorer.charts import style
from explorer.charts.legends import line_key
from explorer.charts.style import ACCENT, INK
from explorer.data.dataset import Dataset
from explorer.fitted.boosting import Round, diverged, losses
from explorer.fitted.ensemble import FittedEnsemble, fit_ensemble
from explorer.fitted.growth import first_splits
from explorer.fitted.scoring import loss_name
from explorer.fitted.scripts import construction, fitting_script
from explorer.fitted.tree import Errors
from explorer.formats import number
from explorer.markup import accent, bold, capital
from explorer.topics.histogram.first_tree import (
    LEAVES,
    after_splits,
    class_note,
    export_after,
    first_tree,
    sampled,
)
from explorer.topics.histogram.skeleton import shows_cards, tree_panel
from explorer.trees.compiled.bins import MAX_BINS
from explorer.trees.progress import in_turn, reported
from explorer.trees.tree import Tree
from explorer.views import cache, settings
from explorer.views.blocks import Panel
from explorer.views.ensemble_panels import chosen_score
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, go_to

ORDERS = {"best_first": "Leaf-wise", "level": "Depth-wise"}
ORDER_LOOKS = {
    "Leaf-wise": {"color": ACCENT, "width": 3},
    "Depth-wise": {"color": INK, "width": 2.5, "dash": "dash"},
}
USUAL_SPLITS = 9


def view(visit: Visit) -> View:
    data = sampled(visit)
    score, cards, leaf = chosen_score(visit), shows_cards(visit), settings.smallest_leaf(visit)
    growths = [
        cache.about(data, (order, leaf), partial(growth, data, order, leaf), "Growing the trees")
        for order in ORDERS
    ]
    rounds = [Round(each.fit, 1, score) for each in growths]
    last = max(len(each.member.tree.splits) for each in rounds)
    splits = visit.steps("Split", last, USUAL_SPLITS)
    trees = [first_splits(each.member, splits) for each in rounds]

    panels, depth = [], max(4, *(tree.depth for tree in trees))
    for (order, title), first, tree in zip(ORDERS.items(), rounds, trees, strict=True):
        title = f"{title} {class_note(first)}".strip()
        panels.append(tree_panel(visit, order, title, first.member, tree, cards, depth))
    panels.append(loss_panel(growths, "training", splits, last))
    if len(data.test):
        panels.append(loss_panel(growths, "test", splits, last))
    lower = panels[-1].name
    return View(
        say=describe(growths, trees, splits),
        grid=f'"best_first level training" 1fr "best_first level {lower}" 1fr / 6fr 6fr 5fr',
        panels=panels,
        script=script(growths[0], splits),
        models={each.title: export_after(each.fit, splits) for each in growths},
    )


class Growth(NamedTuple):
    title: str
    fit: FittedEnsemble
    loss: Errors  # after 0, 1, 2, … splits: the mean log loss, or the RMS error


def growth(data: Dataset, order: str, smallest_leaf: int) -> Growth:
    limits = {"max_leaf_nodes": LEAVES, "min_samples_leaf": smallest_leaf, "max_bins": MAX_BINS}
    fit = fit_ensemble(data, first_tree(data, tuple(data.X), **limits, growth=order))
    stages = [after_splits(fit, splits) for splits in range(LEAVES)]
    parts = [rows for rows in (data.train, data.test) if len(rows)]
    train, *test = in_turn(
        lambda rows: np.array([losses(stage, rows)[-1] for stage in reported(stages, LEAVES)]),
        parts,
    )
    return Growth(ORDERS[order], fit, Errors(train, test[0] if test else None))


def describe(growths: Sequence[Growth], trees: Sequence[Tree], splits: int) -> list[str]:
    """What each order gained by its last split, and whose loss is lower. Leaf-wise is first."""
    if not splits:
        return [
            f"Both trees start as one leaf. {accent('Leaf-wise')} growth always splits the leaf "
            "that gains most.",
            f"{bold('Depth-wise')} growth splits every leaf at one depth before it goes deeper.",
        ]
    (train, test), (other_train, other_test) = (growth.loss for growth in growths)
    data = growths[0].fit.data
    name = capital(loss_name(data, "training")) + " over all classes" * (len(data.classes) > 2)
    losses = f"{name}: {_lower_loss(train[splits], other_train[splits])}."
    if test is not None and other_test is not None:
        losses += f" On the test rows: {_lower_loss(test[splits], other_test[splits])}."
    if diverged(train)[splits] or diverged(other_train)[splits]:
        losses += f" A full step overshoots here: the loss began at {number(train[0])}."
    best, level = (_last_split(tree, splits) for tree in trees)
    return [
        f"For leaf {splits + 1}, {accent('leaf-wise')} growth {best}, "
        f"and {bold('depth-wise')} growth {level}.",
        losses,
    ]


def _last_split(tree: Tree, splits: int) -> str:
    if len(tree.splits) < splits:
        return "has nothing left to split"
    node = tree.nodes[tree.splits[-1]]
    return f"gains {number(node['gain']) if node['gain'] else 'nothing'} at depth {node['depth']}"


def _lower_loss(leaf_wise: float, depth_wise: float) -> str:
    if number(leaf_wise) == number(depth_wise):
        return f"{number(leaf_wise)} for both"
    winner = "leaf-wise" if leaf_wise < depth_wise else "depth-wise"
    low, high = sorted([leaf_wise, depth_wise])
    return f"{bold(winner)} is lower, {number(low)} against {number(high)}"


def loss_panel(growths: list[Growth], rows: str, splits: int, last: int) -> Panel:
    """Each order's loss on the "training" or the "test" rows, against the number of leaves."""
    traces, ends = [], []
    for growth in growths:
        loss = growth.loss.train if rows == "training" else growth.loss.test_or_train[1]
        look, tip = ORDER_LOOKS[growth.title], style.tooltip(f"{growth.title}: %{{y:.4~g}}")
        traces += [
            style.line(np.arange(last + 1) + 1, loss[: last + 1], look, **tip),
            style.dots([splits + 1], [loss[splits]], {"color": look["color"], "size": 12}),
        ]
        ends.append(f"{growth.title} ends at {number(loss[last])}")
    across = style.axis("leaves", range=[0, last + 2], dtick=5 if last > 9 else 1)
    name = loss_name(growths[0].fit.data, rows)
    return Panel(
        rows,
        capital(name),
        style.clickable_curves(traces, across, style.axis(nticks=5)),
        on_click=lambda click: go_to(max(round(click.x or 1) - 1, 0)),
        key=line_key(ORDER_LOOKS) if rows == "training" else "",
        description=f"The {name} against the number of leaves. {'. '.join(ends)}.",
    )


def script(growth: Growth, splits: int) -> str:
    data, spec = growth.fit.data, growth.fit.spec.but(max_leaf_nodes=max(splits, 1) + 1)
    metric, method = "log_loss", "predict_proba"
    if data.is_regression:
        metric, method = "root_mean_squared_error", "predict"
    loop = [
        construction(spec, growth="growth"),
        f'print(growth, "training loss", {metric}(y, model.fit(X, y).{method}(X)))',
    ]
    imports = [f"from sklearn.metrics import {metric}"]
    return fitting_script(data, spec.features, [f"for growth in {list(ORDERS)}:"], imports, loop)


LESSON = Lesson(
    "Leaf-wise",
    view,
    Choice("surface", rows=2500),
    key_settings=("data", "cards"),
    modes=["cards=true"],
)
