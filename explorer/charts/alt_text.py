"""Sentences that describe the parts of charts, for `style.described`."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from explorer.charts.regions import Map
from explorer.formats import count, listing, number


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


def regions(plan: Map) -> str:
    leaves = sorted({leaf for leaf, _ in plan.tiles})
    predicted, told = plan.tree.prediction[leaves], f"The tree makes {count(len(leaves), 'region')}"
    if not leaves:
        return ""
    if plan.tree.is_regression:
        return f"{told}, predicting from {number(predicted.min())} to {number(predicted.max())}."
    tally = sorted(Counter(predicted.tolist()).items())
    return f"{told}: {listing([f'{n:,} for {plan.fit.data.classes[c]}' for c, n in tally])}."
