"""What happens in a round.

`apply` returns events that hold the whole truth. `seen_by` builds what one seat may know of an
event, from its public parts alone; a hidden part is None there.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from unomesa.engine.cards import Card, Cards, Color, Side
from unomesa.engine.plain import from_plain, to_plain

Hands = tuple[Cards | None, ...]
DrawReason = Literal["turn", "penalty", "caught", "bluff", "challenge", "roulette"]

KINDS: dict[str, type[Event]] = {}


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. `kind` is the class's name in snake case."""

    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.kind = re.sub("(?<=.)([A-Z])", r"_\1", cls.__name__).lower()
        if cls.kind not in ("public_event", "unknown"):
            KINDS[cls.kind] = cls

    def seen_by(self, seat: int | None) -> Event:
        """What `seat`, or a spectator, may know of this event."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """JSON-ready, with its kind under `type`."""
        return {"type": self.kind, **to_plain(self)}

    @staticmethod
    def from_dict(data: dict[str, Any]) -> Event:
        """The event that `to_dict` wrote. Other keys are ignored, and a newer kind is `Unknown`."""
        return from_plain(KINDS.get(data["type"], Unknown), data)


@dataclass(frozen=True, slots=True)
class PublicEvent(Event):
    """An event that everyone sees whole. Any other must define `seen_by`."""

    def seen_by(self, seat: int | None) -> Event:
        return self


@dataclass(frozen=True, slots=True)
class Unknown(PublicEvent):
    """An event of a newer version, as this one reads it. No round makes one."""


def _own(hands: Hands, seat: int | None) -> Hands:
    return tuple([hand if holder == seat else None for holder, hand in enumerate(hands)])


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    """A round begins."""

    dealer: int
    counts: tuple[int, ...]
    hands: Hands

    def seen_by(self, seat: int | None) -> Event:
        return Dealt(self.dealer, self.counts, _own(self.hands, seat))


@dataclass(frozen=True, slots=True)
class TurnedUp(PublicEvent):
    """The opening card. A +4 is `returned` to the pile, and another follows."""

    card: Card
    returned: bool


@dataclass(frozen=True, slots=True)
class Covered(TurnedUp):
    """A card that cannot open stays on the discards, and another is turned up on it."""


@dataclass(frozen=True, slots=True)
class ColorNamed(PublicEvent):
    """A seat gave its colour to a Wild that had none."""

    seat: int
    color: Color


@dataclass(frozen=True, slots=True)
class Played(PublicEvent):
    """Cards went on the pile, the last on top; `color` is now in force, or has yet to be named."""

    seat: int
    cards: Cards
    color: Color | None
    uno: bool  # said with the play, and it counted
    jumped_in: bool


@dataclass(frozen=True, slots=True)
class Drew(Event):
    """A seat took `count` cards, which is less than `owed` when the piles ran out."""

    seat: int
    count: int
    owed: int
    reason: DrawReason
    cards: Cards | None

    def seen_by(self, seat: int | None) -> Event:
        cards = self.cards if seat == self.seat or self.reason == "roulette" else None
        return Drew(self.seat, self.count, self.owed, self.reason, cards)


@dataclass(frozen=True, slots=True)
class Passed(PublicEvent):
    """A seat kept the card it drew."""

    seat: int


@dataclass(frozen=True, slots=True)
class Skipped(PublicEvent):
    """A seat lost its turn."""

    seat: int


@dataclass(frozen=True, slots=True)
class GoesAgain(PublicEvent):
    """Everyone else lost their turn."""

    seat: int


@dataclass(frozen=True, slots=True)
class Reversed(PublicEvent):
    """Play now goes in `direction`."""

    direction: int


@dataclass(frozen=True, slots=True)
class PenaltyFaced(PublicEvent):
    """A seat must now answer or draw `penalty` cards."""

    seat: int
    penalty: int
    deflected: bool


@dataclass(frozen=True, slots=True)
class ColorFaced(PenaltyFaced):
    """The penalty is to draw until a card of `color` comes."""

    color: Color


@dataclass(frozen=True, slots=True)
class Challenged(Event):
    """`seat` challenged a +4. Only they are shown the hand, as it was just after the +4."""

    seat: int
    accused: int
    bluff: bool
    hand: Cards | None

    def seen_by(self, seat: int | None) -> Event:
        hand = self.hand if seat == self.seat else None
        return Challenged(self.seat, self.accused, self.bluff, hand)


@dataclass(frozen=True, slots=True)
class SaidUno(PublicEvent):
    """An exposed seat said "Uno" in time."""

    seat: int


@dataclass(frozen=True, slots=True)
class Caught(PublicEvent):
    """`seat` was caught without having said "Uno"."""

    seat: int
    by: int


@dataclass(frozen=True, slots=True)
class HandsSwapped(Event):
    """Two seats swapped. `counts` and `hands` are as they stand afterwards."""

    seat: int
    other: int
    counts: tuple[int, ...]
    hands: Hands

    def seen_by(self, seat: int | None) -> Event:
        return HandsSwapped(self.seat, self.other, self.counts, _own(self.hands, seat))


@dataclass(frozen=True, slots=True)
class HandsPassed(Event):
    """A 0 passed every hand on. `counts` and `hands` are as they stand afterwards."""

    direction: int
    counts: tuple[int, ...]
    hands: Hands

    def seen_by(self, seat: int | None) -> Event:
        return HandsPassed(self.direction, self.counts, _own(self.hands, seat))


@dataclass(frozen=True, slots=True)
class HandsShuffled(Event):
    """All hands were pooled and dealt out. `counts` and `hands` are as they stand afterwards."""

    counts: tuple[int, ...]
    hands: Hands

    def seen_by(self, seat: int | None) -> Event:
        return HandsShuffled(self.counts, _own(self.hands, seat))


@dataclass(frozen=True, slots=True)
class Flipped(Event):
    """Every card turned over to `side`. `top` now shows, and `hands` hold the new faces."""

    side: Side
    top: Card
    counts: tuple[int, ...]
    hands: Hands

    def seen_by(self, seat: int | None) -> Event:
        return Flipped(self.side, self.top, self.counts, _own(self.hands, seat))


@dataclass(frozen=True, slots=True)
class KnockedOut(PublicEvent):
    """A seat is out of the round, and its `count` cards are set aside unseen."""

    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class WentOut(PublicEvent):
    """Under `play_on`, a seat has played its last card, and takes `place`, from 1."""

    seat: int
    place: int


@dataclass(frozen=True, slots=True)
class Reshuffled(PublicEvent):
    """The discards under the top card, and any cards set aside, became a pile of `count`."""

    count: int


@dataclass(frozen=True, slots=True)
class RoundEnded(PublicEvent):
    """The round is over and the hands are laid down. Always the last event."""

    winner: int
    points: int
    hands: tuple[Cards, ...]
    blocked: bool


def side_after(event: object, side: Side | None) -> Side | None:
    """The side in play after an event, given the one before it. None stands for the light one."""
    return event.side if isinstance(event, Flipped) else None if isinstance(event, Dealt) else side
