"""Which split should a node make? Each feature's best cut, and then the best feature."""

import numpy as np

from explorer.trees.arrays import Integers
from explorer.trees.compiled.histogram import (
    Search,
    fill_bins,
    list_groups,
    start_search,
    sum_of,
    varying_slots,
)
from explorer.trees.compiled.jit import inlined, inlined_kernel
from explorer.trees.compiled.newton import newton_histogram, shortlist
from explorer.trees.compiled.subsets import best_subset
from explorer.trees.compiled.sweep import NO_CUT, Cut, load_cut, store_cut
from explorer.trees.compiled.thresholds import best_threshold
from explorer.trees.compiled.workspace import SEED_MODULUS, Workspace
from explorer.trees.impurity import TIE, WEIGHT, n_log_n


@inlined_kernel
def best_cut(work: Workspace, node: int) -> Cut:
    """The cut with the largest gain or gain ratio, or `NO_CUT` if none is allowed."""
    search, best, least_gain = start_search(work, node), NO_CUT, -np.inf
    if work.settings.newton:
        search = newton_histogram(work, search)
        least_gain = shortlist(work, search)
    # A forest's node draws a few features. If none of them has a cut, it draws one more at a time.
    tried, wanted = 0, work.settings.max_features or len(work.features)
    while best.feature == NO_CUT.feature and tried < len(work.features):
        if work.settings.max_features:
            _draw_features(work, tried, wanted)
        if not work.settings.newton:
            (slots,) = varying_slots(work, node, work.features[tried:wanted])
            fill_bins(work, search, slots)
        best = _best_among(work, search, work.features[tried:wanted], least_gain)
        tried, wanted = wanted, wanted + 1
    if work.settings.gain_ratio and best.feature != NO_CUT.feature:
        return _best_by_gain_ratio(work, search, work.sums[node, WEIGHT])
    return best


@inlined
def _draw_features(work: Workspace, start: int, end: int) -> None:
    """Shuffle the features not yet tried, as far as `end`, by Park and Miller's generator."""
    features, used = work.features, work.used[0]
    for place in range(start, end):
        used.seed = used.seed * 48271 % SEED_MODULUS
        drawn = place + (used.seed * (len(features) - place) >> 31)
        features[place], features[drawn] = features[drawn], features[place]


@inlined
def _best_among(work: Workspace, search: Search, features: Integers, least_gain: float) -> Cut:
    """The best cut of these features. In a tie, the feature that is tried first wins."""
    # Comparing ratios, or ranking the features for a reader, takes each feature's own best cut.
    # Otherwise a feature need only report a cut that beats the best so far, which is quicker.
    best, each_apart = NO_CUT, work.settings.gain_ratio or len(work.log) > 0
    for feature in features:
        cut = NO_CUT if each_apart else best
        if not (work.constant[search.node, feature] or work.gain_bounds[feature] < least_gain):
            if work.columns.categorical[feature]:
                cut = best_subset(work, search, feature, cut)
            else:
                cut = best_threshold(work, search, feature, cut)
        if cut.gain > best.gain + search.margin:
            best = cut
        if each_apart:
            store_cut(work.best[feature], cut)
        elif best.gain + search.margin >= work.nodes[search.node].cost:
            break  # its children are pure, so no later feature can do better
    return best


@inlined
def _best_by_gain_ratio(work: Workspace, search: Search, weight: float) -> Cut:
    """The cut in `work.best` with the largest gain ÷ entropy of its branch sizes.

    It must have at least average gain. Without that floor, a split that peels off one row would win
    by its tiny divisor (Quinlan 1986).
    """
    total, usable = 0.0, 0
    for cut in work.best:
        if cut.gain > -np.inf:
            total, usable = total + cut.gain, usable + 1

    winner, to_beat = work.best[0], -np.inf
    for cut in work.best:
        if cut.gain == -np.inf:
            continue
        information = n_log_n(weight)
        if work.columns.categorical[cut.feature]:
            for group in work.groups[: list_groups(work, search, cut.feature)]:
                information -= n_log_n(sum_of(work.bins, search, group, WEIGHT))
        else:
            information -= n_log_n(cut.left_weight) + n_log_n(weight - cut.left_weight)
        cut.ratio = cut.gain / information if information > 0 else 0.0
        if cut.gain >= total / usable - search.margin and cut.ratio > to_beat:
            winner, to_beat = cut, cut.ratio + TIE
    return load_cut(winner)
