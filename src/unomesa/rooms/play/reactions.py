"""What a bot may say about a big moment."""

from __future__ import annotations

import random
from collections.abc import Collection, Sequence

from unomesa.coaching.following import BIG_PENALTY
from unomesa.engine import Event, events

TALKATIVE = 0.4  # how often a bot that has something to say says it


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
