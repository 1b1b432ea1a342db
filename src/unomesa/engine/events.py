"""What happens in a round.

`apply` returns events that hold the whole truth. `seen_by` builds what one seat may know of an
event, from its public parts alone; a hidden part is None there.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from unomesa.engine.cards import Card, Cards, Color
from unomesa.engine.plain import from_plain, to_plain

Hands = tuple[Cards | None, ...]
DrawReason = Literal["turn", "penalty", "caught", "bluff", "challenge"]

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
    """An event that everyone sees whole. Saying so is a choice each event has to make."""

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
class ColorNamed(PublicEvent):
    """The first player gave an opening Wild its colour."""

    seat: int
    color: Color


@dataclass(frozen=True, slots=True)
class Played(PublicEvent):
    """Cards went on the pile, the last on top; `color` is now in force."""

    seat: int
    cards: Cards
    color: Color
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
        cards = self.cards if seat == self.seat else None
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
    """A 7 made two seats swap. `counts` and `hands` are as they stand afterwards."""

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
class Reshuffled(PublicEvent):
    """The `count` discards under the top card became the draw pile."""

    count: int


@dataclass(frozen=True, slots=True)
class RoundEnded(PublicEvent):
    """The round is over and the hands are laid down. Always the last event."""

    winner: int
    points: int
    hands: tuple[Cards, ...]
    blocked: bool
