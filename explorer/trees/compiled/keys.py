"""A node's rows in the order of one feature.

A split deals every feature's keys out to its children. But a forest's node searches only a few
features, and near the leaves most of that dealing would be for nothing. So a small node keeps its
keys: it is their *holder*, and the nodes below it pick out their own when they need them.
"""

from typing import Any

import numpy as np

from explorer.trees.arrays import Integers
from explorer.trees.compiled.columns import SORTED, index_of, rank_of
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.workspace import Workspace

ROWS_A_PICK = 6
"""A node is small if it has at most this many rows × all features ÷ the features drawn."""


@inlined
def worth_dealing(work: Workspace, node: int) -> bool:
    """Dealing costs a pass for every feature, and picking a longer one for every feature drawn."""
    span, drawn = work.spans[node], work.settings.draw
    small = drawn and (span.end - span.start) * drawn <= ROWS_A_PICK * len(work.features)
    return span.holder == node and not small


@inlined
def keys_of(work: Workspace, node: int, about: Any) -> tuple[Integers]:
    """The node's keys of a sorted or a sparse feature, good until the next call.

    They come in a tuple, since a kernel may not return a bare array.
    """
    span = work.spans[node]
    if about.kind == SORTED:
        held = work.spans[span.holder]
        keys = work.keys[about.slot, held.start : held.end]
        if rank_of(keys[0]) == rank_of(keys[-1]):  # these are never dealt, and any will do
            return (keys[: span.end - span.start],)
    else:
        part = work.sparse_spans[span.holder, about.slot]
        keys = work.sparse_keys[part.start : part.end]
    if span.holder != node:
        keys = work.picked[: pick(keys, work.node_of, node, work.picked)]
    return (keys,)


@kernel
def pick(keys: Integers, node_of: Integers, node: int, picked: Integers) -> int:
    """Copy and count the keys of one node's rows."""
    count = np.uint64(0)
    for key in keys:
        picked[count] = key
        count += np.uint64(node_of[index_of(key)] == node)
    return int(np.int64(count))
