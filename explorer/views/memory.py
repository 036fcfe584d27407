"""How many bytes an object keeps alive, found by following its references."""

import gc
import sys
from collections.abc import Callable
from enum import Enum
from functools import cache
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

LARGE = 2**14  # bytes
_PERMANENT = (type, ModuleType, BuiltinFunctionType, Enum, np.dtype)


class Weight(NamedTuple):
    small: int  # all the small parts together
    large: dict[int, int]  # each large part's bytes, by its id: other results may share it

    @property
    def total(self) -> int:
        return self.small + sum(self.large.values())


def weigh(root: object) -> Weight:
    """A generation of references at a time, so that most of the work is done in C."""
    small, large, seen, generation = 0, {}, set[int](), [root]
    while generation:
        fresh = {id(part): part for part in generation if id(part) not in seen}
        seen.update(fresh)
        generation, ordinary = [], []
        for identity, part in fresh.items():
            if opener := _opener(type(part)):  # type: ignore[arg-type]
                size, parts = opener(part)
                generation += parts
            else:
                size = sys.getsizeof(part)
                ordinary.append(part)
            if size < LARGE:
                small += size
            else:
                large[identity] = size
        generation += gc.get_referents(*ordinary)
    return Weight(small, large)


@cache
def _opener(kind: type) -> Callable[[Any], tuple[int, list[object]]] | None:
    """How to find an object's own bytes and its parts, where Python's answers would mislead."""
    if issubclass(kind, _PERMANENT):
        return lambda _: (0, [])
    if issubclass(kind, np.ndarray):
        return _open_array
    if kind is FunctionType:  # without its module's globals
        return lambda part: (sys.getsizeof(part), [part.__closure__, part.__defaults__])
    if hasattr(kind, "memory_usage"):  # pandas would add in the arrays, shared or not
        return lambda part: (object.__sizeof__(part), gc.get_referents(part))
    return None


def _open_array(array: NDArray[Any]) -> tuple[int, list[object]]:
    if isinstance(array.base, (np.ndarray, bytes)):  # a view keeps the whole of its base
        return sys.getsizeof(array), [array.base]
    items = array.ravel().tolist() if array.dtype.kind == "O" else []
    return max(sys.getsizeof(array), array.nbytes), items
