import numpy as np
import pytest
from sklearn import ensemble
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier

from explorer import AdaBoostClassifier


@pytest.mark.parametrize(("classes", "depth", "rate"), [(2, 1, 1.0), (2, 2, 0.3), (4, 2, 1.0)])
def test_every_round_is_scikit_learns(classes, depth, rate):
    X, y = make_classification(600, 6, n_informative=4, n_classes=classes, random_state=1)
    X, weight = X.astype(np.float32), np.random.default_rng(0).random(600)
    settings = {"n_estimators": 30, "learning_rate": rate}
    ours = AdaBoostClassifier(max_depth=depth, **settings).fit(X, y, weight)
    tree = DecisionTreeClassifier(max_depth=depth)
    theirs = ensemble.AdaBoostClassifier(tree, random_state=0, **settings).fit(X, y, weight)
    assert ours.estimator_errors_ == pytest.approx(theirs.estimator_errors_, rel=1e-9)
    assert ours.estimator_weights_ == pytest.approx(theirs.estimator_weights_, rel=1e-9)
    assert np.array([*ours.staged_predict_proba(X)]) == pytest.approx(
        np.array([*theirs.staged_predict_proba(X)])
    )


def test_reweighting_leaves_the_last_stump_exactly_at_chance():
    X, y = make_classification(200, 4, flip_y=0.1, random_state=0)
    model = AdaBoostClassifier(n_estimators=10).fit(X, y)
    weights = [*model.staged_weights(X, y)]
    for number, stump in enumerate(model.estimators_):
        wrong = stump.predict(X) != y
        assert weights[number][wrong].sum() == pytest.approx(model.estimator_errors_[number])
        assert weights[number + 1][wrong].sum() == pytest.approx(0.5)


def test_it_stops_after_a_perfect_stump(case):
    model = AdaBoostClassifier().fit(*case("adaboost_perfect"))
    assert model.estimator_weights_.tolist() == [1.0]
    assert model.score(*case("adaboost_perfect")) == 1


@pytest.mark.parametrize("rate", [3, 100])
def test_a_high_learning_rate_overflows_nothing(case, rate):
    X, y = case("adaboost_overflow")
    model = AdaBoostClassifier(n_estimators=200, learning_rate=rate).fit(X, y)
    assert np.isfinite(model.estimator_weights_).all()
    assert np.isfinite(model.predict_proba(X)).all()
    assert np.sum([*model.staged_weights(X, y)], axis=1) == pytest.approx(1)


def test_stumps_cannot_start_on_xor_and_say_so(case):
    with pytest.raises(ValueError, match="no better than chance"):
        AdaBoostClassifier().fit(*case("xor"))
    assert AdaBoostClassifier(max_depth=2).fit(*case("xor")).score(*case("xor")) == 1
