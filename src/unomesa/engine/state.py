"""The whole truth of a round. Only the engine touches it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from unomesa.engine.cards import Card, Cards, Color, Shuffle, in_order
from unomesa.engine.events import Event

if TYPE_CHECKING:
    from unomesa.engine.rulebook import Rulebook
    from unomesa.engine.rules import Rules

Phase = Literal["color", "play", "drawn", "over"]


class Suspect(NamedTuple):
    """A +4 that can still be challenged."""

    seat: int
    bluff: bool
    hand: Cards  # just after the +4: a catch may add to the real one


@dataclass(slots=True, kw_only=True)
class RoundState:
    """Both piles keep their top card last."""

    rules: Rules
    book: Rulebook
    shuffle: Shuffle
    hands: list[list[Card]]
    draw_pile: list[Card]
    discards: list[Card]
    out: tuple[int, ...] = ()  # eliminated seats keep their number and hold no cards
    color: Color | None = None
    turn: int = 0
    direction: int = 1
    phase: Phase = "play"
    drawn: Card | None = None
    penalty: int = 0
    penalty_card: Card | None = None  # the last draw card; a deflecting card may cover it
    suspect: Suspect | None = None
    exposed: set[int] = field(default_factory=set)
    jump_in_open: bool = False
    turn_moves: int = 0
    winner: int | None = None
    points: int | None = None
    blocked: bool = False
    events: list[Event] = field(default_factory=list)

    def seats(self) -> list[int]:
        """The seats that play this round."""
        return [seat for seat in range(len(self.hands)) if seat not in self.out]

    def after(self, seat: int) -> int:
        """The seat that plays after this one."""
        seat = (seat + self.direction) % len(self.hands)
        return self.after(seat) if seat in self.out else seat

    def counts(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(map(len, self.hands))

    def sorted_hands(self) -> tuple[Cards, ...]:
        """Every hand, in an order that does not tell when a card arrived."""
        return tuple(map(in_order, self.hands))
