"""The whole truth of a round. Only the engine touches it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Literal, NamedTuple, Protocol, Self

from unomesa.engine.base_rules import BaseRules
from unomesa.engine.cards import Card, Cards, Color, Effect, Shuffle, Side, in_order
from unomesa.engine.events import Event, Reshuffled
from unomesa.engine.moves import Move
from unomesa.engine.refusals import Code
from unomesa.engine.results import Standing

Phase = Literal["color", "play", "drawn", "over"]


class Suspect(NamedTuple):
    """A +4 that can still be challenged."""

    seat: int
    bluff: bool
    hand: Cards  # just after the +4: a catch may add to the real one


class Hooks(Protocol):
    """What a round asks of its edition and its house rules. `Rulebook` answers."""

    points: dict[Card, int]
    effects: dict[Card, Effect]
    plays_on: bool
    most_cards: int
    after_effect: Callable[[RoundState, int, Card], None]
    off_turn: Sequence[Callable[[RoundState, Card], Code | None]]
    answering: Sequence[Callable[[RoundState, Card], bool]]
    forbidding: Sequence[Callable[[RoundState, int, Card], Code | None]]
    after_turn_move: Sequence[Callable[[RoundState, int, Move], None]]
    after_last_draw: Sequence[Callable[[RoundState], None]]

    def team_of(self, seat: int, players: int) -> tuple[int, ...]: ...

    def effect_of_several(self, cards: Cards) -> Effect: ...

    def why_not_several(self, hand: list[Card], cards: Cards, answering: bool) -> Code | None: ...


@dataclass(slots=True, kw_only=True)
class RoundState:
    """Both piles keep their top card last.

    Cards change place through the methods from `whole_hands` on, so an edition with two-sided
    cards has only those to override.
    """

    rules: BaseRules
    book: Hooks
    shuffle: Shuffle
    hands: list[list[Card]]
    draw_pile: list[Card] = field(default_factory=list)
    discards: list[Card] = field(default_factory=list)
    set_aside: list[Card] = field(default_factory=list)
    side: Side | None = None
    out: tuple[int, ...] = ()  # eliminated, finished or knocked out: they keep their number
    finished: tuple[int, ...] = ()  # in the order that they went
    knocked_out: tuple[int, ...] = ()
    color: Color | None = None
    color_ends_turn: bool = False  # for whoever names it in the phase `color`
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
    standing: Standing | None = None

    def copy(self, shuffle: Shuffle) -> Self:
        """The same round, sharing nothing that a move changes."""
        twin = object.__new__(type(self))
        for name, value in zip(_FIELDS, _values(self), strict=True):
            setattr(twin, name, value)
        twin.shuffle, twin.hands = shuffle, [hand.copy() for hand in self.hands]
        twin.draw_pile, twin.discards = self.draw_pile.copy(), self.discards.copy()
        twin.set_aside, twin.exposed = self.set_aside.copy(), self.exposed.copy()
        twin.events = self.events.copy()
        return twin

    def seats(self) -> list[int]:
        """The seats that play this round."""
        return [seat for seat in range(len(self.hands)) if seat not in self.out]

    def after(self, seat: int) -> int:
        """The seat that plays after this one."""
        seat = (seat + self.direction) % len(self.hands)
        return self.after(seat) if seat in self.out else seat

    def seats_after(self, seat: int) -> list[int]:
        """The seats in play, in playing order from the next one round to this one."""
        return sorted(
            self.seats(), key=lambda s: ((s - seat) * self.direction - 1) % len(self.hands)
        )

    def leave(self, seat: int) -> None:
        """The seat, whose hand is empty, plays no more in this round."""
        self.out = tuple(sorted((*self.out, seat)))
        self.exposed.discard(seat)
        if self.turn == seat and self.seats():
            self.phase, self.drawn, self.turn = "play", None, self.after(seat)

    def counts(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return tuple(map(len, self.hands))

    def sorted_hands(self) -> tuple[Cards, ...]:
        """Every hand, in an order that does not tell when a card arrived."""
        return tuple(map(in_order, self.hands))

    def can_give(self) -> bool:
        """Whether a draw would get a card."""
        return bool(self.draw_pile or len(self.discards) > 1 or self.set_aside)

    def whole_hands(self) -> list[list[Card]]:
        """The hands, with both faces of any card that has two."""
        return self.hands

    def whole_discards(self) -> list[Card]:
        """The discards, likewise."""
        return self.discards

    def lay_out(self, hands: list[list[Card]], discards: list[Card]) -> None:
        """Put these whole cards in place."""
        self.hands, self.discards = hands, discards

    def backs_seen_by(self, seat: int | None) -> tuple[tuple[Cards, ...], Card | None]:
        """The other faces that the seat sees: of each hand, and of the draw pile's top card."""
        return (), None

    def new_pile(self, cards: list[Card]) -> None:
        """Shuffle these cards into the draw pile."""
        self.shuffle(cards)
        self.draw_pile = cards[::-1]

    def turn_up(self) -> Card:
        """The top of the pile goes on the discards."""
        self.discards.append(self.draw_pile.pop())
        return self.discards[-1]

    def put_back(self) -> None:
        """The top discard is shuffled into the pile."""
        # At the bottom, so that even a shuffle that moves nothing gets past it.
        self.new_pile([*reversed(self.draw_pile), self.discards.pop()])

    def take(self, seat: int) -> Card | None:
        """The seat draws one card, from a new pile if need be. None if there is none to give."""
        if not self.draw_pile:
            if not self.can_give():
                return None
            self.new_pile(self.whole_discards()[:-1] + self.set_aside)
            self.set_aside = []
            del self.discards[:-1]
            self.events.append(Reshuffled(len(self.draw_pile)))
        card = self.draw_pile.pop()
        self.hands[seat].append(card)
        self.exposed.discard(seat)
        return card

    def discard(self, seat: int, cards: Cards) -> None:
        """The cards go from the hand on to the discards, the last on top."""
        for card in cards:
            self.hands[seat].remove(card)
        self.discards += cards

    def move_hands(self, givers: Mapping[int, int]) -> None:
        """Each of these seats gets the hand of its giver."""
        self.hands = [self.hands[givers.get(seat, seat)] for seat in range(len(self.hands))]

    def put_aside(self, seat: int) -> None:
        """The hand is set aside, until the next new pile."""
        self.set_aside += self.whole_hands()[seat]
        self.hands[seat] = []


_FIELDS = [field.name for field in fields(RoundState)]
_values = attrgetter(*_FIELDS)
