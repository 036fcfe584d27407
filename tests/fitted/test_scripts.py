"""The scripts that the Python tab shows are run, and must rebuild what is on screen."""

import numpy as np
import pytest

from explorer import HandSplit, load_dataset
from explorer.fitted import scripts
from explorer.topics.grow import splits
from tests.steps import fitted, step_of

PLANE = {"features": ("flipper length", "bill length")}
BY_HAND = (HandSplit("island", categories=("Dream",), path=(1,), after=1),)


def run(script):
    exec(script, scope := {})
    return scope["model"], scope["X"]


@pytest.mark.parametrize("number", [0, 2, 4, 999])
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("penguins", PLANE),
        ("penguins", {"by_hand": BY_HAND, "growth": "level", "max_depth": 3}),
        ("weather", {"algorithm": "ratio"}),
        ("surface", {"min_samples_leaf": 9}),
    ],
)
def test_the_explorer_script_rebuilds_the_view(name, settings, number):
    step = step_of(fitted(load_dataset(name, seed=3), **settings), number)
    model, X = run(scripts.explorer_script(step.fit, step.tree))
    assert list(model.apply(X)) == list(step.tree.apply(step.fit.X[step.fit.data.train]))


@pytest.mark.parametrize("number", [0, 1, 3])
@pytest.mark.parametrize(
    ("name", "settings"), [("penguins", PLANE), ("moons", {"algorithm": "id3"}), ("diabetes", {})]
)
def test_the_scikit_learn_script_makes_the_same_leaves(name, settings, number):
    step = step_of(fitted(load_dataset(name), **settings), number)
    assert splits.scikit_learn_obstacle(step.fit, step.tree) is None
    model, X = run(splits.scikit_learn_script(step.fit, step.tree))
    sizes = np.unique(model.apply(X), return_counts=True)[1]
    assert sorted(sizes) == sorted(step.tree.rows[step.tree.leaves])


def test_scikit_learn_is_not_offered_what_it_cannot_do():
    step = step_of(fitted(load_dataset("weather")), 1)
    assert "categories" in splits.scikit_learn_obstacle(step.fit, step.tree)
