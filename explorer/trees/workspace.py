"""Everything that one growing tree reads and writes, allocated once.

A node owns one slice, `start:end`, of `rows` and of every sorted feature's `keys`. Splitting it
deals that slice out among its children, so nothing is ever sorted again.
"""

from typing import NamedTuple

import numpy as np

from explorer.trees.columns import FEW, SPARSE, Columns
from explorer.trees.compiled import Flags, Floats, Integers, frozen, record
from explorer.trees.impurity import TOTALS
from explorer.trees.settings import Settings
from explorer.trees.tree import LEVEL, NODE, ROOT, Records

SAMPLE = record([("weight", np.float64), ("y", np.float64)])
SPAN = record([(name, np.int64) for name in ("start", "end", "below", "variant")])
"""A node's slice of the rows, and which cut it plans to make."""
SLICE = record([("start", np.uint32), ("end", np.uint32)])
USED = record([(name, np.int64) for name in ("nodes", "examined", "splits", "levels", "cuts")])
CUT = record(
    [(name, np.float64) for name in ("gain", "left_weight", "ratio")]
    + [(name, np.int64) for name in ("feature", "below", "above", "variant")]
)
"""A stored `sweep.Cut`, with its gain ratio where that is the criterion."""
COSTS = record([(name, np.float64) for name in ("left", "right", "left_weight")])


class Target(NamedTuple):
    y: Floats  # the number to predict, or the class's number
    weight: Floats
    n_classes: int  # 0 for regression


class Workspace(NamedTuple):
    columns: Columns
    settings: Settings
    y: Floats
    samples: Records  # [row]: its weight, and y in the terms of the node being searched
    rows: Integers
    keys: Integers  # [slot, position]
    sparse_keys: Integers
    sparse_spans: Records  # [node, slot]: its slice of `sparse_keys`
    # The tree so far.
    nodes: Records
    sums: Floats
    spans: Records
    constant: Flags  # [node, feature]: known to take one value there, and so in all below
    levels: Records
    used: Records  # one record: how much of each array is filled
    # Scratch space. Outside a sweep, `sides`, `groups` and `spare` are lent to other steps.
    whole: Floats  # the sums of the node being searched, without its absent classes
    sides: Floats  # the sums on the left and on the right of a cut
    costs: Records  # [position]: of the two sides of the cut there
    slots: Integers  # of the counted features that may still vary
    cells: Floats  # of the tally
    groups: Integers  # keys of one feature's lines in the tally
    best: Records  # [feature]: its best cut, where that is needed
    log: Records  # every cut tried, as far as there is room; the grower has none
    branch: Integers  # [row]
    spare: Integers  # [position]


def allocate(columns: Columns, target: Target, settings: Settings, max_nodes: int) -> Workspace:
    """A workspace for the rows that have weight."""
    samples = np.empty(len(target.y), SAMPLE)
    samples["weight"] = target.weight
    rows = np.flatnonzero(target.weight > 0)
    keys, sparse_keys, first_key = columns.keys, columns.sparse_keys, columns.first_key
    if len(rows) < len(samples):
        keys = keys[target.weight[keys & 0xFFFFFFFF] > 0].reshape(len(keys), len(rows))
        kept = np.flatnonzero(target.weight[sparse_keys & 0xFFFFFFFF] > 0)
        sparse_keys, first_key = sparse_keys[kept], np.searchsorted(kept, first_key)
    sparse_spans = np.empty((max_nodes, len(first_key) - 1), SLICE)
    sparse_spans["start"][ROOT], sparse_spans["end"][ROOT] = first_key[:-1], first_key[1:]
    width = TOTALS + max(target.n_classes, 1)
    grouped = columns.categorical | (columns.layout["kind"] == SPARSE)
    groups = int(columns.layout["gap_rank"][grouped].max(initial=FEW)) + 1
    lines = int(columns.first_line[-1]) + groups
    return Workspace(
        columns=columns,
        settings=settings,
        y=frozen(target.y),
        samples=samples,
        rows=rows,
        keys=keys.copy(),
        sparse_keys=sparse_keys.copy(),
        sparse_spans=sparse_spans,
        nodes=np.zeros(max_nodes, NODE),
        sums=np.zeros((max_nodes, width)),
        spans=np.zeros(max_nodes, SPAN),
        constant=np.zeros((max_nodes, len(columns.X)), np.bool_),
        levels=np.empty(groups, LEVEL),
        used=np.zeros(1, USED),
        whole=np.empty(width),
        sides=np.empty((2, width)),
        costs=np.empty(len(rows), COSTS),
        slots=np.empty(len(columns.X), np.uint32),
        cells=np.empty(lines * width),
        groups=np.empty(groups, np.int64),
        best=np.empty(len(columns.X), CUT),
        log=np.empty(0, CUT),
        branch=np.empty(len(samples), np.int32),
        spare=np.empty(len(rows), np.int64),
    )


def with_room_for_levels(work: Workspace) -> Workspace:
    """How many levels the splits will list is not known beforehand, so that array grows."""
    return work._replace(levels=np.resize(work.levels, 4 * len(work.levels)))
