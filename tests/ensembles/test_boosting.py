import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from scipy.special import expit
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.exceptions import ConvergenceWarning

from explorer import (
    AdaBoostClassifier,
    BoostingClassifier,
    BoostingRegressor,
    CartRegressor,
    load_dataset,
)
from explorer.ensembles.boosting import subsample
from explorer.trees.compiled import workspace

LIGHTGBM = {"min_data_in_bin": 1, "min_child_weight": 0, "verbose": -1, "n_jobs": 1}


def table(rows=200, classes=0, gaps=0.0):
    """Tie-free numbers that float32, which the peers use, holds exactly."""
    rng = np.random.default_rng(3)
    X = rng.normal(size=(rows, 4)).astype(np.float32).astype(float)
    y = np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + rng.normal(scale=0.3, size=rows)
    X[rng.random(X.shape) < gaps] = np.nan
    return X, pd.qcut(y, classes, labels=False) if classes else y, rng.uniform(0.5, 2, rows)


def mixed_table(rows=3000):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "few": rng.integers(5, size=rows),
            "many": np.where(rng.random(rows) < 0.1, np.nan, rng.integers(200, size=rows)),
            "sparse": rng.integers(-20, 20, size=rows) * (rng.random(rows) < 0.1),
            "colour": rng.choice([*"abcdefghijkl", None], rows),
            "town": rng.integers(400, size=rows).astype(str),
        }
    )
    y = X["few"] * (X["colour"] < "e") + X["many"].fillna(90) / 50 + X["sparse"] / 5
    return X, y + X["town"].str.len() + rng.normal(size=rows)


@pytest.mark.parametrize("limits", [{}, {"max_depth": None, "max_leaf_nodes": 9}])
def test_every_round_on_squared_error_is_scikit_learns(limits):
    X, y, weight = table(400)
    settings = {"n_estimators": 40, "learning_rate": 0.3, "min_samples_leaf": 3, **limits}
    ours, theirs = (
        np.array([*model(**settings).fit(X, y, weight).staged_predict(X)])
        for model in (BoostingRegressor, GradientBoostingRegressor)
    )
    assert ours == pytest.approx(theirs, abs=1e-10)


@pytest.mark.parametrize("gaps", [0, 0.15])
@pytest.mark.parametrize("classes", [0, 2, 3])
def test_the_first_trees_are_lightgbms(classes, gaps):
    X, y, weight = table(120, classes, gaps)
    weight = 1 + weight / 5  # LightGBM guesses a side's rows from its weight, and may guess none
    kind = "Classifier" if classes else "Regressor"
    ours = (BoostingClassifier if classes else BoostingRegressor)(
        n_estimators=3, max_bins=255, max_depth=None, max_leaf_nodes=6, l2_regularization=2
    )
    theirs = getattr(lightgbm, f"LGBM{kind}")(
        n_estimators=3, num_leaves=6, reg_lambda=2, min_child_samples=0, **LIGHTGBM
    )
    X = pd.DataFrame(X, columns=list("abcd"))
    method = "predict_proba" if classes else "predict"
    expected = getattr(theirs.fit(X, y, sample_weight=weight), method)(X)
    assert getattr(ours.fit(X, y, weight), method)(X) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("penalty", "least_gain"), [(1, 0), (5, 0.8)])
@pytest.mark.parametrize("classes", [0, 2])
def test_the_first_trees_are_xgboosts(classes, penalty, least_gain):
    X, y, weight = table(200, classes, gaps=0.1)
    ours = (BoostingClassifier if classes else BoostingRegressor)(
        n_estimators=4, learning_rate=0.3, l2_regularization=penalty, min_split_gain=least_gain
    ).fit(X, y, weight)
    theirs = (xgboost.XGBClassifier if classes else xgboost.XGBRegressor)(
        n_estimators=4,
        max_depth=3,
        reg_lambda=penalty,
        gamma=least_gain,
        min_child_weight=0,
        max_bin=1024,
        base_score=np.average(y, weights=weight),
        n_jobs=1,
    ).fit(X, y, sample_weight=weight)
    method = "predict_proba" if classes else "predict"
    assert getattr(ours, method)(X) == pytest.approx(getattr(theirs, method)(X), abs=1e-5)


@pytest.mark.parametrize("max_bins", [None, 16])
def test_a_leaf_holds_minus_g_over_h_plus_lambda_of_the_rows_drawn(max_bins):
    X, y, weight = table(300, classes=2, gaps=0.1)
    model = BoostingClassifier(
        n_estimators=6, subsample=0.5, l2_regularization=3, max_bins=max_bins, random_state=0
    ).fit(X, y, weight)
    score = np.full(300, np.log(weight[y == 1].sum() / weight[y == 0].sum()))
    for tree, seed in zip(model.trees_, model.seeds_, strict=True):
        p, leaf, drawn = expit(score), tree.apply(X), subsample(300, 0.5, seed)
        G, H = (np.bincount(leaf, drawn * weight * part) for part in (p - y, p * (1 - p)))
        assert drawn.sum() == tree.rows[0] == 150
        assert tree.prediction[leaf] == pytest.approx((-G / (H + 3))[leaf], rel=1e-11)
        score += 0.1 * tree.prediction[leaf]
    assert model.predict_proba(X)[:, 1] == pytest.approx(expit(score))


def test_one_round_at_full_rate_is_a_regression_tree():
    X, y = mixed_table()
    limits = {"max_depth": 6, "min_samples_leaf": 5}
    booster = BoostingRegressor(n_estimators=1, learning_rate=1, **limits).fit(X, y)
    assert booster.predict(X) == pytest.approx(CartRegressor(**limits).fit(X, y).predict(X))


@pytest.mark.parametrize("kept_bins", [0, 1500, workspace.KEPT_BINS])
def test_with_a_bin_for_every_value_histograms_change_nothing(monkeypatch, kept_bins):
    X, y = mixed_table()
    settings = {"n_estimators": 10, "max_depth": None, "max_leaf_nodes": 31, "l2_regularization": 1}
    exact = BoostingRegressor(**settings).fit(X, y)
    monkeypatch.setattr(workspace, "KEPT_BINS", kept_bins)
    binned = BoostingRegressor(max_bins=255, **settings).fit(X, y)
    fresh = X.assign(many=X["many"] + 0.4)
    assert binned.predict(fresh) == pytest.approx(exact.predict(fresh), abs=1e-9)


def test_bins_hold_equal_shares_and_are_cut_midway():
    X = np.arange(100.0)[:, np.newaxis]
    tree = BoostingRegressor(n_estimators=1, max_bins=4).fit(X, X[:, 0] ** 2).trees_[0]
    assert sorted(tree.nodes["threshold"][tree.splits]) == [24.5, 49.5, 74.5]


def test_a_value_that_most_rows_share_leaves_the_other_bins_to_the_rest():
    X = np.concatenate([np.zeros(900), np.arange(1.0, 101)])[:, np.newaxis]
    tree = BoostingRegressor(n_estimators=1, max_bins=5, max_depth=None).fit(X, X[:, 0]).trees_[0]
    assert sorted(tree.nodes["threshold"][tree.splits]) == [0.5, 25.5, 50.5, 75.5]


def test_a_split_that_gains_nothing_opens_the_way_on_xor(case):
    assert BoostingClassifier(n_estimators=5).fit(*case("xor")).score(*case("xor")) == 1


def test_a_far_off_target_loses_no_digits():
    X, y, _ = table()
    near, far = (BoostingRegressor(n_estimators=20).fit(X, y + at).predict(X) for at in (0, 1e9))
    assert far - 1e9 == pytest.approx(near, abs=1e-5)


@pytest.mark.parametrize("penalty", [0, 1])
def test_rare_classes_leave_everything_finite(penalty):
    data = load_dataset("penguins")
    y = data.y.astype(str).mask(data.y.index < 2, "rare")
    model = BoostingClassifier(learning_rate=1, l2_regularization=penalty).fit(data.X, y)
    assert np.isfinite(model.predict_proba(data.X)).all()
    assert not penalty or model.score(data.X, y) == 1


def test_importances_are_scikit_learns():
    X, y, weight = table(400)
    ours, theirs = (
        model(n_estimators=20, min_samples_leaf=20).fit(X, y, weight).feature_importances_
        for model in (BoostingRegressor, GradientBoostingRegressor)
    )
    assert ours == pytest.approx(theirs)


def test_rows_without_weight_do_not_shape_the_bins():
    X, y, _ = table()
    kept, model = X[:, 0] > 0, BoostingRegressor(n_estimators=3, max_bins=4)
    assert list(model.fit(X, y, kept).predict(X)) == list(model.fit(X[kept], y[kept]).predict(X))


def test_a_light_leaf_keeps_its_digits_beside_a_heavy_sibling():
    x = np.arange(25.0)[:, np.newaxis]
    y, weight = np.repeat([0, 1 / 3], [5, 20]), np.repeat([0.7, 1e-12], [5, 20])
    model = BoostingRegressor(n_estimators=1, learning_rate=1, max_depth=1).fit(x, y, weight)
    assert model.predict(x) == pytest.approx(y, abs=1e-12)


def test_small_residuals_are_still_fitted_beside_huge_ones():
    x, y = np.arange(22.0)[:, np.newaxis], np.repeat([1e9, -1e9, 1, -1], [1, 1, 10, 10])
    model = BoostingRegressor(n_estimators=1, learning_rate=1).fit(x, y)
    assert model.predict(x) == pytest.approx(y)


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("diabetes", BoostingRegressor(learning_rate=1.5, subsample=0.25, random_state=0)),
        ("xor", BoostingClassifier(learning_rate=2, max_depth=1)),
        ("penguins", AdaBoostClassifier(learning_rate=3)),
    ],
)
def test_a_fit_that_ends_worse_than_it_began_says_so(name, model):
    data = load_dataset(name)
    with pytest.warns(ConvergenceWarning, match="diverged.*Lower learning_rate"):
        model.fit(data.X_train, data.y_train)
    model.set_params(learning_rate=0.1).fit(data.X_train, data.y_train)  # a warning would raise


@pytest.mark.parametrize(("rows", "rare"), [(2000, 0.3), (2000, 0.002), (60_000, 0.1)])
@pytest.mark.parametrize("max_bins", [None, 255])
def test_rounding_is_never_taken_for_a_gain(rows, rare, max_bins):
    X = np.random.default_rng(0).integers(30, size=(rows, 4))
    y = (X[:, 0] < 30 * rare) & (X[:, 1] < 20) & (X[:, 2] < 25)
    settings = {"max_depth": None, "max_leaf_nodes": 31, "l2_regularization": 0}
    (tree,) = BoostingClassifier(n_estimators=1, max_bins=max_bins, **settings).fit(X, y).trees_
    assert len(tree.splits) == 3
