import gc
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from threading import Event, Semaphore

import numpy as np
import pandas as pd
import pytest

from explorer import AdaBoostClassifier
from explorer.data.catalogue import load_dataset
from explorer.fitted.tree import CLASSIFIERS, TreeSpec, fit_tree
from explorer.trees.progress import current_watcher, watched_by
from explorer.views.memory import weigh
from explorer.views.store import Store

MB = 2**20


class Left(BaseException):
    pass


def block(megabytes=1):
    return np.zeros(megabytes * MB, np.uint8)


def has(store, key):
    return store.get(key, lambda: None) is not None


def leave(share):
    raise Left


def ask(store, compute, watcher):
    with watched_by(watcher):
        return store.get("link", compute)


def test_a_fit_weighs_what_python_allocated_for_it():
    def fitted(rows):
        data = load_dataset("spirals", rows=rows, noise=1)
        fit = fit_tree(data, TreeSpec(CLASSIFIERS["gini"], tuple(data.X)))
        return fit, fit.errors

    fitted(4999)  # loads whatever code a fit of this size needs
    tracemalloc.start()
    kept = fitted(5000)
    gc.collect()
    allocated, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert weigh(kept).total == pytest.approx(allocated, rel=0.2)


def test_an_ensemble_weighs_no_less_than_its_trees_before_and_after_it_predicts():
    data = load_dataset("spirals", noise=1)
    model = AdaBoostClassifier(n_estimators=200).fit(data.X, data.y)
    before = weigh(model).total
    model.predict(data.X)
    assert weigh([*model.trees_]).total < before == pytest.approx(weigh(model).total, rel=0.1)


@pytest.mark.parametrize(
    "make",
    [
        lambda: block()[:1],
        lambda: pd.DataFrame({"a": block()}),
        lambda: pd.Series(["x" * 1024] * 1024, dtype="str"),
        lambda: np.array([bytes(MB), None], object),
        lambda: (lambda held: lambda: held)(block()),
    ],
)
def test_hidden_bytes_are_counted_once(make):
    assert weigh(make()).total == pytest.approx(MB, rel=0.05)


def test_the_least_recently_used_go_first_and_an_oversized_result_displaces_nothing():
    store = Store(int(2.5 * MB))
    for key in "abac":
        store.get(key, block)
    assert len(store.get("huge", lambda: block(3))) == 3 * MB
    assert [has(store, key) for key in ("a", "b", "c", "huge")] == [True, False, True, False]


def test_a_shared_part_counts_once_for_as_long_as_any_result_holds_it():
    store, shared = Store(10 * MB), block()
    for key in "ab":
        store.get(key, lambda: [shared])
    assert store.nbytes // MB == 1
    store.forget(lambda key: key == "a")
    assert store.nbytes // MB == 1
    store.forget(lambda key: key == "b")
    assert store.nbytes == 0


def test_what_a_result_computes_later_counts_too(monkeypatch):
    class Lazy:
        table = cached_property(lambda self: block(2))

    monkeypatch.setattr("explorer.views.store.AUDIT_SECONDS", -1)
    store = Store(int(2.5 * MB))
    store.get("old", block)
    assert store.get("lazy", Lazy).table.any() == 0
    assert [has(store, key) for key in ("old", "lazy")] == [False, True]


@pytest.mark.parametrize("first_leaves", [False, True])
def test_a_hundred_visitors_cause_one_fit(first_leaves):
    store, fits, begun, waiting = Store(MB), [], Event(), Semaphore(0)

    def fit():
        fits.append(object())
        begun.set()
        for _ in range(99):
            assert waiting.acquire(timeout=30)
        current_watcher()(0.5)
        return fits[-1]

    def follow():
        once = iter([waiting.release])
        return ask(store, fit, lambda share: next(once, bool)())

    with ThreadPoolExecutor(100) as pool:
        first = pool.submit(ask, store, fit, leave if first_leaves else bool)
        begun.wait()
        others = [pool.submit(follow) for _ in range(99)]
    assert {other.result() for other in others} == set(fits)
    assert len(fits) == 1
    assert isinstance(first.exception(), Left) == first_leaves


def test_a_job_blocks_no_other_and_ends_when_its_last_visitor_leaves():
    store, begun, followed, reported, gone = Store(MB), Event(), Event(), Event(), Event()

    def endless():
        begun.set()
        followed.wait(30)
        for _ in range(3000):
            current_watcher()(0.5)
            reported.set()
            Event().wait(0.01)

    def follower(share):
        followed.set()
        if gone.is_set():
            raise Left

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(ask, store, endless, leave)
        begun.wait()
        second = pool.submit(ask, store, endless, follower)
        assert reported.wait(30)
        assert store.get("other", lambda: 1) == 1
        gone.set()
    assert isinstance(first.exception(), Left)
    assert isinstance(second.exception(), Left)
    assert store.get("link", lambda: "afresh") == "afresh"


def test_an_audit_is_spread_over_calls_and_misses_nothing(monkeypatch):
    store, lists = Store(100 * MB), [[] for _ in range(20)]
    for key, result in enumerate(lists):
        store.get(key, lambda result=result: result).append(block())
    monkeypatch.setattr("explorer.views.store.AUDIT_SECONDS", -1)
    store.get("other", int)
    assert store.nbytes // MB <= 2
    monkeypatch.undo()
    for _ in lists:
        store.get("other", int)
    assert store.nbytes // MB == 20
