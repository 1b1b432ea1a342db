"""The moves that stop the room, and what a bot may say about one. All of it is public."""

from __future__ import annotations

import random
from collections.abc import Collection, Sequence

from unomesa.engine import Event, events

BIG_PENALTY = 4  # cards, faced or taken
TALKATIVE = 0.4  # how often a bot that has something to say says it

_SMALL = (
    events.Passed,
    events.Skipped,
    events.Reversed,
    events.ColorNamed,
    events.Reshuffled,
    events.GoesAgain,
)


def is_big(happened: Sequence[Event]) -> bool:
    """Whether screens stage this move. Whatever an edition adds is big."""
    for event in happened:
        if isinstance(event, events.Played):
            big = event.uno or len(event.cards) >= BIG_PENALTY
        elif isinstance(event, events.Drew):
            big = event.count >= BIG_PENALTY
        elif isinstance(event, events.PenaltyFaced):
            big = event.penalty >= BIG_PENALTY or isinstance(event, events.ColorFaced)
        else:
            big = not isinstance(event, _SMALL)
        if big:
            return True
    return False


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
