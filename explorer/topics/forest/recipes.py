"""The three kinds of forest on this page, and the controls that choose one."""

import math
from collections.abc import Collection
from typing import NamedTuple

from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import EnsembleSpec, forest
from explorer.views import settings
from explorer.views.visit import Visit

TREES = 100
KEY_SETTINGS = ("data", "recipe")


class Recipe(NamedTuple):
    title: str
    features_per: str
    voting: str


RECIPES = {
    "bagging": Recipe("Bagging", "split", "equal"),
    "split": Recipe("Features drawn per split", "split", "equal"),
    "tree": Recipe("Per tree, with weighted votes", "tree", "oob"),
}


def chosen_forest(visit: Visit, features: tuple[str, ...]) -> EnsembleSpec:
    """The forest that the sidebar sets. With only one feature, that can only be bagging."""
    recipe, drawn = chosen_recipe(visit, RECIPES) if len(features) > 1 else "bagging", None
    if recipe != "bagging":
        tip, most = "Usually the square root of all (`max_features`).", len(features)
        sizes, usual = range(1, most + 1), math.isqrt(most)
        drawn = visit.sidebar.slider("Features drawn", "drawn", sizes, usual, help=tip)
    leaf = settings.smallest_leaf(visit)
    return forest_spec(visit.data, features, recipe, drawn, leaf, visit.choice.seed)


def chosen_recipe(visit: Visit, among: Collection[str]) -> str:
    titles = {name: RECIPES[name].title for name in among}
    tip = "Bagging may use every feature. Breiman's random forest draws a few for each split."
    return visit.sidebar.select("Recipe", "recipe", titles, "split", ["node"], help=tip)


def forest_spec(
    data: Dataset, features: tuple[str, ...], recipe: str, drawn: int | None, leaf: int, seed: int
) -> EnsembleSpec:
    _, features_per, voting = RECIPES[recipe]
    spec = forest(data, features, n_estimators=TREES, max_features=drawn, features_per=features_per)
    return spec.but(voting=voting, min_samples_leaf=leaf, random_state=seed)
