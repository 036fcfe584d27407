import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import RidgeCV

from explorer import CartRegressor, LinearTreeRegressor, export_text
from explorer.textbook import Rows, cart
from explorer.textbook.questions import split
from explorer.trees.lines import INTERCEPT, PENALTIES
from tests.random_tables import random_table

X = np.linspace(0, 10, 200)[:, None]
KINK = np.abs(X[:, 0] - 3)


def line_error(z, y, weight):
    design = np.column_stack([np.ones(len(y)), z]) * np.sqrt(weight)[:, None]
    target = y * np.sqrt(weight)
    return ((design @ np.linalg.lstsq(design, target)[0] - target) ** 2).sum()


def test_one_split_recovers_a_kink_that_constant_leaves_miss():
    model = LinearTreeRegressor(extrapolate=True).fit(X, KINK)
    assert model.get_n_leaves() == 2
    assert model.tree_.nodes[0].threshold == pytest.approx(3, abs=0.05)
    assert model.predict([[-5], [20]]) == pytest.approx([8, 17])
    assert CartRegressor(max_depth=1).fit(X, KINK).tree_.nodes[0].threshold > 6


@pytest.mark.parametrize("seed", range(4))
def test_the_split_is_the_best_by_brute_force(seed):
    frame, y, weight = random_table(seed, 0)
    frame = frame.drop(columns="colour")
    means = {name: np.average(x.dropna(), weights=weight[x.notna()]) for name, x in frame.items()}
    z = frame.fillna(means).to_numpy()
    numbered = Rows.of(frame, np.arange(len(y)))
    splits = ([part.y for part in split(numbered, q)] for q in cart.questions(numbered))
    best = min(
        sum(line_error(z[side], y[side], weight[side]) for side in sides)
        for sides in splits
        if min(map(len, sides)) >= 8
    )
    model = LinearTreeRegressor(max_depth=1, min_samples_leaf=8, extrapolate=True).fit(
        frame, y, weight
    )
    assert weight @ (model.predict(frame) - y) ** 2 == pytest.approx(best)


def test_duplicate_constant_and_empty_columns_change_nothing():
    wide = np.column_stack([X, X, 3 * X + 1e9, np.ones(200), np.full(200, np.nan)])
    assert LinearTreeRegressor(min_samples_leaf=5).fit(wide, KINK).predict(wide) == pytest.approx(
        KINK, abs=1e-5
    )


def test_tiny_leaves_categories_and_gaps_stay_finite():
    frame, y, _ = random_table(0, 0)
    model = LinearTreeRegressor(max_depth=None, min_samples_leaf=1, extrapolate=True).fit(frame, y)
    assert model.predict(frame) == pytest.approx(y, abs=1e-4)
    assert np.isfinite(model.predict(random_table(1, 0)[0])).all()


def test_a_category_can_choose_the_line():
    frame = pd.DataFrame({"x": X[:, 0], "kind": ["a", "b", "c", "d"] * 50})
    y = np.where(frame["kind"].isin(["a", "c"]), frame["x"], -frame["x"])
    model = LinearTreeRegressor().fit(frame, y)
    assert (model.get_n_leaves(), model.score(frame, y)) == (2, pytest.approx(1))


def test_smoothing_is_m5s_and_narrows_a_jump():
    y = X[:, 0] + 4 * (X[:, 0] > 5) + 2 * (X[:, 0] > 8)
    plain, smooth = (LinearTreeRegressor(smoothing=k).fit(X, y) for k in (0, 15))
    tree, lines, row = plain.tree_, plain.lines_, np.array([[9.0]])
    own = lines.models[:, INTERCEPT:] @ [1, *lines.scaled(row)[0]]
    path = tree.lineage(plain.apply(row)[0])
    expected = own[path[-1]]
    for child, parent in zip(path[:0:-1], path[-2::-1], strict=True):
        expected = (tree.rows[child] * expected + 15 * own[parent]) / (tree.rows[child] + 15)
    assert smooth.predict(row) == pytest.approx(expected)
    assert np.ptp(smooth.predict([[4.99], [5.01]])) < np.ptp(plain.predict([[4.99], [5.01]]))


def test_the_rules_give_each_leafs_line():
    model = LinearTreeRegressor(smoothing=15).fit(X, KINK)
    line = export_text(model).splitlines()[1].strip().removeprefix("predict")
    assert eval(line, {"x0": 1.5}) == pytest.approx(model.predict([[1.5]])[0], rel=1e-5)


def test_slopes_that_cancel_in_training_cannot_run_wild_on_new_rows():
    rng = np.random.default_rng(0)
    x = rng.uniform(size=40)
    model = LinearTreeRegressor(min_samples_leaf=40, extrapolate=True).fit(
        np.c_[x, x + rng.normal(0, 1e-5, 40)], rng.normal(size=40)
    )
    assert np.abs(model.predict([[0.2, 0.8], [0.8, 0.2]])).max() < 3


def test_smoothing_set_after_the_fit_is_still_checked():
    x = np.arange(30.0)[:, np.newaxis]
    model = LinearTreeRegressor().fit(x, x[:, 0] ** 2).set_params(smoothing=-15)
    with pytest.raises(ValueError, match="smoothing"):
        model.predict(x)


def test_by_default_an_exact_line_is_kept_but_not_followed_past_its_targets():
    model = LinearTreeRegressor().fit(X, KINK)
    assert model.predict(X) == pytest.approx(KINK)
    assert model.predict([[-5], [20]]) == pytest.approx([3, 7])


@pytest.mark.parametrize("seed", range(4))
def test_a_prediction_stays_within_the_targets_of_its_leafs_rows(seed):
    rng = np.random.default_rng(seed)
    rows, new = rng.lognormal(sigma=2, size=(2, 300, 4))
    y = pd.Series(rows[:, 0] * rng.lognormal(size=300))
    model = LinearTreeRegressor().fit(rows, y)
    ends = y.groupby(model.apply(rows)).agg(["min", "max"]).loc[model.apply(new)]
    assert ((ends["min"] <= model.predict(new)) & (model.predict(new) <= ends["max"])).all()


@pytest.mark.parametrize("signal", [0.3, 1, 10])
def test_a_line_is_the_ridge_regression_that_leaving_one_out_chooses(signal):
    rng = np.random.default_rng(0)
    z = rng.normal(size=(30, 6))
    z = (z - z.mean(axis=0)) / z.std(axis=0)
    y = signal * z[:, 0] + rng.normal(size=30)
    ridge = RidgeCV(alphas=30 * PENALTIES.clip(1e-12, 1e12)).fit(z, y)
    model = LinearTreeRegressor(min_samples_leaf=30).fit(z, y)
    assert model.predict(z) == pytest.approx(ridge.predict(z).clip(y.min(), y.max()))


def test_lines_through_noise_fall_back_towards_the_mean():
    rng = np.random.default_rng(0)
    (rows, new), y = rng.normal(size=(2, 400, 10)), rng.normal(size=400)
    safe, free = (LinearTreeRegressor(extrapolate=e).fit(rows, y) for e in (False, True))
    assert safe.predict(new).var() < free.predict(new).var() / 2
