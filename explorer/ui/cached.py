"""Results kept between reruns, within a budget of bytes. None of them may be changed by its user.

Results from built-in data are shared by all visitors, and many asking at once cause one
computation. Results from a visitor's own data count against the same budget, under keys that only
that visitor's session can make.
"""

import weakref
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import TypeVar
from uuid import uuid4

import streamlit as st

from explorer.data.dataset import Dataset
from explorer.studies.contest import Contest
from explorer.studies.encoding import Encoded, encode
from explorer.studies.ensembles import EnsembleSpec, FittedEnsemble, fit_ensemble
from explorer.studies.fitting import FittedTree, TreeSpec, fit_tree
from explorer.ui import classroom, waiting
from explorer.ui.store import Store

Result = TypeVar("Result")
SLOW_CELLS = 1_000_000

_store = Store(classroom.cache_bytes())
_departed = deque[str]()


class _Owner:
    """Kept in a session, so that the session's results go when it does."""

    def __init__(self) -> None:
        self.name = uuid4().hex
        # Only noted: a finaliser can run at any moment, even while the store is locked.
        weakref.finalize(self, _departed.append, self.name)


def result(key: Hashable, compute: Callable[[], Result], private: bool, doing: str = "") -> Result:
    """`doing` is shown if the work takes more than half a second."""
    with suppress(IndexError):
        gone = _departed.pop()
        _store.forget(lambda key: key[0] == gone)
    if private and "cached.own" not in st.session_state:
        st.session_state["cached.own"] = _Owner()
    owner = st.session_state["cached.own"].name if private else None
    return _store.get((owner, key), compute, lambda: waiting.shown(doing))


def about(data: Dataset, what: Hashable, compute: Callable[[], Result], doing: str = "") -> Result:
    return result((data.key, what), compute, data.private, doing)


def forget_own() -> None:
    st.session_state.pop("cached.own", None)


def encoded(data: Dataset, features: tuple[str, ...]) -> Encoded:
    return about(data, features, lambda: encode(data, features))


def tree(data: Dataset, spec: TreeSpec) -> FittedTree:
    numbers = encoded(data, spec.features)
    return about(data, spec, lambda: fit_tree(data, spec, numbers), "Growing the tree")


def ensemble(data: Dataset, spec: EnsembleSpec) -> FittedEnsemble:
    numbers = encoded(data, spec.features)
    return about(data, spec, lambda: fit_ensemble(data, spec, numbers), "Growing the trees")


def contest(fit: FittedTree, node: int) -> Contest:
    def ranked() -> Contest:
        found = Contest(fit, node)
        _ = found.ranking  # the slow part, done while the spinner shows
        return found

    large = fit.tree.rows[node] * len(fit.spec.features) > SLOW_CELLS
    return about(fit.data, (fit.spec, node), ranked, "Rating every cut" if large else "")
