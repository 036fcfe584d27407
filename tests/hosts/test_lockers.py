import weakref

import numpy as np
import pytest

from explorer.hosts.streamlit.lockers import Lockers

HOUR, MEGABYTE = 3600, 2**20


@pytest.fixture
def connected():
    return {"first"}


@pytest.fixture
def lockers(connected):
    return Lockers(2 * HOUR, 3.5 * MEGABYTE, connected.__contains__)


def test_things_wait_from_when_their_visitor_left_and_are_then_freed(lockers, connected):
    lockers.put("a", "first", {"table": (table := np.zeros(10))})
    table = weakref.ref(table)
    assert not lockers.clear_away(now=9 * HOUR)  # idle, but still there
    connected.clear()
    assert not lockers.clear_away(now=10 * HOUR)
    assert not lockers.clear_away(now=11.5 * HOUR)
    assert lockers["a"]["table"] is table()
    assert lockers.clear_away(now=12.1 * HOUR)
    assert table() is None


def test_over_the_budget_the_heaviest_of_the_absent_go_first(lockers):
    for token, session, size in [("a", "first", 9), ("b", "x", 1), ("c", "y", 3), ("d", "z", 2)]:
        lockers.put(token, session, {"file": bytes(size * MEGABYTE)})
    lockers.clear_away(now=0)
    assert [token for token in "abcd" if lockers[token]] == ["a", "b", "d"]


def test_a_reload_moves_the_things_and_a_duplicated_tab_copies_them(lockers, connected):
    lockers.put("a", "first", {"score": 1})
    lockers.move("a", "copy", "second")
    lockers.put("copy", "second", {"score": 2})
    assert lockers["a"] == {"score": 1}
    connected.clear()
    lockers.move("a", "reloaded", "third")
    assert (lockers["a"], lockers["reloaded"]) == ({}, {"score": 1})


def test_an_unknown_token_opens_nothing(lockers):
    lockers.put("a", "first", {"score": 1})
    lockers.move("guess", "b", "second")
    assert lockers["b"] == lockers["guess"] == {}
