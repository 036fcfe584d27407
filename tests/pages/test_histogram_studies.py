"""The studies behind the Histogram page, against the booster itself and against brute force."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import log_loss

from explorer import load_dataset
from explorer.data.dataset import Table, split_table
from explorer.fitted.boosting import Round
from explorer.fitted.ensemble import fit_ensemble
from explorer.topics.histogram import time as timing
from explorer.topics.histogram.bins import binnable, binning, by_gain
from explorer.topics.histogram.categories import categories, encodings
from explorer.topics.histogram.first_tree import first_tree
from explorer.topics.histogram.leaves import ORDERS, growth


def with_gaps(name):
    data = load_dataset(name)
    gaps = np.random.default_rng(0).random(data.X.shape) < 0.15
    return split_table(Table(data.X.mask(gaps), data.y, data.is_regression), key=name)


def stump(data, features, score=0, **settings):
    spec = first_tree(data, tuple(features), max_leaf_nodes=2, **settings)
    return Round(fit_ensemble(data, spec), 1, score)


@pytest.mark.parametrize(("name", "score"), [("circles", 0), ("penguins", 2), ("diabetes", 0)])
@pytest.mark.parametrize("load", [load_dataset, with_gaps])
def test_the_best_binned_cut_is_the_one_that_a_binned_booster_makes(load, name, score):
    data = load(name)
    first = stump(data, data.X, score)
    feature = by_gain(first, binnable(data))[0]
    study = binning(first, feature)
    for bins in (2, 3, 8, 50, 255):
        root, binned = (
            stump(data, [feature], score, max_bins=bins).member.tree.nodes[0],
            study.with_bins(bins),
        )
        assert study.gain[binned.best] == pytest.approx(root["gain"])
        assert study.cuts.threshold[binned.best] == root["threshold"]
        assert len(binned.edges) == min(bins, data.X_train[feature].nunique()) - 1


def test_parent_less_one_child_is_the_sibling_that_the_booster_grows():
    data = with_gaps("circles")
    study = binning(stump(data, data.X), "x1")
    family = study.family(study.with_bins(8), 1)
    made = stump(data, ["x1"], max_bins=8)
    larger = 1 + made.member.tree.rows[1:].argmax()
    rows = made.member.rows_in(larger, data.train)
    assert family.sibling.sum(axis=1) == pytest.approx([len(rows), *made.leaf(larger)[:2]])
    assert family.sibling[0, -1] == data.X["x2"].iloc[rows].isna().sum()


def test_the_cut_in_gradient_order_is_the_best_of_all_subsets():
    data = with_gaps("deliveries")
    few = data.X["depot"].isna() | (data.X["depot"] < "J")
    data = split_table(Table(data.X[few], data.y[few], is_regression=True), key=0)
    study = encodings(data, "depot", 0)
    depot, residual = data.X_train["depot"].fillna("missing"), data.y_train - data.y_train.mean()
    sums = residual.groupby(depot).agg(["sum", "size"])
    sides = (
        sums.loc[list(side)].sum() for k in range(1, 5) for side in combinations(sums.index, k)
    )
    best = max(total**2 / n + total**2 / (len(depot) - n) for total, n in sides)
    assert study.gain == pytest.approx(best)
    assert [level.name for level in study.levels] == list(
        (-sums["sum"] / sums["size"]).sort_values().index
    )
    before, after = study.one_hot_gains[study.splits_to_match - 1 :][:2]
    assert before < best <= after


def test_the_category_with_most_levels_comes_first():
    assert categories(load_dataset("weather")) == ["outlook", "temperature", "humidity", "windy"]


@pytest.mark.parametrize("order", ORDERS)
def test_a_slice_has_the_loss_of_a_booster_with_that_many_leaves(order):
    data = load_dataset("wine")
    grown = growth(data, order, 1)
    spec = grown.fit.spec.but(max_leaf_nodes=4)
    chances = fit_ensemble(data, spec).model.predict_proba(data.X_test)
    assert grown.loss.test[3] == pytest.approx(log_loss(data.y_test, chances))


def test_a_model_that_runs_out_of_time_is_left_out(monkeypatch):
    data = load_dataset("weather")
    assert tuple(timing.time_models(data, timing.MODELS).by_model) == timing.MODELS
    monkeypatch.setattr(timing, "MOST_SECONDS", -1)
    assert timing.time_models(data, timing.MODELS) == (14, {})


@pytest.mark.parametrize("rows", [2, 14, 569, 20_640, 10**6])
def test_timing_takes_a_few_sizes_and_never_more_rows_than_there_are(rows):
    sizes = timing.sizes(rows)
    assert sizes == sorted(set(sizes))
    assert len(sizes) <= 5
    assert sizes[-1] == min(rows, 125_000)
