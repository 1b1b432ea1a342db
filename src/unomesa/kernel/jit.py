"""How the kernel's functions are compiled and cached."""

from __future__ import annotations

import hashlib
import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable

from unomesa.kernel import bits, clues, stakes, traits
from unomesa.kernel.weights import UNITS

F = TypeVar("F", bound=Callable[..., Any])

# Compiled code allocates nothing, so it needs no reference counts; and it never divides by 0.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}

_WHOLE = ir.IntType(32)
_WHOLES, _FLOATS = ir.VectorType(_WHOLE, UNITS), ir.VectorType(ir.FloatType(), UNITS)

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


def _as_floats(builder: Any, values: Any, room: Any, rows: range) -> Any:
    """All in one step, by way of memory. Between the fences, LLVM cannot make it one at a time."""
    wholes, floats = (ir.VectorType(kind, len(rows)) for kind in (_WHOLE, ir.FloatType()))
    fence = partial(builder.asm, ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], True)
    place = builder.gep(values, [_WHOLE(rows.start)])
    fence()
    given = builder.load(builder.bitcast(place, wholes.as_pointer()), align=4)
    builder.store(
        builder.sitofp(given, floats), builder.bitcast(room, floats.as_pointer()), align=4
    )
    fence()
    return room


def _unit_sums(builder: Any, values: Any, weights: Any, sums_at: Any, rows: range) -> Any:
    """Left to itself, LLVM uses no vector instructions here. The floats hold whole numbers."""
    values = _as_floats(builder, values, builder.gep(sums_at, [_WHOLE(UNITS)]), rows)
    matrix, zero = builder.bitcast(weights, _FLOATS.as_pointer()), ir.Constant(_FLOATS, None)
    sums = [zero] * 4  # several, so that no addition waits for the one before
    for row in rows:
        value = builder.load(builder.gep(values, [_WHOLE(row - rows.start)]))
        one = builder.insert_element(zero, value, _WHOLE(0))
        each = builder.shuffle_vector(one, zero, ir.Constant(_WHOLES, None))
        line = builder.load(builder.gep(matrix, [_WHOLE(row)]), align=4)
        product = builder.fmul(each, line, flags=["contract"])
        sums[row % 4] = builder.fadd(sums[row % 4], product, flags=["contract"])
    return builder.fadd(builder.fadd(*sums[:2]), builder.fadd(*sums[2:]))


def _data(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    arrays = zip(signature.args, args, strict=True)
    return [context.make_array(kind)(context, builder, arg).data for kind, arg in arrays]


def _weigh_scene(_context: Any, values: Any, weights: Any, sums: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values, weights, sums = _data(context, builder, signature, args)
        scene = _unit_sums(builder, values, weights, sums, range(len(traits.SCENE)))
        builder.store(scene, builder.bitcast(sums, _FLOATS.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.none(values, weights, sums), emit


def _weigh_move(_context: Any, values: Any, weights: Any, sums: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values, weights, sums = _data(context, builder, signature, args)
        rows = range(len(traits.SCENE), len(traits.SCENE) + len(traits.TRAITS))
        scene = builder.load(builder.bitcast(sums, _FLOATS.as_pointer()), align=4)
        units = builder.fadd(scene, _unit_sums(builder, values, weights, sums, rows))
        units, zero = builder.fptosi(units, _WHOLES), ir.Constant(_WHOLES, None)
        units = builder.select(builder.icmp_signed(">", units, zero), units, zero)
        signed = builder.mul(units, ir.Constant(_WHOLES, [1, -1] * (UNITS // 2)))
        name = f"llvm.vector.reduce.add.v{UNITS}i32"
        total = cgutils.get_or_insert_function(  # type: ignore[no-untyped-call]
            builder.module, ir.FunctionType(_WHOLE, [_WHOLES]), name
        )
        return builder.sext(builder.call(total, [signed]), ir.IntType(64))

    return types.int64(values, weights, sums), emit


def _fetch(_context: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = context.make_array(signature.args[0])(context, builder, args[0]).data
        place = builder.gep(builder.bitcast(start, cgutils.voidptr_t), [args[1]])
        kind = ir.FunctionType(ir.VoidType(), [place.type, *[_WHOLE] * 3])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [place.type], kind)
        builder.call(hint, [place, _WHOLE(1), _WHOLE(3), _WHOLE(1)])
        return context.get_dummy_value()

    return types.none(array, offset), emit


prefetch = cast(Callable[[Any, int], None], intrinsic(_fetch))
"""Ask for the memory so many bytes into an array, ahead of need. It may lie beyond the end."""
weigh_scene = cast(Callable[[Any, Any, Any], None], intrinsic(_weigh_scene))
weigh_move = cast(Callable[[Any, Any, Any], int], intrinsic(_weigh_move))
_count = cast(Callable[[int], int], intrinsic(_count_bits))
lowest = cast(Callable[[int], int], intrinsic(_find_lowest))
"""The number of the lowest set bit."""

# The pure-Python modules that `hard` plays from become callable from compiled code.
_PARTS = np.array([0, *map(traits.part, range(1, 256))], np.uint8)
_FINE_PARTS = np.array([0, *map(traits.fine_part, range(1, 256))], np.int64)
overload(bits.count, jit_options=_OPTIONS)(lambda bits: lambda bits: _count(bits))
overload(traits.part, jit_options=_OPTIONS)(lambda parts: lambda parts: _PARTS[parts & 255] & 255)
overload(traits.fine_part, jit_options=_OPTIONS)(
    lambda parts: lambda parts: _FINE_PARTS[parts & 255]
)
for _function in (bits.suit, bits.card_of, bits.bits_of):
    inlined(_function)
for _module in (clues, stakes, traits):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        looked_up = _function in (traits.part, traits.fine_part)
        if _function.__module__ == _module.__name__ and not looked_up:
            inlined(_function)
