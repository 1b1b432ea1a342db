"""A round as one flat record, which compiled code reads in place and copies in one step."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from unomesa.engine import Rules
from unomesa.engine.editions import CLASSIC
from unomesa.engine.rules import MAX_PLAYERS
from unomesa.kernel import SWITCHES
from unomesa.policy.bits import NUMBER_OF
from unomesa.policy.clues import NO_CLUES
from unomesa.policy.sight import plays_again, switch_bits_of
from unomesa.policy.traits import SCENE, TRAITS
from unomesa.policy.weights import UNITS, name_for, shipped

Struct = Any  # a record of STATE; Numba checks its fields as it compiles
Scratch = Any  # a record of SCRATCH
Array = NDArray[Any]

NAMING, PLAYING, DRAWN, OVER = range(4)  # phases
NOBODY = -1
LONGEST_CHAIN = 29  # every Skip, Reverse, +2 and +4, and a card to go out with
MOST_CARDS = 2 * len(CLASSIC.deck)
CARDS = np.array([NUMBER_OF[card] for card in CLASSIC.deck * 2], np.uint8)

# A switch with named values holds the value's place in SWITCHES.
NO_STACKING, STACK_DRAW2, STACK_SAME, STACK_MIXED = range(4)
NO_COLOR_HELD, LAST_RESORT, CHALLENGEABLE, FREE = range(4)
NEXT_MOVE, OPEN = range(2)

STATE = np.dtype(
    [
        *((switch, "i8") for switch in SWITCHES),
        ("players", "i8"),
        ("deck_size", "i8"),
        ("again", "i8"),  # see policy/sight.py
        ("switch_bits", "i8"),
        ("rng", "u8", 2 + MAX_PLAYERS),  # see rng.py
        ("apart", "i8"),  # see piles.take
        ("phase", "i8"),
        ("turn", "i8"),
        ("direction", "i8"),
        ("color", "i8"),
        ("top", "i8"),
        ("drawn", "i8"),
        ("penalty", "i8"),  # the top card is always the last penalty card
        ("suspect", "i8"),  # the seat whose +4 can be challenged
        ("bluffed", "i8"),
        ("color_before", "i8"),  # in force before that +4
        ("exposed", "i8"),  # a bit for each seat
        ("turn_moves", "i8"),
        ("winner", "i8"),
        ("blocked", "i8"),
        ("pile_size", "i8"),
        ("discard_size", "i8"),  # with the top card
        ("gone", "i8"),  # the discards as bits, like `held`
        ("gone_twice", "i8"),
        ("held", "i8", MAX_PLAYERS),
        ("held_twice", "i8", MAX_PLAYERS),
        ("size", "i8", MAX_PLAYERS),
        ("win_stake", "i2", MAX_PLAYERS),  # see policy/stakes.py
        ("loss_stake", "i2", MAX_PLAYERS),
        ("clues", "i8", (MAX_PLAYERS, len(NO_CLUES))),
        ("discarded", "u1", 64),  # copies of each card
        ("pile", "u1", MOST_CARDS),  # in no order: a draw takes a card at random
        ("discards", "u1", MOST_CARDS),
        ("copies", "u1", (MAX_PLAYERS, 64)),
    ],
    align=True,
)

# Room for `hard` to think. A move's row is there by name, for policy/traits.py, and as `values`.
_ROW = (*SCENE, *TRAITS)
_ROOM = np.dtype(
    [
        ("values", "i4", len(_ROW)),
        ("sums", "f4", UNITS),  # what the scene adds to each unit
        *(
            (name, "i8", LONGEST_CHAIN + 1) for name in ("chain", "untried", "owed")
        ),  # see forced_win.py
    ],
    align=True,
)
_NAMED: Any = {name: ("i4", 4 * place) for place, name in enumerate(_ROW)}
SCRATCH = np.dtype(_NAMED | dict(_ROOM.fields or {}))


def new_states(rules: Rules, players: int, count: int = 1) -> Array:
    """An array of empty tables with these rules."""
    states = np.zeros(count, STATE)
    for switch in SWITCHES:
        value = getattr(rules, switch)
        states[switch] = SWITCHES[switch].index(value) if isinstance(value, str) else value
    states["players"] = players
    states["deck_size"] = len(rules.deck(players))
    states["again"] = plays_again(rules, players)
    states["switch_bits"] = switch_bits_of(rules)
    return states


def matrix_of(rows: Any) -> Array:
    """A network for compiled code. Its rows start on cache lines, which makes it much quicker."""
    room = np.zeros(len(rows) * UNITS + 16, np.float32)
    matrix = room[-room.ctypes.data % 64 // 4 :][: len(rows) * UNITS].reshape(-1, UNITS)
    matrix[:] = rows
    return matrix


@cache
def weights_for(players: int) -> Array:
    """The shipped network for a table of this size."""
    return matrix_of(list(shipped()[name_for(players)].values()))
