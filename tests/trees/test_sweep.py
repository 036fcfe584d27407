import numpy as np

from explorer.trees.compiled.columns import sort_columns
from explorer.trees.compiled.grower import Grower
from explorer.trees.compiled.search import best_cut
from explorer.trees.compiled.sweep import NO_CUT
from explorer.trees.compiled.workspace import COSTS
from explorer.trees.impurity import SQUARED_ERROR
from explorer.trees.settings import Settings
from explorer.trees.targets import Target
from explorer.trees.tree import ROOT


def test_a_leaf_size_beyond_the_rows_finds_no_cut_and_writes_nothing_out_of_bounds():
    x, padded = np.arange(40.0), np.zeros(100, COSTS)
    columns = sort_columns(x[:, np.newaxis], np.array([False]))
    work = Grower(columns, Target(x, np.ones(40), 0), Settings(SQUARED_ERROR, min_leaf=50)).work
    assert best_cut(work._replace(costs=padded[:40]), ROOT).feature == NO_CUT.feature
    assert not padded[40:]["left"].any()
