"""`hard` in the kernel: the clues it keeps, and the choice it makes."""

from __future__ import annotations

from unomesa.kernel.forced_win import forced_wins
from unomesa.kernel.intrinsics import weigh_move, weigh_scene
from unomesa.kernel.jit import compiled, inlined, lowest
from unomesa.kernel.state import (
    CHALLENGEABLE,
    DRAWN,
    NAMING,
    NOBODY,
    PLAYING,
    Array,
    Scratch,
    Struct,
)
from unomesa.kernel.turns import make_move, seat_from
from unomesa.policy.bits import CHALLENGE, DRAW, DRAW4, PASS, WILD, card_of
from unomesa.policy.clues import (
    Rival,
    note_card,
    note_choice,
    note_draw,
    note_naming,
    note_pass,
    note_taking,
)
from unomesa.policy.sight import Sight
from unomesa.policy.traits import SCENE, TRAITS, Voids, describe, describe_scene

SCENE_SIZE, ROW_SIZE = len(SCENE), len(SCENE) + len(TRAITS)


@compiled
def make_watched_move(state: Struct, move: int) -> None:
    """Make a move and note what it gives away, as bots/memory.py does from the events."""
    seat, color, phase, penalty = state.turn, state.color, state.phase, state.penalty
    taker = state.suspect if move == CHALLENGE and state.bluffed else seat
    size, clues = state.size[taker], state.clues[taker]
    make_move(state, move)
    if phase == NAMING:
        note_naming(clues, state.color)
    elif move & 15 != DRAW:
        note_card(clues, card_of(move), phase == DRAWN)
        if (phase == PLAYING) & (penalty == 0):
            note_choice(clues, move, color, state.draw4 >= CHALLENGEABLE)
        if move & 15 >= WILD:
            note_naming(clues, state.color)
    elif move == PASS:
        note_pass(clues, color)
    elif penalty:
        note_taking(clues, state.size[taker] - size)
    else:
        note_draw(clues, color, state.top, state.size[seat] - size)


@inlined
def rival(state: Struct, seat: int) -> Rival:
    """A seat as the others see it."""
    c = state.clues[seat]
    return Rival(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], state.size[seat])


@inlined
def sight_of(state: Struct) -> Sight:
    """What the seat on turn can see, and nothing of the other hands."""
    seat, fewest = state.turn, 255
    for other in range(state.players):
        if other != seat:
            fewest = min(fewest, state.size[other])
    color = state.color if state.suspect == NOBODY else state.color_before
    drawn = state.drawn if state.phase == DRAWN else -1
    return Sight(
        after=rival(state, seat_from(state, seat, state.direction)),
        beyond=rival(state, seat_from(state, seat, 2 * state.direction)),
        before=rival(state, seat_from(state, seat, -state.direction)),
        held=state.held[seat],
        held_twice=state.held_twice[seat],
        size=state.size[seat],
        wilds=state.copies[seat, WILD] & 255,
        draw4s=state.copies[seat, DRAW4] & 255,
        gone=state.gone,
        gone_twice=state.gone_twice,
        wilds_gone=state.discarded[WILD] & 255,
        draw4s_gone=state.discarded[DRAW4] & 255,
        color=color,
        drawn=drawn,
        penalty=state.penalty,
        players=state.players,
        fewest=fewest,
        again=state.again,
        switch_bits=state.switch_bits,
        can_bluff=int((state.draw4 == CHALLENGEABLE) & (state.penalty == 0)),
        win_stake=state.win_stake[seat],
        loss_stake=state.loss_stake[seat],
    )


@inlined
def set_scene(sight: Sight, scratch: Scratch, weights: Array) -> Voids:
    """Leave the scene in `scratch`, with what it adds to each unit."""
    lacks = describe_scene(sight, scratch)
    weigh_scene(scratch.values, weights, scratch.sums)
    return lacks


@inlined
def score(sight: Sight, lacks: Voids, move: int, scratch: Scratch, weights: Array) -> int:
    """Leave the move's traits in `scratch`, and weigh them."""
    for trait in range(SCENE_SIZE, ROW_SIZE):
        scratch.values[trait] = 0
    describe(sight, lacks, move, scratch)
    return weigh_move(scratch.values, weights, scratch.sums)


@compiled
def choose_hard(state: Struct, moves: int, scratch: Scratch, weights: Array) -> int:
    """The move with the best score, among the forced wins if there are any; then the lowest."""
    moves = forced_wins(state, moves, scratch) or moves
    sight = sight_of(state)
    lacks = set_scene(sight, scratch, weights)
    best, best_score = 0, -(1 << 62)
    while moves:
        move = lowest(moves)
        moves &= moves - 1
        worth = score(sight, lacks, move, scratch, weights)
        if worth > best_score:
            best, best_score = move, worth
    return best
