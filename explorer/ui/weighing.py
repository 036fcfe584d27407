"""How many bytes an object keeps alive, found by following its references."""

import gc
import sys
from enum import Enum
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import NamedTuple

import numpy as np

LARGE = 2**14  # bytes
_PERMANENT = (type, ModuleType, BuiltinFunctionType, Enum, np.dtype)


class Weight(NamedTuple):
    small: int  # all the small parts together
    large: dict[int, int]  # each large part's bytes, by its id: other results may share it

    @property
    def total(self) -> int:
        return self.small + sum(self.large.values())


def weigh(root: object) -> Weight:
    small, large, seen, waiting = 0, {}, set(), [root]
    while waiting:
        part = waiting.pop()
        if id(part) in seen or isinstance(part, _PERMANENT):
            continue
        seen.add(id(part))
        size, parts = _open(part)
        waiting += parts
        if size < LARGE:
            small += size
        else:
            large[id(part)] = size
    return Weight(small, large)


def _open(part: object) -> tuple[int, list[object]]:
    """An object's own bytes, and what it refers to."""
    if isinstance(part, np.ndarray):
        if isinstance(part.base, np.ndarray | bytes):  # a view keeps the whole of its base
            return sys.getsizeof(part), [part.base]
        items = part.ravel().tolist() if part.dtype == object else []
        return max(sys.getsizeof(part), part.nbytes), items
    if isinstance(part, FunctionType):  # without its module's globals
        return sys.getsizeof(part), [part.__closure__, part.__defaults__]
    if hasattr(type(part), "memory_usage"):  # pandas would add in the arrays, shared or not
        return object.__sizeof__(part), gc.get_referents(part)
    return sys.getsizeof(part), gc.get_referents(part)
