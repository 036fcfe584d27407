"""The kinds of array that the engine passes around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Records: TypeAlias = NDArray[Any]


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    """A contiguous, read-only view. numba compiles a kernel again for every other kind of array."""
    if not array.flags.writeable and array.flags.c_contiguous:
        return array
    view = np.ascontiguousarray(array).view()
    view.setflags(write=False)
    return view


def record(fields: list[tuple[str, Any]]) -> np.dtype[Any]:
    """The type of a row of named numbers, which reads as `row.name`, compiled or not."""
    return np.dtype((np.record, fields), align=True)
