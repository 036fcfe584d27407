"""Many trees that one kernel can visit in turn, adding up what their leaves say.

On a small batch, a call from Python for each tree would take longer than the rows do.
"""

from typing import Any

import numpy as np
from numba.typed import List

from explorer.lazy import lazy
from explorer.trees.arrays import Floats, Integers, Records, frozen
from explorer.trees.compiled.batch import Batch, batch_of, route
from explorer.trees.compiled.jit import allocating_kernel, kernel
from explorer.trees.compiled.routing import SMALL
from explorer.trees.impurity import TOTALS, WEIGHT
from explorer.trees.tree import Tree

MEAN, SHARES, BALLOT = range(3)
"""What a node says: its mean, its classes' shares, or 1 for its heaviest class and 0 for others."""
SEVERAL = -1
BYTES_A_TREE = 400
"""What an entry in numba's list takes, out of Python's sight."""
ROWS_A_NODE = 2
"""From this many, it is quicker to work out what every node says than what each row's leaf does."""


class TreeList(tuple[Tree, ...]):
    """A tuple of trees, with a list of their arrays that kernels can read. No array is copied."""

    def __reduce__(self) -> tuple[Any, ...]:
        return TreeList, (tuple(self),)  # numba's list cannot be pickled

    def __sizeof__(self) -> int:
        return super().__sizeof__() + BYTES_A_TREE * len(self)

    @lazy
    def mean_nodes(self) -> int:
        return sum(len(tree.nodes) for tree in self) // len(self)

    @lazy
    def _arrays(self) -> Any:
        first, *others = (tuple(map(frozen, (t.nodes, t.levels, t.sums))) for t in self)
        arrays = _list_of(first)
        for more in others:
            _append(arrays, more)
        return arrays

    def batch_of(self, X: Floats) -> Batch:
        return batch_of(X, len(self), small=self.mean_nodes <= SMALL)

    def add_to(
        self, scores: Floats, batch: Batch, votes: Floats, ballots: bool, rounds: range
    ) -> None:
        """Add what some rounds say of each row. There is a vote a round, and a line a row."""
        saying = _saying(self[0], ballots)
        _add_rounds(self._arrays, frozen(votes), saying, rounds.start, rounds.stop, batch, scores)


def node_values(tree: Tree, vote: float = 1.0, ballots: bool = False) -> Floats:
    """What each node would add to the scores, as [node, score]."""
    return _tabulate(frozen(tree.nodes), frozen(tree.sums), vote, _saying(tree, ballots))


def _saying(tree: Tree, ballots: bool) -> int:
    return MEAN if tree.is_regression else BALLOT if ballots else SHARES


@allocating_kernel
def _list_of(first: Any) -> Any:
    """The list's own methods, if called from Python, would be compiled afresh in every process."""
    arrays = List()
    arrays.append(first)
    return arrays


@allocating_kernel
def _append(arrays: Any, more: Any) -> None:
    arrays.append(more)


@allocating_kernel
def _add_rounds(
    trees: Any, votes: Floats, saying: int, start: int, stop: int, batch: Batch, scores: Floats
) -> None:
    """A round of several trees has one for each score."""
    leaves, each = np.empty(len(scores), np.intp), len(trees) // len(votes)
    for number in range(start * each, stop * each):
        (nodes, levels, sums), vote, first = trees[number], votes[number // each], number % each
        route(nodes, levels, batch, leaves)
        if saying == MEAN or len(leaves) < ROWS_A_NODE * len(nodes):
            _add_sayings(nodes, sums, vote, saying, leaves, scores, first)
        else:
            values = _tabulate(nodes, sums, vote, saying)
            _add_lines(values, _sole_columns(values), leaves, scores)


@allocating_kernel
def _tabulate(nodes: Records, sums: Floats, vote: float, saying: int) -> Floats:
    values = np.zeros((len(nodes), sums.shape[1] - TOTALS))
    _add_sayings(nodes, sums, vote, saying, np.arange(len(nodes)), values, int(np.intp(0)))
    return values


@kernel
def _add_sayings(
    nodes: Records, sums: Floats, vote: float, saying: int, at: Integers, scores: Floats, first: int
) -> None:
    """Add to each line of scores the vote × what the node says that it is `at`."""
    for row in range(len(at)):
        node = np.uint32(at[row])
        if saying == MEAN:
            scores[row, np.uint32(first)] += vote * nodes[node]["mean"]
        elif saying == SHARES:
            for label, weight in enumerate(sums[node, TOTALS:]):
                scores[row, label] += vote * (weight / sums[node, WEIGHT])
        else:
            scores[row, sums[node, TOTALS:].argmax()] += vote


@allocating_kernel
def _sole_columns(values: Floats) -> Integers:
    """For each line, the place of its only number other than 0, or `SEVERAL`."""
    sole = np.empty(len(values), np.intp)
    for node in range(len(values)):
        count = place = 0
        for column in range(values.shape[1]):
            count += values[node, column] != 0
            place += column * (values[node, column] != 0)
        sole[node] = place if count <= 1 else SEVERAL
    return sole


@kernel
def _add_lines(values: Floats, sole: Integers, leaves: Integers, scores: Floats) -> None:
    """scores += values[leaves]. A pure leaf or a ballot has only one number worth adding."""
    for row in range(len(leaves)):
        leaf = np.uint32(leaves[row])
        if sole[leaf] != SEVERAL:
            scores[row, np.uint32(sole[leaf])] += values[leaf, np.uint32(sole[leaf])]
        else:
            for column in range(values.shape[1]):
                scores[row, column] += values[leaf, column]
