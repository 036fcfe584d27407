"""Every cut that a node could have made, as the grower's own search rates them.

Gains here are per unit of weight, as in the textbook: impurity less the children's weighted mean.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.lazy import lazy
from explorer.trees.arrays import Flags, Floats, Integers, Records
from explorer.trees.compiled.columns import Columns, last_rank_within, sort_columns
from explorer.trees.compiled.grower import Grower
from explorer.trees.compiled.jit import allocating_kernel
from explorer.trees.compiled.partition import split
from explorer.trees.compiled.search import best_cut
from explorer.trees.compiled.subsets import write_levels
from explorer.trees.compiled.sweep import load_cut
from explorer.trees.compiled.thresholds import threshold_of
from explorer.trees.compiled.workspace import CUT, EXHAUSTIVE, Workspace
from explorer.trees.impurity import TIE, WEIGHT
from explorer.trees.settings import Settings
from explorer.trees.targets import Target
from explorer.trees.tree import ROOT, Tree


class NodeRows(NamedTuple):
    """The training rows in one node, and the rules for splitting them."""

    X: Floats
    categorical: Flags
    target: Target
    settings: Settings


@dataclass(frozen=True, eq=False)
class Ranking:
    """Each feature's best cut."""

    order: list[int]  # the features that have a cut, the winner first
    gain: Floats  # [feature]
    threshold: Floats  # [feature], as in `FeatureCuts`
    ratio: Floats | None  # [feature], if the gain ratio decides
    eligible: Flags  # [feature]: the gain ratio passes over features of below-average gain
    tied: list[int]  # the other features that do as well as the winner
    cuts_tried: int
    margin: float  # gains closer than this are tied


@dataclass(frozen=True, eq=False)
class FeatureCuts:
    """All the cuts tried on one feature."""

    rows: NodeRows  # with this feature alone
    feature: int
    log: Records
    gain: Floats
    threshold: Floats  # −∞ asks "is it missing?"; NaN for categories
    gap_branch: Integers
    best: int  # −1 if there is no cut

    @lazy
    def curve(self) -> Integers:
        """The indices of a number's cuts by rising threshold, with gaps on the better side."""
        finite = np.flatnonzero(np.isfinite(self.threshold))
        merit = np.where(finite == self.best, np.inf, self.gain[finite])
        order = finite[np.lexsort((-merit, self.threshold[finite]))]
        return order[np.unique(self.threshold[order], return_index=True)[1]]

    @lazy
    def distinct(self) -> Integers:
        """The indices of the cuts, counting a threshold once whichever side gets the gaps."""
        return np.concatenate([self.curve, np.flatnonzero(~np.isfinite(self.threshold))])

    def stump(self, cut: int) -> Tree:
        """The one-split tree that a cut makes of the node's rows."""
        grower = _grower(self.rows)
        work, branches = grower.work, 2
        root, plan = work.nodes[ROOT], work.spans[ROOT]
        root.threshold, root.gap_branch = self.threshold[cut], self.gap_branch[cut]
        if self.rows.categorical[0]:
            root.categorical = True
            plan.left_rank, plan.variant = self.log[cut].left_rank, self.log[cut].variant
            branches = write_levels(work, ROOT)
        else:
            plan.left_rank = last_rank_within(work.columns, 0, root.threshold)
        split(work, ROOT, branches)
        root.feature = self.feature
        return grower.tree()


def rank_features(rows: NodeRows) -> Ranking:
    """The features in order of their best cuts of these rows."""
    work = _grower(rows).work._replace(log=np.empty(1, CUT))
    winner = best_cut(work, ROOT).feature
    gain, margin = _per_weight(work, work.best["gain"])
    ratio = work.best["ratio"] if rows.settings.gain_ratio else None
    usable = np.flatnonzero(work.best["gain"] > -math.inf)
    threshold = np.full(len(gain), math.nan)
    threshold[usable], _ = _thresholds(work.columns, work.best[usable])
    floor = gain[usable].mean() if ratio is not None and len(usable) else 0.0
    eligible = gain >= floor - margin
    score, closest = (gain, margin) if ratio is None else (ratio, TIE)
    # Rounded, so that scores which differ only by float noise keep the columns' order.
    rounded = np.round(np.where(gain > 0, score, 0) / (closest or 1), -1)
    order = sorted(usable.tolist(), key=lambda f: (f != winner, not eligible[f], -rounded[f]))
    tied = [f for f in order[1:] if eligible[f] and abs(score[f] - score[winner]) <= closest]
    return Ranking(order, gain, threshold, ratio, eligible, tied, int(work.used[0].cuts), margin)


def cuts_of(alone: NodeRows, feature: int) -> FeatureCuts:
    """Every cut of the one column in `alone`, which the whole tree knows as `feature`."""
    # A number is swept at most twice, and a category once for each class or subset.
    sweeps = max(alone.target.n_classes, 2) if alone.categorical[0] else 2
    room = sweeps * len(np.unique(alone.X)) + 2**EXHAUSTIVE
    work = _grower(alone).work._replace(log=np.empty(room, CUT))
    winner = best_cut(work, ROOT)
    log = work.log[: work.used[0].cuts].copy()
    threshold, gap_branch = _thresholds(work.columns, log)
    wins = (log["left_rank"] == winner.left_rank) & (log["variant"] == winner.variant)
    best = int(wins.argmax()) if wins.any() else -1
    gain, _ = _per_weight(work, log["gain"])
    return FeatureCuts(alone, feature, log, gain, threshold, gap_branch, best)


def _grower(rows: NodeRows) -> Grower:
    settings = rows.settings._replace(max_depth=1)
    return Grower(sort_columns(rows.X, rows.categorical), rows.target, settings)


def _per_weight(work: Workspace, gains: Floats) -> tuple[Floats, float]:
    """The gains, and the margin of a tie, per unit of the node's weight."""
    weight, margin = work.sums[ROOT, WEIGHT], TIE * work.nodes[ROOT].cost
    return np.where((gains > margin) & (margin > 0), gains, 0.0) / weight, float(margin / weight)


@allocating_kernel
def _thresholds(columns: Columns, cuts: Records) -> tuple[Floats, Integers]:
    """Each cut's threshold, NaN for a category, and its branch for gaps."""
    threshold, gap_branch = np.empty(len(cuts)), np.empty(len(cuts), np.int64)
    for i, cut in enumerate(cuts):
        if columns.categorical[cut.feature]:
            threshold[i], gap_branch[i] = np.nan, 0
        else:
            threshold[i], gap_branch[i] = threshold_of(columns, load_cut(cut))
    return threshold, gap_branch
