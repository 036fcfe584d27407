import re

import pytest

from explorer import load_dataset
from explorer.formats import number
from explorer.topics.grow.sentences import narrate
from tests.steps import fitted, step_of


def said(step):
    return [re.sub("<.*?>", "", line) for line in narrate(step)]


@pytest.mark.parametrize(
    ("name", "algorithm"), [("digits", "gini"), ("penguins", "id3"), ("diabetes", "")]
)
def test_a_calculator_gets_the_digits_shown(name, algorithm):
    fit = fitted(load_dataset(name), algorithm)
    for splits in range(1, min(len(fit.tree.splits), 40)):
        *_, worked, result = said(step_of(fit, splits))[1].split(" = ")
        value = eval(worked.translate(str.maketrans("−×", "-*", ",")))
        assert number(value) == result.split()[0]


def test_iris_first_split_is_called_a_tie():
    assert "tie with petal width" in said(step_of(fitted(load_dataset("iris")), 1))[0]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"max_depth": 1}, "depth limit of 1"),
        ({"min_samples_leaf": 90}, "no cut leaves 90 penguins"),
    ],
)
def test_a_leaf_says_why_it_stopped_and_how_it_does(settings, reason):
    data = load_dataset("penguins")
    fit = fitted(data, **settings)
    why, counts = said(step_of(fit, 1, node=2))
    right = [
        (fit.model.apply(X) == 2) & (y == "Gentoo")
        for X, y in [(data.X_train, data.y_train), (data.X_test, data.y_test)]
    ]
    assert reason in why
    assert re.findall(r"(\d+) of", counts) == [str(mask.sum()) for mask in right]
