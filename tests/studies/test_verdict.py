"""How often Compare's verdict names a winner among models that are equally good."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from explorer.data.dataset import Table, split_table
from explorer.fitted.encoding import encode
from explorer.formats import percent
from explorer.topics.compare.old_lessons_comparison import describe_standings
from explorer.topics.compare.old_studies_comparison import cross_validate, folds_of, standings
from explorer.topics.compare.old_studies_entrants import Entry, lineup

MANUAL = Path(__file__).parents[2] / "docs" / "pages.md"
TREES, CONTESTS = 300, 2000


def tree_on_new_features(y, signal, folds, rng):
    """The data and the folds' errors of one tree, given two fresh noisy readings of the target."""
    X = pd.DataFrame(signal * y[:, np.newaxis] + rng.normal(size=(len(y), 2)), columns=["a", "b"])
    table = Table(X, pd.Series(y, name="y"), y.dtype == float)
    data = split_table(table, key="simulated", hold_out=False)
    return data, cross_validate(folds_of(encode(data, ("a", "b")), folds), lineup(data)[0])


def places_on_the_page(data):
    """An unfitted entry under each of the page's names, since a verdict reads only the folds."""
    encoded = encode(data, tuple(data.X))
    return [Entry(entrant, encoded, None, 0) for entrant in lineup(data)]


def verdict(entries, errors):
    """Whether the board marks any model as behind, and what the page says."""
    ranked = standings(entries, {e.key: folds for e, folds in zip(entries, errors, strict=True)})
    return any(s.behind for s in ranked), " ".join(describe_standings(ranked, waiting=False))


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
    entries, wins = places_on_the_page(tables[0]), 0
    for _ in range(CONTESTS):
        anyone_behind, said = verdict(entries, rng.choice(errors, len(entries), replace=False))
        wins += anyone_behind or "beats" in said
    assert 0.02 < wins / CONTESTS < (0.08 if folds == 10 else 0.1)
    assert f"| {target} | {rows} | {folds} | {percent(wins / CONTESTS)} |" in MANUAL.read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("better", "words"),
    [("forest", "Forest beats"), ("histogram", "Histogram boosting beats Forest")],
)
def test_a_model_that_is_really_better_wins(better, words):
    rng, y = np.random.default_rng(0), np.arange(400) % 2
    entries = places_on_the_page(tree_on_new_features(y, 1, 10, rng)[0])
    errors = [tree_on_new_features(y, 4 if e.key == better else 1, 10, rng)[1] for e in entries]
    _, said = verdict(entries, errors)
    assert "beats every other model" in said
    assert words in said
