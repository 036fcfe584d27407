"""Each split against the textbook's every cut. Only gains are compared, so ties cannot matter."""

import math

import numpy as np
import pandas as pd
import pytest

from explorer import CartClassifier, CartRegressor, ID3Classifier, load_dataset, textbook
from explorer.textbook.questions import split
from explorer.trees.candidates import NodeRows, cuts_of, rank_features
from explorer.trees.compiled.thresholds import midpoint
from explorer.trees.targets import Target
from explorer.trees.tree import ROOT
from tests.random_tables import random_table

MODELS = [
    (CartClassifier, "gini", 2, 1),
    (CartClassifier, "gini", 4, 3),
    (CartClassifier, "entropy", 3, 1),
    (CartClassifier, "misclassification", 3, 1),
    (ID3Classifier, "entropy", 3, 2),
    (CartRegressor, "squared_error", 0, 1),
]


def node_rows(model, X, y, weight):
    y = np.searchsorted(model.classes_, y) if hasattr(model, "classes_") else y
    target = Target(y.astype(float), weight, len(getattr(model, "classes_", ())))
    return NodeRows(model.schema_.encode(X), model.schema_.categorical, target, model.settings_)


def gains(rows, impurity, min_leaf, multiway):
    """The gain of every split that the textbook would try."""
    questions = (textbook.id3 if multiway else textbook.cart).questions(rows)
    splits = (split(rows, question) for question in questions)
    allowed = (parts for parts in splits if min(map(len, parts)) >= min_leaf)
    return [textbook.impurity.gain(rows, parts, impurity) for parts in allowed]


def gain_of(rows, branch, impurity):
    return textbook.impurity.gain(rows, [rows[branch == b] for b in set(branch)], impurity)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("kind", "criterion", "classes", "min_leaf"), MODELS)
def test_every_node_makes_the_best_split(kind, criterion, classes, min_leaf, seed):
    X, y, weight = random_table(seed, classes)
    model = kind(criterion=criterion, min_samples_leaf=min_leaf).fit(X, y, weight)
    tree, leaves = model.tree_, model.apply(X)
    impurity = getattr(textbook.impurity, criterion)
    for node in tree.walk():
        rows = tree.in_subtree(node)[leaves]
        here = textbook.Rows.of(X, y, weight)[rows]
        options = gains(here, impurity, min_leaf, tree.multiway)
        made = sum(
            i * tree.in_subtree(child)[leaves[rows]] for i, child in enumerate(tree.children(node))
        )
        reached = gain_of(here, made, impurity) if tree.children(node) else 0
        assert reached == pytest.approx(max(options, default=0), abs=1e-9)
        assert tree.rows[node] == rows.sum() >= min_leaf
        assert tree.impurity[node] == pytest.approx(impurity(here), abs=1e-9)


@pytest.mark.parametrize(("kind", "criterion", "classes", "min_leaf"), MODELS)
def test_gain_curves_hold_every_cut(kind, criterion, classes, min_leaf):
    X, y, weight = random_table(1, classes)
    model = kind(criterion=criterion, min_samples_leaf=min_leaf).fit(X, y, weight)
    rows = node_rows(model, X, y, weight)
    alone = [rows._replace(X=rows.X[:, [f]], categorical=rows.categorical[[f]]) for f in range(5)]
    ranking, curves = rank_features(rows), [cuts_of(alone[f], f) for f in range(5)]
    assert ranking.order[0] == model.tree_.nodes[ROOT].feature
    assert ranking.cuts_tried == sum(len(cuts.gain) for cuts in curves)
    impurity = getattr(textbook.impurity, criterion)
    for name, cuts in zip(X, curves, strict=True):
        column = textbook.Rows.of(X[[name]], y, weight)
        expected = gains(column, impurity, min_leaf, kind is ID3Classifier)
        assert cuts.gain[cuts.best] == pytest.approx(max(expected), abs=1e-9)
        assert ranking.gain[cuts.feature] == pytest.approx(max(expected), abs=1e-9)
        if name != "colour" or classes > 2:
            assert sorted(cuts.gain) == pytest.approx(sorted(expected), abs=1e-9)
        for cut, gain in enumerate(cuts.gain):
            branch = cuts.stump(cut).apply(rows.X)
            assert gain_of(column, branch, impurity) == pytest.approx(gain, abs=1e-9)


@pytest.mark.parametrize("levels", [12, 300])
def test_many_levels_are_ordered_and_cut_once(levels):
    rng = np.random.default_rng(0)
    code = rng.integers(0, levels, 3000)
    X = pd.DataFrame({"id": [f"level {c}" for c in code]})
    for classes in (2, 3):
        y = rng.integers(0, classes, levels)[code]
        model = CartClassifier().fit(X, y)
        assert (model.get_n_leaves(), model.score(X, y)) == (classes, 1)
    assert ID3Classifier().fit(X, y).get_n_leaves() == levels


def test_the_list_of_levels_grows_as_needed():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {name: rng.integers(0, 40, 900).astype(str) for name in "abc"}
    ).drop_duplicates()
    y = rng.normal(size=len(X))
    assert CartRegressor().fit(X, y).predict(X) == pytest.approx(y)


def test_quinlans_gains_and_gain_ratios():
    data = load_dataset("weather")
    model = ID3Classifier(criterion="gain_ratio").fit(data.X, data.y)
    ranking = rank_features(node_rows(model, data.X, data.y, np.ones(14)))
    assert ranking.gain / math.log(2) == pytest.approx([0.247, 0.029, 0.152, 0.048], abs=5e-4)
    assert ranking.ratio == pytest.approx([0.156, 0.019, 0.152, 0.049], abs=5e-4)


def test_gain_ratio_is_not_fooled_by_an_id_or_by_one_odd_row():
    y = np.repeat([0, 1], 20)
    useful = np.where(np.arange(40) < 19, "a", "b")
    X = pd.DataFrame({"id": np.arange(40).astype(str), "odd": np.arange(40) == 0, "useful": useful})
    roots = [
        ID3Classifier(criterion=criterion).fit(X, y).tree_.nodes[ROOT].feature
        for criterion in ("entropy", "gain_ratio")
    ]
    assert roots == [0, 2]


def test_the_largest_gain_ratio_loses_if_its_gain_is_below_average():
    y = np.repeat([0, 1], 20)
    X = pd.DataFrame({"odd": np.arange(40) == 0, "fair": np.repeat([*"abab"], [14, 6, 6, 14])})
    model = ID3Classifier(criterion="gain_ratio").fit(X, y)
    odd, fair = rank_features(node_rows(model, X, y, np.ones(40))).ratio
    assert odd > fair
    assert model.tree_.nodes[ROOT].feature == 1


@pytest.mark.parametrize("repeats", [1, 20], ids=["counted", "sorted"])
def test_a_tie_goes_to_the_lowest_threshold(repeats):
    y = np.repeat([0, 1, 1, 0], repeats)
    model = CartClassifier(max_depth=1).fit(np.arange(len(y))[:, None], y)
    assert model.tree_.nodes[ROOT].threshold == repeats - 0.5


def test_float_noise_does_not_break_a_tie():
    for seed in range(20):
        x, y, weight = np.random.default_rng(seed).random((3, 200))
        model = CartRegressor(max_depth=4).fit(np.column_stack([x, -x]), y, weight)
        assert model.feature_importances_[1] == 0


@pytest.mark.parametrize(
    ("low", "high", "middle"),
    [
        (4.7, 4.9, 4.8),
        (-4.7, 4.9, 0.1),
        (3e-8, 4e-8, 3.5e-8),
        (1.7e9, 1.7e9 + 1, 1.7e9 + 0.5),
        (1.0, math.nextafter(1, 2), 1.0),
        (math.nextafter(1, 0), 1.0, math.nextafter(1, 0)),
        (1e308, 1.5e308, 1.25e308),
        (0.0, 2e-300, 1e-300),
    ],
)
def test_thresholds_are_clean_midpoints(low, high, middle):
    assert midpoint(low, high) == middle
