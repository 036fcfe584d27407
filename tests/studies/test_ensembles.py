from itertools import combinations

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.inspection import partial_dependence
from sklearn.metrics import root_mean_squared_error

from explorer import AdaBoostClassifier, BoostingRegressor, load_dataset
from explorer.fitted import boosting
from explorer.fitted.ensemble import EnsembleSpec, fit_ensemble
from explorer.topics.forest import old_studies_forests as forests
from explorer.topics.forest.old_studies_importance import importances
from explorer.trees.grid import Grid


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


def test_a_rate_is_judged_on_rows_that_its_fit_never_saw():
    data = load_dataset("curve")
    spec = EnsembleSpec.of(BoostingRegressor, ("x",), n_estimators=5)
    run, held = boosting.runs_by_rate(data, spec, 0)[0], boosting.for_validation(data, 0)
    rest = np.setdiff1d(data.train, held)
    model = BoostingRegressor(n_estimators=5, learning_rate=run.rate)
    said = model.fit(data.X.iloc[rest], data.y.iloc[rest]).predict(data.X.iloc[held])
    assert run.validation[-1] == pytest.approx(root_mean_squared_error(data.y.iloc[held], said))


def test_the_error_curves_are_those_of_a_model_fitted_to_the_training_rows():
    data = load_dataset("curve")
    errors = booster_on(data, n_estimators=6).errors
    model = BoostingRegressor(n_estimators=4).fit(data.X_train, data.y_train)
    for curve, rows in zip(errors, (data.train, data.test), strict=True):
        said = model.predict(data.X.iloc[rows])
        assert curve[4] == pytest.approx(root_mean_squared_error(data.y.iloc[rows], said))


def test_the_out_of_bag_curve_ends_at_the_forests_own_score():
    fit = forest_on("wine", trees=8)
    scored = clone(fit.model).set_params(oob_score=True).fit(fit.data.X_train, fit.data.y_train)
    assert forests.out_of_bag_errors(fit)[-1] == pytest.approx(1 - scored.oob_score_)


def test_a_tree_that_is_said_to_have_seen_a_row_gets_it_right():
    fit = forest_on("diabetes", trees=8)
    for row in fit.data.train[:20]:
        seen = ~forests.unseen_by(fit, row)
        assert forests.votes_on(fit, row, 8)[seen, 0] == pytest.approx(fit.data.target[row])
    assert forests.unseen_by(fit, fit.data.test[0]).all()


def test_the_weights_shown_for_a_round_of_adaboost_add_up_to_its_error():
    data = load_dataset("moons")
    fit = fit_ensemble(data, EnsembleSpec.of(AdaBoostClassifier, tuple(data.X), n_estimators=3))
    for number in (1, 2, 3):
        step = boosting.Reweighting(fit, number)
        assert step.weights[step.wrong].sum() == pytest.approx(step.error)
