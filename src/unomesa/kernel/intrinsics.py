"""Two things that Numba has no words for, in LLVM's own. docs/performance.md says what each buys.

`weigh_scene` and `weigh_move` run `hard`'s network with all its units in one vector.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from unomesa.policy import traits
from unomesa.policy.weights import UNITS

_WHOLE = ir.IntType(32)
_WHOLES, _FLOATS = ir.VectorType(_WHOLE, UNITS), ir.VectorType(ir.FloatType(), UNITS)


def _unit_sums(builder: Any, values: Any, weights: Any, rows: range) -> Any:
    """Each unit's sum over these rows. The floats hold whole numbers."""
    matrix, zero = builder.bitcast(weights, _FLOATS.as_pointer()), ir.Constant(_FLOATS, None)
    sums = [zero] * 4  # several, so that no addition waits for the one before
    for row in rows:
        value = builder.sitofp(builder.load(builder.gep(values, [_WHOLE(row)])), ir.FloatType())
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
        scene = _unit_sums(builder, values, weights, range(len(traits.SCENE)))
        builder.store(scene, builder.bitcast(sums, _FLOATS.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.none(values, weights, sums), emit


def _weigh_move(_context: Any, values: Any, weights: Any, sums: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values, weights, sums = _data(context, builder, signature, args)
        rows = range(len(traits.SCENE), len(traits.SCENE) + len(traits.TRAITS))
        scene = builder.load(builder.bitcast(sums, _FLOATS.as_pointer()), align=4)
        units = builder.fadd(scene, _unit_sums(builder, values, weights, rows))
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
