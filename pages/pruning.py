"""Pruning: how much of the tree is worth keeping?"""

import streamlit as st

from explorer.figures.pruning import shuffle_strips
from explorer.formats import listing
from explorer.lessons import scripts
from explorer.lessons.pruning import methods_table
from explorer.studies import validation
from explorer.studies.fitting import TreeSpec
from explorer.studies.methods import compare_methods, result_of
from explorer.studies.penalties import LOSSES
from explorer.ui import cached, link, stage, widgets
from explorer.ui.controls import Sidebar
from explorer.ui.sources import Choice
from explorer.ui.views import pruning_lessons, stopping_lesson
from explorer.ui.views.pruning_lessons import penalty_of, validation_of

LESSONS = {"penalty": "Penalty", "validate": "Validate", "hand": "By hand", "early": "Stop early"}
MOST_ROWS, SHUFFLES = 5000, 10

lesson = link.choice("lesson", LESSONS, "penalty")
by_gain = lesson == "early" and link.text("rule") == "gain"
sidebar = Sidebar()
data = sidebar.dataset(
    Choice("xor") if by_gain else Choice("moons", rows=400, noise=0.7), validation.obstacle
)
data = sidebar.sample(data, MOST_ROWS)
algorithm, uses_all, plotted = (
    sidebar.algorithm(data),
    sidebar.uses_all_features(data),
    sidebar.plane(data),
)
with sidebar.main:
    losses = (
        {"likelihood": "Squared error, for AIC and BIC", "impurity": LOSSES["impurity"]}
        if data.is_regression
        else LOSSES
    )
    kind = widgets.select("Loss L", "loss", losses, "likelihood", resets=["alpha", "step"])
with sidebar.more:
    folds = widgets.slider("Folds", "folds", 2, 10, 5, help="k, in k-fold validation (`n_splits`).")
leaf = sidebar.smallest_leaf(sidebar.more)
scheme = validation.Scheme(
    link.choice("held", validation.SCHEMES, "folds"), folds, link.whole("shuffle", 0, 99_999, 0)
)
if lesson == "validate" and (rare := validation.rare_classes(data, folds)):
    sidebar.notice += (
        f" Too few rows of {listing(rare)} for one in each fold, so the folds ignore class."
    )

fit = cached.tree(
    data, TreeSpec(algorithm, tuple(data.X) if uses_all else plotted, min_samples_leaf=leaf)
)
penalty, shown = penalty_of(fit, kind), fit
header = stage.header("pruning", sidebar.notice)
with header:
    widgets.segments(
        "Lesson", "lesson", LESSONS, "penalty", resets=["step", "node"], **widgets.UNLABELLED
    )
if lesson == "penalty":
    tree = pruning_lessons.by_penalty(penalty, plotted, header)
elif lesson == "validate":
    tree = pruning_lessons.by_validation(penalty, scheme, plotted, header)
elif lesson == "hand":
    tree = pruning_lessons.by_hand(penalty, plotted)
elif by_gain:
    tree = stopping_lesson.by_least_gain(penalty_of(fit, "impurity"), plotted, header)
else:
    shown = stopping_lesson.by_limits(fit, scheme, plotted)
    tree = shown.tree

title, tab = stage.tabs("Methods", "Reshuffling", "Maths", "Python")
with tab:
    if title == "Methods":
        study, grid = validation_of(penalty, scheme), stopping_lesson.grid_of(fit, scheme)
        holdout = validation_of(penalty, scheme._replace(name="holdout")).folds[0]
        limited = cached.tree(data, grid.spec_at(grid.best))
        results = cached.about(
            data,
            (fit.spec, kind, scheme, "methods"),
            lambda: compare_methods(study, holdout, grid, limited),
        )
        st.html(methods_table(fit, {"The tree on screen": result_of(shown, tree)} | results))
    elif title == "Reshuffling":
        choices = cached.about(
            data,
            (fit.spec, kind, folds, "shuffles"),
            lambda: validation.choices_by_shuffle(penalty, folds, SHUFFLES),
            "Reshuffling",
        )
        strips = shuffle_strips(choices, stage.size("strips"))
        note = f"one dot for each of {SHUFFLES} shuffles of the same rows"
        stage.show(
            '"strips" 1fr / 1fr',
            stage.Panel("strips", "The size that each method chooses", strips, note),
            height=380,
            key="strips",
        )
    elif title == "Maths":
        stage.maths("pruning")
    else:
        st.code(scripts.pruning_script(shown, tree))
