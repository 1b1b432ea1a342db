"""The deal, and what the opening card does."""

from __future__ import annotations

from collections.abc import Iterable

from unomesa.engine.cards import Effect, Shuffle
from unomesa.engine.errors import native, quoted
from unomesa.engine.events import Dealt, Reversed
from unomesa.engine.play.effects import take_effect
from unomesa.engine.play.state import RoundState
from unomesa.engine.rules import Rules

FEWEST_DEALT = 2  # whatever the head start
_MOST_DEALS = 100


def head_starts_for(rules: Rules, players: int, asked: Iterable[int]) -> tuple[int, ...]:
    """By seat, how many cards fewer are really dealt. Empty if nobody has a head start."""
    fewer = tuple(map(native, asked))
    if fewer and (len(fewer) != players or any(type(n) is not int or n < 0 for n in fewer)):
        raise ValueError(f"head_starts must be 0 or more for each of {players} seats")
    fewer = tuple(min(cards, rules.hand_size - FEWEST_DEALT) for cards in fewer)
    return fewer if any(fewer) else ()


def deal(
    rules: Rules,
    players: int,
    dealer: int,
    shuffle: Shuffle,
    out: tuple[int, ...],
    head_starts: Iterable[int] = (),
) -> RoundState:
    """Shuffle, deal one card at a time from the dealer's next seat, and turn a card up."""
    rules.check_deal(players)
    fewer = head_starts_for(rules, players, head_starts) or (0,) * players
    due = [rules.hand_size - cards for cards in fewer]
    for _ in range(_MOST_DEALS):
        state = _hand_out(rules, due, dealer, shuffle, out)
        if effect := rules.book.edition.turn_up(state):
            _suffer_opening_card(state, dealer, effect)
            return state
    raise ValueError("this shuffle never leaves a card that can open the round")


def _hand_out(
    rules: Rules, due: list[int], dealer: int, shuffle: Shuffle, out: tuple[int, ...]
) -> RoundState:
    players = len(due)
    state = rules.book.new_state(shuffle, [[] for _ in range(players)])
    state.out = out
    seats = state.seats()
    if len(seats) < 2 or len(seats) + len(out) != players:
        raise ValueError("out must name seats of this table, and leave at least two")
    if type(dealer) is not int or dealer not in seats:
        raise ValueError(f"the dealer must be a seat in play, not {quoted(dealer)}")
    state.new_pile(list(rules.deck(players)))
    for seat in sorted(seats, key=lambda seat: seat <= dealer) * rules.hand_size:
        if len(state.hands[seat]) < due[seat]:
            state.take(seat)
    state.events.append(Dealt(dealer, state.counts(), state.sorted_hands()))
    return state


def _suffer_opening_card(state: RoundState, dealer: int, effect: Effect) -> None:
    top = state.discards[-1]
    state.color, state.phase = top.color, "color" if top.is_wild else "play"
    if effect.reverses:
        state.direction, state.turn = -1, dealer
        state.events.append(Reversed(state.direction))
    else:
        take_effect(state, dealer, top, effect)
