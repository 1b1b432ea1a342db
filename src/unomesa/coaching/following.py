"""What lets everyone follow a round: its big moments, and each seat's last move. All is public."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from unomesa.engine import Event, events

BIG_PENALTY = 4  # cards, faced or taken

# Of a move's events, the one whose kind comes first here is staged.
_BY_IMPORTANCE = (
    *("knocked_out", "round_ended", "challenged", "caught", "went_out", "flipped"),
    *("hands_swapped", "hands_passed", "hands_shuffled", "color_faced", "penalty_faced"),
    *("drew", "said_uno", "goes_again", "played"),
)
_BEATS = {"challenged": 2, "roulette_result": 2}  # these take twice as long to follow


class BigMoment(NamedTuple):
    """What screens stage of a move, while the bots wait."""

    name: str
    event: Event

    @property
    def beats(self) -> int:
        """How long it lasts, in multiples of an ordinary one."""
        return _BEATS.get(self.name, 1)

    def keys_for(self, event: object) -> dict[str, Any]:
        """What a state adds to one of the move's events."""
        return {"moment": self.name, "beats": self.beats} if event is self.event else {}


def moment_of(happened: Sequence[Event]) -> BigMoment | None:
    """The big moment in one move's events, if it has one."""
    staged = [
        BigMoment(name, event)
        for event in happened
        if event.kind in _BY_IMPORTANCE and (name := _name(event, happened[0]))
    ]
    return min(staged, key=lambda one: _BY_IMPORTANCE.index(one.event.kind), default=None)


def _name(event: Event, first: Event) -> str | None:
    match event:
        case events.Played(uno=True):
            return "said_uno"
        case events.Played(cards=cards) if cards[-1].effect.roulette:
            return "roulette"
        case events.Played(cards=cards):
            big = len(cards) >= (2 if cards[-1].effect.buries else BIG_PENALTY)
        case events.Drew(reason="roulette"):
            return "roulette_result"
        case events.Drew(count=count):
            big = count >= BIG_PENALTY
        case events.PenaltyFaced(penalty=penalty) if not isinstance(event, events.ColorFaced):
            played = first.cards if isinstance(first, events.Played) else ()
            stacked = penalty > sum(card.effect.draws for card in played)
            big = stacked or penalty >= BIG_PENALTY
        case _:
            big = True
    return event.kind if big else None


def last_moves(before: Sequence[str | None], happened: Iterable[Event]) -> list[str | None]:
    """By seat, after these events: a card such as `R7` or `W:G`, `draw`, or None."""
    marks = list(before)
    for event in happened:
        if isinstance(event, events.Played):
            top = event.cards[-1]
            marks[event.seat] = top.text + (f":{event.color}" if top.effect.names_color else "")
        elif isinstance(event, events.Drew):
            marks[event.seat] = "draw"
        elif isinstance(event, events.Flipped):  # those cards now show their other faces
            marks = [None] * len(marks)
    return marks
