"""SIMD: arithmetic on a vector of four numbers, with one machine instruction.

A bin of a histogram is four numbers, and numba does not vectorise their additions by itself. In
plain Python a `Vector` is a small array, and the first functions say what is meant. The rest of the
file tells numba how to do the same in one register, along with + − × ÷ and indexing.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from llvmlite.ir import IRBuilder
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from explorer.trees.arrays import Floats

LANES = 4
Vector: TypeAlias = Floats


def vector(first: float, second: float, third: float, fourth: float) -> Vector:
    return np.array([first, second, third, fourth])


def load_vector(array: Floats, index: Any) -> Vector:
    return array[int(index) * LANES :][:LANES].copy()


def store_vector(array: Floats, index: Any, numbers: Vector) -> None:
    array[int(index) * LANES :][:LANES] = numbers


def if_above(left: Vector, right: Vector, then: Vector, otherwise: Vector) -> Vector:
    return np.where(left > right, then, otherwise)


def aligned(size: int) -> Floats:
    """An empty array, placed so that none of its vectors straddles two cache lines."""
    room = np.empty(size + LANES)
    skip = -room.ctypes.data // room.itemsize % LANES
    return room[skip : skip + size]


class _VectorType(types.Type):
    """numba's type for a `Vector`."""


_VECTOR, _IN_LLVM = _VectorType("Vector"), ir.VectorType(ir.DoubleType(), LANES)
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _IN_LLVM))


def _register(function: Any, takes: list[Any], gives: Any, emit: Callable[..., Any]) -> None:
    """Have numba compile `function`, on these types, to `emit(builder, *arguments)`."""

    class Rule(AbstractTemplate):
        def generic(self, given: Any, _: Any) -> Any:
            fits = len(given) == len(takes) and all(map(isinstance, given, takes))
            return gives(*given) if fits else None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def plain(kind: Any, value: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Integer):
                return context.cast(builder, value, kind, types.intp)
            return value

        made = emit(builder, *map(plain, signature.args, arguments))
        return context.get_dummy_value() if gives == types.none else made

    infer_global(function)(Rule)
    lower_builtin(function, *takes)(generate)


def _pack(builder: Any, *numbers: Any) -> Any:
    vector = _IN_LLVM(ir.Undefined)
    for lane, number in enumerate(numbers):
        vector = builder.insert_element(vector, number, ir.IntType(32)(lane))
    return vector


def _address(builder: Any, array: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(array, _IN_LLVM.as_pointer()), [index])


def _load(builder: Any, array: Any, index: Any) -> Any:
    return builder.load(_address(builder, array, index), align=8)


def _store(builder: Any, array: Any, index: Any, numbers: Any) -> None:
    builder.store(numbers, _address(builder, array, index), align=8)


def _if_above(builder: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), then, otherwise)


_register(vector, [types.Float] * LANES, _VECTOR, _pack)
_register(load_vector, [types.Array, types.Integer], _VECTOR, _load)
_register(store_vector, [types.Array, types.Integer, _VectorType], types.none, _store)
_register(if_above, [_VectorType] * 4, _VECTOR, _if_above)
_register(operator.neg, [_VectorType], _VECTOR, IRBuilder.fneg)
_register(operator.add, [_VectorType] * 2, _VECTOR, IRBuilder.fadd)
_register(operator.sub, [_VectorType] * 2, _VECTOR, IRBuilder.fsub)
_register(operator.mul, [_VectorType] * 2, _VECTOR, IRBuilder.fmul)
_register(operator.truediv, [_VectorType] * 2, _VECTOR, IRBuilder.fdiv)
_register(operator.getitem, [_VectorType, types.Integer], types.float64, IRBuilder.extract_element)
