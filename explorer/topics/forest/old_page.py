"""Forest: why do many noisy trees beat one?"""

import math
from functools import partial

from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import affordable_rows
from explorer.topics.forest import old_views_forest_lessons as forest_lessons
from explorer.topics.forest import old_views_voting_lesson as voting_lesson
from explorer.topics.forest.old_studies_forests import RECIPES, forest_spec
from explorer.ui import below, widgets
from explorer.ui.controls import Sidebar
from explorer.ui.sources import Choice
from explorer.ui.switch import Lesson, Lessons


def needs_two(data: Dataset) -> str:
    return "It needs at least two features." if data.X.shape[1] < 2 else ""


LESSONS = {
    "trees": Lesson("Add trees", Choice("moons")),
    "features": Lesson("Variety", Choice("wine"), needs_two),
    "importance": Lesson("Importance", Choice("penguins")),
}

lessons = Lessons("forest", LESSONS)
lesson = lessons.name
sidebar = Sidebar(lessons, key_settings=("data", "recipe"))
data = sidebar.dataset()
data = sidebar.sample(data, affordable_rows(data, trees_a_round=8 if lesson == "features" else 1))
features, plotted = sidebar.features(data) if lesson == "trees" else (tuple(data.X), ())

with sidebar.main:
    titles = {name: recipe.title for name, recipe in RECIPES.items()}
    if lesson == "features":
        del titles["bagging"]  # which is where the curves end
    tip = "Bagging may use every feature. Breiman's random forest draws a few for each split."
    recipe = "bagging"  # all that one feature allows
    if len(features) > 1:
        recipe = widgets.select("Recipe", "recipe", titles, "split", help=tip, resets=["node"])
    drawn = None
    if recipe != "bagging" and lesson != "features":
        tip, usual = "Usually the square root of all (`max_features`).", math.isqrt(len(features))
        drawn = widgets.slider("Features drawn", "drawn", 1, len(features), usual, help=tip)
leaf, seed = sidebar.smallest_leaf(), sidebar.choice.seed
spec = forest_spec(data, features, recipe, drawn, leaf, seed)

header = sidebar.header()
member = None
if lesson == "trees":
    shown, member = voting_lesson.show(data, spec, plotted, header, sidebar.more)
elif lesson == "features":
    shown = forest_lessons.variety(data, spec, recipe, header)
else:
    shown = forest_lessons.importance(data, spec)

below.tabs("forest", *shown, {"Tree": partial(voting_lesson.diagram, member)} if member else {})
