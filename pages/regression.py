"""Regression: how does a tree predict a number?"""

from explorer.data.dataset import Dataset
from explorer.ui import below, link, stage
from explorer.ui.controls import Sidebar, left_behind
from explorer.ui.sources import Choice
from explorer.ui.views import regression_lessons

LESSONS = {"means": "Means", "lines": "Lines", "twins": "Same loss", "bias": "Bias and variance"}
OWN_DATA = {"means": "curve", "lines": "kink", "twins": "moons", "bias": "curve"}
MOST_ROWS_FOR_LINES = 20_000

lesson = link.choice("lesson", LESSONS, "means")
needs_two = lesson == "means" and link.text("view") in ("map", "surface")
sidebar = Sidebar(key_settings=("data", "noise"))


def obstacle(data: Dataset) -> str:
    if lesson == "bias":
        return (
            ""
            if sidebar.wanted == "curve"
            else "Bias can be measured only where the truth is known."
        )
    if lesson == "twins" and (data.is_regression or data.y.nunique() != 2):
        return "This lesson needs a target with two classes."
    if lesson != "twins" and not data.is_regression:
        return "This lesson needs a number to predict."
    if needs_two and len(data.numbers) < 2:
        return "This view needs two features that are numbers."
    return "" if data.numbers else "This lesson needs a feature that is a number."


data = sidebar.dataset(Choice("surface" if needs_two else OWN_DATA[lesson]), obstacle)
if lesson == "lines":
    data = sidebar.sample(data, MOST_ROWS_FOR_LINES)
features = sidebar.plane(data, data.numbers, most=2 if needs_two or lesson == "twins" else 1)

header = stage.header("regression", sidebar.notice)
stage.lessons(header, LESSONS, left_behind(OWN_DATA, lesson))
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
