"""Compare: forest or boosting, which wins here?"""

import streamlit as st

from explorer.lessons.comparison import models_table
from explorer.ui import below, link, stage, widgets
from explorer.ui.controls import Sidebar
from explorer.ui.sources import Choice
from explorer.ui.views import compare_lessons, comparing

LESSONS = {
    "shapes": "Shapes",
    "scores": "Scores",
    "tuning": "Tuning",
    "rules": "Rules",
    "peers": "Peers",
}
# The same in every lesson, since the others leave the verdict to Scores.
OWN_DATA = Choice("spirals", rows=1000, noise=0.4)

lesson = link.choice("lesson", LESSONS, "shapes")
sidebar = Sidebar(key_settings=("data", "wrong"), without=["test"])
data = comparing.rows_for(sidebar, OWN_DATA)
with sidebar.main:
    comparing.highlight_control(data)
features, plotted = sidebar.features(data) if lesson == "shapes" else (tuple(data.X), ())

header = stage.header("compare", sidebar.notice)
stage.lessons(header, LESSONS)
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
