"""How the hot loops are compiled: the only place that knows numba's options.

Set NUMBA_DISABLE_JIT=1 to run every kernel as plain Python, under a debugger or with prints.
"""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_HERE = Path(__file__).parent
_COMPILED_IN = (_HERE / "simd.py", _HERE / "workspace.py", _HERE.parent / "settings.py")
"""These have no kernels, but kernels take in their constants and code."""
_DECORATOR = re.compile(rb"\n@(kernel|allocating_kernel|inlined_kernel|inlined)\b")


def _digest_of_kernels() -> str:
    """A hash of all the source that kernels are compiled from."""
    digest = hashlib.sha256()
    for path in sorted(_HERE.parents[1].rglob("*.py")):
        source = path.read_bytes()
        if _DECORATOR.search(source) or path in _COMPILED_IN:
            digest.update(source)
    return digest.hexdigest()[:10]


_DIGEST = _digest_of_kernels()


def _compile(function: Function, **options: bool) -> Function:
    # numba names a cache file after the function and checks only that function's own file. With
    # the digest in the name, editing `cost` also recompiles the kernels that call it.
    function.__qualname__ += f"_{_DIGEST}"
    return numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)


def kernel(function: Function) -> Function:
    """Compile a function that creates no arrays, and keep it on disk.

    Such a function needs no reference counting, which would cost more than a small node's sums.
    The tightest loops are kernels that take only the arrays they need. Inside a large function
    they run short of registers, and four times as slowly.
    """
    return _compile(function, cache=True, _nrt=False, forceinline=False)


def allocating_kernel(function: Function) -> Function:
    """Compile a function that creates arrays or lists, and keep it on disk."""
    return _compile(function, cache=True)


def inlined_kernel(function: Function) -> Function:
    """Compile a function that Python can call, and that is inlined in a compiled caller."""
    return _compile(function, cache=True, _nrt=False, forceinline=True)


def inlined(function: Function) -> Function:
    """Compile a function that only kernels call, and inline it in each."""
    return _compile(function, _nrt=False, forceinline=True, no_cpython_wrapper=True)
