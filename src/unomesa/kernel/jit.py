"""How the kernel's functions are compiled and cached."""

from __future__ import annotations

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable

from unomesa.kernel import bits, clues, traits

F = TypeVar("F", bound=Callable[..., Any])

# Compiled code allocates nothing, so it needs no reference counts; and it never divides by 0.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_DIGEST = hashlib.sha256(_SOURCES).hexdigest()[:8]


def inlined(function: F) -> F:
    """A small step that only compiled code calls."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def compiled(function: F) -> F:
    """A larger step that only compiled code calls."""
    return register_jitable(**_OPTIONS)(function)


def entry(function: F) -> F:
    """A compiled function that Python calls. It releases the GIL, and is cached on disk."""
    # Numba notices a change to this function's file alone, but names its cache after __qualname__.
    function.__qualname__ += f"_{_DIGEST}"
    try:
        return cast(F, njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache can be written
        return cast(F, njit(nogil=True, **_OPTIONS)(function))


def _count_bits(_context: Any, _bits: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


def _find_lowest(_context: Any, _bits: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


def _weigh_traits(_context: Any, values: Any, weights: Any) -> Any:
    """Left to itself, LLVM unrolls this sum and uses no vector instructions."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        whole, size = ir.IntType(32), len(traits.TRAITS)
        vector = ir.VectorType(whole, size)
        arrays = [
            context.make_array(kind)(context, builder, arg)
            for kind, arg in zip(signature.args, args, strict=True)
        ]
        left, right = (
            builder.load(builder.bitcast(array.data, vector.as_pointer()), align=4)
            for array in arrays
        )
        name = f"llvm.vector.reduce.add.v{size}i32"
        total = cgutils.get_or_insert_function(  # type: ignore[no-untyped-call]
            builder.module, ir.FunctionType(whole, [vector]), name
        )
        return builder.sext(builder.call(total, [builder.mul(left, right)]), ir.IntType(64))

    return types.int64(values, weights), emit


weigh = cast(Callable[[Any, Any], int], intrinsic(_weigh_traits))
_count = cast(Callable[[int], int], intrinsic(_count_bits))
lowest = cast(Callable[[int], int], intrinsic(_find_lowest))
"""The number of the lowest set bit."""

# The pure-Python modules that `hard` plays from become callable from compiled code.
_PARTS = np.array([0, *map(traits.part, range(1, 256))], np.uint8)
overload(bits.count, jit_options=_OPTIONS)(lambda bits: lambda bits: _count(bits))
overload(traits.part, jit_options=_OPTIONS)(lambda parts: lambda parts: _PARTS[parts & 255] & 255)
for _function in (bits.suit, bits.card_of, bits.bits_of):
    inlined(_function)
for _module in (clues, traits):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__ and _function is not traits.part:
            inlined(_function)
