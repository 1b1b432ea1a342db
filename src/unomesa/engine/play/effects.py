"""What a card does once it is on the pile."""

from __future__ import annotations

from functools import lru_cache
from itertools import chain, cycle

from unomesa.engine.cards import Card, Effect
from unomesa.engine.events import (
    ColorFaced,
    GoesAgain,
    HandsPassed,
    HandsShuffled,
    HandsSwapped,
    PenaltyFaced,
    Reversed,
    Skipped,
)
from unomesa.engine.play.state import RoundState

# Built once and shared, as plays are.
_reversed, _skipped, _faced = map(lru_cache(maxsize=1024), (Reversed, Skipped, PenaltyFaced))


def take_effect(state: RoundState, seat: int, card: Card, effect: Effect) -> None:
    """Reverse, add to the penalty, skip, and so settle whose turn it is."""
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


def move_hands(state: RoundState, seat: int, effect: Effect, other: int | None) -> None:
    """Swap with the `other` seat, shuffle all hands together, or pass each one on."""
    state.exposed.clear()
    if other is not None:
        state.move_hands({seat: other, other: seat})
        state.events.append(HandsSwapped(seat, other, state.counts(), state.sorted_hands()))
    elif effect.pools_hands:
        pool = list(chain(*state.hands))
        state.shuffle(pool)
        state.hands = [[] for _ in state.hands]
        for card, taker in zip(pool, cycle(state.seats_after(seat))):
            state.hands[taker].append(card)
        state.events.append(HandsShuffled(state.counts(), state.sorted_hands()))
    else:
        state.move_hands({state.after(giver): giver for giver in state.seats()})
        state.events.append(HandsPassed(state.direction, state.counts(), state.sorted_hands()))
