"""How often Compare's verdict names a winner among models that are equally good."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from explorer.data.dataset import Table, split_table
from explorer.fitted.encoding import encode
from explorer.formats import percent
from explorer.topics.compare.models import Fit, cross_validate, default_specs, folds_of
from explorer.topics.compare.scores import describe, ranking

MANUAL = Path(__file__).parents[2] / "docs" / "pages.md"
TREES, DRAWS = 300, 2000


def tree_on_new_features(y, signal, folds, rng):
    """The data and the folds' errors of one tree, given two fresh noisy readings of the target."""
    X = pd.DataFrame(signal * y[:, np.newaxis] + rng.normal(size=(len(y), 2)), columns=["a", "b"])
    table = Table(X, pd.Series(y, name="y"), y.dtype == float)
    data = split_table(table, key="simulated", hold_out=False)
    spec = default_specs(data, ("a", "b"))["tree"]
    return data, cross_validate(folds_of(encode(data, spec.features), folds), "tree", spec)


def places_on_the_page(data):
    """An unfitted model under each of the page's names, since a verdict reads only the folds."""
    encoded = encode(data, tuple(data.X))
    specs = default_specs(data, tuple(data.X))
    return [Fit(key, spec, encoded, None, 0) for key, spec in specs.items()]


def verdict(fits, errors):
    """Whether the board marks any model as behind, and what the page says."""
    ranked = ranking(fits, {fit.key: folds for fit, folds in zip(fits, errors, strict=True)})
    return any(s.behind for s in ranked), " ".join(describe(ranked, waiting=False))


@pytest.mark.parametrize(
    ("target", "rows", "folds"),
    [
        ("Two classes", 200, 10),
        ("A number", 200, 10),
        ("Two classes", 30, 10),
        ("Two classes", 200, 3),
    ],
)
def test_equal_models_win_about_one_time_in_twenty(target, rows, folds):
    rng = np.random.default_rng(0)
    y = rng.normal(size=rows) if target == "A number" else np.arange(rows) % 2
    tables, errors = zip(
        *(tree_on_new_features(y, 1, folds, rng) for _ in range(TREES)), strict=True
    )
    fits, wins = places_on_the_page(tables[0]), 0
    for _ in range(DRAWS):
        anyone_behind, said = verdict(fits, rng.choice(errors, len(fits), replace=False))
        wins += anyone_behind or "beats" in said
    assert 0.02 < wins / DRAWS < (0.08 if folds == 10 else 0.1)
    assert f"| {target} | {rows} | {folds} | {percent(wins / DRAWS)} |" in MANUAL.read_text("utf-8")


@pytest.mark.parametrize(
    ("better", "words"),
    [("forest", "Forest beats"), ("histogram", "Histogram boosting beats Forest")],
)
def test_a_model_that_is_really_better_wins(better, words):
    rng, y = np.random.default_rng(0), np.arange(400) % 2
    fits = places_on_the_page(tree_on_new_features(y, 1, 10, rng)[0])
    errors = [tree_on_new_features(y, 4 if fit.key == better else 1, 10, rng)[1] for fit in fits]
    _, said = verdict(fits, errors)
    assert "beats every other model" in said
    assert words in said
