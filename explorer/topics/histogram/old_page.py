"""Histogram: why is LightGBM so fast?"""

from functools import partial

import streamlit as st

from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import affordable_rows
from explorer.topics.histogram import old_views_histogram_lessons as histogram_lessons
from explorer.topics.histogram import old_views_timing_lesson as timing_lesson
from explorer.topics.histogram.old_studies_binning import binnable
from explorer.topics.histogram.old_studies_levels import categories
from explorer.ui import below, cached, stage
from explorer.ui.controls import Sidebar
from explorer.ui.sources import Choice
from explorer.ui.switch import Lesson, Lessons

KEY_SETTING = {"bins": "bins", "categories": "cards", "leaves": "cards", "time": "data"}


def numbers(data: Dataset) -> list[str]:
    return cached.about(data, "binnable", lambda: binnable(data))


def levels(data: Dataset) -> list[str]:
    return cached.about(data, "categories", lambda: categories(data))


def needs_number(data: Dataset) -> str:
    return "" if numbers(data) else "It needs a feature that is a number."


def needs_category(data: Dataset) -> str:
    return "" if levels(data) else "It needs a category with 2 to 255 levels."


LESSONS = {
    "bins": Lesson("Bins", Choice("circles", rows=2500), needs_number),
    "categories": Lesson("Categories", Choice("deliveries"), needs_category),
    "leaves": Lesson("Leaf-wise", Choice("surface", rows=2500)),
    "time": Lesson("Timing", Choice("spheres")),
}

lessons = Lessons("histogram", LESSONS)
lesson = lessons.name
sidebar = Sidebar(lessons, ("data", KEY_SETTING[lesson]), without=["rows"] * (lesson == "time"))
data = sidebar.dataset()
most = affordable_rows(data, len(data.classes) // 10 + 1)
if lesson != "time" and len(data.y) > most:
    sidebar.notice += f" To keep each step quick, this lesson uses a sample of {most:,} rows."
    data = cached.about(data, ("sample", most), partial(data.at_most, most))
header = sidebar.header()
# A feature may vary only in rows that are held out or not sampled.
if trouble := lessons.open.obstacle(data):
    stage.say(f"{trouble} None varies in these training rows, so try another seed.")
    st.stop()

if lesson == "bins":
    shown = histogram_lessons.by_bins(data, numbers(data), sidebar, header)
elif lesson == "categories":
    shown = histogram_lessons.by_levels(data, levels(data), sidebar, header)
elif lesson == "leaves":
    shown = histogram_lessons.by_order(data, sidebar, header)
else:
    shown = timing_lesson.by_time(data, sidebar.choice, header)

below.tabs("histogram", *shown)
