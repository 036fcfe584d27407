import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import load_dataset
from explorer.charts.partitions import feature_space, map_through, step_map
from explorer.charts.points import scatter_of
from explorer.charts.regions import MOST_TILES
from explorer.charts.style import Size
from explorer.charts.surface import FINEST, Surface
from explorer.data.dataset import Table, split_table
from explorer.fitted.decision_path import Probe
from explorer.fitted.encoding import encode
from tests.random_tables import random_table
from tests.steps import fitted, step_of


@pytest.mark.parametrize("algorithm", ["gini", "id3"])
@pytest.mark.parametrize(
    "features",
    [("flipper length", "bill length"), ("island", "body mass"), ("sex", "island")],
    ids=str,
)
def test_regions_tile_the_plot_and_hold_their_own_rows(features, algorithm):
    fit = fitted(load_dataset("penguins"), algorithm, features)
    plan = step_map(step_of(fit, 99))
    x, y, rows = plan.scatter.x, plan.scatter.y, plan.scatter.drawn
    tiles = plan.tiles
    area = sum((box.right - box.left) * (box.high - box.low) for _, box in tiles)
    assert area == pytest.approx((x.end - x.low) * (y.end - y.low))
    for row, across, up in zip(rows, x.place(rows), y.place(rows), strict=True):
        under = [n for n, b in tiles if b.left < across <= b.right and b.low < up <= b.high]
        assert under == [fit.leaf[row]] == [plan.leaf_at(across, up)]


def test_a_plot_says_what_it_leaves_out():
    plan = step_map(step_of(fitted(load_dataset("moons", rows=5000)), 1))
    drawn = sum(np.size(trace["x"]) for trace in plan.scatter.traces())
    assert plan.scatter.note == f"a sample of {drawn:,}"


@given(st.integers(0, 10**6), st.permutations(range(5)), st.sampled_from(["gini", "id3"]))
def test_any_slice_tiles_the_plane_and_agrees_with_predict(seed, order, algorithm):
    X, y, _ = random_table(seed, 3)
    fit = fitted(split_table(Table(X, pd.Series(y, name="y")), key=seed), algorithm)
    plotted, row = tuple(X.columns[order[:2]]), seed % len(y)
    plan = map_through(Probe(fit, fit.tree, row, {}), plotted, np.arange(len(y)))
    x, y = plan.scatter.x, plan.scatter.y
    area = sum((box.right - box.left) * (box.high - box.low) for _, box in plan.tiles)
    assert area == pytest.approx((x.end - x.low) * (y.end - y.low))

    # Other rows' values on the two axes, with this row's everywhere else.
    rows = plan.scatter.drawn
    moved = X.iloc[[row] * len(rows)].assign(**{name: X[name].iloc[rows].array for name in plotted})
    for leaf, across, up in zip(fit.model.apply(moved), x.place(rows), y.place(rows), strict=True):
        under = [n for n, b in plan.tiles if b.left < across <= b.right and b.low < up <= b.high]
        assert under == [leaf]


@pytest.mark.parametrize("algorithm", ["id3", "gini"])
def test_thousands_of_levels_on_both_axes_make_small_pictures(algorithm):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.integers(3000, size=(6000, 2)).astype(str), columns=["town", "shop"])
    data = split_table(Table(X, pd.Series(rng.choice(["a", "b"], 6000), name="y")), key="levels")
    step = step_of(fitted(data, algorithm), 2)
    plan = step_map(step)
    assert len(plan.tiles) <= MOST_TILES
    assert len(str(feature_space(step, plan, Size(600, 400)))) < 1_000_000
    assert Surface(plan.scatter, step.fit.X[:1]).grid.across.size <= FINEST


def test_jitter_draws_no_lines_through_sorted_rows():
    data = load_dataset("penguins")
    scatter = scatter_of(encode(data, ("body mass", "island")), [0, 1], np.arange(100))
    offsets = scatter.positions[1] - scatter.y.place(scatter.drawn)
    assert len(set(np.diff(offsets).round(3))) > 50
