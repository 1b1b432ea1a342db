"""What a card does once it is on the pile."""

from __future__ import annotations

from unomesa.engine.cards import DRAW2, DRAW4, REVERSE, SKIP, Card
from unomesa.engine.events import HandsPassed, HandsSwapped, PenaltyFaced, Reversed, Skipped
from unomesa.engine.state import RoundState

_PENALTIES = {DRAW2: 2, DRAW4: 4}


def take_effect(state: RoundState, seat: int, card: Card) -> None:
    """Turn the table, grow the penalty, and give the turn to whoever it now falls on."""
    if card.rank == REVERSE:
        reverse(state)
    elif card.rank in _PENALTIES:
        state.penalty += _PENALTIES[card.rank]
        state.penalty_rank = card.rank
    state.turn = state.after(seat)
    if not state.hands[seat]:
        return
    if state.penalty:
        pass_penalty_on(state, deflected=card.rank not in _PENALTIES)
    elif card.rank == SKIP or (card.rank == REVERSE and _reverse_skips(state)):
        skip(state)


def skip(state: RoundState) -> None:
    """The seat on turn loses it."""
    state.events.append(Skipped(state.turn))
    state.turn = state.after(state.turn)


def reverse(state: RoundState) -> None:
    """The direction flips."""
    state.direction = -state.direction
    state.events.append(Reversed(state.direction))


def pass_penalty_on(state: RoundState, *, deflected: bool) -> None:
    """The seat on turn faces the penalty. Nothing is drawn until it moves."""
    state.events.append(PenaltyFaced(state.turn, state.penalty, deflected))


def _reverse_skips(state: RoundState) -> bool:
    return state.rules.two_player_reverse_skips and len(state.seats()) == 2


def moves_hands(state: RoundState, seat: int, card: Card) -> bool:
    """Under `seven_zero`, a 7 or a 0 that was not the last card."""
    return state.rules.seven_zero and card.rank in ("7", "0") and bool(state.hands[seat])


def move_hands(state: RoundState, seat: int, swap_with: int | None) -> None:
    """A 7 swaps two hands and a 0 passes them all on. Either clears all exposure."""
    state.exposed.clear()
    hands = state.hands.copy()
    if swap_with is None:
        for giver in state.seats():
            state.hands[state.after(giver)] = hands[giver]
        state.events.append(HandsPassed(state.direction, state.counts(), state.sorted_hands()))
    else:
        state.hands[seat], state.hands[swap_with] = hands[swap_with], hands[seat]
        state.events.append(HandsSwapped(seat, swap_with, state.counts(), state.sorted_hands()))
