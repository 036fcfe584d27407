"""Results kept between reruns, within a budget of bytes. None of them may be changed by its user.

Results from built-in data are shared by all visitors, and many asking at once cause one
computation. Results from a visitor's own data stay in that visitor's session.
"""

from collections.abc import Callable, Hashable
from threading import Condition
from typing import Any, TypeVar

import streamlit as st
from cachetools import LRUCache, cached

from explorer.data.dataset import Dataset
from explorer.studies.contest import Contest
from explorer.studies.encoding import Encoded, encode
from explorer.studies.ensembles import EnsembleSpec, FittedEnsemble, fit_ensemble
from explorer.studies.fitting import FittedTree, TreeSpec, fit_tree
from explorer.ui import waiting

Result = TypeVar("Result")
SHARED_BYTES = PRIVATE_BYTES = 800 * 2**20
SLOW_CELLS = 1_000_000
OVERHEAD = 50_000  # the Python objects around an entry's arrays


def _new_store(budget: int) -> Callable[[Hashable, Callable[[], Any]], Any]:
    def size(result: object) -> int:
        # Capped, so that the few results that one page needs never push each other out.
        return min(getattr(result, "nbytes", 0) + OVERHEAD, budget // 5)

    entries: LRUCache[Hashable, Any] = LRUCache(budget, getsizeof=size)
    keep = cached(entries, key=lambda key, _: key, condition=Condition())
    return keep(lambda _, compute: compute())


_shared = _new_store(SHARED_BYTES)


def result(key: Hashable, compute: Callable[[], Result], private: bool, doing: str = "") -> Result:
    """`doing` is shown if the work takes more than half a second."""
    if private and "cached.own" not in st.session_state:
        st.session_state["cached.own"] = _new_store(PRIVATE_BYTES)

    def shown() -> Result:
        with waiting.shown(doing):
            return compute()

    return (st.session_state["cached.own"] if private else _shared)(
        key, shown if doing else compute
    )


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
