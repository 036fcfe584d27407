"""The page's tree, which grows level by level, and the point in it that the link names."""

import math
import re

import numpy as np

from explorer.charts.legends import TEST_KEY, class_key
from explorer.charts.partitions import map_through
from explorer.charts.regions import Map
from explorer.charts.style import Figure
from explorer.fitted.decision_path import Probe
from explorer.fitted.tree import TreeSpec
from explorer.formats import exact, listing
from explorer.trees.schema import Schema
from explorer.views import cache, settings, tree_panels
from explorer.views.actions import Action, Outcome, State
from explorer.views.blocks import Panel, Words
from explorer.views.link import Changes, Link
from explorer.views.visit import Visit

KEY_SETTINGS = ("data", "leaf")
MOST_ROWS = 20_000  # for the lessons that fit many trees
USUAL_DEPTH, MOST_CONDITIONS = 4, 3
# One edit is feature_value, with m for missing and ~ between edits: at=0_185~3_m
_EDIT = re.compile(r"([0-9]{1,4})_(m|-?[0-9]+\.?[0-9]*(?:e-?[0-9]{1,3})?)")


def tree_spec(visit: Visit, among: list[str] | None = None) -> tuple[TreeSpec, tuple[str, ...]]:
    """The tree that the sidebar describes, and the features to plot, chosen `among` these."""
    algorithm = settings.algorithm(visit)
    features, plotted = settings.features(visit, among)
    leaf = settings.smallest_leaf(visit)
    return TreeSpec(algorithm, features, min_samples_leaf=leaf, growth="level"), plotted


def point_and_map(visit: Visit) -> tuple[Probe, Map]:
    """The link's point in the tree at the link's depth, and the regions in a plane through it."""
    spec, plotted = tree_spec(visit)
    fit = cache.tree(visit.data, spec)
    depth = visit.steps("Depth", fit.tree.depth, USUAL_DEPTH, resets=())
    row = tree_panels.slice_row(visit, fit, plotted)
    probe = Probe.edited(fit, fit.tree.to_depth(depth), row, _edits(visit.link, fit.schema))
    return probe, map_through(probe, plotted, np.arange(len(fit.y)))


def _edits(link: Link, schema: Schema) -> dict[int, float]:
    """The encoded values that the link gives the point, by feature, less any that cannot be."""
    edits = {}
    for column, text in _EDIT.findall(link.text("at")):
        feature, value = int(column), math.nan if text == "m" else float(text)
        if feature < len(schema.features) and not math.isinf(value):
            about = schema.features[feature]
            is_level = value in range(len(about.levels)) or text == "m"
            if is_level if about.categorical else not (about.time and abs(value) > 6e10):
                edits[feature] = value
    return edits


def edit(schema: Schema, values: dict[int, float]) -> Outcome:
    """The act that gives the point these values, and keeps its other edits."""

    def changes(state: State) -> Changes:
        edits = sorted((_edits(state.link, schema) | values).items())
        return {"at": "~".join(f"{f}_{'m' if math.isnan(v) else exact(v)}" for f, v in edits)}

    return changes


def row_box(visit: Visit, probe: Probe, label: str) -> None:
    """Add the box for the point's row, which counts from 1."""
    bar, rows = visit.toolbar.add(Words("markdown", label)), range(1, len(probe.fit.y) + 1)
    bar.number(label, "row", rows, probe.row + 1, resets=["at"], width=140, unlabelled=True)


def name_of(probe: Probe) -> str:
    if len(probe.edits) == len(probe.values):
        return "your point"
    return f"row {probe.row + 1:,}{' as edited' if probe.edits else ''}"


def map_panel(probe: Probe, regions: Map, figure: Figure, on_click: Action, key: str = "") -> Panel:
    """The panel for a figure of the regions. `key` is added to the legend of its points."""
    data, whole = probe.fit.data, regions.through is None
    title = "Feature space" if whole else f"A slice through {name_of(probe)}"
    key = class_key(data.classes) + (TEST_KEY if len(data.test) else "") + key
    return Panel("space", title, figure, regions.note, on_click, key)


def joined(conditions: list[str]) -> str:
    """The conditions as one phrase. If they are many, it counts all but the first few."""
    if len(conditions) <= MOST_CONDITIONS:
        return listing(conditions)
    named = conditions[: MOST_CONDITIONS - 1]
    return listing([*named, f"{len(conditions) - len(named)} more conditions hold"])
