import numpy as np
import pytest
from sklearn.datasets import load_diabetes, load_wine
from sklearn.metrics import accuracy_score, r2_score
from sklearn.tree import DecisionTreeRegressor

from explorer import CartClassifier, ForestClassifier, ForestRegressor, load_dataset
from explorer.ensembles.forest import features_drawn

WINE, DIABETES = load_wine(return_X_y=True), load_diabetes(return_X_y=True)


def features_of(tree):
    return set(tree.nodes["feature"][tree.splits].tolist())


@pytest.mark.parametrize("name", ["penguins", "digits"])
def test_the_threads_do_not_change_the_forest(name):
    data = load_dataset(name)
    one, all_ = (
        ForestClassifier(n_estimators=40, n_jobs=jobs, random_state=1).fit(data.X, data.y)
        for jobs in (1, -1)
    )
    for ours, theirs in zip(one.trees_, all_.trees_, strict=True):
        assert ours.nodes.tobytes() == theirs.nodes.tobytes()


def test_a_bagged_tree_is_the_tree_of_its_bootstrap():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 4)).astype(np.float32) * (rng.random((400, 4)) < [1, 1, 1, 0.15])
    X[:, 2], y = X[:, 2].round(), X.sum(axis=1) + rng.normal(size=400)
    forest = ForestRegressor(n_estimators=5, max_depth=4, random_state=0).fit(X, y)
    for number, member in enumerate(forest.estimators_):
        rows = np.repeat(np.arange(400), forest.bootstraps_.counts(number))
        expected = DecisionTreeRegressor(max_depth=4).fit(X[rows], y[rows]).predict(X[rows])
        assert len(rows) == 400
        assert member.predict(X[rows]) == pytest.approx(expected)


@pytest.mark.parametrize("voting", ["equal", "oob"])
def test_the_forest_averages_its_trees_and_out_of_bag_only_those_that_missed_the_row(voting):
    X, y = WINE
    forest = ForestClassifier(n_estimators=30, voting=voting, oob_score=True, random_state=0)
    said = np.array([tree.predict_proba(X) for tree in forest.fit(X, y).estimators_])
    unseen = np.array([forest.bootstraps_.counts(tree) == 0 for tree in range(30)])
    accuracy = ((said.argmax(axis=2) == y) * unseen).sum(axis=1) / unseen.sum(axis=1)
    votes = accuracy if voting == "oob" else np.ones(30)
    assert forest.predict_proba(X) == pytest.approx(np.average(said, axis=0, weights=votes))
    say = (unseen * votes[:, np.newaxis])[..., np.newaxis]
    out_of_bag = (said * say).sum(axis=0) / say.sum(axis=0)
    assert forest.oob_decision_function_ == pytest.approx(out_of_bag)
    assert forest.oob_score_ == pytest.approx(np.mean(out_of_bag.argmax(axis=1) == y))
    assert unseen.mean() == pytest.approx(1 / np.e, abs=0.01)


def test_a_row_that_every_tree_saw_has_no_out_of_bag_prediction():
    forest = ForestRegressor(n_estimators=1, oob_score=True, random_state=0).fit(*DIABETES)
    assert (np.isnan(forest.oob_prediction_) == (forest.bootstraps_.counts(0) > 0)).all()
    assert not hasattr(forest.set_params(oob_score=False).fit(*DIABETES), "oob_score_")


def test_features_are_drawn_for_each_split_or_once_a_tree():
    settings = {"n_estimators": 40, "max_features": 2, "random_state": 0}
    per_tree = ForestRegressor(features_per="tree", **settings).fit(*DIABETES).trees_
    assert max(len(features_of(tree)) for tree in per_tree) == 2
    assert set.union(*map(features_of, per_tree)) == set(range(10))
    assert min(len(features_of(t)) for t in ForestRegressor(**settings).fit(*DIABETES).trees_) > 8


def test_the_best_of_m_features_is_the_root_as_often_as_it_is_drawn():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 10))
    forest = ForestClassifier(n_estimators=2000, max_features=3, max_depth=1, random_state=0)
    roots = [tree.nodes["feature"][0] for tree in forest.fit(X, X[:, 7] > 0).trees_]
    assert np.mean(np.equal(roots, 7)) == pytest.approx(0.3, abs=0.03)


def test_a_node_draws_again_when_its_features_are_constant():
    X, y = np.column_stack([np.zeros((50, 9)), np.arange(50)]), np.arange(50) // 10
    forest = ForestClassifier(n_estimators=10, max_features=1, random_state=0).fit(X, y)
    assert all(tree.nodes["cost"][tree.leaves].sum() == 0 for tree in forest.trees_)


def test_twins_share_their_importance_in_a_forest_but_not_in_one_tree():
    X, y = WINE[0][:, [12, 12]], WINE[1]
    assert CartClassifier().fit(X, y).feature_importances_[0] == 1
    bagging = ForestClassifier(n_estimators=400, max_features=None, random_state=0).fit(X, y)
    assert bagging.feature_importances_ == pytest.approx([0.5, 0.5], abs=0.04)


def test_rows_are_drawn_in_proportion_to_their_weight():
    X, weight = np.arange(300.0)[:, np.newaxis], np.repeat([0, 1, 3], 100)
    forest = ForestRegressor(n_estimators=100, random_state=0).fit(X, X[:, 0], weight)
    drawn = sum(map(forest.bootstraps_.counts, range(100))).reshape(3, 100).sum(axis=1)
    assert drawn / drawn.sum() == pytest.approx([0, 0.25, 0.75], abs=0.01)
    assert forest.predict(X).min() >= 100


def test_the_first_trees_do_not_claim_the_whole_forests_out_of_bag_score():
    forest = ForestClassifier(n_estimators=10, oob_score=True, random_state=0).fit(*WINE)
    assert not hasattr(forest.first(2), "oob_score_")
    assert forest.first(10).oob_score_ == forest.oob_score_


@pytest.mark.parametrize("forest", [ForestClassifier, ForestRegressor])
def test_the_out_of_bag_score_is_the_usual_score_with_the_rows_weights(forest):
    X, y = WINE[0][:, :2], WINE[1]
    weight = np.random.default_rng(0).uniform(0.5, 2, len(y))
    model = forest(n_estimators=40, oob_score=True, random_state=0).fit(X, y, weight)
    if forest is ForestClassifier:
        said, score = model.oob_decision_function_.argmax(axis=1), accuracy_score
    else:
        said, score = model.oob_prediction_, r2_score
    assert model.oob_score_ == pytest.approx(score(y, said, sample_weight=weight))


@pytest.mark.parametrize("max_features", ["sqrt", "log2", 0.01, 0.35, 1.0, 1, 7, None])
def test_max_features_means_as_many_as_in_scikit_learn(max_features):
    theirs = DecisionTreeRegressor(max_features=max_features).fit(np.eye(2, 50), [0, 1])
    assert features_drawn(max_features, 50) == theirs.max_features_


def test_a_forests_decision_path_joins_its_trees():
    forest = ForestClassifier(n_estimators=3, random_state=0).fit(*WINE)
    paths, starts = forest.decision_path(WINE[0])
    for tree, start, end in zip(forest.estimators_, starts[:-1], starts[1:], strict=True):
        assert (paths[:, start:end] != tree.decision_path(WINE[0])).nnz == 0


def test_weighted_votes_on_a_number_leave_the_forest_an_average():
    X, y = DIABETES
    settings = {"features_per": "tree", "max_features": 3, "random_state": 0}
    weighted, equal = (ForestRegressor(voting=v, **settings) for v in ("oob", "equal"))
    votes = weighted.fit(X, y).estimator_weights_
    unseen = weighted.bootstraps_.counts(0) == 0
    error = np.mean((weighted.estimators_[0].predict(X[unseen]) - y[unseen]) ** 2)
    assert votes[0] == pytest.approx(y.var() / (y.var() + error))
    assert votes.max() < 3 * votes.min()
    assert weighted.score(X, y) == pytest.approx(equal.fit(X, y).score(X, y), abs=0.01)


def test_a_tree_that_loses_to_chance_votes_as_a_guess_would():
    X, y = np.arange(8.0)[:, np.newaxis], np.arange(8) % 2
    assert ForestClassifier(voting="oob", random_state=0).fit(X, y).estimator_weights_.min() == 0.5
