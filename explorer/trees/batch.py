"""Rows on their way to a tree: how they lie in memory, and which of them are in order.

In a *stretch* of rows, each feature only rises or only falls, as along a line of a grid. A
threshold can cut such a stretch in only one place, so most of its rows need never be asked.
"""

from typing import NamedTuple

import numpy as np

from explorer.trees.compiled import Floats, Records, frozen, inlined, kernel, record

SHORTEST, LONGEST = 32, 256
"""A shorter stretch saves nothing, and a longer one is not looked for."""
FEATURES_A_TREE = 4
"""Preparing rows reads every feature. With more than this for each tree, it does not pay."""
STRETCH = record([("start", np.intp), ("end", np.intp)])
_NO_STRETCHES = np.empty(0, STRETCH)


class Batch(NamedTuple):
    cells: Floats  # contiguous
    by_feature: bool  # whether the cells are [feature, row] rather than [row, feature]
    stretches: Records


def batch_of(X: Floats, trees: int, small: bool) -> Batch:
    """Rows ready for this many trees. Small trees read them fastest a feature at a time."""
    worth_preparing = X.shape[1] <= FEATURES_A_TREE * trees
    by_feature = X.strides[0] < X.strides[1] or (small and worth_preparing)
    batch = Batch(frozen(X.T if by_feature else X), by_feature, _NO_STRETCHES)
    if len(X) < SHORTEST or not worth_preparing:
        return batch
    stretches = np.empty(len(X) // SHORTEST, STRETCH)
    return Batch(batch.cells, by_feature, stretches[: _list_stretches(batch, stretches)])


@kernel
def _list_stretches(batch: Batch, stretches: Records) -> int:
    """Returns how many there are."""
    X = batch.cells.T if batch.by_feature else batch.cells
    start = found = skip = 0
    while start < len(X):
        end = min(start + LONGEST, len(X))
        for feature in range(X.shape[1]):
            end = start + _in_order(X[start:end, feature])
        if end - start >= SHORTEST:
            stretches[found].start, stretches[found].end = start, end
            start, found, skip = end, found + 1, 0
        else:  # each failure in a row skips further, so that rows in no order cost next to nothing
            start, skip = end + skip, min(2 * skip + 1, LONGEST)
    return found


@inlined
def _in_order(x: Floats) -> int:
    """How many of the first values only rise, only fall, or are all missing."""
    rising = falling = missing = 1
    while rising < len(x) and x[np.uint32(rising)] >= x[np.uint32(rising - 1)]:
        rising += 1
    if rising == len(x):
        return rising
    while falling < len(x) and x[falling] <= x[falling - 1]:
        falling += 1
    while missing < len(x) and np.isnan(x[missing]) and np.isnan(x[0]):
        missing += 1
    return max(rising, falling, missing)
