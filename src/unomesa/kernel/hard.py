"""`hard` in the kernel: the clues it keeps, and the choice it makes."""

from __future__ import annotations

from unomesa.kernel.bits import CHALLENGE, DRAW, PASS, PLAYS, WILD
from unomesa.kernel.clues import (
    NO_COLOR,
    after_drawing,
    after_lacking,
    after_playing,
    after_taking,
    shows_lack,
)
from unomesa.kernel.jit import compiled, inlined, lowest, weigh
from unomesa.kernel.state import (
    CHALLENGEABLE,
    DRAWN,
    NAMING,
    NOBODY,
    PLAYING,
    Array,
    Sheet,
    Struct,
)
from unomesa.kernel.traits import TRAITS, Rival, Sight, describe
from unomesa.kernel.turns import make_move, seat_from

TRAIT_COUNT = len(TRAITS)


@compiled
def make_watched_move(state: Struct, move: int) -> None:
    """Make a move and note what it gives away, as bots/memory.py does from the events."""
    seat, color, phase, penalty = state.turn, state.color, state.phase, state.penalty
    taker = state.suspect if move == CHALLENGE and state.bluffed else seat
    size, doubt = state.size[taker], state.doubt[taker]
    make_move(state, move)
    if phase == NAMING:
        state.liked[seat] = state.color
    elif move & 15 != DRAW:
        doubt = after_playing(doubt, move, phase == DRAWN)
        by_choice = (phase == PLAYING) & (penalty == 0)
        if by_choice & shows_lack(move, state.draw4 >= CHALLENGEABLE):
            doubt = after_lacking(doubt, color)
        if (move & 15 >= WILD) | by_choice & (state.color != color):
            state.liked[seat] = state.color
    elif move == PASS:
        doubt = after_lacking(doubt, color)
    elif penalty:
        doubt = after_taking(doubt, state.size[taker] - size)
    else:
        doubt = after_drawing(doubt, color, state.size[seat] - size)
        if state.liked[seat] == color:
            state.liked[seat] = NO_COLOR
    state.doubt[taker] = doubt


@inlined
def rival(state: Struct, steps: int) -> Rival:
    """The seat so many turns away."""
    seat = seat_from(state, state.turn, steps * state.direction)
    return Rival(state.size[seat], state.doubt[seat], state.liked[seat])


@inlined
def look(state: Struct) -> Sight:
    """What the seat on turn can see, and nothing of the other hands."""
    seat = state.turn
    return Sight(
        held=state.held[seat],
        held_twice=state.held_twice[seat],
        size=state.size[seat],
        gone=state.gone,
        gone_twice=state.gone_twice,
        color=state.color if state.suspect == NOBODY else state.color_before,
        drawn=state.drawn,
        penalty=state.penalty,
        again=state.again,
        can_bluff=(state.draw4 == CHALLENGEABLE) & (state.penalty == 0),
        after=rival(state, 1),
        beyond=rival(state, 2),
        before=rival(state, -1),
    )


@inlined
def score(sight: Sight, move: int, sheet: Sheet, weights: Array) -> int:
    """Leave the move's traits on the sheet, and weigh them."""
    for trait in range(TRAIT_COUNT):
        sheet.values[trait] = 0
    describe(sight, move, sheet)
    return weigh(sheet.values, weights)


@compiled
def choose_hard(state: Struct, moves: int, sheet: Sheet, weights: Array) -> int:
    """The move with the best score; of equals, the lowest number."""
    sight = look(state)
    if sight.size == 1:
        moves = moves & PLAYS or moves
    best, best_score = 0, -(1 << 62)
    while moves:
        move = lowest(moves)
        moves &= moves - 1
        worth = score(sight, move, sheet, weights)
        if worth > best_score:
            best, best_score = move, worth
    return best
