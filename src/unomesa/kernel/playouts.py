"""Finishing rounds from given moments, many times each."""

from __future__ import annotations

import numpy as np

from unomesa.kernel.games import choose
from unomesa.kernel.hard import make_watched_move
from unomesa.kernel.jit import compiled, entry
from unomesa.kernel.legality import legal_moves
from unomesa.kernel.rng import seed_seats
from unomesa.kernel.state import OVER, Array, Scratch, Struct
from unomesa.policy.bits import count

_WEIGHING = 3  # what it costs to score one option


@compiled
def finish(state: Struct, bots: Array, scratch: Scratch, weights: Array) -> int:
    """Play the round to its end, with everyone saying "Uno". Returns the work, in forced moves."""
    work = 0
    while state.phase != OVER:
        options = count(legal_moves(state))
        work += 1 + (_WEIGHING * options + state.players // 4) * (options > 1)
        make_watched_move(state, choose(state, bots[state.turn], scratch, weights))
    return work


@entry
def count_wins(
    states: Array,
    bots: Array,
    scratches: Array,
    weights: Array,
    key: np.uint64,
    times: int,
    wins: Array,
) -> None:
    """The first state is played from, in the second. Playout n has the same luck in every call."""
    for playout in range(times):
        states[1] = states[0]
        seed_seats(states[1], key, playout)
        finish(states[1], bots, scratches[0], weights)
        wins[states[1].winner] += 1
