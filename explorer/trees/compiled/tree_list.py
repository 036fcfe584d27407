"""Many trees that one kernel can visit in turn, adding up their leaves' outputs.

On a small batch, a call from Python for each tree would take longer than the rows do.
"""

from typing import Any

import numpy as np
from numba.typed import List

from explorer.lazy import lazy
from explorer.trees.arrays import Floats, Integers, Records, frozen
from explorer.trees.compiled.jit import allocating_kernel, kernel
from explorer.trees.compiled.routing import SMALL, Batch, batch_of, route
from explorer.trees.impurity import TOTALS, WEIGHT
from explorer.trees.tree import Tree

MEAN, SHARES, HARD_VOTE = range(3)
"""A node's output: its mean, its class shares, or 1 for its heaviest class and 0 for others."""
SEVERAL = -1
BYTES_A_TREE = 400
"""What an entry in numba's list takes, out of Python's sight."""
ROWS_A_NODE = 2
"""From this many, it is quicker to tabulate every node's output than to work out each row's."""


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
        self, scores: Floats, batch: Batch, votes: Floats, hard_votes: bool, rounds: range
    ) -> None:
        """Add to `scores`, [row, score], these rounds' outputs × their `votes`, one a round."""
        output = _output_of(self[0], hard_votes)
        _add_rounds(self._arrays, frozen(votes), output, rounds.start, rounds.stop, batch, scores)


def node_values(tree: Tree, vote: float = 1.0, hard_votes: bool = False) -> Floats:
    """Each node's output × the vote, as [node, score]: by default its class shares or mean."""
    return _tabulate(frozen(tree.nodes), frozen(tree.sums), vote, _output_of(tree, hard_votes))


def _output_of(tree: Tree, hard_votes: bool) -> int:
    return MEAN if tree.is_regression else HARD_VOTE if hard_votes else SHARES


@allocating_kernel
def _list_of(first: Any) -> Any:
    """A numba list of one item. Its methods, if called from Python, would never be cached."""
    arrays = List()
    arrays.append(first)
    return arrays


@allocating_kernel
def _append(arrays: Any, more: Any) -> None:
    arrays.append(more)


@allocating_kernel
def _add_rounds(
    trees: Any, votes: Floats, output: int, start: int, stop: int, batch: Batch, scores: Floats
) -> None:
    """Add rounds `start:stop` to the scores. A round of several trees has one a score."""
    leaves, each = np.empty(len(scores), np.intp), len(trees) // len(votes)
    for number in range(start * each, stop * each):
        (nodes, levels, sums), vote, first = trees[number], votes[number // each], number % each
        route(nodes, levels, batch, leaves)
        if output == MEAN or len(leaves) < ROWS_A_NODE * len(nodes):
            _add_outputs(nodes, sums, vote, output, leaves, scores, first)
        else:
            values = _tabulate(nodes, sums, vote, output)
            _add_tabulated(values, _sole_columns(values), leaves, scores)


@allocating_kernel
def _tabulate(nodes: Records, sums: Floats, vote: float, output: int) -> Floats:
    values = np.zeros((len(nodes), sums.shape[1] - TOTALS))
    _add_outputs(nodes, sums, vote, output, np.arange(len(nodes)), values, int(np.intp(0)))
    return values


@kernel
def _add_outputs(
    nodes: Records, sums: Floats, vote: float, output: int, at: Integers, scores: Floats, first: int
) -> None:
    """Add to each row's scores, from column `first`, the vote × the output of its node `at`."""
    for row in range(len(at)):
        node = np.uint32(at[row])
        if output == MEAN:
            scores[row, np.uint32(first)] += vote * nodes[node]["mean"]
        elif output == SHARES:
            for label, weight in enumerate(sums[node, TOTALS:]):
                scores[row, label] += vote * (weight / sums[node, WEIGHT])
        else:
            scores[row, sums[node, TOTALS:].argmax()] += vote


@allocating_kernel
def _sole_columns(values: Floats) -> Integers:
    """For each node, the column of its only value other than 0, or `SEVERAL`."""
    sole = np.empty(len(values), np.intp)
    for node in range(len(values)):
        count = place = 0
        for column in range(values.shape[1]):
            count += values[node, column] != 0
            place += column * (values[node, column] != 0)
        sole[node] = place if count <= 1 else SEVERAL
    return sole


@kernel
def _add_tabulated(values: Floats, sole: Integers, leaves: Integers, scores: Floats) -> None:
    """scores += values[leaves]. A pure leaf or a hard vote has only one number to add."""
    for row in range(len(leaves)):
        leaf = np.uint32(leaves[row])
        if sole[leaf] != SEVERAL:
            scores[row, np.uint32(sole[leaf])] += values[leaf, np.uint32(sole[leaf])]
        else:
            for column in range(values.shape[1]):
                scores[row, column] += values[leaf, column]
