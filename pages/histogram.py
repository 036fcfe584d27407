"""Histogram: why is LightGBM so fast?"""

from functools import partial

import streamlit as st

from explorer.data.dataset import Dataset
from explorer.studies.binning import binnable
from explorer.studies.ensembles import affordable_rows
from explorer.studies.levels import categories
from explorer.ui import below, cached, link, stage
from explorer.ui.controls import Sidebar, left_behind
from explorer.ui.sources import Choice
from explorer.ui.views import histogram_lessons, timing_lesson

LESSONS = {"bins": "Bins", "categories": "Categories", "leaves": "Leaf-wise", "time": "Timing"}
OWN_DATA = {
    "bins": Choice("circles", rows=2500),
    "categories": Choice("deliveries"),
    "leaves": Choice("surface", rows=2500),
    "time": Choice("spheres"),
}
KEY_SETTING = {"bins": "bins", "categories": "cards", "leaves": "cards", "time": "data"}
NEEDS = {
    "bins": (binnable, "This lesson needs a feature that is a number."),
    "categories": (categories, "This lesson needs a category with 2 to 255 levels."),
}

lesson = link.choice("lesson", LESSONS, "bins")
sidebar = Sidebar(key_settings=("data", KEY_SETTING[lesson]), without=["rows"] * (lesson == "time"))


def usable(data: Dataset) -> list[str]:
    return cached.about(data, ("usable", lesson), lambda: NEEDS[lesson][0](data))


def obstacle(data: Dataset) -> str:
    return NEEDS[lesson][1] if lesson in NEEDS and not usable(data) else ""


data = sidebar.dataset(OWN_DATA[lesson], obstacle)
most = affordable_rows(data, len(data.classes) // 10 + 1)
if lesson != "time" and len(data.y) > most:
    sidebar.notice += f" To keep each step quick, this lesson uses a sample of {most:,} rows."
    data = cached.about(data, ("sample", most), partial(data.at_most, most))
header = stage.header("histogram", sidebar.notice)
stage.lessons(header, LESSONS, left_behind(OWN_DATA, lesson))
if trouble := obstacle(data):  # a feature may vary only in rows that are held out or not sampled
    stage.say(f"{trouble} None varies in these training rows, so try another seed.")
    st.stop()

if lesson == "bins":
    shown = histogram_lessons.by_bins(data, usable(data), sidebar, header)
elif lesson == "categories":
    shown = histogram_lessons.by_levels(data, usable(data), sidebar, header)
elif lesson == "leaves":
    shown = histogram_lessons.by_order(data, sidebar, header)
else:
    shown = timing_lesson.by_time(data, sidebar.choice, header)

below.tabs("histogram", *shown)
