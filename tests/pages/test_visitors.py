"""What visitors share, and what they do not."""

import gc
import hashlib

import numpy as np
import pytest

from explorer.views import cache
from explorer.views.store import Store


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setattr(cache, "_store", Store(2**30))
    return cache._store


def table(feature):
    return "\n".join([f"{feature},label", *(f"{i},{'ab'[i > 9]}" for i in range(20))]).encode()


def test_no_visitor_sees_anothers_upload_or_settings(page, store):
    first = page("data").upload(table("salary")).go("grow", data="upload", step=1)
    second = page("grow", data="upload", step=1)
    assert "needs a file" in second.text
    second.upload(table("stature")).go("grow", data="upload", step=1)
    first.act(None)
    for visitor, own, other in ((first, "salary", "stature"), (second, "stature", "salary")):
        assert own in visitor.sentence
        assert other not in visitor.text + str(visitor.panels)


def test_a_visitors_own_results_count_against_the_budget_until_replaced(page, store):
    def owners():
        return {owner for owner, _ in store._entries} - {None}

    visitor = page("data").upload(table("salary"))
    (before,) = owners()
    visitor.upload(table("stature"))
    gc.collect()
    visitor.act(None)
    (after,) = owners()
    assert after != before


def digest(result):
    """Of a model's trees, and of the rows behind it."""
    model = getattr(result, "model", None)
    trees = getattr(model, "trees_", None) or ([model.tree_] if hasattr(model, "tree_") else [])
    if not trees:
        return None
    arrays = [array for tree in trees for array in (tree.nodes, tree.sums, tree.levels)]
    arrays += [result.encoded.X, result.data.target, result.data.train, result.data.test]
    content = b"".join(np.asarray(array).tobytes() for array in arrays)
    return hashlib.sha256(content + repr(model.get_params()).encode()).hexdigest()


@pytest.mark.parametrize(
    ("name", "views"),
    [
        ("grow", [{"step": 3, "tab": "errors"}, {"turn": "true", "step": 1}, {"tab": "download"}]),
        ("pruning", [{"alpha": 9, "step": 2}, {"tab": "download"}]),
        ("forest", [{"step": 3}, {"tab": "download"}]),
        ("boosting", [{"step": 3}, {"tab": "download"}]),
    ],
)
def test_using_a_cached_model_never_changes_it(page, store, monkeypatch, name, views):
    fresh, get = [], store.get

    def noting(key, compute, waiting):
        def noted():
            fresh.append((result := compute(), digest(result)))
            return result

        return get(key, noted, waiting)

    monkeypatch.setattr(store, "get", noting)
    visitor = page(name)
    before = visitor.sentence, visitor.panels
    other = page(name)
    for view in views:
        other.go(name, **view)
    visitor.act(None)
    assert (visitor.sentence, visitor.panels) == before
    assert any(then for _, then in fresh)
    assert all(digest(result) == then for result, then in fresh)
