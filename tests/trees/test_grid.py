import numpy as np
import pytest

from explorer import CartClassifier, ID3Classifier, load_dataset
from explorer.trees.grid import NO_FEATURE, Grid
from explorer.trees.grid_sum import GridSum


@pytest.mark.parametrize("estimator", [CartClassifier, ID3Classifier])
@pytest.mark.parametrize("axes", [("bill length", "island"), ("sex", "bill depth"), ("island",)])
def test_a_painted_grid_is_the_mean_over_rows_of_each_points_prediction(estimator, axes):
    data = load_dataset("penguins")
    model = estimator().fit(data.X, np.random.default_rng(0).integers(3, size=len(data.y)))
    X, features = model.schema_.encode(data.X), [*map(model.schema_.index, axes)]
    values = [np.append(np.unique(X[:, f])[::3], [np.nan, -1]) for f in features] + [np.zeros(1)]
    grid_sum = GridSum(Grid((*features, NO_FEATURE)[:2], *values[:2], X[:5]), width=3)
    grid_sum.add(model.tree_, model.tree_.shares)
    for (up, across, label), painted in np.ndenumerate(grid_sum.total()):
        rows = X[:5].copy()
        rows[:, features] = [values[0][across], values[1][up]][: len(features)]
        expected = model.tree_.shares[model.tree_.apply(rows), label].mean()
        assert painted == pytest.approx(expected, abs=1e-12)
