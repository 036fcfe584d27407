"""Partitions: what shapes can a tree draw?"""

import streamlit as st

from explorer.fitted.tree import TreeSpec
from explorer.topics.partitions import old_views_instability_lesson as instability_lesson
from explorer.topics.partitions import old_views_partition_lessons as partition_lessons
from explorer.topics.partitions import old_views_probing as probing
from explorer.topics.partitions import old_views_rotation_lesson as rotation_lesson
from explorer.topics.partitions.old_lessons_partitions import rule_table
from explorer.ui import below, cached, link, saving, stage
from explorer.ui.controls import Sidebar
from explorer.ui.sources import Choice
from explorer.ui.switch import Lesson, Lessons

LESSONS = {
    "regions": Lesson("Regions", Choice("moons")),
    "point": Lesson("One point", Choice("penguins")),
    "rotate": Lesson("Rotate", Choice("diagonal"), rotation_lesson.cannot_serve),
    "instability": Lesson("Instability", Choice("moons")),
}
MOST_ROWS = 20_000  # for the lessons that fit many trees
USUAL_DEPTH = 4

lessons = Lessons("partitions", LESSONS)
lesson = lessons.name
sidebar = Sidebar(lessons, key_settings=("data", "leaf"))
data = sidebar.dataset()
if lesson in ("rotate", "instability"):
    data = sidebar.sample(data, MOST_ROWS)
algorithm = sidebar.algorithm(data)
features, plotted = sidebar.features(data, data.numbers if lesson == "rotate" else None)
spec = TreeSpec(algorithm, features, min_samples_leaf=sidebar.smallest_leaf(), growth="level")

header = sidebar.header()


def chosen_depth(deepest: int, usual: int) -> int:
    depth = link.whole("step", 0, deepest, min(usual, deepest))
    with header:
        stage.transport("Depth", depth, deepest, lambda depth: link.write(step=depth))
    return depth


if lesson == "rotate":
    shown = rotation_lesson.show(data, spec, plotted, header)
elif lesson == "instability":
    fits = instability_lesson.fits(data, spec, sidebar.choice.seed)
    deepest = max(fit.tree.depth for fit in fits.values())
    depth = chosen_depth(deepest, usual=deepest)
    shown = instability_lesson.show(data, fits, depth, plotted, sidebar.choice.seed)
else:
    fit = cached.tree(data, spec)
    depth = chosen_depth(fit.tree.depth, USUAL_DEPTH)
    probe = probing.current(fit, fit.tree.to_depth(depth), plotted)
    show = partition_lessons.regions if lesson == "regions" else partition_lessons.follow
    show(probe, plotted)
    shown = saving.Shown.tree(fit, probe.tree)

extras = {"Conditions": lambda: st.html(rule_table(probe))} if lesson == "point" else {}
below.tabs("partitions", *shown, extras)
