import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone, is_classifier

from explorer import (
    AdaBoostClassifier,
    BoostingClassifier,
    BoostingRegressor,
    ForestClassifier,
    ForestRegressor,
)
from explorer.ensembles.boosting import Boosting
from explorer.ensembles.ensemble import CELLS_A_BLOCK, VISITS_FOR_THREADS
from tests.awkward_rows import SEEDS, awkward_rows, awkward_table

MODELS = [
    ForestClassifier(voting="oob"),
    ForestClassifier(max_depth=4),
    ForestRegressor(),
    AdaBoostClassifier(max_depth=2),
    BoostingClassifier(),
    BoostingRegressor(max_bins=16, max_depth=None, max_leaf_nodes=31),
]


def fitted(model, rng, classes=3, rounds=4):
    frame = awkward_table(rng)
    y = rng.integers(classes, size=len(frame)) if is_classifier(model) else rng.random(len(frame))
    return clone(model).set_params(n_estimators=rounds, random_state=0).fit(frame, y), frame


def summed(model, X):
    """Tree by tree, in numpy."""
    scores = np.tile(model.initial_scores(), (len(X), 1))
    for number, tree in enumerate(model.trees_):
        leaves = tree.apply(X)
        if isinstance(model, Boosting):
            scores[:, number % scores.shape[1]] += model.rate_ * tree.prediction[leaves]
            continue
        if isinstance(model, AdaBoostClassifier):
            said = np.eye(scores.shape[1])[tree.prediction]
        else:
            said = tree.prediction[:, np.newaxis] if tree.is_regression else tree.shares
        scores += model.estimator_weights_[number] * said[leaves]
    return scores


def outcomes(model, X):
    return model.predict_proba(X) if is_classifier(model) else model.predict(X)[:, np.newaxis]


@given(SEEDS, st.sampled_from(MODELS), st.sampled_from([2, 5]), st.sampled_from([1, 40, 1500]))
def test_the_scores_are_exactly_the_sum_of_what_the_trees_say(seed, model, classes, rows):
    rng = np.random.default_rng(seed)
    model, frame = fitted(model, rng, classes)
    X = awkward_rows(rng, model.trees_[0], model.schema_.encode(frame), rows)
    *_, scores = model.staged_scores(X)
    assert (scores == summed(model, X)).all()


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_blocks_and_threads_change_no_prediction(model):
    model, _ = fitted(model, rng := np.random.default_rng(0), rounds=10)
    frame = awkward_table(rng, max(CELLS_A_BLOCK // 2, VISITS_FOR_THREADS // 10) + 1)
    expected = model.predictions_from(summed(model, model.schema_.encode(frame)), model.n_rounds_)
    for jobs in (1, -1):
        model.n_jobs = jobs
        assert (outcomes(model, frame) == expected).all()


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_a_model_that_has_predicted_can_be_copied_and_pickled(model):
    model, frame = fitted(model, np.random.default_rng(0))
    expected, twins = outcomes(model, frame), [copy.deepcopy(model)]
    twins.append(pickle.loads(pickle.dumps(model)))
    del model
    assert all((outcomes(twin, frame) == expected).all() for twin in twins)
