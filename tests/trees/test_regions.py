import math

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from explorer import CartClassifier, ID3Classifier
from explorer.trees.regions import regions
from tests.random_tables import random_table


def holds(extent, feature, value):
    if math.isnan(value):
        return extent.gaps
    return value in extent.codes if feature.categorical else extent.low < value <= extent.high


@given(st.integers(0, 10**6), st.sampled_from([CartClassifier, ID3Classifier]))
def test_each_row_lies_in_the_region_of_its_end_and_no_other(seed, kind):
    model = kind().fit(*random_table(seed, 3))
    tree, schema = model.tree_, model.schema_
    found = regions(tree, schema, range(5))
    X = schema.encode(random_table(seed + 1, 3, rows=20)[0])
    for row, leaf in zip(X, tree.apply(X), strict=True):
        assert [n for n in found if all(map(holds, found[n], schema.features, row))] == [leaf]


def test_thousands_of_branches_each_get_their_own_level():
    X = pd.DataFrame({"town": np.arange(20_000).astype(str)})
    model = ID3Classifier().fit(X, np.arange(20_000) % 2)
    found = regions(model.tree_, model.schema_, [0])
    assert [found[leaf][0].codes for leaf in model.tree_.leaves] == [{n} for n in range(20_000)]


def test_a_threshold_parts_the_levels_of_an_ordered_category():
    X = pd.DataFrame({"size": pd.Categorical([*"sml"], [*"sml"], ordered=True)})
    model = CartClassifier().fit(X, [0, 0, 1])
    found = regions(model.tree_, model.schema_, [0])
    assert [extent.codes for (extent,) in found.values()] == [{0, 1}, {2}]
