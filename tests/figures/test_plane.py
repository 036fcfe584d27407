import numpy as np
import pytest

from explorer import load_dataset
from explorer.figures.plane import step_map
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
    tiles = [(leaf, box) for leaf in fit.tree.leaves for box in plan.boxes(leaf)]
    area = sum((box.right - box.left) * (box.high - box.low) for _, box in tiles)
    assert area == pytest.approx((x.end - x.low) * (y.end - y.low))
    for row, across, up in zip(rows, x.place(rows), y.place(rows), strict=True):
        under = [n for n, b in tiles if b.left < across <= b.right and b.low < up <= b.high]
        assert under == [fit.leaf[row]] == [plan.leaf_at(across, up)]


def test_a_plot_says_what_it_leaves_out():
    plan = step_map(step_of(fitted(load_dataset("moons", rows=5000)), 1))
    drawn = sum(np.size(trace["x"]) for trace in plan.scatter.traces())
    assert plan.scatter.note == f"a sample of {drawn:,}"
