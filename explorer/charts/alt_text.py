"""A sentence that describes a curve, for `style.described`."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from explorer.formats import number


def curve(
    name: str, x: ArrayLike, y: ArrayLike, at: str, write: Callable[[float], str] = number
) -> str:
    """A sentence on where a curve starts, ends and is lowest. `at` is like "at depth {}"."""
    order = np.argsort(x, kind="stable")
    places, values = np.asarray(x)[order], np.asarray(y)[order]
    first, last, lowest = (
        f"{write(values[i])} {at.format(f'{places[i]:,g}')}" for i in (0, -1, values.argmin())
    )
    dips = values.min() < min(values[0], values[-1])
    return f"{name} goes from {first} to {last}{f', and is lowest, {lowest}' if dips else ''}."
