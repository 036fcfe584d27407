"""A tree's first step and its last: rows into the root, and leaf values back out to the rows."""

import numpy as np

from explorer.trees.arrays import Floats, Integers, Records
from explorer.trees.compiled.columns import SORTED, index_of
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.keys import pick
from explorer.trees.compiled.node_sums import summarise
from explorer.trees.compiled.routing import branch_of
from explorer.trees.compiled.workspace import Workspace
from explorer.trees.tree import ROOT

NO_NODE = -1


@kernel
def plant(work: Workspace, seed: int) -> None:
    """Clear away the last tree, and make a root of the rows that have weight."""
    used, columns = work.used[0], work.columns
    work.nodes[: used.nodes].view(np.uint8).fill(0)
    work.spans[: used.nodes].view(np.uint8).fill(0)
    work.sums[: used.nodes].fill(0.0)
    work.used.view(np.uint8).fill(0)
    used.nodes, used.seed = 1, seed

    rows = work.spans[ROOT].end = _list_rows(work.samples, work.rows, work.node_of)
    for feature in work.features:
        about = columns.layout[feature]
        if about.kind == SORTED:
            _copy_keys(columns.keys[about.slot], work.keys[about.slot], work.node_of, rows)
    for slot, span in enumerate(work.sparse_spans[ROOT]):
        span.start, end = columns.first_key[slot], columns.first_key[slot + 1]
        keys = columns.sparse_keys[span.start : end]
        copy = work.sparse_keys[span.start :]
        span.end = span.start + _copy_keys(keys, copy, work.node_of, rows)
    summarise(work, ROOT)


@kernel
def _list_rows(samples: Records, rows: Integers, node_of: Integers) -> int:
    """Those with weight go first, in order, and are counted. The others fill up from the end."""
    first, last = np.uint64(0), np.uint64(len(rows) - 1)
    for row in range(len(rows)):
        weighs = np.uint64(samples[row].weight > 0)
        node_of[row] = ROOT if weighs else NO_NODE
        rows[first] = rows[last] = row
        first, last = first + weighs, last - (np.uint64(1) - weighs)
    return int(np.int64(first))


@kernel
def _copy_keys(keys: Integers, copy: Integers, node_of: Integers, rows: int) -> int:
    """Copy and count the keys of the root's rows."""
    if rows < len(node_of):
        return pick(keys, node_of, int(np.int64(ROOT)), copy)
    for i in range(len(keys)):
        copy[i] = keys[i]
    return len(keys)


@kernel
def add_leaf_values(work: Workspace, values: Floats, scores: Floats) -> None:
    """Add to every row's score the value of its leaf, which rows with weight already know."""
    for node in range(work.used[0].nodes):
        if not work.nodes[node].branches:
            for row in work.rows[work.spans[node].start : work.spans[node].end]:
                scores[index_of(row)] += values[node]
    for row in work.rows[work.spans[ROOT].end :]:
        scores[row] += values[_leaf_of(work, row)]


@inlined
def _leaf_of(work: Workspace, row: int) -> int:
    at = ROOT
    while work.nodes[at].branches:
        node = work.nodes[at]
        at = node.first_child + branch_of(node, work.levels, work.columns.X[node.feature, row])
    return at
