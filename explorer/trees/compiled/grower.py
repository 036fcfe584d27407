"""Growing a tree: keep splitting the most urgent leaf until none is left.

    repeat:
        find each new leaf's best split, or its reason to stay a leaf
        take a waiting leaf: the one with the largest gain, the shallowest or the newest
        split it

The loop starts from whatever leaves exist, so it can carry on from a tree begun by hand.
"""

import heapq
import math

import numpy as np

from explorer.trees.arrays import Integers, frozen
from explorer.trees.compiled.columns import Columns, rank_of, value_of
from explorer.trees.compiled.histogram import open_node, tally
from explorer.trees.compiled.jit import allocating_kernel, inlined, kernel, stage
from explorer.trees.compiled.partition import split
from explorer.trees.compiled.root import plant
from explorer.trees.compiled.search import best_cut
from explorer.trees.compiled.subsets import assign_branches
from explorer.trees.compiled.subtraction import with_histogram
from explorer.trees.compiled.sweep import NO_CUT, Cut
from explorer.trees.compiled.thresholds import question_of
from explorer.trees.compiled.workspace import Workspace, allocate, with_room_for_levels
from explorer.trees.impurity import MISCLASSIFICATION, ROWS, TIE, to_nine_digits
from explorer.trees.progress import reported
from explorer.trees.settings import DEPTH_FIRST, LEVEL_BY_LEVEL, UNLIMITED, Settings
from explorer.trees.targets import Target
from explorer.trees.tree import NODE, Stop, Tree

BIG_CELLS = 200_000


class Grower:
    """One tree in the making. `extra_splits` leaves room for splits that ignore the limits."""

    def __init__(
        self, columns: Columns, target: Target, settings: Settings, extra_splits: int = 0
    ) -> None:
        # There can be no more leaves than rows, or than combinations of the features' values.
        leaves = min(len(target.y), math.prod((columns.layout["gap_rank"] + 1).tolist()))
        if not (extra_splits or settings.multiway):
            leaves = min(leaves, settings.max_leaves, 2 ** min(settings.max_depth, 31))
        self.work = allocate(columns, target.n_classes, settings, leaves)
        self.work.y[:], self.work.samples["y"] = target.y, target.y
        self.work.samples["weight"] = target.weight
        plant(self.work, 1)

    def regrow(self, seed: int = 1, features: Integers | None = None) -> Tree:
        """Another whole tree in the same workspace, from what `work.samples` now holds."""
        if features is not None:
            self.work = self.work._replace(features=features.copy())
        plant(self.work, seed)
        self._advance(UNLIMITED)  # an ensemble reports between its trees
        return self.tree()

    def grow(self, until_splits: int = UNLIMITED) -> None:
        """A big tree reports its progress whenever its splits double: about once a level."""
        rows = len(self.work.y)
        big = rows * len(self.work.features) > BIG_CELLS
        pauses = [2**level for level in range(rows.bit_length())] if big else []
        for pause in reported([*pauses, until_splits], len(pauses) + 1):
            self._advance(min(pause, until_splits))

    def _advance(self, until_splits: int) -> None:
        while not _grow(self.work, until_splits):
            self.work = with_room_for_levels(self.work)

    def rows_in(self, node: int) -> Integers:
        return self.work.rows[self.work.spans[node].start : self.work.spans[node].end]

    def tree(self) -> Tree:
        work, used = self.work, self.work.used[0]
        return Tree(
            nodes=np.frombuffer(work.nodes[: used["nodes"]].data.tobytes(), NODE),
            levels=frozen(work.levels[: used["levels"]].copy()),
            sums=frozen(work.sums[: used["nodes"]].copy()),
            criterion=work.settings.criterion,
            multiway=work.settings.multiway,
        )


@allocating_kernel
def _grow(work: Workspace, until_splits: int) -> bool:
    """Returns False if it had to pause because `work.levels` is full."""
    used = work.used[0]
    waiting = [
        place_in_queue(work, node) for node in range(used.examined) if _is_waiting(work, node)
    ]
    heapq.heapify(waiting)
    while True:
        for node in range(used.examined, used.nodes):
            if _may_split(work, node):
                _plan(work, node, best_cut(work, node))
            if _is_waiting(work, node):
                heapq.heappush(waiting, place_in_queue(work, node))
        used.examined = used.nodes
        if not waiting or used.splits >= until_splits:
            return True
        if used.levels + len(work.groups) > len(work.levels):
            return False
        _, node = heapq.heappop(waiting)
        branches = write_levels(work, node) if work.nodes[node].categorical else 2
        leaves = used.nodes - used.splits
        if leaves - 1 + branches <= work.settings.max_leaves:
            split(work, node, branches)
        else:
            work.nodes[node].stop = Stop.MAX_LEAVES.value


@inlined
def _is_waiting(work: Workspace, node: int) -> bool:
    return work.nodes[node].branches == 0 and work.nodes[node].stop == Stop.WAITING.value


@stage
def place_in_queue(work: Workspace, node: int) -> tuple[float, int]:
    """Lowest first. Gains that agree to nine digits go oldest first."""
    if work.settings.growth == DEPTH_FIRST:
        return -float(node), node
    if work.settings.growth == LEVEL_BY_LEVEL:
        return float(work.nodes[node].depth), node
    return -to_nine_digits(work.nodes[node].gain), node


@inlined
def _may_split(work: Workspace, node: int) -> bool:
    """Whether a node is worth searching. If not, it learns why."""
    leaf, settings, rows = work.nodes[node], work.settings, work.sums[node, ROWS]
    if leaf.cost == 0:
        leaf.stop = Stop.PURE.value
    elif settings.newton and work.used[0].nodes >= 2 * settings.max_leaves - 1:
        leaf.stop = Stop.MAX_LEAVES.value
    elif leaf.depth >= settings.max_depth:
        leaf.stop = Stop.MAX_DEPTH.value
    elif rows < settings.min_split:
        leaf.stop = Stop.MIN_SAMPLES_SPLIT.value
    elif rows < 2 * settings.min_leaf:
        leaf.stop = Stop.MIN_SAMPLES_LEAF.value
    return leaf.stop == Stop.WAITING.value


@inlined
def _plan(work: Workspace, node: int, cut: Cut) -> None:
    """Note the split that the search found, to be made when the node's turn comes."""
    leaf, settings = work.nodes[node], work.settings
    if cut.feature == NO_CUT.feature:
        limited = settings.min_leaf > 1 or settings.min_share > 0
        leaf.stop = (Stop.MIN_SAMPLES_LEAF if limited else Stop.SAME_FEATURES).value
        return
    margin = TIE * leaf.cost
    leaf.feature, leaf.categorical = cut.feature, work.columns.categorical[cut.feature]
    leaf.gain = cut.gain if cut.gain > margin else 0.0
    work.spans[node].below, work.spans[node].variant = cut.below, cut.variant
    if not leaf.categorical:
        leaf.threshold, leaf.gap_branch = question_of(work.columns, cut)
        if leaf.threshold == -math.inf:  # only gaps go left
            work.spans[node].below = -1
    # A split that gains nothing may open the way to one that does, as on XOR. But
    # misclassification rates most cuts at zero, and would peel off one row after another.
    useless = settings.criterion == MISCLASSIFICATION and leaf.gain == 0
    penalised = settings.penalty > 0 and cut.gain < -margin  # worse than no split at all
    if useless or penalised or leaf.gain + margin < settings.min_gain:
        leaf.stop = Stop.SMALL_GAIN.value


@kernel
def write_levels(work: Workspace, node: int) -> int:
    """Record where a planned category split sends each level. Returns its number of branches."""
    leaf, span, used = work.nodes[node], work.spans[node], work.used[0]
    search = open_node(work, node)
    if work.settings.newton:
        search = with_histogram(work, search)
    else:
        work.spare[0] = leaf.feature
        tally(work, search, work.spare[:1])
    groups = assign_branches(work, search, leaf.feature, span.below, span.variant)
    leaf.first_level = used.levels
    for i in range(groups):
        rank, branch = rank_of(work.groups[i]), work.spare[i]
        if rank == work.columns.layout[leaf.feature].gap_rank:
            leaf.gap_branch = branch
        else:
            work.levels[used.levels].code = value_of(work.columns, leaf.feature, rank)
            work.levels[used.levels].branch = branch
            used.levels += 1
    leaf.end_level = used.levels
    return groups if work.settings.multiway else 2
