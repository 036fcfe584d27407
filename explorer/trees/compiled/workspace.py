"""Everything that a growing tree reads and writes, allocated once and used for tree after tree.

A node owns one slice, `start:end`, of `rows` and of every sorted feature's `keys`. Splitting it
partitions that slice among its children, so nothing is ever sorted again.
"""

from typing import NamedTuple

import numpy as np

from explorer.trees.arrays import Flags, Floats, Integers, Records, record
from explorer.trees.compiled.columns import FEW, SORTED, Columns
from explorer.trees.compiled.simd import LANES, aligned
from explorer.trees.impurity import TOTALS
from explorer.trees.settings import Settings
from explorer.trees.tree import LEVEL, NODE

NOT_KEPT = 0
"""The number of the histogram that is overwritten from node to node."""
KEPT_BINS = 2**21
"""A Newton tree keeps its leaves' histograms while they fit in this many bins, which is 64 MB."""
EXHAUSTIVE = 10
"""Up to this many levels, every subset may be tried: see `subsets`."""
SEED_MODULUS = 2**31 - 1
"""A tree's seed lies between 0 and this prime, and is neither."""

SAMPLE = record([("weight", np.float64), ("y", np.float64)])
SPAN = record(
    [
        ("start", np.int64),  # a node's slice of `rows`
        ("end", np.int64),
        ("key_owner", np.int64),  # itself, or the ancestor among whose keys its own lie: see `keys`
        ("left_rank", np.int64),  # of the cut that it plans: see `sweep.Cut`
        ("variant", np.int64),
        ("histogram", np.int64),  # in a Newton tree, the number of its histogram
        ("squares", np.float64),  # in a Newton tree, Σ gradient² / hessian
    ]
)
SLICE = record([("start", np.uint32), ("end", np.uint32)])
_COUNTERS = ("nodes", "examined", "splits", "levels", "cuts", "histograms", "seed")
USED = record([(name, np.int64) for name in _COUNTERS])
CUT = record(
    [(name, np.float64) for name in ("gain", "left_weight", "ratio")]
    + [(name, np.int64) for name in ("feature", "left_rank", "right_rank", "variant")]
)
"""A stored `sweep.Cut`, with its gain ratio where that is the criterion."""
COSTS = record([(name, np.float64) for name in ("left", "right", "left_weight")])


class Workspace(NamedTuple):
    columns: Columns
    settings: Settings
    max_histograms: int
    y: Floats
    samples: Records  # [row]: its weight and target, as the search of its node adds them up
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
    # For searching one node.
    node_sums: Floats  # without the classes that are absent from it
    class_numbers: Floats  # [class]: its number among those that are present
    slots: Integers  # of the counted features whose bins are to be filled
    bins: Floats  # of every histogram, each bin's sums side by side: see `histogram`
    groups: Integers  # the keys of one feature's bins that hold rows
    sides: Floats  # the sums on the left and on the right of a cut
    costs: Records  # [position]: of the two sides of the cut there
    subset_sums: Floats  # [bit mask of a category's groups]
    subset_costs: Floats
    best: Records  # [feature]: its best cut, where that is needed
    gain_bounds: Floats  # [feature]: none of its cuts gains more; see `shortlist`
    log: Records  # every cut tried, as far as there is room; the grower has none
    selected: Integers  # one node's keys, copied from among their owner's
    reordered: Integers  # keys on their way into another order
    # For splitting one node.
    node_of: Integers  # [row]: kept up only if some feature has keys
    branch_of_rank: Integers  # [rank of the split's feature]
    branch_ends: Integers  # [branch]: where its keys end, among those last partitioned
    class_weights: Floats  # [even or odd row, class]: of a new node


def allocate(columns: Columns, n_classes: int, settings: Settings, leaves: int) -> Workspace:
    """An empty workspace for trees of up to this many leaves."""
    (features, rows), nodes = columns.X.shape, 2 * leaves - 1
    width = TOTALS + max(n_classes, 1)
    grouped = (columns.layout["kind"] != SORTED) | columns.categorical
    groups = int(columns.layout["gap_rank"][grouped].max(initial=FEW)) + 1
    bins = int(columns.first_bin[-1])
    histograms = min(leaves, KEPT_BINS // max(bins, 1)) if settings.newton else 0
    subsets = 2**EXHAUSTIVE if n_classes > 2 and columns.categorical.any() else 0
    return Workspace(
        columns=columns,
        settings=settings,
        max_histograms=histograms,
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
        node_sums=np.zeros(max(width, LANES)),
        class_numbers=np.empty(n_classes),
        sides=np.empty((2, max(width, LANES))),
        costs=np.empty(rows, COSTS),
        subset_sums=np.empty((subsets, width)),
        subset_costs=np.empty(subsets),
        slots=np.arange(len(columns.first_bin) - 1, dtype=np.uint32),
        bins=aligned((groups + (1 + histograms) * bins) * max(width, LANES)),
        groups=np.empty(groups, np.int64),
        best=np.empty(features, CUT),
        gain_bounds=np.zeros(features),
        log=np.empty(0, CUT),
        node_of=np.empty(rows, np.int32),
        selected=np.empty(rows, np.int64),
        reordered=np.empty(rows, np.int64),
        branch_of_rank=np.empty(groups, np.int64),
        branch_ends=np.empty(groups, np.int64),
        class_weights=np.empty((2, n_classes)),
    )
