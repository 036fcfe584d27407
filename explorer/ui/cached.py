"""Results kept between reruns, within a budget of bytes. None of them may be changed by its user.

Results from built-in data are shared by all visitors, and many asking at once cause one
computation. Results from a visitor's own data count against the same budget, under keys that only
that visitor's tab can make.
"""

import weakref
from collections.abc import Callable, Hashable
from typing import TypeVar
from uuid import uuid4

from explorer.data.dataset import Dataset
from explorer.studies.contest import Contest
from explorer.studies.encoding import Encoded, encode
from explorer.studies.ensembles import EnsembleSpec, FittedEnsemble, fit_ensemble
from explorer.studies.fitting import FittedTree, TreeSpec, fit_tree
from explorer.ui import classroom, tab, waiting
from explorer.ui.store import Store

Result = TypeVar("Result")
SLOW_CELLS = 1_000_000

_store = Store(classroom.cache_bytes())


class _Owner:
    """Kept in a tab's locker, so that the tab's results go when the locker lets go of it."""

    def __init__(self) -> None:
        # No cycle holds it, so no garbage collection runs this while the store is locked.
        self.name = name = uuid4().hex
        weakref.finalize(self, _store.forget, lambda key: key[0] == name)


def result(key: Hashable, compute: Callable[[], Result], private: bool, doing: str = "") -> Result:
    """`doing` is shown if the work takes more than half a second."""
    if private and not tab.get("results"):
        tab.put("results", _Owner())
    owner = tab.get("results").name if private else None
    return _store.get((owner, key), compute, lambda: waiting.shown(doing))


def about(data: Dataset, what: Hashable, compute: Callable[[], Result], doing: str = "") -> Result:
    return result((data.key, what), compute, data.private, doing)


def forget_own() -> None:
    tab.put("results", None)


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
