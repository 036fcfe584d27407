import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import CartClassifier, ID3Classifier, load_dataset
from explorer.trees.compiled.routing import BLOCK, FEW, SMALL, STOPS, batch_of, branch_of, route
from tests.awkward_rows import SEEDS, awkward_rows, awkward_table

RULE = getattr(branch_of, "py_func", branch_of)  # compiled, only a kernel can call it


def walked(tree, row):
    """The rule as the docs state it, one row at a time."""
    at = 0
    while (node := tree.nodes[at]).branches:
        value, levels = (
            row[node.feature],
            dict(tree.levels[node.first_level : node.end_level].tolist()),
        )
        if np.isnan(value):
            branch = node.gap_branch
        elif node.categorical:
            branch = levels.get(value, node.other_branch)
        else:
            branch = 0 if value <= node.threshold else 1
        if (
            tree.multiway
            and node.categorical
            and value not in levels
            and not (np.isnan(value) and node.saw_gaps)
        ):
            break
        at = node.first_child + branch
    return at


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("leaves", [30, None])
@pytest.mark.parametrize("estimator", [CartClassifier, ID3Classifier])
def test_small_and_large_trees_route_by_the_same_rule(estimator, leaves, order):
    rng, data = np.random.default_rng(0), load_dataset("penguins")
    frame = data.X.mask(rng.random(data.X.shape) < 0.1)
    model = estimator(max_leaf_nodes=leaves).fit(frame, rng.integers(3, size=len(frame)))
    tree, X = model.tree_, np.tile(model.schema_.encode(frame), (3, 1))
    X[rng.random(X.shape) < 0.05] = -1  # for a category, one never seen
    for row, node in enumerate(tree.nodes[tree.splits]):
        X[row, node.feature] = node.threshold
    assert (len(tree.nodes) <= SMALL) == bool(leaves)
    for view in (tree, tree.to_depth(3)):
        assert view.apply(np.asarray(X, order=order)).tolist() == [walked(view, row) for row in X]


def by_branch_of(tree, row):
    at = 0
    while (node := tree.nodes[at]).branches:
        if (branch := RULE(node, tree.levels, row[node.feature])) == STOPS:
            break
        at = node.first_child + branch
    return at


@given(
    seed=SEEDS,
    estimator=st.sampled_from([CartClassifier, ID3Classifier]),
    leaves=st.sampled_from([2, 12, 50, None]),
    depth=st.sampled_from([0, 3, 99, 99]),
    rows=st.sampled_from([1, FEW - 1, FEW, BLOCK + 1, 3 * BLOCK]),
)
def test_every_way_down_agrees_with_walking_row_by_row(seed, estimator, leaves, depth, rows):
    rng = np.random.default_rng(seed)
    frame = awkward_table(rng)
    model = estimator(max_leaf_nodes=leaves).fit(frame, rng.integers(3, size=len(frame)))
    tree = model.tree_.to_depth(depth)
    X = awkward_rows(rng, tree, model.schema_.encode(frame), rows)
    expected = [by_branch_of(tree, row) for row in X]
    assert expected[:50] == [walked(tree, row) for row in X[:50]]
    for layout in (X, np.asfortranarray(X), np.repeat(X, 2, axis=1)[:, ::2]):
        assert tree.apply(layout).tolist() == expected
    for small in (False, True):
        found = np.full(len(X), -1)
        route(tree.nodes, tree.levels, batch_of(X, 1, small), found)
        assert found.tolist() == expected


def test_no_rows_reach_no_leaves():
    assert CartClassifier().fit([[0], [1]], [0, 1]).tree_.apply(np.empty((0, 1))).shape == (0,)
