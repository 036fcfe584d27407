import math

from hypothesis import given
from hypothesis import strategies as st

from explorer import CartClassifier, ID3Classifier
from explorer.trees.regions import regions
from tests import brute_force


def holds(extent, feature, value):
    if math.isnan(value):
        return extent.gaps
    return value in extent.codes if feature.categorical else extent.low < value <= extent.high


@given(st.integers(0, 10**6), st.sampled_from([CartClassifier, ID3Classifier]))
def test_each_row_lies_in_the_region_of_its_leaf_and_no_other(seed, kind):
    model = kind().fit(*brute_force.random_table(seed, 3))
    tree, schema = model.tree_, model.schema_
    found = regions(tree, schema, range(5))
    X = schema.encode(brute_force.random_table(seed + 1, 3, rows=20)[0])
    for row, leaf in zip(X, tree.apply(X), strict=True):
        assert [n for n in tree.leaves if all(map(holds, found[n], schema.features, row))] == [leaf]
