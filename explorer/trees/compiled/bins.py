"""Binning: each number is cut into at most 255 ranges of about equally many rows.

A bin then takes the place of a distinct value, so every such feature is *counted* (see `columns`).
A number with no more values than bins loses nothing, and a category keeps all its levels.
"""

import numpy as np

from explorer.trees.arrays import Flags, Floats, Integers, frozen
from explorer.trees.compiled.columns import (
    COUNTED,
    LAYOUT,
    SORTED,
    Columns,
    by_feature,
    sorted_keys,
)
from explorer.trees.compiled.jit import kernel

MAX_BINS = 255
"""With one more for the gaps, a row's bin fits in a byte."""
PADDING = 2
"""Unused bins after each feature's. Without them, a bin that is common in every feature,
such as that of 0, would fall on the same few places in the processor's cache."""
BLOCK = 64
"""How many rows look for their bins side by side."""


def bin_columns(X: Floats, categorical: Flags, max_bins: int) -> Columns:
    """The features ranked by bin, where a number has at most `max_bins` bins."""
    X, categorical = by_feature(X), frozen(categorical)
    layout, highest, lowest = np.zeros(len(X), LAYOUT), [], []
    for x, is_category in zip(X, categorical, strict=True):
        in_order = np.sort(x)
        known = in_order[: np.searchsorted(in_order, np.nan)]
        low, high = np.empty((2, len(x) if is_category else max_bins))
        bins = _fill_bins(known, low, high)
        lowest.append(low[:bins].copy())
        highest.append(high[:bins].copy())
    sizes = layout["gap_rank"] = np.array([*map(len, highest)])
    layout["first_value"] = np.cumsum(sizes) - sizes
    counted = sizes <= MAX_BINS
    layout["kind"] = np.where(counted, COUNTED, SORTED)
    layout["slot"] = np.where(counted, np.cumsum(counted), np.cumsum(~counted)) - 1

    ranks = np.empty((counted.sum(), X.shape[1]), np.uint8)
    for slot, feature in enumerate(np.flatnonzero(counted)):
        padded = np.full(MAX_BINS + 1, np.inf)
        padded[: sizes[feature]] = highest[feature]
        _find_bins(X[feature], padded, sizes[feature], ranks[slot], np.empty(BLOCK, np.uint64))
    return Columns(
        X,
        categorical,
        layout,
        values=np.concatenate(highest),
        lowest=np.concatenate(lowest),
        keys=sorted_keys(X, layout),
        ranks=ranks.T.copy(),
        ranks_by_slot=ranks,
        first_bin=np.cumsum([0, *(sizes[counted] + 1 + PADDING)], dtype=np.uint32),
        sparse_keys=np.empty(0, np.int64),
        first_key=np.zeros(1, np.int64),
    )


@kernel
def _fill_bins(in_order: Floats, lowest: Floats, highest: Floats) -> int:
    """Fill in each bin's lowest and highest value, and return the number of bins.

    A bin closes once it has its share of the rows that are left.
    """
    values_left = min(len(in_order), 1)
    for i in range(1, len(in_order)):
        values_left += in_order[i] > in_order[i - 1]
    bins = start = 0
    for end in range(1, len(in_order) + 1):
        if end < len(in_order) and in_order[end] == in_order[end - 1]:
            continue
        values_left, bins_left = values_left - 1, len(lowest) - bins
        if (end - start) * bins_left >= len(in_order) - start or values_left < bins_left:
            lowest[bins], highest[bins] = in_order[start], in_order[end - 1]
            bins, start = bins + 1, end
    return bins


@kernel
def _find_bins(x: Floats, highest: Floats, gap_rank: int, ranks: Integers, found: Integers) -> None:
    """Put each value's bin in `ranks`, by a block of branch-free binary searches at a time."""
    for start in range(0, len(x), BLOCK):
        values, step = x[start : start + BLOCK], np.uint64(len(highest) // 2)
        found.fill(0)
        while step:
            for i in range(len(values)):
                found[i] += step * np.uint64(values[i] > highest[found[i] + step - np.uint64(1)])
            step >>= np.uint64(1)
        for i in range(len(values)):
            ranks[start + i] = gap_rank if np.isnan(values[i]) else np.int64(found[i])
