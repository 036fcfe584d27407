"""The textbook against published numbers and the definitions, without the engine's trees."""

import math
import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import make_hastie_10_2
from sklearn.ensemble import AdaBoostClassifier

from explorer import load_dataset
from explorer.textbook import Rows, adaboost, cart, forest, id3, pruning
from explorer.textbook.impurity import entropy, gain, gini, misclassification, squared_error
from explorer.textbook.questions import split
from tests.random_tables import random_table

BIT = math.log(2)


def node(*counts):
    """Rows with so many of each class."""
    y = np.repeat(range(len(counts)), counts)
    return Rows.of(np.zeros((len(y), 1)), y)


def test_the_lectures_node_and_its_two_splits():
    parent = node(100, 100, 100)
    assert gini(parent) == pytest.approx(0.6667, abs=5e-5)
    assert (entropy(parent), entropy(parent) / BIT) == pytest.approx((1.0986, 1.5850), abs=5e-5)
    halves, apart = [node(50, 50, 50)] * 2, [node(100, 0, 0), node(0, 100, 100)]
    assert (gain(parent, halves, gini), gain(parent, halves, entropy)) == pytest.approx((0, 0))
    assert gain(parent, apart, gini) == pytest.approx(0.3333, abs=5e-5)
    assert gain(parent, apart, entropy) == pytest.approx(0.6365, abs=5e-5)


def test_only_misclassification_ties_the_400_400_splits():
    parent = node(400, 400)
    splits = [node(300, 100), node(100, 300)], [node(200, 400), node(200, 0)]
    for impurity, after in (misclassification, [0.25, 0.25]), (gini, [0.375, 1 / 3]):
        assert [0.5 - gain(parent, parts, impurity) for parts in splits] == pytest.approx(after)


def test_two_class_gini_is_twice_the_squared_error():
    assert gini(node(30, 10)) == pytest.approx(2 * squared_error(node(30, 10)))


def test_quinlans_gains_and_tree():
    data = load_dataset("weather")
    rows = Rows.of(data.X.astype(str), data.y)
    assert entropy(rows) / BIT == pytest.approx(0.940, abs=5e-4)
    gains = [gain(rows, split(rows, question), entropy) / BIT for question in id3.questions(rows)]
    assert gains == pytest.approx([0.247, 0.029, 0.152, 0.048], abs=5e-4)
    tree = id3.fit(rows)
    asked = [data.X.columns[n.question.feature] for n in tree.nodes() if n.question]
    assert asked == ["outlook", "windy", "humidity"]
    assert pruning.bipartitions(tree) == 4
    assert pruning.loss(pruning.cut(tree, tree)) == pytest.approx(14 * 0.940 * BIT, abs=5e-3)


def test_nested_spheres_defeat_a_stump_and_a_tree_but_boosting_gains_on_them():
    X, y = make_hastie_10_2(4000, random_state=0)
    X = np.round(X * 2) / 2  # so that there are few cuts to try
    rows, X_test, y_test = Rows(X[:2000], y[:2000], np.ones(2000)), X[2000:], y[2000:]
    trees, votes = adaboost.fit(rows, rounds=8)
    assert np.mean(trees[0].predict(X_test) != y_test) == pytest.approx(0.46, abs=0.03)
    assert np.mean(cart.fit(rows).predict(X_test) != y_test) == pytest.approx(0.25, abs=0.03)
    theirs = AdaBoostClassifier(n_estimators=8, random_state=0).fit(rows.X, rows.y)
    assert votes == pytest.approx(theirs.estimator_weights_)
    assert list(forest.vote(trees, X_test, votes)) == list(theirs.predict(X_test))


def test_weakest_links_are_never_worse_than_greedy_cuts_and_sometimes_better():
    tree = cart.fit(Rows.of(*random_table(1, 3)), entropy, max_depth=5)
    excess = []
    for alpha, best in pruning.weakest_links(tree):
        found = pruning.greedy(tree, alpha)
        extra = pruning.bipartitions(found) - pruning.bipartitions(best)
        excess.append(pruning.loss(found) - pruning.loss(best) + alpha * extra)
    assert min(excess) > -1e-9
    assert max(excess) > 1e-9


def test_a_bootstrap_misses_a_third_of_the_rows_and_favours_the_heavy():
    X, y, rng = np.arange(3000)[:, None], np.zeros(3000), np.random.default_rng(0)
    (even,) = forest.fit(Rows.of(X, y), rng, n_trees=1)
    assert len(even.rows) == 3000
    assert len(set(even.rows.X[:, 0])) / 3000 == pytest.approx(1 - 1 / math.e, abs=0.02)
    (uneven,) = forest.fit(Rows.of(X, y, np.tile([1, 3], 1500)), rng, n_trees=1)
    assert np.mean(uneven.rows.X % 2) == pytest.approx(0.75, abs=0.02)


def test_a_forest_draws_features_at_each_split_and_bagging_does_not():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.normal(size=(30, 2)), np.zeros(30)])
    rows = Rows.of(X, X[:, 0] > 0)

    def asked(trees):
        return [{n.question.feature for n in tree.nodes() if n.question} for tree in trees]

    assert asked(forest.fit(rows, rng, 10)) == [{0}] * 10
    trees = forest.fit(rows, rng, 10, max_features=1)
    assert {0, 1} in asked(trees)
    assert all(pruning.loss(tree) == 0 for tree in trees)  # the constant feature stops none


@pytest.mark.parametrize("code", ["explorer.textbook.cart", "from explorer import textbook"])
def test_the_textbook_loads_no_other_part_of_the_package_and_no_heavy_library(code):
    script = f"import sys, explorer; {code}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.split(".")[1] for name in loaded if name.startswith("explorer.")} == {"textbook"}
    assert not {"numba", "pandas", "scipy", "sklearn"} & set(loaded)
