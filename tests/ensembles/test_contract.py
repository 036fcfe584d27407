import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from explorer import (
    AdaBoostClassifier,
    BoostingClassifier,
    BoostingRegressor,
    ForestClassifier,
    ForestRegressor,
    export_text,
    load_dataset,
)
from explorer.trees.progress import in_turn, watched_by

MODELS = [
    ForestClassifier(n_estimators=8, random_state=0),
    ForestRegressor(n_estimators=8, random_state=0),
    AdaBoostClassifier(n_estimators=20),
    BoostingClassifier(n_estimators=20),
    BoostingRegressor(n_estimators=20),
    BoostingClassifier(n_estimators=20, max_bins=255, max_depth=None, max_leaf_nodes=31),
]


def resampling(model):
    reason = "a bootstrap draws as many rows as there are, whatever they weigh"
    forest = isinstance(model, ForestClassifier | ForestRegressor)
    checks = [f"check_sample_weight_equivalence_on_{kind}_data" for kind in ("dense", "sparse")]
    return dict.fromkeys(checks, reason) if forest else {}


def penguins(model):
    data = load_dataset("penguins")
    if is_classifier(model):
        return data.X, data.y
    return data.X, data.y.astype("category").cat.codes * 10.0


@parametrize_with_checks(MODELS, expected_failed_checks=resampling)
def test_scikit_learns_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_a_stage_is_the_model_that_stopped_there(model):
    X, y = penguins(model)
    whole = clone(model).fit(X, y)
    stages = [*whole.staged_predict(X)]
    assert len(stages) == model.n_estimators
    assert (stages[2] == clone(model).set_params(n_estimators=3).fit(X, y).predict(X)).all()
    assert (stages[2] == whole.first(3).predict(X)).all()
    assert (stages[-1] == pickle.loads(pickle.dumps(whole)).predict(X)).all()


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_text_and_gaps_are_learnt_from_and_named_in_the_members_rules(model):
    X, y = penguins(model)
    fitted = clone(model).fit(X[["island", "sex"]], y)
    assert fitted.feature_importances_[0] > 0.8
    assert fitted.feature_importances_.sum() == pytest.approx(1)
    assert "island" in export_text(fitted)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_a_constant_target_is_predicted_exactly(model):
    X, y = np.arange(12.0).reshape(6, 2), np.full(6, 3.0 if is_classifier(model) else 0.1)
    assert clone(model).fit(X, y).predict(X) == pytest.approx(y, rel=1e-15)


@pytest.mark.parametrize(
    ("model", "wrong"),
    [
        (ForestClassifier, {"n_estimators": 0}),
        (ForestClassifier, {"max_features": "half"}),
        (ForestClassifier, {"max_features": 1.5}),
        (ForestClassifier, {"n_jobs": 0}),
        (ForestRegressor, {"voting": "loud"}),
        (ForestRegressor, {"features_per": "leaf"}),
        (AdaBoostClassifier, {"learning_rate": 0}),
        (BoostingClassifier, {"max_bins": 256}),
        (BoostingClassifier, {"subsample": 0}),
        (BoostingRegressor, {"learning_rate": float("nan")}),
        (BoostingRegressor, {"l2_regularization": -1}),
    ],
)
def test_a_wrong_parameter_is_named(model, wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        model(**wrong).fit([[0], [1]], [0, 1])


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_a_watcher_can_end_a_fit_and_the_last_fit_stays_whole(model):
    X, y = penguins(model)
    fitted = clone(model).fit(X, y)
    before = fitted.predict(X)

    def give_up(share):
        if share > 0.3:
            raise InterruptedError

    with watched_by(give_up), pytest.raises(InterruptedError):
        fitted.fit(X.iloc[:, :2], y)
    assert (fitted.predict(X) == before).all()


def test_the_progress_of_several_fits_rises_once_from_0_to_1():
    shares = []
    with watched_by(shares.append):
        in_turn(lambda model: clone(model).fit(*penguins(model)), MODELS)
    assert shares == sorted(shares)
    assert shares[0] == 0
    assert 0.95 < shares[-1] < 1


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_the_first_rounds_keep_nothing_of_the_later_ones(model):
    X, y = penguins(model)
    whole = clone(model).fit(X, y)
    cut, short = whole.first(3), clone(model).set_params(n_estimators=3).fit(X, y)
    assert cut.get_params() == short.get_params()
    assert cut.feature_importances_ == pytest.approx(short.feature_importances_)
    assert export_text(cut) == export_text(short)
    assert whole.first(99).n_rounds_ == whole.n_rounds_ == model.n_estimators
    for too_few in (-1, 0):
        with pytest.raises(ValueError, match="rounds"):
            whole.first(too_few)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_threads_can_fit_and_predict_at_once(model):
    X, y = penguins(model)
    fitted = clone(model).fit(X, y)
    with ThreadPoolExecutor(4) as pool:
        said = pool.map(
            lambda i: (clone(model).fit(X, y) if i % 2 else fitted).predict(X), range(6)
        )
        assert all((each == fitted.predict(X)).all() for each in said)
