"""What a seat's view holds, as a row of small whole numbers."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate

from unomesa.engine import COLORS, Cards, Color, Event, Glance
from unomesa.engine.editions import CLASSIC
from unomesa.engine.events import (
    ColorNamed,
    Drew,
    HandsPassed,
    HandsSwapped,
    Played,
    Reshuffled,
    TurnedUp,
)

# The kinds of decision: the engine's phases, adding to a play, and playing out of turn.
_STEPS = {step: n for n, step in enumerate(("color", "play", "drawn", "follow", "jump_in"))}
_COLORS = {color: n for n, color in enumerate(COLORS)}
_PENALTIES = {"+2": 0, "+4": 1}
_WIDTH = len(COLORS)
_TELLS = 2 * _WIDTH  # a seat's: the colours it drew on, then the colour its last play left
_RARER = {TurnedUp, ColorNamed, Reshuffled, HandsSwapped, HandsPassed}
_ONLY = {color: bytes(other is color for other in COLORS) for color in COLORS}


def ceilings(players: int) -> dict[str, list[int]]:
    """The parts of a row, in order, with the most that each entry can be."""
    decks = CLASSIC.decks_for(players)
    copies = [CLASSIC.deck.count(card) * decks for card in CLASSIC.faces]
    any_face, cards = [1] * len(CLASSIC.faces), len(CLASSIC.deck) * decks
    return {
        "hand": copies,
        "discards": copies,
        "top": any_face,
        "drawn": any_face,
        "picked": any_face,
        "color": [1] * _WIDTH,
        "step": [1] * len(_STEPS),
        "penalty": [32 * decks],  # every +2 and +4 in one stack
        "penalty_card": [1] * len(_PENALTIES),
        "reversed": [1],
        "pile": [cards],
        "turn": [1] * players,
        "counts": [cards] * players,
        "tells": [1] * players * _TELLS,
    }


def parts(players: int) -> dict[str, slice]:
    """Where each part lies in a row."""
    sizes = {name: len(most) for name, most in ceilings(players).items()}
    ends = accumulate(sizes.values())
    return {name: slice(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}


_AT = {name: part.start for name, part in parts(2).items()}  # up to `turn`, the same at any table
_HAND, _DISCARDS, _TOP, _DRAWN = _AT["hand"], _AT["discards"], _AT["top"], _AT["drawn"]
_PICKED, _COLOR, _STEP, _PENALTY = _AT["picked"], _AT["color"], _AT["step"], _AT["penalty"]
_PENALTY_CARD, _REVERSED, _PILE, _TURN = (
    _AT["penalty_card"],
    _AT["reversed"],
    _AT["pile"],
    _AT["turn"],
)


class Observer:
    """Follows a round's public events, so that a row costs the same however long the round is."""

    def __init__(self, players: int) -> None:
        self._shared = bytearray(_TURN + players)  # a row up to `counts`, with only its discards
        self._tells = bytearray(players * _TELLS)
        self._top = 0
        self._color: Color | None = None

    def watch(self, events: Iterable[Event]) -> None:
        """Take in the next events. It reads only the fields that a spectator sees."""
        for event in events:
            if type(event) is Played:
                tells, own = self._tells, event.seat * _TELLS
                for card in event.cards:
                    self._top = top = _DISCARDS + card.index
                    self._shared[top] += 1
                    if card.color:
                        tells[own + _COLORS[card.color]] = 0
                self._color = event.color
                tells[own + _WIDTH : own + _TELLS] = _ONLY[event.color]
            elif type(event) is Drew:
                if event.reason == "turn" and self._color:
                    self._tells[event.seat * _TELLS + _COLORS[self._color]] = 1
            elif type(event) in _RARER:
                self._watch_rarer(event)

    def _watch_rarer(self, event: Event) -> None:
        match event:
            case TurnedUp(card, returned=False):
                self._top, self._color = _DISCARDS + card.index, card.color
                self._shared[self._top] = 1
            case ColorNamed(seat, color):
                self._color = color
                self._tells[seat * _TELLS + _WIDTH + _COLORS[color]] = 1
            case Reshuffled():
                self._shared = bytearray(len(self._shared))
                self._shared[self._top] = 1
            case HandsSwapped() | HandsPassed():
                self._tells = bytearray(len(self._tells))

    def row(self, seat: int, seen: Glance, acting: bool, picked: Cards) -> bytearray:
        """Seats are counted up from `seat`. One that is `acting` may have `picked` some cards."""
        hand, drawn, counts, top, pile, color, turn, direction, phase, penalty, penalty_rank = seen
        row = self._shared.copy()
        for card in hand:
            row[_HAND + card.index] += 1
        row[_TOP + top.index] = 1
        if drawn:
            row[_DRAWN + drawn.index] = 1
        if color:
            row[_COLOR + _COLORS[color]] = 1
        if acting:
            row[_STEP + _STEPS["follow" if picked else phase if turn == seat else "jump_in"]] = 1
            if picked:
                row[_PICKED + picked[-1].index] = 1
                for card in picked:
                    row[_HAND + card.index] -= 1
        if penalty_rank:
            row[_PENALTY] = penalty
            row[_PENALTY_CARD + _PENALTIES[penalty_rank]] = 1
        if direction < 0:
            row[_REVERSED] = 1
        row[_PILE] = pile
        if turn is not None:
            row[_TURN + (turn - seat) % len(counts)] = 1
        row.extend(counts[seat:] + counts[:seat])
        row += self._tells[seat * _TELLS :]
        row += self._tells[: seat * _TELLS]
        return row
