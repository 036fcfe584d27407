"""Adding to four neighbouring numbers with one machine instruction.

Filling a tally is nothing but such additions, and numba does not join them up by itself.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload

from explorer.trees.compiled import Floats

LANES = 4
Four = tuple[float, float, float, float]


def add_four(cells: Floats, at: Any, amounts: Four) -> None:
    cells[at : at + LANES] += amounts


def aligned(size: int) -> Floats:
    """Room for numbers, placed so that no four of them straddle two lines of the cache."""
    room = np.empty(size + LANES)
    skip = -room.ctypes.data // room.itemsize % LANES
    return room[skip : skip + size]


@overload(add_four)  # type: ignore[untyped-decorator]
def _compiled_add_four(cells: Any, at: Any, amounts: Any) -> Callable[..., None]:
    def implementation(cells: Any, at: Any, amounts: Any) -> None:
        _vector_add(cells, at, amounts)

    return implementation


@intrinsic  # type: ignore[untyped-decorator]
def _vector_add(_: Any, cells: Any, at: Any, amounts: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(ir.DoubleType(), LANES)
        data = context.make_array(cells)(context, builder, arguments[0]).data
        place = builder.bitcast(builder.gep(data, [arguments[1]]), vector.as_pointer())
        added = vector(ir.Undefined)
        for lane in range(LANES):
            amount = builder.extract_value(arguments[2], lane)
            added = builder.insert_element(added, amount, ir.IntType(32)(lane))
        builder.store(builder.fadd(builder.load(place, align=8), added), place, align=8)

    return types.none(cells, types.intp, types.UniTuple(types.float64, LANES)), generate
