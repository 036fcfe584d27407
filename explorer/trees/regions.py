"""The part of feature space that each node covers: exactly, as one extent a feature."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from explorer.trees.arrays import Floats
from explorer.trees.compiled.routing import STOPS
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
    tree: Tree, schema: Schema, features: Sequence[int], through: Floats | None = None
) -> dict[int, Region]:
    """For each node at which rows can end, the extent of those rows along these features.

    Such a node is a leaf, or an ID3 split that has no branch for some levels. Splits on other
    features narrow nothing, but with a row to go `through`, only its branches of them are taken.
    """
    within = tree.in_subtree(ROOT) if through is None else tree.reachable(through, features)
    found = {ROOT: tuple(full_extent(schema.features[feature]) for feature in features)}
    for node in tree.splits[within[tree.splits]].tolist():
        region, asked, children = found.pop(node), tree.nodes[node].feature, tree.children(node)
        if asked not in features:
            taken = [child for child in children if within[child]]
            found |= dict.fromkeys(taken or [node], region)
            continue
        axis = features.index(asked)
        for branch, extent in _parts(region[axis], tree, node).items():
            end = node if branch == STOPS else children[branch]
            found[end] = (*region[:axis], extent, *region[axis + 1 :])
    return dict(sorted(found.items()))


def region_of(tree: Tree, schema: Schema, node: int) -> dict[int, Extent]:
    """One node's extent along each feature that the path to it asks about."""
    found: dict[int, Extent] = {}
    for parent, child in pairwise(tree.lineage(node)):
        feature = int(tree.nodes[parent].feature)
        extent = found.get(feature) or full_extent(schema.features[feature])
        found[feature] = _parts(extent, tree, parent)[child - tree.children(parent)[0]]
    return found


def full_extent(feature: Feature) -> Extent:
    return Extent(codes=frozenset(range(len(feature.levels))))


def _parts(extent: Extent, tree: Tree, node: int) -> dict[int, Extent]:
    """The part of an extent that takes each branch of a split, and any part that `STOPS` there."""
    record = tree.nodes[node]
    gap_branch = int(record.gap_branch) if extent.gaps else None
    if record.categorical:
        codes = _codes_by_branch(extent.codes, tree, node)
        stops = [STOPS] if STOPS in codes or gap_branch == STOPS else []
        return {
            branch: extent._replace(codes=frozenset(codes[branch]), gaps=branch == gap_branch)
            for branch in [*range(record.branches), *stops]
        }
    threshold, (low, high, levels, _) = float(record.threshold), extent
    lower = frozenset(code for code in levels if code <= threshold)  # of an ordered category
    return {
        0: Extent(low, min(high, threshold), lower, gap_branch == 0),
        1: Extent(max(low, threshold), high, levels - lower, gap_branch == 1),
    }


def _codes_by_branch(codes: frozenset[int], tree: Tree, node: int) -> dict[int, set[int]]:
    """The codes that take each branch. Only the levels that the split lists are visited."""
    record, found = tree.nodes[node], defaultdict[int, set[int]](set)
    listed = dict(tree.levels[record.first_level : record.end_level].tolist())
    for code in codes.intersection(listed):
        found[listed[code]].add(code)
    if others := codes.difference(listed):
        found[int(record.other_branch)] |= others
    return found
