"""The deal, and what the opening card does."""

from __future__ import annotations

from unomesa.engine.cards import DECK, DRAW2, DRAW4, REVERSE, SKIP, WILD, Shuffle, decks_for
from unomesa.engine.drawing import shuffle_into_pile
from unomesa.engine.effects import pass_penalty_on, reverse, skip
from unomesa.engine.errors import quoted
from unomesa.engine.events import Dealt, TurnedUp
from unomesa.engine.rules import Rules
from unomesa.engine.state import RoundState


def deal(
    rules: Rules, players: int, dealer: int, shuffle: Shuffle, out: tuple[int, ...]
) -> RoundState:
    """Shuffle, deal one card at a time from the dealer's next seat, and turn a card up."""
    rules.check_deal(players)
    hands = range(players)
    state = RoundState(
        rules=rules, shuffle=shuffle, hands=[[] for _ in hands], draw_pile=[], discards=[], out=out
    )
    if len(state.seats()) < 2 or len(state.seats()) + len(out) != players:
        raise ValueError("out must name seats of this table, and leave at least two")
    if type(dealer) is not int or dealer not in state.seats():
        raise ValueError(f"the dealer must be a seat in play, not {quoted(dealer)}")
    shuffle_into_pile(state, list(DECK * decks_for(players)))
    seat = dealer
    for _ in range(rules.hand_size * len(state.seats())):
        seat = state.after(seat)
        state.hands[seat].append(state.draw_pile.pop())
    state.events.append(Dealt(dealer, state.counts(), state.sorted_hands()))
    _turn_up(state)
    _suffer_opening_card(state, dealer)
    return state


def _turn_up(state: RoundState) -> None:
    while (card := state.draw_pile.pop()).rank == DRAW4:
        state.events.append(TurnedUp(card, returned=True))
        # At the bottom, so that even a shuffle that moves nothing gets past it.
        shuffle_into_pile(state, [*reversed(state.draw_pile), card])
    state.discards.append(card)
    state.color = card.color
    state.events.append(TurnedUp(card, returned=False))


def _suffer_opening_card(state: RoundState, dealer: int) -> None:
    rank = state.discards[-1].rank
    state.turn = state.after(dealer)
    if rank == SKIP:
        skip(state)
    elif rank == REVERSE:
        reverse(state)
        state.turn = dealer
    elif rank == DRAW2:
        state.penalty, state.penalty_rank = 2, DRAW2
        pass_penalty_on(state, deflected=False)
    elif rank == WILD:
        state.phase = "color"
