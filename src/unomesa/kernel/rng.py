"""Chance, by SplitMix64. Cards and choices have a stream each, so a bot cannot move the cards."""

from __future__ import annotations

import hashlib
from typing import Any

import numpy as np

from unomesa.kernel.jit import inlined, lowest
from unomesa.kernel.state import Struct
from unomesa.policy.bits import count

FOR_CARDS, FOR_CHOICES, FOR_SEATS = range(3)
STEP = np.uint64(0x9E3779B97F4A7C15)


def key_for(seed: int) -> np.uint64:
    """Any integer as 64 well-mixed bits."""
    return np.uint64(int.from_bytes(hashlib.sha256(hex(seed).encode()).digest()[:8]))


@inlined
def mix(bits: Any) -> Any:
    """Scramble 64 bits."""
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


@inlined
def seed_game(state: Struct, key: np.uint64, game: int) -> None:
    """Make all that follows depend on this key and game alone."""
    state.rng[FOR_CARDS] = mix(key + np.uint64(2 * game) * STEP)
    state.rng[FOR_CHOICES] = mix(key + np.uint64(2 * game + 1) * STEP)


@inlined
def seed_seats(state: Struct, key: np.uint64, game: int) -> None:
    """As `seed_game`, with a stream for the cards that each seat draws."""
    seed_game(state, key, game)
    for seat in range(state.players):
        state.rng[FOR_SEATS + seat] = mix(state.rng[FOR_CARDS] + np.uint64(seat + 1))


@inlined
def roll(state: Struct, stream: int, sides: int) -> int:
    """A number from 0 to `sides - 1`, for up to 2**31 sides."""
    state.rng[stream] += STEP
    bits: Any = np.int64(mix(state.rng[stream]) >> np.uint64(32))
    return int(bits * sides >> 32)


@inlined
def fraction(state: Struct) -> float:
    """A number between 0 and 1."""
    return (roll(state, FOR_CHOICES, 1 << 30) + 0.5) / (1 << 30)


@inlined
def pick(state: Struct, moves: int) -> int:
    """One of these moves, each as likely as another."""
    skipped = roll(state, FOR_CHOICES, count(moves))
    # The first few go without a branch, which the processor could never predict.
    for step in range(4):
        moves &= moves - (skipped > step)
    for _ in range(4, skipped):
        moves &= moves - 1
    return lowest(moves)
