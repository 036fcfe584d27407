"""Regions: the boxes into which a tree cuts the plane, at each depth."""

import numpy as np

from explorer.charts.errors import error_curves, error_key
from explorer.charts.legends import MISTAKE_KEY
from explorer.charts.partitions import partition_chart
from explorer.fitted import exports
from explorer.fitted.scoring import error_name, error_text
from explorer.fitted.scripts import explorer_script
from explorer.fitted.sentences import condition, verdict
from explorer.fitted.tree import FittedTree
from explorer.formats import count
from explorer.markup import accent, bold, plain
from explorer.topics.partitions.one_tree import (
    KEY_SETTINGS,
    joined,
    map_panel,
    point_and_map,
    row_box,
)
from explorer.trees.regions import region_of
from explorer.trees.tree import ROOT, Tree
from explorer.views import tree_panels
from explorer.views.actions import Outcome
from explorer.views.blocks import Click, Panel
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, go_to, on_place

SHADES = {"class": "Colour by class", "probability": "By probability"}


def view(visit: Visit) -> View:
    probe, regions = point_and_map(visit)
    fit, tree, sliced = probe.fit, probe.tree, regions.through is not None
    node = tree_panels.in_focus(visit, tree) or ROOT
    shade, key = "class", ""
    if not tree.is_regression:
        shade = visit.toolbar.segments("Colour", "shade", SHADES, shade, unlabelled=True)
        key = MISTAKE_KEY
    if sliced:
        row_box(visit, probe, "Slice through row")

    def clicked(x: float, y: float) -> Outcome:
        leaf = regions.leaf_at(x, y)
        return tree_panels.focus(tree, ROOT if leaf == node else leaf)

    size = visit.size("space")
    figure = partition_chart(regions, node, size, shade == "probability", mistakes=True)
    return View(
        say=describe(fit, tree, node, sliced),
        grid='"tree space" 5fr "tree errors" 2fr / 1fr 1fr',
        panels=[
            map_panel(probe, regions, figure, on_place(clicked), key),
            tree_panels.diagram(visit, fit, tree, node or None),
            errors(fit, tree.depth),
        ],
        script=explorer_script(fit, tree),
        models={"This tree": exports.of_tree(fit, tree)},
    )


def describe(fit: FittedTree, tree: Tree, node: int, sliced: bool) -> tuple[str, str]:
    depth, (train, test) = tree.depth, fit.errors_by_depth
    boxes = accent(count(len(tree.leaves), "region"))
    scores = f"{bold(error_text(fit.data, train[depth]))} on training rows"
    if test is not None:
        scores += f" and {bold(error_text(fit.data, test[depth]))} on test rows"
    first = f"At depth {depth} the tree has {boxes}. Its {error_name(fit.data)} is {scores}."
    if node != ROOT:
        region = region_of(tree, fit.schema, node)
        where = joined([condition(fit, feature, extent) for feature, extent in region.items()])
        return first, f"Where {plain(where)}, it predicts {accent(verdict(fit, node))}."
    if sliced:
        return first, (
            "The other features keep one row's values. A faint point's own values lead elsewhere."
        )
    if test is not None:
        best = int(np.argmin(test[: depth + 1]))
        if (lowest := error_text(fit.data, test[best])) != error_text(fit.data, test[depth]):
            return first, (
                f"At depth {best} the {error_name(fit.data, 'test')} was lower, {lowest}: "
                "the later cuts suit the training rows, but not these new ones."
            )
    return first, "Each question is about one feature, so every border runs along an axis."


def errors(fit: FittedTree, depth: int) -> Panel:
    def go_to_depth(click: Click) -> Outcome:
        return None if click.x is None else go_to(max(round(click.x), 0), resets=())

    figure = error_curves(fit.errors_by_depth, depth, fit.data.is_regression, "")
    key = error_key(fit.errors_by_depth)
    return Panel("errors", "Error at each depth", figure, on_click=go_to_depth, key=key)


LESSON = Lesson(
    "Regions", view, Choice("moons"), key_settings=KEY_SETTINGS, modes=["shade=probability"]
)
