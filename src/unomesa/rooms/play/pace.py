"""How long things take at a table, in seconds."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import lru_cache

SPEEDS = {"relaxed": 2.0, "normal": 1.0, "quick": 0.6}
"""What a table's speed multiplies the bots' delays by. People's time to react never changes."""

_OF_BOTS = ("first_move", "think", "after_draw", "big_moment")
_OF_PEOPLE = ("uno_grace", "bot_catch", "uno_hold", "bot_jump_in", "jump_in_hold")


@dataclass(frozen=True, slots=True, kw_only=True)
class Pace:
    """No delay depends on a hidden card, so timing gives nothing away."""

    first_move: float = 1.8  # a bot waits while people look at their new cards
    think: float = 0.6  # a bot's turn
    after_draw: float = 0.4  # its play-or-pass step
    big_moment: float = 1.6  # bots wait while everyone sees who did what to whom

    # After a play without "Uno":
    uno_grace: float = 1.0  # catches are refused until here
    bot_catch: float = 2.3  # bots notice here, which leaves people the first chance
    uno_hold: float = 3.0  # turn moves wait until here

    # After a play that could be jumped in on:
    bot_jump_in: float = 1.8
    jump_in_hold: float = 2.2  # a bot on turn waits until here


@dataclass(frozen=True, slots=True)
class Venue:
    """What differs with where a table is run: on a server, in a browser or in a terminal."""

    grace: float = 60.0  # seconds of waiting for someone absent: phones lock themselves
    pace: float = 1.0  # multiplies every delay
    lacks: frozenset[str] = frozenset()  # commands; and `join`, where seats are fixed


@lru_cache(maxsize=256)
def pace_of(factor: float, speed: str, delay: float) -> Pace:
    """For a host's factor on every wait, a table's speed, and its slowest connection's delay."""
    waits = {field.name: getattr(Pace(), field.name) for field in fields(Pace)}
    waits |= {name: waits[name] * SPEEDS[speed] for name in _OF_BOTS}
    waits |= {name: waits[name] + delay for name in _OF_PEOPLE}
    return Pace(**{name: wait * factor for name, wait in waits.items()})
