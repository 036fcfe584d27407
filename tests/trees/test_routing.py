import numpy as np
import pytest

from explorer import CartClassifier, ID3Classifier, load_dataset
from explorer.trees.routing import SMALL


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
            branch = levels.get(value, node.larger_branch)
        else:
            branch = 0 if value <= node.threshold else 1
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
