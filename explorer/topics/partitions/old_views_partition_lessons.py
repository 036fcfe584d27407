"""Two lessons of the Partitions page that look at one tree: its regions, and one point's path."""

import numpy as np

from explorer.charts import partitions as figures
from explorer.charts.errors import error_curves, error_key
from explorer.charts.legends import MISTAKE_KEY, TEST_KEY, class_key
from explorer.charts.regions import Map
from explorer.fitted.decision_path import Probe
from explorer.topics.partitions import old_lessons_partitions as words
from explorer.topics.partitions import old_views_probing as probing
from explorer.trees.tree import ROOT
from explorer.ui import link, stage, widgets
from explorer.ui.stage import Click, Panel
from explorer.ui.views import tree_panel


def regions(probe: Probe, plotted: tuple[str, ...]) -> None:
    fit, tree = probe.fit, probe.tree
    node = tree_panel.in_focus(tree) or ROOT
    plan = figures.map_through(probe, plotted, np.arange(len(fit.y)))
    stage.say(*words.describe_regions(fit, tree, node, sliced=plan.through is not None))
    with stage.toolbar():
        shades, by_probability = (
            {"class": "Colour by class", "probability": "By probability"},
            False,
        )
        if not tree.is_regression:
            shade = widgets.segments("Colour", "shade", shades, "class", **widgets.UNLABELLED)
            by_probability = shade == "probability"
        if plan.through is not None:
            probing.row_box(probe, "Slice through row")

    def region_clicked(click: Click) -> None:
        if click.x is not None and click.y is not None:
            leaf = plan.leaf_at(click.x, click.y)
            tree_panel.focus(tree, ROOT if leaf == node else leaf)

    def curve_clicked(click: Click) -> None:
        if click.x is not None:
            link.write(step=max(round(click.x), 0))

    figure = figures.partition(plan, node, stage.size("space"), by_probability, mistakes=True)
    errors = error_curves(fit.errors_by_depth, tree.depth, tree.is_regression, "")
    key = _key(plan) + (MISTAKE_KEY if not tree.is_regression else "")
    stage.show(
        '"tree space" 5fr "tree errors" 2fr / 1fr 1fr',
        Panel("space", title_of(plan, probe), figure, plan.note, region_clicked, key),
        tree_panel.panel(fit, tree, node or None),
        Panel(
            "errors",
            "Error at each depth",
            errors,
            on_click=curve_clicked,
            key=error_key(fit.errors_by_depth),
        ),
    )


def follow(probe: Probe, plotted: tuple[str, ...]) -> None:
    plan = figures.map_through(probe, plotted, np.arange(len(probe.fit.y)))
    stage.say(*words.describe_probe(probe))
    with stage.toolbar():
        probing.row_box(probe, "Follow row")
        probing.value_boxes(probe, first=plan.features[0])
    figure = figures.followed_point(plan, probe, stage.size("space"))
    note = plan.note or "click anywhere"
    stage.show(
        '"tree space" 1fr / 1fr 1fr',
        Panel(
            "space",
            title_of(plan, probe),
            figure,
            note,
            lambda c: probing.clicked(probe, plan, c),
            _key(plan),
        ),
        tree_panel.panel(probe.fit, probe.tree, probe.leaf, clickable=False),
    )


def title_of(plan: Map, probe: Probe) -> str:
    return "Feature space" if plan.through is None else f"A slice through {words.name_of(probe)}"


def _key(plan: Map) -> str:
    return class_key(plan.fit.data.classes) + (TEST_KEY if len(plan.fit.data.test) else "")
