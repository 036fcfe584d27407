"""Each boosted split against a search of every cut for the largest gain in G²/(H+λ)."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer import BoostingClassifier, BoostingRegressor
from explorer.ensembles.boosting import subsample
from tests import brute_force


def gain(g, h, left, penalty):
    def merit(rows):
        return g[rows].sum() ** 2 / (h[rows].sum() + penalty)

    return merit(left) + merit(~left) - merit(slice(None))


def derivatives(model, X, y):
    """Each row's gradient and hessian for the last score, after one round."""
    if isinstance(model, BoostingRegressor):
        return model.first(1).predict(X) - y, np.ones(len(y))
    p, classes = model.first(1).predict_proba(X)[:, -1], len(model.classes_)
    return p - (y == classes - 1), p * (1 - p) * (1 if classes == 2 else classes / (classes - 1))


@settings(max_examples=40)
@given(
    seed=st.integers(0, 10**6),
    classes=st.sampled_from([0, 2, 3]),
    penalty=st.sampled_from([0, 0.5, 20]),
    max_bins=st.sampled_from([None, 255]),
    share=st.sampled_from([1, 0.7]),
    min_leaf=st.sampled_from([1, 4]),
)
def test_every_node_makes_the_best_split(seed, classes, penalty, max_bins, share, min_leaf):
    X, y, weight = brute_force.random_table(seed, classes)
    if min_leaf > 1:  # which may forbid the best cut in the levels' order
        X = X.drop(columns="colour")
    model = (BoostingClassifier if classes else BoostingRegressor)(
        n_estimators=2,
        l2_regularization=penalty,
        max_bins=max_bins,
        subsample=share,
        min_samples_leaf=min_leaf,
        random_state=seed,
    ).fit(X, y, weight)
    g, h = weight * np.array(derivatives(model, X, y))
    tree, drawn = model.trees_[-1], subsample(len(y), share, model.seeds_[-1])
    leaves = tree.apply(model.schema_.encode(X))
    for node in np.flatnonzero(tree.nodes["depth"] < model.max_depth):
        rows = tree.in_subtree(node)[leaves] & drawn
        options = [
            gain(g[rows], h[rows], left, penalty)
            for name in X
            for left in brute_force.every_split(X[name][rows])
            if min_leaf <= left.sum() <= len(left) - min_leaf
        ]
        reached = 0
        if children := tree.children(node):
            reached = gain(g[rows], h[rows], tree.in_subtree(children[0])[leaves[rows]], penalty)
            assert tree.nodes["gain"][node] == pytest.approx(reached, abs=1e-9)
        assert reached == pytest.approx(max([0, *options]), abs=1e-9)


@pytest.mark.parametrize("seed", [2, 13, 19])
def test_a_level_whose_weight_is_lost_to_rounding_leaves_no_branch_empty(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({name: rng.integers(5, size=20).astype(str) for name in "ab"})
    y, weight = rng.normal(size=20), 10 ** rng.uniform(-20, 20, 20)
    for tree in BoostingRegressor(n_estimators=5, max_depth=5).fit(X, y, weight).trees_:
        assert tree.rows.min() > 0
