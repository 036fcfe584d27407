"""Pruning: cut a grown tree back, to lower the penalised loss L′ = L + α|T|."""

from dataclasses import replace

from explorer.textbook.impurity import TIE, Impurity, entropy
from explorer.textbook.tree import Node


def loss(tree: Node, impurity: Impurity = entropy) -> float:
    """L: size × impurity over the leaves. With entropy, log-loss in nats."""
    leaves = [node.rows for node in tree.nodes() if not node.children]
    return sum(leaf.size * impurity(leaf) for leaf in leaves)


def bipartitions(tree: Node) -> int:
    """|T|: the number of leaves, less one."""
    return sum(not node.children for node in tree.nodes()) - 1


def cut(tree: Node, branch: Node) -> Node:
    """A copy of the tree in which one branch has become a leaf."""
    if tree is branch:
        return Node(tree.rows, tree.prediction)
    children = tuple(cut(child, branch) for child in tree.children)
    return replace(tree, children=children)


def price(branch: Node, impurity: Impurity = entropy) -> float:
    """The α from which a cut pays: its rise in L for each bipartition saved."""
    rise = loss(cut(branch, branch), impurity) - loss(branch, impurity)
    return rise / bipartitions(branch)


def greedy(tree: Node, alpha: float, impurity: Impurity = entropy) -> Node:
    """The tree left by taking the cut that lowers L′ most, while any does."""

    def penalised_loss(subtree: Node) -> float:
        return loss(subtree, impurity) + alpha * bipartitions(subtree)

    while tree.children:
        subtrees = [cut(tree, node) for node in tree.nodes() if node.children]
        best = min(subtrees, key=penalised_loss)
        if penalised_loss(best) >= penalised_loss(tree) * (1 - TIE):
            break
        tree = best
    return tree


def weakest_links(tree: Node, impurity: Impurity = entropy) -> list[tuple[float, Node]]:
    """Ever smaller subtrees, each with the α from which it has the least L′."""
    sequence = [(0.0, tree)]
    rounding = TIE * loss(cut(tree, tree), impurity)
    while tree.children:
        branches = [node for node in tree.nodes() if node.children]
        prices = {branch: price(branch, impurity) for branch in branches}
        alpha = min(prices.values())
        weakest = next(b for b in branches if prices[b] <= alpha + rounding)
        tree = cut(tree, weakest)
        sequence.append((alpha if alpha > rounding else 0.0, tree))
    return sequence
