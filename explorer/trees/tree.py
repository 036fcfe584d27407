"""The fitted tree: flat, read-only arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix

from explorer.lazy import lazy
from explorer.trees.arrays import Flags, Floats, Integers, Records, frozen, record
from explorer.trees.compiled.jit import kernel
from explorer.trees.compiled.routing import SMALL, batch_of, branch_of, route
from explorer.trees.impurity import ROWS, SQUARED_ERROR, TOTALS, WEIGHT

ROOT = 0
Path: TypeAlias = tuple[int, ...]
"""The branches from the root to a node. Unlike an id, it survives growing in another order."""


class Stop(IntEnum):
    """Why a node is a leaf."""

    WAITING = 0  # it has a split, which has not been made or has been cut back
    PURE = 1
    MAX_DEPTH = 2
    MIN_SAMPLES_SPLIT = 3
    MIN_SAMPLES_LEAF = 4
    SAME_FEATURES = 5  # no feature tells its rows apart
    SMALL_GAIN = 6
    MAX_LEAVES = 7


NODE = record(
    [
        # The question. A number goes to branch 0 if it is ≤ threshold; −∞ asks "is it missing?".
        ("threshold", np.float64),
        ("feature", np.int32),
        ("first_child", np.int32),  # siblings are adjacent, and come after their parent
        ("branches", np.int32),  # 0 at a leaf
        ("gap_branch", np.int32),  # where a missing value goes
        ("other_branch", np.int32),  # for a level never seen here: the heavier, or in ID3, `STOPS`
        ("first_level", np.int32),  # a category split's slice of `levels`
        ("end_level", np.int32),
        ("categorical", np.bool_),
        ("saw_gaps", np.bool_),  # whether any of its training rows lacked the feature
        ("stop", np.int8),
        ("parent", np.int32),  # the root is its own
        ("depth", np.int32),
        ("cost", np.float64),  # weight × impurity
        ("gain", np.float64),  # its cost less its children's
        ("mean", np.float64),  # of a regression target
    ]
)
LEVEL = record([("code", np.int32), ("branch", np.int32)])
"""Where one category goes. A split lists only those that it saw, by rising code."""


@dataclass(frozen=True, eq=False)
class Tree:
    """A tree whose nodes are numbered in the order in which they were made."""

    nodes: Records
    levels: Records
    sums: Floats  # one row a node, laid out as in `impurity`
    criterion: int
    multiway: bool  # one branch a category, as in ID3, rather than two subsets

    @property
    def is_regression(self) -> bool:
        return self.criterion == SQUARED_ERROR

    @property
    def rows(self) -> Floats:
        return self.sums[:, ROWS]

    @property
    def weight(self) -> Floats:
        return self.sums[:, WEIGHT]

    @property
    def class_weights(self) -> Floats:
        return self.sums[:, TOTALS:]

    @lazy
    def impurity(self) -> Floats:
        return self.nodes["cost"] / self.weight

    @lazy
    def spread(self) -> float:
        """The range of a regression tree's means, from the least to the greatest."""
        return float(np.ptp(self.nodes["mean"]))

    @lazy
    def shares(self) -> Floats:
        """Each class's share of each node's weight, as [node, class]."""
        return self.class_weights / self.weight[:, np.newaxis]

    @lazy
    def prediction(self) -> NDArray[Any]:
        """Each node's mean, or the number of its heaviest class (the first, in a tie)."""
        return self.nodes["mean"] if self.is_regression else self.class_weights.argmax(axis=1)

    @lazy
    def splits(self) -> Integers:
        """The nodes that ask a question, in the order in which they were split."""
        splits = np.flatnonzero(self.in_subtree(ROOT) & (self.nodes["branches"] > 0))
        return splits[np.argsort(self.nodes["first_child"][splits])]

    @lazy
    def leaves(self) -> Integers:
        return np.flatnonzero(self.in_subtree(ROOT) & (self.nodes["branches"] == 0))

    def keeping(self, splits: ArrayLike) -> "Tree":
        """The same tree with only these nodes split. Ids stay, so some nodes are out of reach."""
        dropped = self.nodes["branches"] > 0
        dropped[np.asarray(splits, dtype=np.intp)] = False
        nodes = self.nodes.copy()
        nodes["branches"][dropped] = 0
        return replace(self, nodes=frozen(nodes))

    def to_depth(self, depth: int) -> "Tree":
        """The same tree, cut back to this depth."""
        return self.keeping(self.splits[self.nodes["depth"][self.splits] < depth])

    def with_classes(self, places: Sequence[int], classes: int) -> "Tree":
        """The same tree with its classes at these places in a longer list."""
        sums = np.zeros((len(self.sums), TOTALS + classes))
        sums[:, [ROWS, WEIGHT, *(TOTALS + place for place in places)]] = self.sums
        return replace(self, sums=frozen(sums))

    def stump(self, node: int) -> "Tree":
        """One node's split as a tree of its own."""
        family = [node, *self.children(node)]
        nodes = self.nodes[family]
        nodes["branches"][1:], nodes["first_child"][ROOT], nodes["parent"] = 0, 1, ROOT
        return replace(self, nodes=frozen(nodes), sums=self.sums[family])

    def apply(self, X: Floats) -> Integers:
        """Where each encoded row ends: its leaf, or an ID3 split with no branch for its level."""
        batch = batch_of(X, trees=1, small=len(self.nodes) <= SMALL)
        leaves = np.empty(len(X), np.intp)
        route(frozen(self.nodes), frozen(self.levels), batch, leaves)
        return leaves

    def decision_path(self, X: Floats) -> csr_matrix:
        """A [row, node] matrix, with a 1 for each node that an encoded row passes or ends at."""
        at = self.apply(X)
        starts = np.append(0, np.cumsum(self.nodes["depth"][at] + 1))
        passed, places = np.empty(starts[-1], np.intp), starts[1:] - 1
        while len(at):  # each row's line is filled in from its end, up to the root
            passed[places] = at
            at, places = self.nodes["parent"][at[at != ROOT]], places[at != ROOT] - 1
        return csr_matrix((np.ones_like(passed), passed, starts), (len(X), len(self.nodes)))

    def in_subtree(self, node: int) -> Flags:
        """A mask over the nodes, true for this one and all its descendants."""
        marked = np.zeros(len(self.nodes), np.bool_)
        marked[node] = True
        _mark_descendants(frozen(self.nodes), marked)
        return marked

    def nearest_kept(self) -> Integers:
        """For each node, itself if it is in reach, or else the leaf that it was cut back to."""
        place = np.where(self.in_subtree(ROOT), np.arange(len(self.nodes)), self.nodes["parent"])
        while (place != place[place]).any():
            place = place[place]
        return place

    def reachable(self, row: Floats, features: Sequence[int]) -> Flags:
        """A mask of the nodes that a row could reach if only these features were free to change."""
        marked, free = np.zeros(len(self.nodes), np.bool_), np.isin(np.arange(len(row)), features)
        _mark_reachable(frozen(self.nodes), frozen(self.levels), frozen(row), free, marked)
        return marked

    def children(self, node: int) -> range:
        first = int(self.nodes["first_child"][node])
        return range(first, first + int(self.nodes["branches"][node]))

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        parents, lineage = self.nodes["parent"], [int(node)]
        while lineage[-1] != ROOT:
            lineage.append(int(parents[lineage[-1]]))
        return lineage[::-1]

    def path(self, node: int) -> Path:
        """The branches that lead from the root to this node."""
        lineage = np.array(self.lineage(node))
        return tuple((lineage[1:] - self.nodes["first_child"][lineage[:-1]]).tolist())

    @property
    def depth(self) -> int:
        return int(self.nodes["depth"][self.leaves].max())

    def follow(self, path: Sequence[int]) -> int:
        """The node at the end of a path, or the last one on it that exists."""
        at = ROOT
        for branch in path:
            if not 0 <= branch < self.nodes["branches"][at]:
                break
            at = self.children(at)[branch]
        return at

    def walk(self) -> Iterator[int]:
        """Every node in reach, each before its children, branch 0 first."""
        stack = [ROOT]
        while stack:
            yield (node := stack.pop())
            stack.extend(reversed(self.children(node)))

    def leaves_left_to_right(self) -> list[int]:
        return [node for node in self.walk() if not self.children(node)]

    def sum_of_children(self, values: Floats) -> Floats:
        """For each node, the sum of its children's values."""
        return np.bincount(self.nodes["parent"][1:], values[1:], len(values)).astype(np.float64)

    def pushed_to_leaves(self, values: NDArray[Any]) -> Floats:
        """For each node, the sum of the values of the splits that reach it by branch 0 alone.

        However the tree is cut back, its leaves then hold the value of each remaining split once.
        """
        inherited = np.zeros(len(values))
        for node in self.splits.tolist() if values[self.splits].any() else ():
            inherited[self.nodes["first_child"][node]] = inherited[node] + values[node]
        return inherited

    def importances(self, n_features: int) -> Floats:
        """Each feature's share of all the cost that the splits removed."""
        made = self.nodes[self.splits]
        gains = np.bincount(made["feature"], made["gain"], n_features).astype(np.float64)
        return gains / gains.sum() if gains.any() else gains


@kernel
def _mark_descendants(nodes: Records, marked: Flags) -> None:
    for at in range(1, len(nodes)):
        parent = nodes[at].parent
        marked[at] |= marked[parent] and nodes[parent].branches > 0


@kernel
def _mark_reachable(
    nodes: Records, levels: Records, row: Floats, free: Flags, marked: Flags
) -> None:
    marked[ROOT] = True
    for at in range(1, len(nodes)):
        parent = nodes[nodes[at].parent]
        if marked[nodes[at].parent] and parent.branches:
            taken = parent.first_child + branch_of(parent, levels, row[parent.feature])
            marked[at] = free[parent.feature] or at == taken
