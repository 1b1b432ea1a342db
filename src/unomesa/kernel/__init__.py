"""A compiled copy of the base rules, which plays rounds for the arena, the tuning and the search.

This module says what the kernel can play, and loads neither NumPy nor Numba. The others need the
`ai` extra.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.util import find_spec
from typing import NamedTuple

from unomesa.engine import Rules
from unomesa.engine.rules import changes_round

BOTS = ("random", "baseline", "easy", "normal", "hard")

# What the kernel plays. Any other switch, or any other value, sends a game to the engine.
SWITCHES: Mapping[str, Sequence[bool | int | str]] = {
    "stacking": ("none", "draw2", "same", "mixed"),
    "draw4": ("no_color", "last_resort", "challenge", "free"),
    "draw4_skips": (False, True),
    "color_first": (False, True),
    "draw_at_will": (False, True),
    "draw_until_playable": (False, True),
    "must_play_drawn": (False, True),
    "two_player_reverse_skips": (False, True),
    "last_card_draws": (False, True),
    "catch_window": ("next_move", "open"),
    "uno_penalty": range(11),
    "draw2_points": (10, 20),
    "hand_size": range(2, 16),
    "target": range(10_001),
    "clockwise": (False, True),
}


class Totals(NamedTuple):
    """Exact sums over a batch of games."""

    wins: tuple[int, ...]  # by seat: rounds, or matches in a batch of matches
    rounds: int
    decisions: int  # turn moves
    decisions_squared: int  # summed round by round
    first_seat_wins: int  # rounds won by the seat after the dealer
    blocked: int


def installed() -> bool:
    """Whether the `ai` extra is there."""
    return find_spec("numba") is not None


def lacking_switches(rules: Rules) -> list[str]:
    """The switches that the kernel cannot play as they are set."""
    changes = rules.changes_from(Rules())
    return [switch for switch, value in changes.items() if value not in SWITCHES.get(switch, ())]


@lru_cache(maxsize=256)
def is_base_round(rules: Rules) -> bool:
    """Whether it has every rule of a round. How a match is scored does not hinder that."""
    return not any(map(changes_round, lacking_switches(rules)))


def can_search(rules: Rules) -> bool:
    """Whether it can play a round out here."""
    return is_base_round(rules) and installed()


def lacks(rules: Rules, bots: Sequence[str] = ()) -> str | None:
    """What keeps the kernel from playing these bots under these rules; None if nothing does."""
    if switches := lacking_switches(rules):
        return f"the house rule {switches[0]}"
    if strangers := [bot for bot in bots if bot not in BOTS]:
        return f"the bot {strangers[0]}"
    return None if installed() else "Numba (install the ai extra)"


def play(
    rules: Rules, bots: Sequence[str], seed: int, games: range, *, matches: bool = False
) -> Totals:
    """Play rounds or matches. Game g depends on the seed and g alone; seat g % players deals."""
    if missing := lacks(rules, bots):
        raise ValueError(f"the kernel lacks {missing}")
    rules.check_deal(len(bots))
    from unomesa.kernel import games as compiled

    return compiled.play(rules, bots, seed, games, matches)[0]


def warm_up() -> None:
    """Compile what `play` needs, or load it from the disk cache."""
    play(Rules(), ("random", "random"), 0, range(0))
