import math
import re
from html import unescape

import numpy as np
import pandas as pd
import pytest

from explorer import load_dataset, make_dataset
from explorer.fitted.decision_path import Probe
from explorer.fitted.typed import typed_value
from explorer.topics.partitions.point import conditions, describe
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
                rounding = np.nanstd(column) / 50
                assert not (abs(works - now) < abs(changes[feature].value - now) - rounding).any()


def awkward():
    """Dates with times, months, durations, a tiny spread on a large offset, tiny numbers."""
    rng = np.random.default_rng(0)
    frame = {
        "when": pd.Timestamp("2024-03-01") + pd.to_timedelta(rng.integers(0, 9000, 150), "min"),
        "month": pd.to_datetime(
            [f"{2020 + n // 12}-{n % 12 + 1}" for n in rng.integers(0, 40, 150)]
        ),
        "lap": pd.to_timedelta(rng.integers(0, 9000, 150), "s"),
        "offset": 1e9 + rng.normal(size=150) / 1000,
        "tiny": rng.normal(size=150) * 1e-12,
    }
    return make_dataset(frame | {"y": rng.choice(["a", "b"], 150)}, "y", leave_out=[])


def holds(condition, about, value):
    """Whether a condition, read as a person would read it, is true of an encoded value."""
    if math.isnan(value):
        return "missing" in condition
    if about.categorical:
        return about.levels[int(value)] in condition
    before, after = condition.removesuffix(" (or missing)").split(about.name)
    low = before.removesuffix(" < ") or after.partition(" > ")[2]
    high = after.partition(" ≤ ")[2]
    above = not low or value > typed_value(about, low)
    return above and (not high or value <= typed_value(about, high))


@pytest.mark.parametrize("name", ["blobs", "penguins", "diabetes", "awkward"])
def test_advice_works_when_typed_and_each_rule_is_true_of_the_point_shown(name):
    fit = fitted(awkward() if name == "awkward" else load_dataset(name))
    tree, features, followed = fit.tree.to_depth(6), fit.schema.features, 0
    advice = r"move (.*) from (.*?) <b>(?:up |down )?to (.*?)</b>, and it predicts <b>(.*)</b>"
    for row in range(0, len(fit.y), 3):
        probe = Probe(fit, tree, row, {})
        for _ in range(3):  # to and fro, each time close to a threshold
            for feature, condition in conditions(probe).items():
                assert holds(condition, features[feature], probe.values[feature]), condition
            if not (found := re.search(advice, unescape(describe(probe)[1]))):
                break
            about = features[feature := fit.schema.index(found[1])]
            is_level = about.categorical and found[3] != "missing"
            value = about.levels.index(found[3]) if is_level else typed_value(about, found[3])
            probe = Probe.edited(fit, tree, row, probe.edits | {feature: value})
            assert found[2] != found[3]
            assert f">{found[4]}</b>" in describe(probe)[0]
            followed += 1
    assert followed > 100


def test_a_point_between_a_threshold_and_its_rounding_gets_more_digits():
    fit = fitted(load_dataset("blobs"))
    for node in fit.tree.splits:
        feature, threshold = int(fit.tree.nodes[node].feature), fit.tree.nodes[node].threshold
        about, row = fit.schema.features[feature], fit.rows_in(node, fit.data.train)[0]
        between = (threshold + typed_value(about, fit.wording.threshold(feature, threshold))) / 2
        probe = Probe.edited(fit, fit.tree, row, {feature: between})
        assert holds(conditions(probe)[feature], about, between)


def test_a_gap_that_training_never_met_is_named_in_the_rule():
    fit = fitted(load_dataset("penguins"))
    island, rules = fit.schema.index("island"), []
    for row in range(len(fit.y)):
        rules += [conditions(Probe.edited(fit, fit.tree, row, {island: math.nan})).get(island)]
    assert any(rules)
    assert all("missing" in rule for rule in rules if rule)
