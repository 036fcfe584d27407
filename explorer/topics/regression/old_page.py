"""Regression: how does a tree predict a number?"""

from explorer.data.dataset import Dataset
from explorer.topics.regression import old_views_regression_lessons as regression_lessons
from explorer.ui import below, link, sources
from explorer.ui.controls import Sidebar
from explorer.ui.sources import Choice
from explorer.ui.switch import Lesson, Lessons

MOST_ROWS_FOR_LINES = 20_000
is_map = link.text("view") in ("map", "surface")


def needs_numbers(data: Dataset) -> str:
    if not data.is_regression:
        return "It needs a number to predict."
    return "" if data.numbers else "It needs a feature that is a number."


def needs_two_classes(data: Dataset) -> str:
    if data.is_regression or data.y.nunique() != 2:
        return "It needs a target with two classes."
    return "" if data.numbers else "It needs a feature that is a number."


def needs_the_truth(_: Dataset) -> str:
    known = sources.picked() == "curve"
    return "" if known else "Bias can be measured only where the true curve is known."


LESSONS = {
    "means": Lesson("Means", Choice("surface" if is_map else "curve"), needs_numbers),
    "lines": Lesson("Lines", Choice("kink"), needs_numbers),
    "twins": Lesson("Same loss", Choice("moons"), needs_two_classes),
    "bias": Lesson("Bias and variance", Choice("curve"), needs_the_truth),
}

lessons = Lessons("regression", LESSONS)
lesson = lessons.name
sidebar = Sidebar(lessons, key_settings=("data", "noise"))
data = sidebar.dataset()
needs_two = lesson == "means" and is_map and len(data.numbers) > 1
if needs_two and not sources.picked():
    sidebar.notice += " Noisy curve has only one feature, so this view shows Surface."
elif lesson == "means" and is_map and not needs_two:
    sidebar.notice += " A map needs two features that are numbers, and this data has one."
if lesson == "lines":
    data = sidebar.sample(data, MOST_ROWS_FOR_LINES)
features = sidebar.plane(data, data.numbers, most=2 if needs_two or lesson == "twins" else 1)

header = sidebar.header()
if lesson == "means":
    shown = regression_lessons.means(data, features, sidebar.smallest_leaf(), header)
elif lesson == "lines":
    shown = regression_lessons.lines(data, features[0], header)
elif lesson == "twins":
    shown = regression_lessons.same_loss(data, features, sidebar.smallest_leaf(), header)
else:
    noise, seed = sidebar.choice.noise or 0.0, sidebar.choice.seed
    shown = regression_lessons.bias_and_variance(data, noise, seed, sidebar.smallest_leaf(), header)

below.tabs("regression", *shown)
