"""The day's deal: one round that follows from the date alone."""

from __future__ import annotations

from functools import lru_cache
from hashlib import sha256
from typing import Any

from unomesa import bots
from unomesa.engine import Match, Rules
from unomesa.records.fair import Fair
from unomesa.rooms.play.live_round import bot_seed

RULES = Rules(rounds=1)
BOTS = ("normal", "normal")
_PLAYERS = 1 + len(BOTS)


def shuffles(day: str) -> Fair:
    """Anyone can work these out beforehand, so a record never calls them checked."""
    return Fair.of(sha256(f"daily {day}".encode()).hexdigest(), [None] * _PLAYERS)


def seed(day: str) -> int:
    """Of its bots' choices."""
    return int(shuffles(day).secret[:12], 16)


def dealer(day: str) -> int:
    """A seat."""
    return seed(day) % _PLAYERS


@lru_cache(maxsize=8)
def by_hard(day: str) -> dict[str, Any]:
    """How `hard` does in the player's seat."""
    match = Match(RULES, _PLAYERS, dealer=dealer(day), shuffle=shuffles(day).shuffler())
    round_, moves = match.deal(), 0
    while (seat := round_.turn) is not None:
        bot = bots.create(("hard", *BOTS)[seat], bot_seed(seed(day), 1, moves, seat))
        match.apply(seat, bot.choose(round_.view(seat)) or round_.legal_moves(seat)[0])
        moves += 1
    return outcome(round_.winner == 0, match.results[-1].counted)


def outcome(won: bool, hands: list[int] | tuple[int, ...]) -> dict[str, Any]:
    """The points that seat 0 won, or else was left holding."""
    return {"won": won, "points": sum(hands) if won else hands[0]}
