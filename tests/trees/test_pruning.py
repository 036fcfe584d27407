import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from explorer import CartClassifier, CartRegressor, ID3Classifier
from explorer.trees.pruning import branch_costs, greedy_cuts, redundant_splits, weakest_links
from tests.random_tables import random_table


def small_tree(seed, kind):
    return kind(max_leaf_nodes=11).fit(*random_table(seed, 3)).tree_


def every_subtree(tree, node=0):
    """The leaves of each way to prune."""
    yield [node]
    if tree.children(node):
        below = [list(every_subtree(tree, child)) for child in tree.children(node)]
        yield from (list(itertools.chain(*parts)) for parts in itertools.product(*below))


def penalised(loss, leaves, alpha):
    return loss[leaves].sum() + alpha * (len(leaves) - 1)


@given(st.integers(0, 10**6), st.sampled_from([CartClassifier, ID3Classifier]), st.booleans())
def test_weakest_links_find_the_smallest_best_subtree_at_every_alpha(seed, kind, by_errors):
    tree = small_tree(seed, kind)
    loss = tree.weight - tree.class_weights.max(axis=1) if by_errors else tree.nodes["cost"]
    cuts, subtrees = weakest_links(tree, loss), list(every_subtree(tree))
    for alpha in [0, 0.3, 1, 2.5, *cuts.alphas]:
        step, best = cuts.step_at(alpha), min(penalised(loss, leaves, alpha) for leaves in subtrees)
        found = cuts.after(step).leaves
        assert penalised(loss, found, alpha) == pytest.approx(best)
        assert len(found) == min(
            len(s) for s in subtrees if penalised(loss, s, alpha) < best + 1e-9
        )
        assert (cuts.leaves[step], cuts.totals(loss)[step]) == pytest.approx(
            (len(found), loss[found].sum())
        )


def test_greedy_takes_the_best_cut_each_time_and_sometimes_ends_worse():
    worse = 0
    for seed in range(30):
        tree, alpha = small_tree(seed, CartClassifier), 2.4
        loss = tree.nodes["cost"]
        cuts = greedy_cuts(tree, loss, alpha)
        for step in range(len(cuts.nodes) + 1):
            now = cuts.after(step)
            options = [now.keeping(now.splits[now.splits != node]).leaves for node in now.splits]
            changes = [
                penalised(loss, o, alpha) - penalised(loss, now.leaves, alpha) for o in options
            ]
            rise, saved = branch_costs(now, loss)
            assert rise - alpha * saved == pytest.approx(changes)
            if step < len(cuts.nodes):
                assert changes[list(now.splits).index(cuts.nodes[step])] == pytest.approx(
                    min(changes)
                )
        assert min(changes, default=0) > -1e-9
        best = min(penalised(loss, leaves, alpha) for leaves in every_subtree(tree))
        worse += penalised(loss, now.leaves, alpha) > best + 1e-9
    assert worse


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
def test_the_path_and_ccp_alpha_are_scikit_learns(criterion, seed):
    rng = np.random.default_rng(seed)
    X, weight = rng.normal(size=(500, 3)).astype(np.float32), rng.integers(512, 2048, 500) / 1024
    y = X[:, 0] * X[:, 1] + rng.normal(size=500)
    kinds = CartRegressor, DecisionTreeRegressor
    if criterion != "squared_error":
        kinds, y = (CartClassifier, DecisionTreeClassifier), np.digitize(y, [-0.6, 0.6])
    models = [kind(criterion=criterion, min_samples_leaf=10) for kind in kinds]
    ours, theirs = (model.cost_complexity_pruning_path(X, y, weight) for model in models)
    assert ours.ccp_alphas == pytest.approx(theirs.ccp_alphas)
    assert ours.impurities == pytest.approx(theirs.impurities)
    for alpha in theirs.ccp_alphas[1::4] * 1.0001:
        first, second = (model.set_params(ccp_alpha=alpha).fit(X, y, weight) for model in models)
        assert first.predict(X) == pytest.approx(second.predict(X))
        assert (first.get_n_leaves(), first.get_depth()) == (
            second.get_n_leaves(),
            second.get_depth(),
        )
        assert first.feature_importances_ == pytest.approx(second.feature_importances_)


@given(st.integers(0, 10**6))
def test_cutting_idle_splits_changes_no_prediction_and_leaves_none(seed):
    X, y, weight = random_table(2 * seed + 1, 2)
    model = CartClassifier(min_samples_leaf=5).fit(X, y, weight)
    tree = model.tree_
    tidy = tree.keeping(np.setdiff1d(tree.splits, redundant_splits(tree)))
    assert list(tidy.prediction[tidy.apply(model.schema_.encode(X))]) == list(model.predict(X))
    for node in tidy.splits:
        assert len(set(tidy.prediction[tidy.leaves[tidy.in_subtree(node)[tidy.leaves]]])) > 1


def test_one_leaf_and_a_chain_1500_deep_both_prune(case):
    assert list(CartClassifier().cost_complexity_pruning_path(*case("single_leaf")).ccp_alphas) == [
        0
    ]
    path = CartClassifier(criterion="entropy").cost_complexity_pruning_path(*case("deep_chain"))
    assert path.impurities[[0, -1]] == pytest.approx([0, math.log2(2)])
