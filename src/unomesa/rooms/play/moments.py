"""The moves that stop the room, and what a bot may say about one. All of it is public."""

from __future__ import annotations

import random
from collections.abc import Collection, Sequence
from typing import NamedTuple

from unomesa.engine import Event, events

BIG_PENALTY = 4  # cards, faced or taken
TALKATIVE = 0.4  # how often a bot that has something to say says it

# Of a move's events, the one whose kind comes first here is staged.
_BY_IMPORTANCE = (
    *("knocked_out", "round_ended", "challenged", "caught", "went_out", "flipped"),
    *("hands_swapped", "hands_passed", "hands_shuffled", "color_faced", "penalty_faced"),
    *("drew", "said_uno", "goes_again", "played"),
)
_BEATS = {"challenged": 2, "roulette_result": 2}  # these take twice as long to follow


class Moment(NamedTuple):
    """What screens stage of a move, while the bots wait."""

    name: str
    event: Event

    @property
    def beats(self) -> int:
        """How long it lasts, in multiples of an ordinary one."""
        return _BEATS.get(self.name, 1)


def moment_of(happened: Sequence[Event]) -> Moment | None:
    """The big moment in one move's events, if it has one."""
    staged = [
        Moment(name, event)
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


def bot_reaction(
    happened: Sequence[Event], mover: int, bots: Collection[int], chance: random.Random
) -> tuple[int, str] | None:
    """Now and then, a bot's seat and its reaction to a big moment."""
    said: list[tuple[int, str]] = []
    for event in happened:
        match event:
            case events.Drew(seat=seat, count=count) if count >= BIG_PENALTY:
                said.append((seat, "ouch"))
            case events.PenaltyFaced(penalty=penalty) if penalty > BIG_PENALTY:
                said.append((mover, "laugh"))
            case events.Caught(seat=seat, by=by):
                said += [(seat, "ouch"), (by, "laugh")]
            case events.KnockedOut(seat=seat):
                said.append((seat, "ouch"))
            case events.HandsSwapped(other=other):
                said.append((other, "wow"))
            case events.RoundEnded(winner=winner):
                said += [(seat, "love" if seat == winner else "clap") for seat in bots]
    said = [(seat, reaction) for seat, reaction in said if seat in bots]
    return chance.choice(said) if said and chance.random() < TALKATIVE else None
