import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from explorer import CartClassifier, CartRegressor, HandSplit, ID3Classifier, load_dataset
from explorer.trees.tree import ROOT, Stop
from tests.random_tables import random_table


def same_partition(first, second):
    return len(set(zip(first, second, strict=True))) == len(set(first)) == len(set(second))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize(
    "limits",
    [
        {"max_depth": 3},
        {"max_leaf_nodes": 9},
        {"min_samples_leaf": 12},
        {"min_samples_leaf": 0.05},
        {"min_samples_split": 70},
        {"min_samples_split": 0.2},
        {"min_impurity_decrease": 0.012},
    ],
    ids=str,
)
def test_the_same_tree_as_scikit_learn(limits, criterion, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(400, 4)).astype(np.float32)
    y = X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=400)
    # These weights add up exactly. With others, scikit-learn splits pure nodes on rounding error.
    weight = rng.integers(512, 2048, 400) / 1024
    ours, theirs = CartRegressor, DecisionTreeRegressor
    if criterion != "squared_error":
        ours, theirs, y = CartClassifier, DecisionTreeClassifier, np.digitize(y, [-1, 1])
    ours, theirs = (
        kind(criterion=criterion, **limits).fit(X, y, weight) for kind in (ours, theirs)
    )
    assert same_partition(ours.apply(X), theirs.apply(X))
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    assert ours.get_depth() == theirs.get_depth()
    if "min_samples_leaf" in limits:  # in smaller nodes, two features can make the same split
        assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    if criterion != "squared_error":
        assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


@given(st.integers(0, 10**6), st.sampled_from([CartClassifier, ID3Classifier]))
def test_children_sum_to_their_parent(seed, kind):
    tree = kind().fit(*random_table(seed, 3)).tree_
    for node in tree.splits:
        assert tree.sums[tree.children(node)].sum(axis=0) == pytest.approx(tree.sums[node])


@pytest.mark.parametrize("kind", [CartClassifier, ID3Classifier])
@pytest.mark.parametrize("growth", ["best_first", "level", "depth_first"])
def test_a_view_of_the_first_splits_is_the_tree_grown_that_far(kind, growth):
    X, y, weight = random_table(1, 3)
    model = kind(growth=growth).fit(X, y, weight)
    assert same_partition(model.apply(X), kind().fit(X, y, weight).apply(X))
    for step in range(1, len(model.tree_.splits)):
        view = model.tree_.keeping(model.tree_.splits[:step])
        grown = kind(growth=growth, max_leaf_nodes=len(view.leaves)).fit(X, y, weight)
        assert list(view.apply(model.schema_.encode(X))) == list(grown.apply(X))


def test_level_order_never_goes_back_up():
    tree = CartRegressor(growth="level").fit(*random_table(0, 0)).tree_
    assert (np.diff(tree.nodes["depth"][tree.splits]) >= 0).all()


def test_leaves_that_tie_are_split_oldest_first():
    y = np.array([0.1, 0.2, 0.7, 100.1, 100.2, 100.7])
    for target in (y, y[::-1]):
        tree = CartRegressor(growth="best_first").fit(np.arange(6)[:, None], target).tree_
        assert list(tree.splits[:3]) == [0, 1, 2]


@pytest.mark.parametrize(
    ("limits", "x", "reason"),
    [
        ({}, [0, 1, 2, 3, 4, 5], Stop.PURE),
        ({}, [0, 0, 0, 0, 0, 0], Stop.SAME_FEATURES),
        ({"max_depth": 1}, [0, 1, 2, 3, 4, 5], Stop.MAX_DEPTH),
        ({"max_leaf_nodes": 2}, [0, 1, 2, 3, 4, 5], Stop.MAX_LEAVES),
        ({"min_samples_split": 7}, [0, 1, 2, 3, 4, 5], Stop.MIN_SAMPLES_SPLIT),
        ({"min_samples_leaf": 2}, [0, 1, 1, 1, 1, 1], Stop.MIN_SAMPLES_LEAF),
        ({"min_impurity_decrease": 0.4}, [0, 1, 2, 3, 4, 5], Stop.SMALL_GAIN),
        ({"criterion": "misclassification"}, [0, 0, 1, 1, 2, 2], Stop.SMALL_GAIN),
    ],
)
def test_a_leaf_knows_why_it_stopped(limits, x, reason):
    tree = CartClassifier(**limits).fit(np.c_[x], [0, 1, 0, 1, 0, 1]).tree_
    assert tree.nodes["stop"][tree.leaves[-1]] == reason


def test_small_differences_survive_beside_huge_ones():
    y = np.array([0, 0, 1e-6, 1e-6, 1e9, 1e9, 1e9 + 1e-3, 1e9 + 1e-3])
    model = CartRegressor().fit(np.arange(8)[:, None], y)
    assert (list(model.predict(np.arange(8)[:, None])), model.get_n_leaves()) == (list(y), 4)


def test_a_person_beats_greedy_growth_on_xor():
    data = load_dataset("xor")
    greedy, helped = (
        CartClassifier(max_leaf_nodes=4)
        .fit(data.X_train, data.y_train, by_hand=by_hand)
        .score(data.X_test, data.y_test)
        for by_hand in ([], [HandSplit("x1", 0.0)])
    )
    assert helped > 0.9 > greedy


@pytest.mark.parametrize("kind", [CartClassifier, ID3Classifier])
def test_splits_by_hand_take_their_turn_and_ignore_the_limits(kind):
    data = load_dataset("penguins")
    by_hand = [
        HandSplit("island", categories=("Dream", "Biscoe"), path=(1,), after=1),
        HandSplit("sex", missing=True, path=(0,), after=2),
        HandSplit("body mass", 3500, missing=True, path=(0, 1), after=3),
    ]
    model = kind(max_depth=1, growth="best_first").fit(data.X, data.y, by_hand=by_hand)
    tree = model.tree_
    assert [model.schema_.names[f] for f in tree.nodes["feature"][tree.splits]] == [
        "flipper length",
        "island",
        "sex",
        "body mass",
    ]
    assert list(np.unique(model.apply(data.X), return_counts=True)[1]) == list(
        tree.rows[tree.leaves]
    )


def test_the_algorithms_own_split_made_by_hand_changes_nothing():
    X, y, _ = random_table(0, 0)
    X = X[["whole", "many"]].fillna(0)
    alone = CartRegressor().fit(X, y)
    root = alone.tree_.nodes[ROOT]
    helped = CartRegressor().fit(X, y, by_hand=[HandSplit(int(root.feature), root.threshold)])
    assert list(helped.apply(X)) == list(alone.apply(X))


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        (HandSplit("wings", 1), "no feature"),
        (HandSplit("body mass", 1), "same way"),
        (HandSplit("body mass", float("nan")), "finite threshold"),
        (HandSplit("body mass", 4000, path=(0,)), "leaf"),
        (HandSplit("body mass", 4000, after=1), "leaf"),
        (HandSplit("island", 1), "by its categories"),
        (HandSplit("island", categories=("Wight",)), "by its categories"),
    ],
)
def test_an_impossible_split_by_hand_is_refused(wanted, cause):
    data = load_dataset("penguins")
    X = data.X.fillna({"body mass": 4000})
    with pytest.raises(ValueError, match=cause):
        CartClassifier().fit(X, data.y, by_hand=[wanted])


def test_one_huge_target_does_not_disturb_the_other_rows():
    X = np.random.default_rng(0).normal(size=(200, 3))
    y = np.array([9_999_999_999, *X[1:, 1]])
    assert list(CartRegressor().fit(X, y).predict(X)) == list(y)


@pytest.mark.parametrize("scale", [1e-170, 1e170])
def test_the_scale_of_the_weights_changes_nothing(scale):
    X, y, weight = random_table(1, 3)
    plain, scaled = (CartClassifier().fit(X, y, weight * k).apply(X) for k in (1, scale))
    assert list(plain) == list(scaled)


@given(st.integers(0, 10**6), st.sampled_from([0, 3]))
def test_rows_without_weight_might_as_well_be_absent(seed, classes):
    X, y, _ = random_table(seed, classes)
    kept, kind = np.arange(len(y)) % 3 > 0, CartClassifier if classes else CartRegressor
    weighted, alone = kind().fit(X, y, kept), kind().fit(X[kept], y[kept])
    assert weighted.predict(X) == pytest.approx(alone.predict(X))
