"""What a card does once it is on the pile."""

from __future__ import annotations

from functools import lru_cache

from unomesa.engine.cards import Card, Effect
from unomesa.engine.events import (
    ColorFaced,
    GoesAgain,
    HandsPassed,
    HandsSwapped,
    PenaltyFaced,
    Reversed,
    Skipped,
)
from unomesa.engine.moves import Move
from unomesa.engine.state import RoundState

# Built once and shared, as plays are.
_reversed, _skipped, _faced = map(lru_cache(maxsize=1024), (Reversed, Skipped, PenaltyFaced))


def take_effect(state: RoundState, seat: int, card: Card, effect: Effect) -> None:
    """Turn the table, grow the penalty, and give the turn to whoever it now falls on."""
    if effect.reverses:
        state.direction = -state.direction
        state.events.append(_reversed(state.direction))
    state.turn = state.after(seat)
    leaves = not state.hands[seat] and state.book.plays_on
    if effect.draws:
        state.penalty += effect.draws
        state.penalty_card = card
        if effect.reverses and _reverse_skips(state) and not leaves:
            state.turn = seat
    if not state.hands[seat] and not (leaves and len(state.seats()) > 2):
        return  # the round is over
    if effect.until_color and state.color:
        state.events.append(ColorFaced(state.turn, state.penalty, False, state.color))
    elif state.penalty:
        # Nothing is drawn until that seat moves.
        state.events.append(_faced(state.turn, state.penalty, not effect.draws))
    elif effect.again:
        state.turn = seat
        state.events += [] if leaves else [GoesAgain(seat)]
    else:
        skips = effect.skips or (effect.reverses and _reverse_skips(state))
        while skips and state.turn != seat:
            state.events.append(_skipped(state.turn))
            state.turn, skips = state.after(state.turn), skips - 1


def _reverse_skips(state: RoundState) -> bool:
    return state.rules.two_player_reverse_skips and len(state.seats()) == 2


def swap_hands(state: RoundState, seat: int, move: Move) -> None:
    """The seat swaps with the one that its move names."""
    other = move.target
    assert other is not None  # the play is refused without it
    state.move_hands({seat: other, other: seat})
    state.events.append(HandsSwapped(seat, other, state.counts(), state.sorted_hands()))


def pass_hands(state: RoundState, seat: int, move: Move) -> None:
    """Every hand goes one seat on."""
    state.move_hands({state.after(giver): giver for giver in state.seats()})
    state.events.append(HandsPassed(state.direction, state.counts(), state.sorted_hands()))
