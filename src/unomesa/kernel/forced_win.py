"""Wins that need no luck. A test holds this to bots/forced_win.py, which asks the engine."""

from __future__ import annotations

from unomesa.engine.play.turns import WRONG_CHALLENGE_COSTS
from unomesa.kernel.jit import compiled, inlined, lowest
from unomesa.kernel.legality import answers, playable
from unomesa.kernel.piles import give, remove
from unomesa.kernel.state import CHALLENGEABLE, LONGEST_CHAIN, NAMING, Scratch, Struct
from unomesa.policy.bits import COLORED, DRAW2, DRAW4, DRAW4S, PLAYS, WILD, card_of, count, suit

_MOST_STEPS = 50_000


@inlined
def forced_wins(state: Struct, moves: int, scratch: Scratch) -> int:
    """Those of the legal moves that go out, or that keep the turn until the hand is empty."""
    seat = state.turn
    if state.size[seat] == 1:
        return int(moves & PLAYS)
    yielding = COLORED & ~state.again
    ends = count(state.held[seat] & yielding) + count(state.held_twice[seat] & yielding)
    if ends + state.copies[seat, WILD] > 1 or not state.again or state.size[seat] > LONGEST_CHAIN:
        return 0
    return _forced_wins(state, moves & PLAYS, scratch)


@compiled
def _forced_wins(state: Struct, plays: int, scratch: Scratch) -> int:
    winning, color = 0, state.color
    while plays:
        move = lowest(plays)
        plays &= plays - 1
        firsts = 1 << move
        if state.phase == NAMING:
            state.color = move >> 4
            firsts = playable(state, state.held[state.turn])
        winning |= _goes_out(state, firsts, scratch) << move
    state.color = color
    return winning


@inlined
def _goes_out(state: Struct, firsts: int, scratch: Scratch) -> bool:
    """Try every order of the cards, and leave the table as it was."""
    seat, top, color, unseen = state.turn, state.top, state.color, _unseen_answers(state)
    depth, steps, found = 0, 0, False
    scratch.untried[0], scratch.owed[0] = firsts, 0
    while depth >= 0:
        if found or steps > _MOST_STEPS or not scratch.untried[depth]:
            depth -= 1
            if depth >= 0:
                give(state, seat, card_of(scratch.chain[depth]))
            continue
        move, steps = lowest(scratch.untried[depth]), steps + 1
        scratch.untried[depth] &= scratch.untried[depth] - 1
        found, rank = state.size[seat] == 1, move & 15
        if found or not state.again >> move & 1:
            continue
        penalty, before = (0, scratch.chain[depth - 1] >> 4) if depth else (state.penalty, color)
        doubted = rank == DRAW4 and state.draw4 == CHALLENGEABLE and not penalty
        state.top, state.color = card_of(move), move >> 4
        # Once the discards have been shuffled in, the other hand could have any of them.
        possible = PLAYS if scratch.owed[depth] > state.pile_size else unseen
        if rank >= DRAW2 and answers(state) & possible:
            continue
        if doubted and state.held[seat] & suit(before):
            continue
        penalty += 2 * (rank == DRAW2) + 4 * (rank == DRAW4) + WRONG_CHALLENGE_COSTS * doubted
        remove(state, seat, card_of(move))
        scratch.chain[depth], scratch.owed[depth + 1] = move, scratch.owed[depth] + penalty
        depth += 1
        scratch.untried[depth] = playable(state, state.held[seat])
    state.top, state.color = top, color
    return found


@inlined
def _unseen_answers(state: Struct) -> int:
    copies = state.copies[state.turn]
    unseen = DRAW4S * (copies[DRAW4] + state.discarded[DRAW4] < 4)
    for card in range(DRAW2, 64, 16):
        unseen |= (copies[card] + state.discarded[card] < 2) << card
    return int(unseen)
