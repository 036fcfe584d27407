from itertools import combinations

import numpy as np
import pytest
from sklearn.inspection import partial_dependence

from explorer import BoostingRegressor, load_dataset
from explorer.studies import boosting, forests
from explorer.studies.ensembles import EnsembleSpec, fit_ensemble
from explorer.studies.importance import importances
from explorer.trees.painting import Grid


def forest_on(name, trees):
    data = load_dataset(name)
    spec = forests.forest_spec(data, tuple(data.X), "split", 3, leaf=1, seed=0)
    return fit_ensemble(data, spec.but(n_estimators=trees))


def booster_on(data, **settings):
    return fit_ensemble(data, EnsembleSpec.of(BoostingRegressor, tuple(data.X), **settings))


def test_strength_and_correlation_match_a_sum_over_every_pair_of_trees():
    fit = forest_on("diabetes", trees=12)
    X, y = fit.data.X_train, fit.data.y_train.to_numpy()
    misses = [
        np.where(fit.model.bootstraps_.counts(i) == 0, tree.predict(X) - y, np.nan)
        for i, tree in enumerate(fit.model.estimators_)
    ]
    squared = np.nanmean(np.square(misses))
    product = np.nanmean([a * b for a, b in combinations(misses, 2)])
    assert forests.balance_of(fit)[:2] == pytest.approx((squared**0.5, product / squared))


def test_shuffling_finds_friedmans_five_real_features():
    found = importances(forest_on("friedman1", trees=100), seed=0).permutation
    assert found[:5].min() > 3 * abs(found[5:]).max()


def test_partial_dependence_is_scikit_learns():
    data = load_dataset("friedman1", rows=100)
    fit = booster_on(data, n_estimators=10)
    expected = partial_dependence(fit.model, data.X_train, ["x1", "x4"], grid_resolution=6)
    grid = Grid((0, 3), *expected["grid_values"], fit.encoded.X[data.train])
    assert pytest.approx(expected["average"][0]) == boosting.dependence(fit, grid, 10, 0).T


def test_a_rounds_tree_predicts_the_mean_of_the_residuals_that_it_saw():
    step = boosting.Round(booster_on(load_dataset("curve"), subsample=0.5, random_state=0), 4)
    for leaf in step.member.tree.leaves:
        residuals = step.residuals[step.seen & (step.member.leaf == leaf)]
        assert step.leaf(leaf) == pytest.approx(
            (-residuals.sum(), len(residuals), residuals.mean())
        )


def test_the_test_rows_play_no_part_in_choosing_a_rate():
    data = load_dataset("curve")
    spec = EnsembleSpec.of(BoostingRegressor, ("x",), n_estimators=20)
    spoilt = load_dataset("curve")
    spoilt.y.iloc[data.test] = 1e6
    for ours, theirs in zip(
        *(boosting.runs_by_rate(d, spec, 0) for d in (data, spoilt)), strict=True
    ):
        assert (ours.validation == theirs.validation).all()
        assert theirs.test.min() > 1e5
