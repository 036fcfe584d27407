import pytest
from sklearn.metrics import root_mean_squared_error

from explorer import BoostingRegressor, load_dataset
from explorer.fitted import boosting
from explorer.fitted.ensemble import EnsembleSpec, fit_ensemble


def booster_on(data, **settings):
    return fit_ensemble(data, EnsembleSpec.of(BoostingRegressor, tuple(data.X), **settings))


def test_a_rounds_tree_predicts_the_mean_of_the_residuals_that_it_saw():
    step = boosting.Round(booster_on(load_dataset("curve"), subsample=0.5, random_state=0), 4)
    for leaf in step.member.tree.leaves:
        residuals = step.residuals[step.seen & (step.member.leaf == leaf)]
        assert step.leaf(leaf) == pytest.approx(
            (-residuals.sum(), len(residuals), residuals.mean())
        )


def test_the_error_curves_are_those_of_a_model_fitted_to_the_training_rows():
    data = load_dataset("curve")
    errors = booster_on(data, n_estimators=6).errors
    model = BoostingRegressor(n_estimators=4).fit(data.X_train, data.y_train)
    for curve, rows in zip(errors, (data.train, data.test), strict=True):
        said = model.predict(data.X.iloc[rows])
        assert curve[4] == pytest.approx(root_mean_squared_error(data.y.iloc[rows], said))
