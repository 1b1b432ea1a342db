"""How long things take at a table, in seconds."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace


@dataclass(frozen=True, slots=True, kw_only=True)
class Pace:
    """No delay depends on a hidden card, so timing gives nothing away."""

    first_move: float = 2.0  # a bot waits while people look at their new cards
    think: float = 1.2  # a bot's turn
    after_draw: float = 0.7  # its play-or-pass step

    # After a play without "Uno":
    uno_grace: float = 1.0  # catches are refused until here
    bot_catch: float = 2.3  # bots notice here, which leaves people the first chance
    uno_hold: float = 3.0  # turn moves wait until here

    # After a play that could be jumped in on:
    bot_jump_in: float = 1.8
    jump_in_hold: float = 2.2  # a bot on turn waits until here

    def scaled(self, factor: float) -> Pace:
        """Every delay multiplied; 0 waits for nothing."""
        return replace(self, **{f.name: getattr(self, f.name) * factor for f in fields(self)})


@dataclass(frozen=True, slots=True)
class Timing:
    """A host's choices: seconds of grace for someone absent, and a factor on every delay."""

    grace: float = 60.0  # phones lock themselves
    pace: float = 1.0
