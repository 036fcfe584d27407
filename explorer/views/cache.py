"""Results kept between views, within a budget of bytes. None of them may be changed by its user.

Results from built-in data are shared by all visitors, and many asking at once cause one
computation. Those from an upload count against the same budget, under a key that cannot be guessed.
Do not ask for one result while computing another: the inner job would not know who else waits.
"""

from collections import deque
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext, suppress
from contextvars import ContextVar
from typing import TypeVar

from explorer.data.dataset import Dataset
from explorer.fitted.candidates import Candidates
from explorer.fitted.encoding import Encoded, encode
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble, fit_ensemble
from explorer.fitted.tree import FittedTree, TreeSpec, fit_tree
from explorer.views.limits import cache_bytes
from explorer.views.store import Store

Result = TypeVar("Result")
SLOW_CELLS = 1_000_000

waiting = ContextVar[Callable[[str], AbstractContextManager[None]]](
    "waiting", default=lambda doing: nullcontext()
)
"""How the host shows that work goes on, given what is being done."""
departed = deque[Hashable]()
"""Owners whose results are to go. A finaliser may add one at any moment, even under a lock."""
_store = Store(cache_bytes())


def result(
    key: Hashable, compute: Callable[[], Result], owner: Hashable = None, doing: str = ""
) -> Result:
    """The result, computed at most once. `doing` is shown if that takes over half a second."""
    forget_departed()
    return _store.get((owner, key), compute, lambda: waiting.get()(doing))


def forget_departed() -> None:
    with suppress(IndexError):
        while gone := departed.pop():
            _store.forget(lambda key: key[0] == gone)


def about(data: Dataset, what: Hashable, compute: Callable[[], Result], doing: str = "") -> Result:
    return result((data.key, what), compute, data.owner, doing)


def knows(data: Dataset, what: Hashable) -> bool:
    """Whether `about` would answer at once."""
    return (data.owner, (data.key, what)) in _store


def encoded(data: Dataset, features: tuple[str, ...]) -> Encoded:
    return about(data, features, lambda: encode(data, features))


def tree(data: Dataset, spec: TreeSpec) -> FittedTree:
    numbers = encoded(data, spec.features)
    return about(data, spec, lambda: fit_tree(data, spec, numbers), "Growing the tree")


def ensemble(data: Dataset, spec: EnsembleSpec) -> FittedEnsemble:
    numbers = encoded(data, spec.features)
    return about(data, spec, lambda: fit_ensemble(data, spec, numbers), "Growing the trees")


def candidates(fit: FittedTree, node: int) -> Candidates:
    def ranked() -> Candidates:
        found = Candidates(fit, node)
        _ = found.ranking  # the slow part, done while the spinner shows
        return found

    large = fit.tree.rows[node] * len(fit.spec.features) > SLOW_CELLS
    return about(fit.data, (fit.spec, node), ranked, "Rating every cut" if large else "")
