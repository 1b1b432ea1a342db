"""The deal, and how a move changes a round. The engine's turns.py is the reference."""

from __future__ import annotations

from unomesa.engine.play.ending import MAX_TURN_MOVES
from unomesa.engine.play.turns import WRONG_CHALLENGE_COSTS
from unomesa.kernel.jit import compiled, inlined
from unomesa.kernel.legality import playable
from unomesa.kernel.piles import (
    NO_CARD,
    clear_discards,
    discard,
    give,
    hand_points,
    off_the_pile,
    remove,
    take,
    take_owed,
)
from unomesa.kernel.state import (
    CARDS,
    CHALLENGEABLE,
    DRAWN,
    NAMING,
    NEXT_MOVE,
    NOBODY,
    OVER,
    PLAYING,
    Array,
    Struct,
)
from unomesa.policy.bits import (
    DRAW,
    DRAW2,
    DRAW4,
    PASS,
    REVERSE,
    SKIP,
    WILD,
    bits_of,
    card_of,
    suit,
)
from unomesa.policy.clues import NO_CLUES
from unomesa.policy.stakes import loss_stake_for, payoff, win_stake_for


@inlined
def seat_from(state: Struct, seat: int, steps: int) -> int:
    """The seat up to two steps away, without a division."""
    seat += steps
    return int(seat + state.players * ((seat < 0) - (seat >= state.players)))


@compiled
def deal(state: Struct, dealer: int) -> None:
    """Start a round. Its cards depend on the seed alone."""
    for place in range(state.deck_size):
        state.pile[place] = CARDS[place]
    state.pile_size = state.deck_size
    for seat in range(state.players):
        state.held[seat] = state.held_twice[seat] = state.size[seat] = 0
        for clue in range(len(NO_CLUES)):
            state.clues[seat, clue] = NO_CLUES[clue]
        for card in range(64):
            state.copies[seat, card] = 0
    clear_discards(state)
    state.exposed = state.turn_moves = state.blocked = 0
    state.suspect = state.winner = NOBODY

    seat = dealer
    for _ in range(state.hand_size * state.players):
        seat = seat_from(state, seat, 1)
        give(state, seat, off_the_pile(state))
    card = off_the_pile(state)
    while card == DRAW4:
        state.pile_size += 1
        card = off_the_pile(state)
    discard(state, card)

    rank = card & 15
    state.color = card >> 4
    state.direction = -1 if rank == REVERSE else 1
    state.turn = seat_from(state, dealer, 0 if rank == REVERSE else 2 if rank == SKIP else 1)
    state.penalty = 2 if rank == DRAW2 else 0
    state.phase = NAMING if rank == WILD else PLAYING


@inlined
def make_move(state: Struct, move: int) -> None:
    """Carry out a legal turn move. A play says "Uno", unless `forget_uno` follows."""
    seat, phase, suspect = state.turn, state.phase, state.suspect
    state.phase, state.suspect = PLAYING, NOBODY
    if state.catch_window == NEXT_MOVE:
        state.exposed = 0

    if phase == NAMING:
        state.color = move >> 4
    elif move & 15 != DRAW:
        play(state, seat, move)
    elif move == PASS:
        state.turn = seat_from(state, seat, state.direction)
    elif move == DRAW and not state.penalty:
        draw(state, seat)
    elif move != DRAW and state.bluffed:
        take_owed(state, suspect, state.penalty)
        state.penalty = 0
    else:
        suffer(state, seat, state.penalty + WRONG_CHALLENGE_COSTS * (move != DRAW))

    state.turn_moves += 1
    if state.size[seat] == 0 or state.turn_moves >= MAX_TURN_MOVES:
        end(state, seat)


@inlined
def play(state: Struct, seat: int, move: int) -> None:
    """Put the card down, and give the turn to whoever it falls on."""
    card, rank = card_of(move), move & 15
    remove(state, seat, card)
    discard(state, card)
    if state.draw4 == CHALLENGEABLE and rank == DRAW4 and not state.penalty:
        state.suspect, state.color_before = seat, state.color
        state.bluffed = state.held[seat] & suit(state.color) != 0
    state.color = move >> 4
    # Arithmetic, because the processor cannot predict a branch on the rank.
    reverses = rank == REVERSE
    skips = (rank == SKIP) | reverses & (state.players == 2) & state.two_player_reverse_skips
    state.direction *= 1 - 2 * reverses
    state.penalty += 2 * (rank == DRAW2) + 4 * (rank == DRAW4)
    state.turn = seat_from(state, seat, state.direction * (1 + skips))


@inlined
def draw(state: Struct, seat: int) -> None:
    """An ordinary draw, which leads to the play-or-pass step if it got any card."""
    while True:
        card = take(state, seat)
        if card == NO_CARD:
            break
        state.phase, state.drawn = DRAWN, card
        if not state.draw_until_playable or playable(state, state.held[seat]) & bits_of(card):
            break
    if state.phase != DRAWN:
        state.turn = seat_from(state, seat, state.direction)


@inlined
def suffer(state: Struct, seat: int, cards: int) -> None:
    """The victim draws the penalty."""
    take_owed(state, seat, cards)
    state.penalty = 0
    if state.top != DRAW4 or state.draw4_skips:
        state.turn = seat_from(state, seat, state.direction)


@inlined
def forget_uno(state: Struct, seat: int) -> None:
    """The play that has just left this seat one card came without "Uno"."""
    state.exposed |= 1 << seat


@inlined
def catch(state: Struct, seat: int) -> None:
    """Someone catches an exposed seat."""
    state.exposed &= ~(1 << seat)
    take_owed(state, seat, state.uno_penalty)


@compiled
def end(state: Struct, seat: int) -> None:
    """The seat went out, or else the round is blocked and the cheapest hand wins."""
    state.winner = seat
    if state.size[seat]:
        state.blocked, state.winner = 1, 0
        for other in range(1, state.players):
            if hand_points(state, other) < hand_points(state, state.winner):
                state.winner = other
    elif state.last_card_draws:
        take_owed(state, state.turn, state.penalty)
    state.phase, state.penalty, state.exposed = OVER, 0, 0


@compiled
def round_points(state: Struct) -> int:
    """What the winner scores."""
    points = 0
    for seat in range(state.players):
        if seat != state.winner:
            points += hand_points(state, seat)
    return points


@compiled
def reward(state: Struct, seat: int) -> float:
    """What tuning and search aim for: the round, and its points as far as the match needs them."""
    won = seat == state.winner
    if not state.win_stake[seat] | state.loss_stake[seat]:
        return 1.0 if won else 0.0
    points = round_points(state) / (state.players - 1) if won else hand_points(state, seat)
    return payoff(won, points, state.win_stake[seat], state.loss_stake[seat])


@compiled
def set_stakes(state: Struct, scores: Array) -> None:
    """Tell each seat what the next round's points mean for the match."""
    for seat in range(state.players):
        best = 0
        for other in range(state.players):
            best = max(best, scores[other] * (other != seat))
        state.win_stake[seat] = win_stake_for(state.players, state.target - scores[seat])
        state.loss_stake[seat] = loss_stake_for(state.players, state.target - best)
