"""What a card does once it is on the pile."""

from __future__ import annotations

from functools import lru_cache

from unomesa.engine.cards import Card, Effect
from unomesa.engine.events import HandsPassed, HandsSwapped, PenaltyFaced, Reversed, Skipped
from unomesa.engine.moves import Move
from unomesa.engine.state import RoundState

# Built once and shared, as plays are.
_reversed, _skipped, _faced = map(lru_cache(maxsize=1024), (Reversed, Skipped, PenaltyFaced))


def take_effect(state: RoundState, seat: int, card: Card, effect: Effect) -> None:
    """Turn the table, grow the penalty, and give the turn to whoever it now falls on."""
    if effect.reverses:
        state.direction = -state.direction
        state.events.append(_reversed(state.direction))
    if effect.draws:
        state.penalty += effect.draws
        state.penalty_card = card
    state.turn = state.after(seat)
    if not state.hands[seat]:
        return
    if state.penalty:
        # Nothing is drawn until that seat moves.
        state.events.append(_faced(state.turn, state.penalty, not effect.draws))
    elif effect.skips or (effect.reverses and _reverse_skips(state)):
        state.events.append(_skipped(state.turn))
        state.turn = state.after(state.turn)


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
