"""ID3 stops a row whose level a node never saw, and every part of the app agrees."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explorer import ID3Classifier, load_dataset
from explorer.charts.partitions import map_through
from explorer.data.dataset import Table, split_table
from explorer.fitted.decision_path import Probe
from explorer.fitted.exports import of_tree
from explorer.fitted.tree import CLASSIFIERS, TreeSpec, fit_tree
from explorer.topics.partitions.point import describe
from tests.steps import fitted

# Among small things "yes" is the majority, though the heaviest branch, red, says "no".
SMALL = [("red", "no")] * 3 + [("green", "yes"), ("blue", "yes")] * 2
LARGE = [(colour, "maybe") for colour in ("red", "green", "blue", "white")] * 3
NEW = [("small", "white", "yes"), ("small", "pink", "no"), ("small", None, "no")]
TABLE = pd.DataFrame(
    [*(("small", *row) for row in SMALL), *(("large", *row) for row in LARGE), *NEW],
    columns=["size", "colour", "y"],
)
TRAINED = len(SMALL) + len(LARGE)


@pytest.fixture
def fit():
    data = split_table(Table(TABLE[["size", "colour"]], TABLE["y"]), key="unseen", hold_out=False)
    data = replace(data, train=np.arange(TRAINED), test=np.arange(TRAINED, len(TABLE)))
    return fit_tree(data, TreeSpec(CLASSIFIERS["id3"], ("size", "colour")))


def test_an_unseen_level_gets_the_nodes_majority_and_shares(fit):
    model = ID3Classifier().fit(fit.data.X_train, fit.data.y_train)
    assert list(model.predict(fit.data.X_test)) == ["yes"] * 3
    assert model.predict_proba(fit.data.X_test) == pytest.approx(np.tile([0, 3 / 7, 4 / 7], (3, 1)))


def test_the_errors_after_each_split_count_the_rows_that_stop(fit):
    assert fit.errors.test == pytest.approx([1, 2 / 3, 2 / 3])
    assert fit.error_of(fit.tree, fit.data.test) == pytest.approx(2 / 3)


def test_the_regions_fill_the_plane_with_what_is_predicted(fit):
    plan = map_through(Probe(fit, fit.tree, 0, {}), ("size", "colour"), np.arange(len(TABLE)))
    x, y = plan.scatter.x, plan.scatter.y
    area = sum((box.right - box.left) * (box.high - box.low) for _, box in plan.tiles)
    assert area == pytest.approx((x.end - x.low) * (y.end - y.low))
    assert all(plan.leaf_at(*box.middle) == node for node, box in plan.tiles)


@pytest.mark.parametrize(
    ("row", "value"), [(0, "white"), (1, "not seen in training"), (2, "missing")]
)
def test_one_point_is_told_why_it_stops(fit, row, value):
    why, _ = describe(Probe(fit, fit.tree, TRAINED + row, {}))
    assert f"{value}. That has no branch" in why


def test_a_change_may_lead_to_a_level_without_a_branch(fit):
    probe = Probe(fit, fit.tree, len(SMALL) + 3, {})  # large and white
    (change,) = probe.changes
    assert change.leaf == Probe(fit, fit.tree, probe.row, {change.feature: change.value}).leaf
    assert fit.tree.children(change.leaf)


def test_the_downloads_agree(fit):
    export = of_tree(fit, fit.tree)
    assert "not seen here in training\n        predict yes" in export.rules()
    assert list(export.predictions()["prediction"][TRAINED:]) == ["yes"] * 3


def test_a_level_is_advised_before_a_gap():
    fit = fitted(load_dataset("weather"), "id3")
    for row in range(len(fit.y)):
        assert not np.isnan(
            [change.value for change in Probe(fit, fit.tree, row, {}).changes]
        ).any()
