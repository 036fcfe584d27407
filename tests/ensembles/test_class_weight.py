import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.class_weight import compute_class_weight, compute_sample_weight

from explorer import (
    AdaBoostClassifier,
    BoostingClassifier,
    CartClassifier,
    ForestClassifier,
    ID3Classifier,
)

X, CODES = make_classification(300, 5, n_informative=3, weights=[0.85], flip_y=0.1, random_state=0)
X, Y = X.astype(np.float32), np.array(["common", "rare"])[CODES]
WEIGHT = np.random.default_rng(0).uniform(0.5, 2, 300) * (1 + CODES)


@pytest.mark.parametrize("class_weight", ["balanced", {"rare": 4}], ids=str)
@pytest.mark.parametrize(
    "model", [CartClassifier, ID3Classifier, AdaBoostClassifier, BoostingClassifier]
)
def test_a_class_weight_multiplies_the_rows_weights(model, class_weight):
    both = WEIGHT * compute_sample_weight(class_weight, Y)
    weighted = model(max_depth=2, class_weight=class_weight).fit(X, Y, WEIGHT)
    assert weighted.predict_proba(X) == pytest.approx(
        model(max_depth=2).fit(X, Y, both).predict_proba(X)
    )


def test_a_balanced_forest_evens_out_the_classes_weights_but_scores_plainly():
    forest = ForestClassifier(n_estimators=30, oob_score=True, random_state=0)
    factors = compute_class_weight("balanced", classes=np.unique(Y), y=Y, sample_weight=WEIGHT)
    balanced = clone(forest).set_params(class_weight="balanced").fit(X, Y, WEIGHT)
    expected = forest.fit(X, Y, WEIGHT * factors[CODES])
    assert balanced.predict_proba(X) == pytest.approx(expected.predict_proba(X))
    right = balanced.oob_decision_function_.argmax(axis=1) == CODES
    judged = ~np.isnan(balanced.oob_decision_function_[:, 0])
    assert balanced.oob_score_ == pytest.approx(np.average(right, weights=WEIGHT * judged))


def test_a_balanced_subsample_gives_each_class_half_of_every_root():
    forest = ForestClassifier(n_estimators=5, class_weight="balanced_subsample").fit(X, Y)
    for tree in forest.trees_:
        assert tree.class_weights[0] == pytest.approx([150, 150])


@pytest.mark.parametrize("share", [0.05, 0.2, 0.45])
@pytest.mark.parametrize("rows", [X, X.round(1).clip(-2, 2)], ids=["sorted", "counted"])
def test_the_least_weight_of_a_leaf_is_scikit_learns(rows, share):
    settings = {"min_weight_fraction_leaf": share, "class_weight": "balanced", "max_depth": 3}
    ours, theirs = (
        model(**settings, random_state=0).fit(rows, Y, WEIGHT).predict_proba(rows)
        for model in (CartClassifier, DecisionTreeClassifier)
    )
    assert ours == pytest.approx(theirs)


@pytest.mark.parametrize("wrong", ["even", "balanced_subsample", {"rar": 2}, {"rare": -1}, [1, 2]])
def test_a_wrong_class_weight_is_named(wrong):
    with pytest.raises(ValueError, match="class_weight"):
        CartClassifier(class_weight=wrong).fit(X, Y)
