"""Boosting: how do weak trees add up to a strong one?"""

from explorer.data.dataset import TINY, Dataset
from explorer.studies.ensembles import affordable_rows
from explorer.ui import below, link, stage
from explorer.ui.controls import Sidebar, left_behind
from explorer.ui.sources import Choice
from explorer.ui.views import adaboost_lesson, boosting_lessons, boosting_settings

LESSONS = {
    "adaboost": "AdaBoost",
    "gradient": "Gradient",
    "rates": "Rates",
    "dependence": "Effects",
}
OWN_DATA = {
    "adaboost": "moons",
    "gradient": "curve",
    "rates": "diabetes",
    "dependence": "friedman1",
}

lesson = link.choice("lesson", LESSONS, "adaboost")
sidebar = Sidebar(key_settings=("data", "rate" if lesson == "rates" else "depth"))


def obstacle(data: Dataset) -> str:
    if lesson == "adaboost" and data.is_regression:
        return "AdaBoost needs classes. For a number, open Gradient."
    if lesson == "rates" and len(data.y) < TINY:
        return "This lesson needs enough rows to set some aside."
    return ""


data = sidebar.dataset(Choice(OWN_DATA[lesson]), obstacle)
data = sidebar.sample(data, affordable_rows(data, boosting_settings.trees_a_round(data, lesson)))
if lesson in ("adaboost", "gradient"):
    features, plotted = sidebar.features(data)
else:
    features, plotted = tuple(data.X), sidebar.plane(data) if lesson == "dependence" else ()
spec = boosting_settings.chosen(sidebar, data, features, lesson)

header = stage.header("boosting", sidebar.notice)
# AdaBoost wants stumps at full rate, and gradient boosting deeper trees in small steps.
retuned = dict.fromkeys(LESSONS if lesson == "adaboost" else ["adaboost"], ("rate", "depth"))
stage.lessons(header, LESSONS, left_behind(OWN_DATA, lesson), retuned)
if lesson == "adaboost":
    shown = adaboost_lesson.show(data, spec, plotted, header, sidebar)
elif lesson == "gradient":
    shown = boosting_lessons.gradient(data, spec, plotted, header, sidebar)
elif lesson == "rates":
    shown = boosting_lessons.rates(data, spec)
else:
    shown = boosting_lessons.effects(data, spec, plotted, header, sidebar)

below.tabs("boosting", *shown)
