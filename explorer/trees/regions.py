"""The part of feature space that each node covers: exactly, as one extent a feature."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from explorer.trees.compiled import Flags
from explorer.trees.schema import Feature, Schema
from explorer.trees.tree import ROOT, Tree


class Extent(NamedTuple):
    """The values of one feature that reach a node."""

    low: float = -math.inf  # numbers in (low, high]
    high: float = math.inf
    codes: frozenset[int] = frozenset()  # categories
    gaps: bool = True


Region = tuple[Extent, ...]


def regions(
    tree: Tree, schema: Schema, features: Sequence[int], within: Flags | None = None
) -> dict[int, Region]:
    """Every node's extent along these features. Splits on other features narrow nothing.

    `within` keeps to some of the nodes, such as the slice that `Tree.reachable` gives.
    """
    found = {ROOT: tuple(everything(schema.features[feature]) for feature in features)}
    for node in (tree.splits if within is None else tree.splits[within[tree.splits]]).tolist():
        asked = tree.nodes[node].feature
        for branch, child in enumerate(tree.children(node)):
            found[child] = tuple(
                _narrowed(extent, tree, node, branch) if feature == asked else extent
                for feature, extent in zip(features, found[node], strict=True)
            )
    return found


def region_of(tree: Tree, schema: Schema, node: int) -> dict[int, Extent]:
    """One node's extent along each feature that the path to it asks about."""
    found: dict[int, Extent] = {}
    for parent, child in pairwise(tree.lineage(node)):
        feature = int(tree.nodes[parent].feature)
        extent = found.get(feature, everything(schema.features[feature]))
        found[feature] = _narrowed(extent, tree, parent, child - tree.children(parent)[0])
    return found


def everything(feature: Feature) -> Extent:
    return Extent(codes=frozenset(range(len(feature.levels))))


def _narrowed(extent: Extent, tree: Tree, node: int, branch: int) -> Extent:
    record = tree.nodes[node]
    extent = extent._replace(gaps=bool(extent.gaps and record.gap_branch == branch))
    if record.categorical:
        branch_of = dict(tree.levels[record.first_level : record.end_level].tolist())
        kept = (c for c in extent.codes if branch_of.get(c, record.larger_branch) == branch)
        return extent._replace(codes=frozenset(kept))
    if branch == 0:
        return extent._replace(high=min(extent.high, float(record.threshold)))
    return extent._replace(low=max(extent.low, float(record.threshold)))
