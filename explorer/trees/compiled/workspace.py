"""Everything that a growing tree reads and writes, allocated once and used for tree after tree.

A node owns one slice, `start:end`, of `rows` and of every sorted feature's `keys`. Splitting it
deals that slice out among its children, so nothing is ever sorted again.
"""

from typing import NamedTuple

import numpy as np

from explorer.trees.arrays import Flags, Floats, Integers, Records, record
from explorer.trees.compiled.columns import FEW, SORTED, Columns
from explorer.trees.compiled.simd import LANES, aligned
from explorer.trees.impurity import TOTALS
from explorer.trees.settings import Settings
from explorer.trees.tree import LEVEL, NODE

SCRATCH = 0
"""The place of a tally that is not kept."""
KEPT_LINES = 2**21
"""A Newton tree keeps its leaves' tallies while they fit in this many lines, which is 64 MB."""
EXHAUSTIVE = 10
"""Up to this many levels, every subset may be tried: see `subsets`."""
SEEDS = 2**31 - 1
"""A tree's seed lies between 0 and this prime, and is neither."""

SAMPLE = record([("weight", np.float64), ("y", np.float64)])
SPAN = record(
    [(name, np.int64) for name in ("start", "end", "holder", "below", "variant", "tally")]
    + [("squares", np.float64)]
)
"""A node's slice of the rows, who holds its keys (see `keys`), and the cut that it plans. In a
Newton tree, also its tally and its Σ w·y²."""
SLICE = record([("start", np.uint32), ("end", np.uint32)])
USED = record(
    [
        (name, np.int64)
        for name in ("nodes", "examined", "splits", "levels", "cuts", "tallies", "seed")
    ]
)
CUT = record(
    [(name, np.float64) for name in ("gain", "left_weight", "ratio")]
    + [(name, np.int64) for name in ("feature", "below", "above", "variant")]
)
"""A stored `sweep.Cut`, with its gain ratio where that is the criterion."""
COSTS = record([(name, np.float64) for name in ("left", "right", "left_weight")])


class Workspace(NamedTuple):
    columns: Columns
    settings: Settings
    room_for_tallies: int
    y: Floats
    samples: Records  # [row]: its weight, and y in the terms of the node being searched
    features: Integers  # those that the tree may use
    rows: Integers  # those without weight come last, and are in no node
    keys: Integers  # [slot, position]
    sparse_keys: Integers
    sparse_spans: Records  # [node, slot]: its slice of `sparse_keys`
    # The tree so far.
    nodes: Records
    sums: Floats
    spans: Records
    constant: Flags  # [node, feature]: known to have no cut there, and so none below
    levels: Records
    used: Records  # one record: how much of each array is filled
    # Scratch space. Outside a sweep, `sides`, `groups` and `spare` are lent to other steps.
    whole: Floats  # the sums of the node being searched, without its absent classes
    sides: Floats  # the sums on the left and on the right of a cut
    costs: Records  # [position]: of the two sides of the cut there
    subset_sums: Floats  # [bit mask of a category's groups]
    subset_costs: Floats
    slots: Integers  # of the counted features that may still vary
    cells: Floats  # of the tally
    groups: Integers  # keys of one feature's lines in the tally
    best: Records  # [feature]: its best cut, where that is needed
    outdone: Flags  # [feature]: known not to have the best cut of the node being searched
    log: Records  # every cut tried, as far as there is room; the grower has none
    node_of: Integers  # [row]: kept up only if some feature has keys
    picked: Integers  # one node's keys, from among its holder's
    spare: Integers  # [position]


def allocate(columns: Columns, n_classes: int, settings: Settings, leaves: int) -> Workspace:
    (features, rows), nodes = columns.X.shape, 2 * leaves - 1
    width = TOTALS + max(n_classes, 1)
    grouped = (columns.layout["kind"] != SORTED) | columns.categorical
    groups = int(columns.layout["gap_rank"][grouped].max(initial=FEW)) + 1
    lines = int(columns.first_line[-1])
    tallies = min(leaves, KEPT_LINES // max(lines, 1)) if settings.newton else 0
    subsets = 2**EXHAUSTIVE if n_classes > 2 and columns.categorical.any() else 0
    return Workspace(
        columns=columns,
        settings=settings,
        room_for_tallies=tallies,
        y=np.empty(rows),
        samples=np.empty(rows, SAMPLE),
        features=np.arange(features),
        rows=np.empty(rows, np.int64),
        keys=np.empty_like(columns.keys),
        sparse_keys=np.empty_like(columns.sparse_keys),
        sparse_spans=np.empty((nodes, len(columns.first_key) - 1), SLICE),
        nodes=np.zeros(nodes, NODE),
        sums=np.zeros((nodes, width)),
        spans=np.zeros(nodes, SPAN),
        constant=np.empty((nodes, features), np.bool_),
        levels=np.empty(groups, LEVEL),
        used=np.zeros(1, USED),
        whole=np.zeros(max(width, LANES)),
        sides=np.empty((2, max(width, LANES))),
        costs=np.empty(rows, COSTS),
        subset_sums=np.empty((subsets, width)),
        subset_costs=np.empty(subsets),
        slots=np.arange(len(columns.first_line) - 1, dtype=np.uint32),
        cells=aligned((groups + (1 + tallies) * lines) * max(width, LANES)),
        groups=np.empty(groups, np.int64),
        best=np.empty(features, CUT),
        outdone=np.zeros(features, np.bool_),
        log=np.empty(0, CUT),
        node_of=np.empty(rows, np.int32),
        picked=np.empty(rows, np.int64),
        spare=np.empty(rows, np.int64),
    )


def with_room_for_levels(work: Workspace) -> Workspace:
    """How many levels the splits will list is not known beforehand, so that array grows."""
    return work._replace(levels=np.resize(work.levels, 4 * len(work.levels)))
