"""Each boosted split against a search of every cut for the largest gain in G²/(H+λ)."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer import BoostingClassifier, BoostingRegressor
from explorer.ensembles.boosting import subsample
from explorer.textbook import Rows, cart
from explorer.textbook.questions import split
from tests.random_tables import random_table


def gain(parent, children, penalty):
    """The rise in G²/(H+λ), for rows whose y is −g/h and whose weight is h."""

    def merit(steps):
        return (steps.weight @ steps.y) ** 2 / (steps.size + penalty)

    return sum(map(merit, children)) - merit(parent)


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
    X, y, weight = random_table(seed, classes)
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
    steps = Rows.of(X, -g / h, h)
    tree, drawn = model.trees_[-1], subsample(len(y), share, model.seeds_[-1])
    leaves = tree.apply(model.schema_.encode(X))
    for node in np.flatnonzero(tree.nodes["depth"] < model.max_depth):
        rows = tree.in_subtree(node)[leaves] & drawn
        here = steps[rows]
        splits = (split(here, question) for question in cart.questions(here))
        options = [
            gain(here, parts, penalty) for parts in splits if min(map(len, parts)) >= min_leaf
        ]
        reached = 0
        if children := tree.children(node):
            parts = [here[tree.in_subtree(child)[leaves[rows]]] for child in children]
            reached = gain(here, parts, penalty)
            assert tree.nodes["gain"][node] == pytest.approx(reached, abs=1e-9)
        assert reached == pytest.approx(max([0, *options]), abs=1e-9)


@pytest.mark.parametrize("seed", [2, 13, 19])
def test_a_level_whose_weight_is_lost_to_rounding_leaves_no_branch_empty(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({name: rng.integers(5, size=20).astype(str) for name in "ab"})
    y, weight = rng.normal(size=20), 10 ** rng.uniform(-20, 20, 20)
    for tree in BoostingRegressor(n_estimators=5, max_depth=5).fit(X, y, weight).trees_:
        assert tree.rows.min() > 0
