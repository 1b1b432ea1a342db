"""Taking cards from the pile."""

from __future__ import annotations

from functools import lru_cache

from unomesa.engine.cards import Card
from unomesa.engine.events import DrawReason, Drew
from unomesa.engine.play.playable import why_not_ordinary
from unomesa.engine.play.state import RoundState

_drew = lru_cache(maxsize=8192)(Drew)  # built once and shared, as plays are


def draw_on_turn(state: RoundState, seat: int) -> Card | None:
    """An ordinary draw. Returns the card drawn last, or None if there was none to take."""
    drawn: list[Card] = []
    while card := state.take(seat):
        drawn.append(card)
        if not state.rules.draw_until_playable or _is_full(state, seat):
            break
        if why_not_ordinary(state, state.hands[seat], card) is None:
            break
    state.events.append(_drew(seat, len(drawn), len(drawn) or 1, "turn", tuple(drawn)))
    return drawn[-1] if drawn else None


def draw_owed(state: RoundState, seat: int, owed: int, reason: DrawReason) -> None:
    """Draw a set number of cards. What the piles cannot give is forgiven."""
    drawn: list[Card] = []
    if state.book.most_cards:
        owed = min(owed, state.book.most_cards - len(state.hands[seat]))
    while len(drawn) < owed and (card := state.take(seat)):
        drawn.append(card)
    state.events.append(_drew(seat, len(drawn), owed, reason, tuple(drawn)))


def draw_until_color(state: RoundState, seat: int, reason: DrawReason, more: int = 0) -> None:
    """Draw until a card of the colour in force comes, and then so many more."""
    drawn: list[Card] = []
    owed, found = 1 + more, False
    while len(drawn) < owed and not _is_full(state, seat) and (card := state.take(seat)):
        drawn.append(card)
        found |= card.color is state.color
        owed += not found
    owed = len(drawn) if _is_full(state, seat) else owed
    state.events.append(Drew(seat, len(drawn), owed, reason, tuple(drawn)))


def draw_penalty(state: RoundState, seat: int, reason: DrawReason, more: int = 0) -> None:
    """Draw the pending penalty, and so many more."""
    if state.penalty_card and state.penalty_card.effect.until_color:
        draw_until_color(state, seat, reason, more)
    else:
        draw_owed(state, seat, state.penalty + more, reason)


def _is_full(state: RoundState, seat: int) -> bool:
    return 0 < state.book.most_cards <= len(state.hands[seat])
