"""Which split should a node make? Each feature's best cut, and then the best feature."""

import numpy as np

from explorer.trees.arrays import Integers
from explorer.trees.compiled.histogram import Search, list_groups, open_node, sum_of, tally
from explorer.trees.compiled.jit import inlined, stage
from explorer.trees.compiled.subsets import best_subset
from explorer.trees.compiled.subtraction import shortlist, with_histogram
from explorer.trees.compiled.sweep import NO_CUT, Cut, load, store
from explorer.trees.compiled.thresholds import best_threshold
from explorer.trees.compiled.workspace import SEEDS, Workspace
from explorer.trees.impurity import TIE, WEIGHT, n_log_n


@stage
def best_cut(work: Workspace, node: int) -> Cut:
    """The cut with the largest gain or gain ratio, or `NO_CUT` if none is allowed."""
    search, best = open_node(work, node), NO_CUT
    if work.settings.newton:
        search = with_histogram(work, search)
        shortlist(work, search)
    # A forest's node draws a few features. If none of them has a cut, it draws one more at a time.
    tried, wanted = 0, work.settings.draw or len(work.features)
    while best.feature == NO_CUT.feature and tried < len(work.features):
        if work.settings.draw:
            _draw(work, tried, wanted)
        if not work.settings.newton:
            tally(work, search, work.features[tried:wanted])
        best = _best_among(work, search, work.features[tried:wanted])
        tried, wanted = wanted, wanted + 1
    if work.settings.gain_ratio and best.feature != NO_CUT.feature:
        return _best_by_gain_ratio(work, search, work.sums[node, WEIGHT])
    return best


@inlined
def _draw(work: Workspace, start: int, end: int) -> None:
    """Shuffle the features not yet tried, as far as `end`, by Park and Miller's generator."""
    features, used = work.features, work.used[0]
    for place in range(start, end):
        used.seed = used.seed * 48271 % SEEDS
        drawn = place + (used.seed * (len(features) - place) >> 31)
        features[place], features[drawn] = features[drawn], features[place]


@inlined
def _best_among(work: Workspace, search: Search, features: Integers) -> Cut:
    """The best cut of these features. In a tie, the feature that is tried first wins."""
    # Comparing ratios, or ranking the features for a reader, takes each feature's own best cut.
    # Otherwise a feature need only report a cut that beats the best so far, which is quicker.
    best, each_apart = NO_CUT, work.settings.gain_ratio or len(work.log) > 0
    for feature in features:
        cut = _best_of_feature(work, search, feature, NO_CUT if each_apart else best)
        if cut.gain > best.gain + search.margin:
            best = cut
        if each_apart:
            store(work.best[feature], cut)
        elif best.gain + search.margin >= work.nodes[search.node].cost:
            break  # its children are pure, so no later feature can do better
    return best


@inlined
def _best_of_feature(work: Workspace, search: Search, feature: int, rival: Cut) -> Cut:
    if work.constant[search.node, feature] or work.outdone[feature]:
        return rival
    if work.columns.categorical[feature]:
        return best_subset(work, search, feature, rival)
    return best_threshold(work, search, feature, rival)


@inlined
def _best_by_gain_ratio(work: Workspace, search: Search, weight: float) -> Cut:
    """Gain ÷ the entropy of the branch sizes, among features of at least average gain.

    Without that floor, a split that peels off one row would win by its tiny divisor (Quinlan 1986).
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
                information -= n_log_n(sum_of(work.cells, search, group, WEIGHT))
        else:
            information -= n_log_n(cut.left_weight) + n_log_n(weight - cut.left_weight)
        cut.ratio = cut.gain / information if information > 0 else 0.0
        if cut.gain >= total / usable - search.margin and cut.ratio > to_beat:
            winner, to_beat = cut, cut.ratio + TIE
    return load(winner)
