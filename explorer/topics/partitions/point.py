"""One point: follow a row to its leaf, and find the least change that alters its prediction."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from explorer.charts import style
from explorer.charts.axes import TARGET, Axis
from explorer.charts.regions import Map
from explorer.charts.style import ACCENT, INK, PAPER, Figure, Size
from explorer.fitted import exports
from explorer.fitted.decision_path import Change, Probe
from explorer.fitted.scripts import explorer_script
from explorer.fitted.sentences import condition, verdict
from explorer.fitted.typed import box_text
from explorer.formats import number
from explorer.markup import accent, bold, plain, quiet, table
from explorer.topics.partitions import one_tree
from explorer.topics.partitions.one_tree import KEY_SETTINGS
from explorer.trees.arrays import Floats
from explorer.views import tree_panels
from explorer.views.actions import Outcome
from explorer.views.blocks import Click, Control, Look, Words
from explorer.views.controls import Group
from explorer.views.topic import Lesson
from explorer.views.value_box import value_box
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

NO_LEVEL = -1  # in the list of a feature's categories
ARROWHEAD = {"symbol": "arrow", "angleref": "previous", "size": [0, 15], "color": INK, "opacity": 1}


def view(visit: Visit) -> View:
    probe, regions = one_tree.point_and_map(visit)
    one_tree.row_box(visit, probe, "Follow row")
    value_controls(visit.toolbar, probe, usual=regions.features[0])
    figure = point_chart(regions, probe, visit.size("space"))
    space = one_tree.map_panel(probe, regions, figure, partial(move_point, regions))
    tree = tree_panels.diagram(visit, probe.fit, probe.tree, probe.leaf, clickable=False)
    return View(
        say=describe(probe),
        grid='"tree space" 1fr / 1fr 1fr',
        panels=[replace(space, note=space.note or "click anywhere"), tree],
        script=explorer_script(probe.fit, probe.tree),
        models={"This tree": exports.of_tree(probe.fit, probe.tree)},
        extras={"Conditions": lambda: [Words("html", rule_table(probe))]},
    )


def value_controls(bar: Group, probe: Probe, usual: int) -> None:
    """Add the choice of a feature, which starts at `usual`, and a control for its value."""
    schema = probe.fit.schema
    titles = {str(i): name for i, name in enumerate(schema.names)}
    bar.add(Words("markdown", "and set its"))
    feature = int(bar.select("Feature", "edit", titles, str(usual), width=200, unlabelled=True))
    bar.add(Words("markdown", "to"))
    about, value = schema.features[feature], float(probe.values[feature])

    def set_to(new: float) -> Outcome:
        is_missing = about.categorical and new == NO_LEVEL
        return one_tree.edit(schema, {feature: math.nan if is_missing else new})

    if about.categorical:
        levels = dict(enumerate(map(str, about.levels))) | {NO_LEVEL: "missing or new"}
        code, look = NO_LEVEL if math.isnan(value) else int(value), Look(width=170, unlabelled=True)
        bar.add(Control("select", "value.category", "Value", code, set_to, levels, look=look))
    else:
        bar.add(value_box("Value", about, box_text(about, value), set_to))


def move_point(regions: Map, click: Click) -> Outcome:
    """A click on a point follows that row, and one anywhere else moves the point there."""
    if click.item is not None:
        return {"row": click.item, "at": None}
    if click.x is None or click.y is None:
        return None
    values = regions.values_at(click.x, click.y)
    for axis in (regions.scatter.x, regions.scatter.y):
        if axis.feature in values and not axis.codes:  # no finer than a click can mean
            digits = 2 - math.floor(math.log10(axis.high - axis.low))
            values[axis.feature] = round(values[axis.feature], digits)
    return one_tree.edit(regions.fit.schema, values)


def describe(probe: Probe) -> tuple[str, str]:
    fit, why = probe.fit, ", as for every row"
    truth = number(fit.y[probe.row]) if fit.data.is_regression else fit.data.y.iloc[probe.row]
    point = one_tree.name_of(probe) + ("" if probe.edits else f" (truly {plain(truth)})")
    if probe.rule:
        why = f", because {plain(one_tree.joined([*conditions(probe).values()]))}"
    if probe.stopped_by is not None:
        why += ". That has no branch here, so the node's majority decides"
    first = f"For {point} the tree predicts {accent(verdict(fit, probe.leaf))}{why}."
    if not probe.changes:
        return first, "No change to any one feature would alter that."
    change = probe.changes[0]
    name, now = fit.wording.name(change.feature), _value(probe, change.feature)
    return first, (
        f"The nearest change: move {plain(name)} from {plain(now)} "
        f"{bold(_destination(probe, change))}, and it predicts {bold(verdict(fit, change.leaf))}."
    )


def conditions(probe: Probe) -> dict[int, str]:
    """The conditions on the point's decision path, in words, by feature."""
    gaps = np.isnan(probe.values)
    return {f: condition(probe.fit, f, extent, gaps[f]) for f, extent in probe.rule.items()}


def _value(probe: Probe, feature: int) -> str:
    """The point's value as text, with enough digits to be on the right side of its thresholds."""
    value, wording = probe.values[feature], probe.fit.wording
    return wording.value(feature, value, beside=probe.rule[feature][:2])


def _destination(probe: Probe, change: Change) -> str:
    """Where to move a feature, in the very words that its box takes."""
    about, now = probe.fit.schema.features[change.feature], probe.values[change.feature]
    if about.levels:
        return f"to {probe.fit.wording.value(change.feature, change.value)}"
    way = "up " if change.value > now else "down " if change.value < now else ""
    return f"{way}to {box_text(about, change.value)}"


def rule_table(probe: Probe) -> str:
    """Each condition on the point's path, and the least change to that feature that matters."""
    fit, changes = probe.fit, {change.feature: change for change in probe.changes}
    if not probe.rule:
        return quiet("The tree has not asked anything yet.")
    rows, texts = [], conditions(probe)
    for feature in dict.fromkeys([*changes, *probe.rule]):
        effect = quiet("no change alone matters")
        if change := changes.get(feature):
            mark = accent if change is probe.changes[0] else plain
            effect = mark(f"{_destination(probe, change)}: {verdict(fit, change.leaf)}")
        rows.append([plain(texts[feature]), plain(_value(probe, feature)), effect])
    return table(["Its rule", "Its value", "Nearest change"], rows)


def point_chart(regions: Map, probe: Probe, size: Size) -> Figure:
    """The point, its region, and an arrow to the nearest change if that lies in the picture."""
    scatter = regions.scatter
    x, y = (_position(axis, probe.values, probe) for axis in (scatter.x, scatter.y))
    points = scatter.traces(regions.in_view, named=True)
    traces = [*regions.leaves(), regions.outline(probe.leaf), *points, *regions.names(size)]
    if probe.changes and (change := probe.changes[0]).feature in regions.features:
        moved = probe.values.copy()
        moved[change.feature] = change.value
        to_x, to_y = (_position(axis, moved, probe) for axis in (scatter.x, scatter.y))
        arrow = style.line([x, to_x], [y, to_y], {"color": INK, "width": 3})
        traces.append(arrow | {"mode": "lines+markers", "marker": ARROWHEAD})
    marker = {"color": ACCENT, "size": 17, "line": {"color": PAPER, "width": 2.5}}
    traces.append(style.dots([x], [y], marker))
    return scatter.figure(traces, size, regions.in_words, "A dot marks the point followed.")


def _position(axis: Axis, values: Floats, probe: Probe) -> float:
    value = probe.fit.y[probe.row] if axis.feature == TARGET else values[axis.feature]
    return float(replace(axis, values=np.array([value])).place(np.array([0]))[0])


LESSON = Lesson("One point", view, Choice("penguins"), key_settings=KEY_SETTINGS)
