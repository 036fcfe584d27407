import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV

from explorer import CartClassifier, CartRegressor, load_dataset
from explorer.fitted.penalties import Penalty
from explorer.fitted.validation import Scheme, Validation, grow_folds
from tests.steps import fitted


def study_of(data, kind="impurity", scheme=None, **options):
    fit = fitted(data)
    return Validation(Penalty(fit, kind), grow_folds(data, fit.spec, scheme or Scheme()), **options)


def as_cv(folds):
    return [(fold.fit.data.train, fold.held) for fold in folds]


@pytest.mark.parametrize(
    "data", [load_dataset("moons"), load_dataset("curve", rows=50)], ids=["classes", "numbers"]
)
def test_the_curve_is_what_refitting_at_every_alpha_gives(data):
    study = study_of(data)
    model, scoring = (
        (CartRegressor(), "neg_mean_squared_error")
        if data.is_regression
        else (CartClassifier(), "accuracy")
    )
    search = GridSearchCV(
        model,
        {"ccp_alpha": study.alphas.clip(1e-300, 1e300)},
        scoring=scoring,
        cv=as_cv(study.folds),
    )
    score = search.fit(data.X, data.y).cv_results_["mean_test_score"]
    assert study.mean == pytest.approx(-score if data.is_regression else 1 - score)


@pytest.mark.parametrize("name", ["holdout", "folds", "repeats"])
def test_test_rows_choose_nothing(name):
    data = load_dataset("moons")
    other = data.y.copy()
    other.iloc[data.test] = "A"
    first, second = (study_of(each, scheme=Scheme(name)) for each in (data, replace(data, y=other)))
    assert first.scores.tolist() == second.scores.tolist()
    for fold in first.folds:
        assert sorted([*fold.fit.data.train, *fold.held]) == list(data.train)


def test_the_one_standard_error_rule():
    study = study_of(load_dataset("moons", rows=400, noise=0.7))
    best = study.scores[:, study.minimum]
    bar = best.mean() + best.std(ddof=1) / math.sqrt(5)
    assert study.leaves[study.one_standard_error] == study.leaves[study.mean <= bar].min()


def test_one_hold_outs_standard_error_is_binomial():
    study = study_of(load_dataset("moons"), scheme=Scheme("holdout"))
    assert study.standard_error == pytest.approx(np.sqrt(study.mean * (1 - study.mean) / 48))


def test_held_out_log_loss_is_smoothed_and_so_finite():
    study = study_of(data := load_dataset("moons"), "likelihood", log_loss=True)
    fit, held = study.folds[0]
    counts = fit.tree.class_weights[fit.leaf[held]] + 1
    assert study.scores[0, 0] == pytest.approx(
        log_loss(data.target[held], counts / counts.sum(axis=1)[:, None])
    )


def test_aic_bic_and_the_log_loss():
    fit = fitted(data := load_dataset("iris"), max_depth=2)
    penalty = Penalty(fit, "likelihood")
    assert penalty.criteria == pytest.approx({"AIC": 2, "BIC": math.log(120)})
    assert penalty.of(fit.tree) == pytest.approx(
        120 * log_loss(data.y_train, fit.model.predict_proba(data.X_train))
    )
