"""How the kernel's functions are compiled and cached."""

from __future__ import annotations

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.extending import overload, register_jitable, typeof_impl

from unomesa.policy import bits, clues, stakes, traits

F = TypeVar("F", bound=Callable[..., Any])

# Compiled code allocates nothing, so it needs no reference counts; and it never divides by 0.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}

_SOURCES = [*Path(__file__).parent.glob("*.py"), *Path(bits.__file__).parent.glob("*.py")]
_DIGEST = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(_SOURCES)))).hexdigest()[:8]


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


@inlined
def _count(bits: int) -> int:
    """The usual sum by halves, which LLVM turns into one instruction."""
    sums: Any = np.uint64(bits)
    sums -= sums >> np.uint64(1) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    sums = (sums & pairs) + (sums >> np.uint64(2) & pairs)
    sums = sums + (sums >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int(np.int64(sums * np.uint64(0x0101010101010101) >> np.uint64(56)))


@inlined
def lowest(bits: int) -> int:
    """The number of the lowest set bit."""
    return _count(~bits & bits - 1)


# The functions of `policy` become callable from compiled code.
_PARTS = np.array([0, *map(traits.part, range(1, 256))], np.uint8)
_FINE_PARTS = np.array([0, *map(traits.fine_part, range(1, 256))], np.int64)
# `overload` cannot take a method, so Numba is told that `bits.count` is this function.
_COUNT = njit(forceinline=True, **_OPTIONS)(_count)
typeof_impl.register(
    type(bits.count), lambda method, c: typeof_impl(_COUNT, c) if method is bits.count else None
)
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
