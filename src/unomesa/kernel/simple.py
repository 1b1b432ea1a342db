"""The kernel's `baseline`, `easy` and `normal`. Tests hold them to the classes in bots/."""

from __future__ import annotations

from unomesa.kernel.jit import compiled, inlined, lowest
from unomesa.kernel.rng import fraction, pick
from unomesa.kernel.state import Struct
from unomesa.kernel.turns import seat_from
from unomesa.policy.bits import (
    CHALLENGE,
    COLORED,
    DRAW,
    DRAW4,
    DRAW4S,
    EACH_COLOR,
    PLAYS,
    REVERSE,
    SKIP,
    WILD,
    WILDS,
    suit,
)

EASY_FORGETS_UNO = 0.25
EASY_NOTICES = 0.4


@compiled
def held_of(state: Struct, color: int) -> int:
    """How many cards of the colour the seat on turn holds."""
    held = 0
    for rank in range(WILD):
        held += state.copies[state.turn, 16 * color + rank]
    return held


@inlined
def longest(state: Struct) -> int:
    """How many cards the seat on turn has in its commonest colour."""
    most = 0
    for color in range(4):
        most = max(most, held_of(state, color))
    return most


@compiled
def choose_baseline(state: Struct, moves: int) -> int:
    """A +4 at once, in the commonest colour; else any card, a Wild last."""
    if moves & DRAW4S:
        most, commonest = longest(state), 0
        for color in range(4):
            commonest |= (held_of(state, color) == most) << 16 * color + DRAW4
        return pick(state, commonest)
    return pick(state, moves & COLORED or moves & WILDS or 1 << DRAW)


@compiled
def choose_easy(state: Struct, moves: int) -> int:
    """Any card that fits, naming a colour that it holds."""
    if not moves & PLAYS:
        return pick(state, moves)
    card = pick(state, moves & (COLORED | 1 << WILD | 1 << DRAW4))
    if card & 15 < WILD:
        return card
    ways = 0
    for color in range(4):
        ways |= (state.held[state.turn] & suit(color) != 0) << 16 * color + card
    return pick(state, ways or EACH_COLOR << card)


@compiled
def choose_normal(state: Struct, moves: int) -> int:
    """The move that its habits like best, with a little chance."""
    best, best_liking = 0, -1e9
    while moves:
        move = lowest(moves)
        moves &= moves - 1
        worth = liking(state, move) + fraction(state)
        if worth > best_liking:
            best, best_liking = move, worth
    return best


@inlined
def liking(state: Struct, move: int) -> float:
    """As `_Habits.liking`."""
    rank = move & 15
    if move == CHALLENGE:
        return 1.0 if state.size[state.suspect] >= 8 else -2.0
    if rank == DRAW:
        return 0.0
    held = held_of(state, move >> 4)
    worth = 1.5 * (held - longest(state)) - 5 if rank >= WILD else float(min(held, 5))
    if rank == DRAW4 and not state.penalty and state.held[state.turn] & suit(state.color):
        worth -= 6
    if rank >= SKIP and rank != WILD:
        worth += attacking(state, rank)
    return 20 + worth


@inlined
def attacking(state: Struct, rank: int) -> float:
    """Stop a seat that is nearly out, and do not hand the turn to one with a single card."""
    threat = state.size[seat_from(state, state.turn, state.direction)]
    follower = seat_from(state, state.turn, state.direction * (-1 if rank == REVERSE else 2))
    if state.players > 2 and state.size[follower] == 1 and (threat > 1 or rank <= REVERSE):
        return -12.0 if threat > 1 else 0.0
    return 16.0 if threat == 1 else 8.0 if threat == 2 else 0.0
