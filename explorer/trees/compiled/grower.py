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

from explorer.trees.arrays import Floats, Integers, Records, frozen
from explorer.trees.compiled.columns import SORTED, Columns, index_of
from explorer.trees.compiled.jit import allocating_kernel, inlined, inlined_kernel, kernel
from explorer.trees.compiled.keys import select_keys
from explorer.trees.compiled.node_sums import fill_sums
from explorer.trees.compiled.partition import split
from explorer.trees.compiled.routing import branch_of
from explorer.trees.compiled.search import best_cut
from explorer.trees.compiled.subsets import write_levels
from explorer.trees.compiled.sweep import NO_CUT, Cut
from explorer.trees.compiled.thresholds import threshold_of
from explorer.trees.compiled.workspace import Workspace, allocate
from explorer.trees.impurity import MISCLASSIFICATION, ROWS, TIE, to_nine_digits
from explorer.trees.progress import reported
from explorer.trees.settings import DEPTH_FIRST, LEVEL_BY_LEVEL, UNLIMITED, Settings
from explorer.trees.targets import Target
from explorer.trees.tree import NODE, ROOT, Stop, Tree

NO_NODE = -1
BIG_CELLS = 200_000
"""A tree on more rows × features than this reports its progress."""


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
        _make_root(self.work, 1)

    def regrow(self, seed: int = 1, features: Integers | None = None) -> Tree:
        """Another whole tree in the same workspace, from what `work.samples` now holds."""
        if features is not None:
            self.work = self.work._replace(features=features.copy())
        _make_root(self.work, seed)
        self._advance(UNLIMITED)  # an ensemble reports between its trees
        return self.tree()

    def grow(self, until_splits: int = UNLIMITED) -> None:
        """Split leaves until the tree has this many splits, or none is left to split."""
        rows = len(self.work.y)
        big = rows * len(self.work.features) > BIG_CELLS
        # It reports whenever its splits double, which is about once a level.
        pauses = [2**level for level in range(rows.bit_length())] if big else []
        for pause in reported([*pauses, until_splits], len(pauses) + 1):
            self._advance(min(pause, until_splits))

    def _advance(self, until_splits: int) -> None:
        while not _grow(self.work, until_splits):
            self.make_room_for_levels()

    def make_room_for_levels(self) -> None:
        """Lengthen `work.levels`, whose final length is not known beforehand."""
        self.work = self.work._replace(levels=np.tile(self.work.levels, 4))

    def rows_in(self, node: int) -> Integers:
        return self.work.rows[self.work.spans[node].start : self.work.spans[node].end]

    def add_leaf_values(self, values: Floats, scores: Floats) -> None:
        """Add to every row's score the value of its leaf. There is a value for each node."""
        nodes, spans, levels = self.work.nodes, self.work.spans, self.work.levels
        _add_leaf_values(nodes, spans, levels, self.work.rows, self.work.columns.X, values, scores)

    def tree(self) -> Tree:
        """A copy of the tree so far."""
        work, used = self.work, self.work.used[0]
        return Tree(
            nodes=np.frombuffer(work.nodes[: used["nodes"]].data.tobytes(), NODE),
            levels=frozen(work.levels[: used["levels"]].copy()),
            sums=frozen(work.sums[: used["nodes"]].copy()),
            criterion=work.settings.criterion,
            multiway=work.settings.multiway,
        )


@kernel
def _make_root(work: Workspace, seed: int) -> None:
    """Clear away the last tree, and make a root of the rows that have weight."""
    used, columns = work.used[0], work.columns
    work.nodes[: used.nodes].view(np.uint8).fill(0)
    work.spans[: used.nodes].view(np.uint8).fill(0)
    work.sums[: used.nodes].fill(0.0)
    work.used.view(np.uint8).fill(0)
    used.nodes, used.seed = 1, seed

    rows = work.spans[ROOT].end = _list_rows(work.samples, work.rows, work.node_of)
    for feature in work.features:
        column = columns.layout[feature]
        if column.kind == SORTED:
            _copy_keys(columns.keys[column.slot], work.keys[column.slot], work.node_of, rows)
    for slot, span in enumerate(work.sparse_spans[ROOT]):
        span.start, end = columns.first_key[slot], columns.first_key[slot + 1]
        keys = columns.sparse_keys[span.start : end]
        copy = work.sparse_keys[span.start :]
        span.end = span.start + _copy_keys(keys, copy, work.node_of, rows)
    fill_sums(work, ROOT)


@kernel
def _list_rows(samples: Records, rows: Integers, node_of: Integers) -> int:
    """List the rows with weight first, in order, and return their number. The rest follow."""
    first, last = np.uint64(0), np.uint64(len(rows) - 1)
    for row in range(len(rows)):
        has_weight = np.uint64(samples[row].weight > 0)
        node_of[row] = ROOT if has_weight else NO_NODE
        rows[first] = rows[last] = row
        first, last = first + has_weight, last - (np.uint64(1) - has_weight)
    return int(np.int64(first))


@kernel
def _copy_keys(keys: Integers, copy: Integers, node_of: Integers, rows: int) -> int:
    """Copy the keys of the root's rows, and return their number."""
    if rows < len(node_of):
        return select_keys(keys, node_of, int(np.int64(ROOT)), copy)
    for i in range(len(keys)):
        copy[i] = keys[i]
    return len(keys)


@allocating_kernel
def _grow(work: Workspace, until_splits: int) -> bool:
    """Run the loop above. Returns False if it had to pause because `work.levels` is full."""
    used = work.used[0]
    waiting = [priority(work, node) for node in range(used.examined) if _is_waiting(work, node)]
    heapq.heapify(waiting)
    while True:
        for node in range(used.examined, used.nodes):
            if _may_split(work, node):
                _plan(work, node, best_cut(work, node))
            if _is_waiting(work, node):
                heapq.heappush(waiting, priority(work, node))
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


@inlined_kernel
def priority(work: Workspace, node: int) -> tuple[float, int]:
    """A leaf's place in the queue, lowest first. Gains equal to nine digits go oldest first."""
    if work.settings.growth == DEPTH_FIRST:
        return -float(node), node
    if work.settings.growth == LEVEL_BY_LEVEL:
        return float(work.nodes[node].depth), node
    return -to_nine_digits(work.nodes[node].gain), node


@inlined
def _may_split(work: Workspace, node: int) -> bool:
    """Whether a node is worth searching. If not, its `stop` is set to the reason."""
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
    work.spans[node].left_rank, work.spans[node].variant = cut.left_rank, cut.variant
    if not leaf.categorical:
        leaf.threshold, leaf.gap_branch = threshold_of(work.columns, cut)
        if leaf.threshold == -math.inf:  # only gaps go left
            work.spans[node].left_rank = -1
    # A split that gains nothing may open the way to one that does, as on XOR. But
    # misclassification rates most cuts at zero, and would peel off one row after another.
    useless = settings.criterion == MISCLASSIFICATION and leaf.gain == 0
    penalised = settings.penalty > 0 and cut.gain < -margin  # worse than no split at all
    if useless or penalised or leaf.gain + margin < settings.min_gain:
        leaf.stop = Stop.SMALL_GAIN.value


@kernel
def _add_leaf_values(
    nodes: Records,
    spans: Records,
    levels: Records,
    rows: Integers,
    X: Floats,
    values: Floats,
    scores: Floats,
) -> None:
    for node, value in enumerate(values):
        if not nodes[node].branches:
            for row in rows[spans[node].start : spans[node].end]:
                scores[index_of(row)] += value
    for row in rows[spans[ROOT].end :]:  # those without weight are in no node, and must go down
        at = ROOT
        while nodes[at].branches:
            at = nodes[at].first_child + branch_of(nodes[at], levels, X[nodes[at].feature, row])
        scores[row] += values[at]
