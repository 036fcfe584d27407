"""Splits that a person chooses, which the grower then carries on from."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from explorer.trees.arrays import Flags, Floats, Integers
from explorer.trees.compiled.columns import last_rank_within
from explorer.trees.compiled.grower import Grower
from explorer.trees.compiled.partition import split
from explorer.trees.schema import Feature, Schema
from explorer.trees.tree import Path


@dataclass(frozen=True)
class HandSplit:
    """A question to ask at the leaf that `path` leads to, where 0 is "yes" and 1 is "no".

    A row answers yes if its value is ≤ `threshold`, or is among `categories`, or is missing and
    `missing` is set; if the leaf has no gaps, they take the heavier branch as they do elsewhere.
    Of two sets of categories, the one with fewer rows becomes the "yes" branch.
    ID3 gives each category a branch, so there the feature alone is enough. A date's threshold is
    in seconds since 1970.

    The algorithm first grows the tree to `after` splits.
    """

    feature: str | int
    threshold: float | None = None
    categories: tuple[Hashable, ...] = ()
    missing: bool = False
    path: Path = ()
    after: int = 0


def split_by_hand(grower: Grower, schema: Schema, wanted: HandSplit) -> None:
    """Make one split, whatever the limits say, provided that it parts the leaf's rows."""
    grower.grow(until_splits=wanted.after)
    work = grower.work
    node = grower.tree().follow(wanted.path)
    leaf = work.nodes[node]
    if leaf["depth"] != len(wanted.path) or leaf["branches"]:
        raise ValueError(f"The path {wanted.path} does not lead to a leaf.")

    column = schema.index(wanted.feature)
    feature, seen = schema.features[column], np.unique(work.columns.X[column, grower.rows_in(node)])
    multiway = feature.categorical and work.settings.multiway
    branch = np.arange(len(seen)) if multiway else np.where(_says_yes(wanted, feature, seen), 0, 1)
    if branch.min() == branch.max():
        raise ValueError(f"That split on {feature.name!r} sends all the leaf's rows the same way.")
    threshold = -math.inf if wanted.threshold is None else wanted.threshold
    by_sets = feature.categorical or wanted.categories
    split_by_values(grower, node, column, math.nan if by_sets else threshold, seen, branch)


def split_by_values(
    grower: Grower, node: int, column: int, threshold: float, seen: Floats, branch: Integers
) -> None:
    """Split a leaf, given the branch of each value `seen` in it: rising, with any NaN last.

    A split into sets of categories has NaN for its threshold.
    """
    leaf = grower.work.nodes[node]
    leaf.feature, leaf.categorical = column, math.isnan(threshold)
    leaf.threshold, leaf.gap_branch = threshold, branch[-1]
    if leaf.categorical:
        _write_levels(grower, node, seen[~np.isnan(seen)], branch[~np.isnan(seen)])
    else:
        grower.work.spans[node].left_rank = last_rank_within(grower.work.columns, column, threshold)
    split(grower.work, node, int(branch.max()) + 1)


def _says_yes(wanted: HandSplit, feature: Feature, values: Floats) -> Flags:
    if feature.categorical or feature.levels:
        unknown = [level for level in wanted.categories if level not in feature.levels]
        if unknown or wanted.threshold is not None:
            raise ValueError(f"Split {feature.name!r} by its categories: {list(feature.levels)}.")
        yes = np.isin(values, [feature.levels.index(level) for level in wanted.categories])
    elif wanted.categories or not math.isfinite(wanted.threshold or 0):
        raise ValueError(f"{feature.name!r} is a number, so split it by a finite threshold.")
    else:
        yes = values <= (-math.inf if wanted.threshold is None else wanted.threshold)
    return yes | (np.isnan(values) & wanted.missing)


def _write_levels(grower: Grower, node: int, codes: Floats, branches: Integers) -> None:
    start = grower.work.used[0]["levels"]
    end = start + len(codes)
    while end > len(grower.work.levels):
        grower.make_room_for_levels()
    work = grower.work
    work.levels["code"][start:end], work.levels["branch"][start:end] = codes, branches
    work.nodes["first_level"][node], work.nodes["end_level"][node] = start, end
    work.used["levels"] = end
