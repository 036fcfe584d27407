"""Boosting: how do weak trees add up to a strong one?"""

from explorer.data.dataset import TINY, Dataset
from explorer.fitted.ensemble import affordable_rows
from explorer.topics.boosting import old_views_adaboost_lesson as adaboost_lesson
from explorer.topics.boosting import old_views_boosting_lessons as boosting_lessons
from explorer.topics.boosting import old_views_boosting_settings as boosting_settings
from explorer.ui import below
from explorer.ui.controls import Sidebar
from explorer.ui.sources import Choice
from explorer.ui.switch import Lesson, Lessons


def needs_classes(data: Dataset) -> str:
    return "AdaBoost needs classes to predict." if data.is_regression else ""


def needs_rows(data: Dataset) -> str:
    return "It needs enough rows to set some aside." if len(data.y) < TINY else ""


LESSONS = {
    # AdaBoost wants stumps at full rate, and gradient boosting deeper trees in small steps.
    "adaboost": Lesson("AdaBoost", Choice("moons"), needs_classes, own_settings=("rate", "depth")),
    "gradient": Lesson("Gradient", Choice("curve")),
    "rates": Lesson("Rates", Choice("diabetes"), needs_rows),
    "dependence": Lesson("Effects", Choice("friedman1")),
}

lessons = Lessons("boosting", LESSONS)
lesson = lessons.name
sidebar = Sidebar(lessons, key_settings=("data", "rate" if lesson == "rates" else "depth"))
data = sidebar.dataset()
data = sidebar.sample(data, affordable_rows(data, boosting_settings.trees_a_round(data, lesson)))
if lesson in ("adaboost", "gradient"):
    features, plotted = sidebar.features(data)
else:
    features, plotted = tuple(data.X), sidebar.plane(data) if lesson == "dependence" else ()
spec = boosting_settings.chosen(sidebar, data, features, lesson)

header = sidebar.header()
if lesson == "adaboost":
    shown = adaboost_lesson.show(data, spec, plotted, header, sidebar)
elif lesson == "gradient":
    shown = boosting_lessons.gradient(data, spec, plotted, header, sidebar)
elif lesson == "rates":
    shown = boosting_lessons.rates(data, spec)
else:
    shown = boosting_lessons.effects(data, spec, plotted, header, sidebar)

below.tabs("boosting", *shown)
