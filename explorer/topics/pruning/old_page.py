"""Pruning: how much of the tree is worth keeping?"""

import streamlit as st

from explorer.fitted import exports, scripts, validation
from explorer.fitted.tree import TreeSpec
from explorer.topics.pruning import old_views_pruning_lessons as pruning_lessons
from explorer.topics.pruning import old_views_pruning_tabs as pruning_tabs
from explorer.topics.pruning import old_views_stopping_lesson as stopping_lesson
from explorer.topics.pruning.old_lessons_pruning import rare_class_notice
from explorer.topics.pruning.old_studies import losses_for
from explorer.topics.pruning.old_studies_methods import result_of
from explorer.topics.pruning.old_views_pruning_lessons import penalty_of
from explorer.ui import below, cached, link, sources, widgets
from explorer.ui.controls import Sidebar
from explorer.ui.sources import Choice
from explorer.ui.switch import Lesson, Lessons

TITLES = {"penalty": "Penalty", "validate": "Validate", "hand": "By hand", "early": "Stop early"}
NOISY = Choice("moons", rows=400, noise=0.7)
MOST_ROWS = 5000

by_gain = link.text("lesson") == "early" and link.text("rule") == "gain"
own = Choice("xor") if by_gain else NOISY
lessons = Lessons("pruning", {n: Lesson(t, own, validation.obstacle) for n, t in TITLES.items()})
lesson = lessons.name
sidebar = Sidebar(lessons, key_settings=("data", "noise"))
data = sidebar.dataset()
if by_gain and not sources.picked():
    sidebar.notice += " This rule is shown on XOR, where it fails. The sidebar has other data."
data = sidebar.sample(data, MOST_ROWS)
algorithm = sidebar.algorithm(data)
features, plotted = sidebar.features(data)
with sidebar.main:
    kind = widgets.select(
        "Loss L", "loss", losses_for(data), "likelihood", resets=["alpha", "step"]
    )
with sidebar.more:
    folds = widgets.slider("Folds", "folds", 2, 10, 5, help="k, in k-fold validation (`n_splits`).")
spec = TreeSpec(algorithm, features, min_samples_leaf=sidebar.smallest_leaf())
held = link.choice("held", validation.SCHEMES, "folds")
scheme = validation.Scheme(held, folds, pruning_lessons.shuffle())

if lesson == "validate":
    sidebar.notice += rare_class_notice(data, folds)
header = sidebar.header()
fit = shown = cached.tree(data, spec)
penalty = penalty_of(fit, kind)
if lesson == "penalty":
    tree = pruning_lessons.by_penalty(penalty, plotted, header)
elif lesson == "validate":
    shown, tree = pruning_lessons.by_validation(penalty, scheme, plotted, header)
elif lesson == "hand":
    tree = pruning_lessons.by_hand(penalty, plotted)
elif by_gain:
    tree = stopping_lesson.by_least_gain(penalty_of(fit, "impurity"), plotted, header)
else:
    shown = stopping_lesson.by_limits(fit, scheme, plotted)
    tree = shown.tree

extras = {
    "Methods": lambda: pruning_tabs.methods(penalty, scheme, result_of(shown, tree)),
    "Reshuffling": lambda: pruning_tabs.reshuffling(penalty, folds),
}
models = {"This tree": exports.of_tree(shown, tree)}
below.tabs("pruning", lambda: st.code(scripts.pruning_script(shown, tree)), models, extras)
