"""A node's rows in the order of one feature.

A split partitions every feature's keys among its children. But a forest's node searches only a few
features, and near the leaves most of that work would be wasted. So a small node keeps its keys: it
is their *owner*, and its descendants select their own from them when they need them.
"""

from typing import Any

import numpy as np

from explorer.trees.arrays import Integers
from explorer.trees.compiled.columns import SORTED, index_of, rank_of
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.workspace import Workspace

SMALL_NODE = 6
"""A node is small if it has at most this many rows × all features ÷ the features drawn."""


@inlined
def worth_partitioning(work: Workspace, node: int) -> bool:
    """Whether to give the node's children keys of their own.

    That costs a pass for every feature, and selecting costs a longer one for every feature drawn.
    """
    span, drawn = work.spans[node], work.settings.max_features
    small = drawn and (span.end - span.start) * drawn <= SMALL_NODE * len(work.features)
    return span.key_owner == node and not small


@inlined
def keys_of(work: Workspace, node: int, column: Any) -> tuple[Integers]:
    """The node's keys of a sorted or a sparse feature, valid until the next call.

    They come in a tuple, since a kernel may not return a bare array.
    """
    span = work.spans[node]
    if column.kind == SORTED:
        owned = work.spans[span.key_owner]
        keys = work.keys[column.slot, owned.start : owned.end]
        if rank_of(keys[0]) == rank_of(keys[-1]):  # constant, so never partitioned: any will do
            return (keys[: span.end - span.start],)
    else:
        part = work.sparse_spans[span.key_owner, column.slot]
        keys = work.sparse_keys[part.start : part.end]
    if span.key_owner != node:
        keys = work.selected[: select_keys(keys, work.node_of, node, work.selected)]
    return (keys,)


@kernel
def select_keys(keys: Integers, node_of: Integers, node: int, selected: Integers) -> int:
    """Copy the keys of one node's rows to `selected`, and return how many there are."""
    count = np.uint64(0)
    for key in keys:
        selected[count] = key
        count += np.uint64(node_of[index_of(key)] == node)
    return int(np.int64(count))
