"""How long things take at a table, in seconds."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from functools import cache

SPEEDS = {"relaxed": 2.0, "normal": 1.0, "quick": 0.6}
"""What a table's speed multiplies the bots' delays by. People's time to react never changes."""

_OF_BOTS = ("first_move", "think", "after_draw", "big_moment")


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
class Timing:
    """A host's choices: seconds of grace for someone absent, and a factor on every delay."""

    grace: float = 60.0  # phones lock themselves
    pace: float = 1.0


@cache
def pace_of(factor: float, speed: str) -> Pace:
    """The delays at a host with this factor on all of them, and a table with this speed."""
    usual = Pace()
    scaled = {field.name: getattr(usual, field.name) * factor for field in fields(usual)}
    return replace(usual, **scaled | {name: scaled[name] * SPEEDS[speed] for name in _OF_BOTS})
