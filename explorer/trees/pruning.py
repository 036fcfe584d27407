"""Cutting a grown tree back, by L′ = L + α|T|.

L is any loss that adds up over the leaves, and |T| is the number of leaves less one. Cutting the
branch below a node raises L by `rise` and removes `saved` leaves, so it changes L′ by
rise − α × saved.

    weakest link   cut the branch with the least rise / saved, and repeat. The trees on the way are
                   the best subtrees at every α (Breiman, Friedman, Olshen and Stone 1984).
    greedy         cut the branch that lowers L′ most, and repeat while any does. This can take
                   out a whole branch whose top was worth keeping.
"""

import heapq
import math
from dataclasses import dataclass

import numpy as np

from explorer.lazy import lazy
from explorer.trees.arrays import Floats, Integers, Records, frozen
from explorer.trees.compiled.jit import allocating_kernel, inlined, kernel
from explorer.trees.impurity import ENTROPY, TIE, to_nine_digits
from explorer.trees.tree import ROOT, Tree


@dataclass(frozen=True, eq=False)
class Cuts:
    """Branches in the order in which they are cut. Step k is the tree after k cuts."""

    tree: Tree
    nodes: Integers
    alphas: Floats  # each cut's rise / saved: the α from which it pays

    def after(self, step: int) -> Tree:
        """The tree after this many cuts."""
        return self.tree.keeping(self.tree.splits[self._last_step >= step])

    def step_at(self, alpha: float) -> int:
        """For weakest links, the step that is best at this α. In a tie, the smaller tree wins."""
        return int(np.searchsorted(self.alphas, alpha * (1 + TIE), side="right"))

    def totals(self, loss: Floats) -> Floats:
        """The sum of any loss over the leaves, at each step from 0."""
        tree, steps = self.tree, len(self.nodes) + 1
        rise = (loss - tree.sum_of_children(loss))[tree.splits]
        rises = np.bincount(self._last_step + 1, rise, steps + 1)[:steps]
        return loss[tree.leaves].sum() + rises.cumsum()

    @lazy
    def leaves(self) -> Integers:
        """The number of leaves at each step."""
        return self.totals(np.ones(len(self.tree.nodes))).astype(np.int64)

    @lazy
    def _last_step(self) -> Integers:
        """For each split, the last step that still has it."""
        last = np.full(len(self.tree.nodes), len(self.nodes))
        last[self.nodes] = np.arange(len(self.nodes))
        _inherit_least(frozen(self.tree.nodes), last)
        return last[self.tree.splits]


def impurity_loss(tree: Tree) -> Floats:
    """scikit-learn's loss: a node's impurity times its share of the rows, with entropy in bits."""
    unit = math.log(2) if tree.criterion == ENTROPY else 1
    return tree.nodes["cost"] / tree.weight[ROOT] / unit


def weakest_links(tree: Tree, loss: Floats) -> Cuts:
    """The weakest-link cuts, down to the root. `loss` is what each node would lose as a leaf."""
    nodes, alphas = _cut(frozen(tree.nodes), frozen(tree.splits), frozen(loss), math.nan)
    return Cuts(tree, nodes, np.maximum.accumulate(alphas))  # level, were it not for float noise


def greedy_cuts(tree: Tree, loss: Floats, alpha: float) -> Cuts:
    """The cuts that greedy search makes at this α."""
    return Cuts(tree, *_cut(frozen(tree.nodes), frozen(tree.splits), frozen(loss), float(alpha)))


def pruned(tree: Tree, loss: Floats, alpha: float, greedy: bool = False) -> Tree:
    """The tree at which weakest-link or greedy search ends, at this α."""
    cuts = greedy_cuts(tree, loss, alpha) if greedy else weakest_links(tree, loss)
    return cuts.after(len(cuts.nodes) if greedy else cuts.step_at(alpha))


def branch_costs(tree: Tree, loss: Floats) -> tuple[Floats, Floats]:
    """For each of `tree.splits`, the rise in loss and the leaves saved by cutting there."""
    rise, saved = _branch_costs(frozen(tree.nodes), frozen(tree.splits), frozen(loss))
    return rise[tree.splits], saved[tree.splits]


def redundant_splits(tree: Tree) -> Integers:
    """The topmost splits below which every leaf predicts the same as the split itself."""
    differs = np.zeros(len(tree.nodes))
    for node in tree.splits[::-1].tolist():
        children = tree.children(node)
        changes = tree.prediction[children] != tree.prediction[node]
        differs[node] = differs[children].any() or changes.any()
    redundant = tree.splits[differs[tree.splits] == 0]
    return redundant[(redundant == ROOT) | (differs[tree.nodes["parent"][redundant]] > 0)]


@allocating_kernel
def _branch_costs(nodes: Records, splits: Integers, loss: Floats) -> tuple[Floats, Floats]:
    rise, saved = np.zeros(len(loss)), np.zeros(len(loss))
    for at in splits[::-1]:  # children before their parents
        node, own = nodes[at], loss[at]
        saved[at] = node.branches - 1
        for child in range(node.first_child, node.first_child + node.branches):
            own -= loss[child]
            rise[at] += rise[child]
            saved[at] += saved[child]
        rise[at] += own if abs(own) > TIE * loss[at] else 0.0
    return rise, saved


@allocating_kernel
def _cut(nodes: Records, splits: Integers, loss: Floats, alpha: float) -> tuple[Integers, Floats]:
    """The nodes to cut and their αs, in order: weakest links if α is NaN, or else greedy cuts."""
    rise, saved = _branch_costs(nodes, splits, loss)
    queue = [(_priority(rise[at], saved[at], alpha), at) for at in splits]
    heapq.heapify(queue)
    order, alphas, done = np.empty(len(splits), np.int64), np.empty(len(splits)), 0
    while queue:
        queued, at = heapq.heappop(queue)
        if _is_gone(nodes, saved, at):
            continue
        # A cut below a node only moves that node back in the queue, so it is enough to look now.
        priority = _priority(rise[at], saved[at], alpha)
        if priority > queued:
            heapq.heappush(queue, (priority, at))
            continue
        if rise[at] >= alpha * saved[at] * (1 - TIE):  # never true of NaN
            break
        order[done], alphas[done], done = at, rise[at] / saved[at], done + 1
        lost, fewer, saved[at] = rise[at], saved[at], 0
        while at != ROOT:
            at = np.int64(nodes[at].parent)
            rise[at], saved[at] = rise[at] - lost, saved[at] - fewer
    return order[:done], alphas[:done]


@inlined
def _priority(rise: float, saved: float, alpha: float) -> float:
    """A branch's place in the queue, lowest first. In a tie, the lower id goes first."""
    return to_nine_digits(rise / saved if math.isnan(alpha) else rise - alpha * saved)


@inlined
def _is_gone(nodes: Records, saved: Floats, at: int) -> bool:
    """Whether this node or an ancestor has been cut."""
    while at != ROOT and saved[at]:
        at = nodes[at].parent
    return not saved[at]


@kernel
def _inherit_least(nodes: Records, values: Integers) -> None:
    """Lower each node's value to the least among its ancestors'."""
    for at in range(1, len(nodes)):
        values[at] = min(values[at], values[nodes[at].parent])
