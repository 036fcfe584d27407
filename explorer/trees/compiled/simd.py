"""Arithmetic on four numbers at once, with one machine instruction.

A line of a tally is four numbers, and numba does not join up their additions by itself. In plain
Python a `Four` is a small array, and the first functions say what is meant. The rest of the file
tells numba how to do the same in one register, along with + − × ÷ and indexing.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from explorer.trees.arrays import Floats

LANES = 4
Four: TypeAlias = Floats


def four(first: float, second: float, third: float, fourth: float) -> Four:
    return np.array([first, second, third, fourth])


def read_line(cells: Floats, line: Any) -> Four:
    return cells[int(line) * LANES :][:LANES].copy()


def write_line(cells: Floats, line: Any, numbers: Four) -> None:
    cells[int(line) * LANES :][:LANES] = numbers


def if_above(left: Four, right: Four, then: Four, otherwise: Four) -> Four:
    return np.where(left > right, then, otherwise)


def aligned(size: int) -> Floats:
    """Room for numbers, placed so that no four of them straddle two lines of the cache."""
    room = np.empty(size + LANES)
    skip = -room.ctypes.data // room.itemsize % LANES
    return room[skip : skip + size]


class _FourType(types.Type):
    """What numba calls a `Four`."""


_FOUR, _VECTOR = _FourType("Four"), ir.VectorType(ir.DoubleType(), LANES)
register_model(_FourType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _teach(function: Any, takes: list[Any], gives: Any, write: Callable[..., Any]) -> None:
    """When `function` is called on these types, `write(builder, *arguments)` makes its code."""

    class Rule(AbstractTemplate):
        def generic(self, given: Any, _: Any) -> Any:
            fits = len(given) == len(takes) and all(map(isinstance, given, takes))
            return gives(*given) if fits else None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def plain(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            whole = isinstance(kind, types.Integer)
            return context.cast(builder, value, kind, types.intp) if whole else value

        made = write(builder, *map(plain, signature.args, arguments))
        return context.get_dummy_value() if gives == types.none else made

    infer_global(function)(Rule)
    lower_builtin(function, *takes)(generate)


def _four(builder: Any, *numbers: Any) -> Any:
    vector = _VECTOR(ir.Undefined)
    for lane, number in enumerate(numbers):
        vector = builder.insert_element(vector, number, ir.IntType(32)(lane))
    return vector


def _place(builder: Any, cells: Any, line: Any) -> Any:
    return builder.gep(builder.bitcast(cells, _VECTOR.as_pointer()), [line])


def _read(builder: Any, cells: Any, line: Any) -> Any:
    return builder.load(_place(builder, cells, line), align=8)


def _write(builder: Any, cells: Any, line: Any, numbers: Any) -> None:
    builder.store(numbers, _place(builder, cells, line), align=8)


def _if_above(builder: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), then, otherwise)


_teach(four, [types.Float] * LANES, _FOUR, _four)
_teach(read_line, [types.Array, types.Integer], _FOUR, _read)
_teach(write_line, [types.Array, types.Integer, _FourType], types.none, _write)
_teach(if_above, [_FourType] * 4, _FOUR, _if_above)
_teach(operator.neg, [_FourType], _FOUR, ir.IRBuilder.fneg)
_teach(operator.add, [_FourType] * 2, _FOUR, ir.IRBuilder.fadd)
_teach(operator.sub, [_FourType] * 2, _FOUR, ir.IRBuilder.fsub)
_teach(operator.mul, [_FourType] * 2, _FOUR, ir.IRBuilder.fmul)
_teach(operator.truediv, [_FourType] * 2, _FOUR, ir.IRBuilder.fdiv)
_teach(operator.getitem, [_FourType, types.Integer], types.float64, ir.IRBuilder.extract_element)
