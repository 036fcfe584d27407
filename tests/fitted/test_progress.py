import numpy as np
import pytest

from explorer.data.catalogue import load_dataset
from explorer.fitted.tree import CLASSIFIERS, TreeSpec, fit_tree
from explorer.fitted.validation import Scheme, grow_folds
from explorer.topics.pruning.limits import validate_limits
from explorer.trees.progress import watched_by


@pytest.mark.parametrize("growth", ["best_first", "level"])
@pytest.mark.parametrize(
    ("name", "algorithm"), [("digits", "gini"), ("penguins", "entropy"), ("weather", "id3")]
)
def test_pausing_to_report_changes_no_tree(monkeypatch, name, algorithm, growth):
    data, shares = load_dataset(name), []
    spec = TreeSpec(CLASSIFIERS[algorithm], tuple(data.X), growth=growth)
    whole = fit_tree(data, spec)
    monkeypatch.setattr("explorer.trees.compiled.grower.BIG_CELLS", 0)
    with watched_by(shares.append):
        paused = fit_tree(data, spec)
    assert len(set(shares)) > 3
    for field in whole.tree.nodes.dtype.names:
        np.testing.assert_array_equal(paused.tree.nodes[field], whole.tree.nodes[field])


@pytest.mark.parametrize("study", [grow_folds, validate_limits])
def test_a_study_of_many_trees_can_be_ended_half_way(study):
    def watcher(share):
        if 0.5 < share < 0.7:
            raise InterruptedError

    data = load_dataset("penguins")
    with watched_by(watcher), pytest.raises(InterruptedError):
        study(data, TreeSpec(CLASSIFIERS["gini"], tuple(data.X)), Scheme())
