"""Compare: forest or boosting, which wins here?"""

import streamlit as st

from explorer.topics.compare import old_views_compare_lessons as compare_lessons
from explorer.topics.compare import old_views_comparing as comparing
from explorer.topics.compare.old_lessons_comparison import models_table
from explorer.topics.compare.old_studies_comparison import obstacle
from explorer.ui import below, widgets
from explorer.ui.controls import Sidebar
from explorer.ui.sources import Choice
from explorer.ui.switch import Lesson, Lessons

TITLES = ("Shapes", "Scores", "Tuning", "Rules", "Peers")
# The same in every lesson, since the others leave the verdict to Scores.
OWN_DATA = Choice("spirals", rows=1000, noise=0.4)

lessons = Lessons("compare", {t.lower(): Lesson(t, OWN_DATA, obstacle) for t in TITLES})
lesson = lessons.name
sidebar = Sidebar(lessons, key_settings=("data", "wrong"), without=["test"])
data = comparing.rows_for(sidebar)
with sidebar.main:
    comparing.highlight_control(data)
features, plotted = sidebar.features(data) if lesson == "shapes" else (tuple(data.X), ())

header = sidebar.header()
field = comparing.field_of(data, features)
if lesson == "shapes":
    shown = compare_lessons.shapes(field, plotted, header, sidebar.more)
elif lesson == "scores":
    with sidebar.more:
        tip = "k, in k-fold validation (`n_splits`)."
        folds = widgets.slider("Folds", "folds", 3, 10, 10, help=tip)
    shown = compare_lessons.scores(field, folds)
elif lesson == "tuning":
    shown = compare_lessons.tuned(field)
elif lesson == "rules":
    shown = compare_lessons.rules(field)
else:
    shown = compare_lessons.peers(field)
field.arrivals.carry_on()

below.tabs("compare", *shown, {"Models": lambda: st.html(models_table(field.entries))})
