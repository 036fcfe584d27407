import numpy as np
import pytest

from explorer import load_dataset
from explorer.studies.following import Probe
from tests.steps import fitted


@pytest.mark.parametrize("name", ["penguins", "wine", "surface"])
def test_the_nearest_change_alters_the_prediction_and_nothing_nearer_does(name):
    fit = fitted(load_dataset(name))
    tree = fit.tree.to_depth(5)
    for row in fit.data.test[:15]:
        probe = Probe(fit, tree, row, {})
        changes = {change.feature: change for change in probe.changes}
        for feature, about in enumerate(fit.schema.features):
            column, now = fit.X[:, feature], probe.values[feature]
            tried = np.linspace(np.nanmin(column), np.nanmax(column), len(about.levels) or 300)
            moved = np.tile(probe.values, (len(tried), 1))
            moved[:, feature] = tried
            works = tried[tree.prediction[tree.apply(moved)] != tree.prediction[probe.leaf]]
            if feature not in changes:
                assert not len(works)
                continue
            after = Probe(fit, tree, row, {feature: changes[feature].value}).leaf
            assert tree.prediction[after] != tree.prediction[probe.leaf]
            if not about.categorical:
                assert not (abs(works - now) < abs(changes[feature].value - now) - 1e-9).any()
