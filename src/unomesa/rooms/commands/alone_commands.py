"""The commands of a lone player's table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from unomesa import bots as our_bots
from unomesa.engine import BadRules
from unomesa.engine.errors import quoted
from unomesa.rooms.alone import daily, ladder
from unomesa.rooms.commands.context import Context
from unomesa.rooms.log import LogEntry, alone
from unomesa.rooms.refusals import CommandRefused
from unomesa.rooms.rule_sets import read_rules
from unomesa.rooms.seating.faces import COLORS
from unomesa.text import name_key
from unomesa.text.bot_names import BOT_NAMES

MOST_SOLVED = 2000


def line_up(
    context: Context,
    bots: Sequence[str] | None = None,
    rules: Mapping[str, Any] | None = None,
    step: str | None = None,
    day: str | None = None,
) -> LogEntry | None:
    """Asking for the match that is going on changes nothing. Any other must wait for its end."""
    room = context.room
    if [bots, step, day].count(None) != 2 or (rules and not bots):
        raise CommandRefused("bad_request", detail="give bots, with any rules, or a step, or a day")
    names = [name for name in BOT_NAMES if name_key(name) != name_key(context.sender.name)]
    entry = _step(step) if step else _day(day) if day else _match(bots or (), rules)
    entry.bots = [{"name": name} | bot for name, bot in zip(names, entry.bots, strict=False)]
    if room.status in ("lobby", "finished"):
        return entry
    occasion = {key: value for key, value in room.occasion.items() if key != "retry"}
    going_on = [one.bot for one in room.roster.seated()[1:]], room.rules.to_dict(), occasion
    if going_on != ([bot["level"] for bot in entry.bots], entry.rules, entry.occasion):
        raise CommandRefused("match_not_over")
    return None


def _match(levels: Sequence[str], asked: Mapping[str, Any] | None) -> alone.LinedUp:
    rules, preset = read_rules(asked), (asked or {}).get("preset")
    try:
        rules.check_deal(1 + len(levels))
    except BadRules as problem:
        raise CommandRefused("cannot_deal", problem) from None
    return alone.LinedUp(
        [{"level": read_level(one)} for one in levels], rules.to_dict(), preset, {}
    )


def _step(id_: str) -> alone.LinedUp:
    if (step := ladder.BY_ID.get(id_)) is None:
        raise CommandRefused("bad_request", detail="step: the ladder has no such step")
    place, bots = ladder.STEPS.index(step), list[dict[str, Any]]({"level": b} for b in step.bots)
    bots[0] |= {"name": step.name, "look": [place, place % COLORS]}
    preset = str(step.brings.get("preset", "family"))
    return alone.LinedUp(bots, step.rules.to_dict(), preset, {"step": id_}, step.head_start)


def _day(day: str) -> alone.LinedUp:
    bots = [{"level": level} for level in daily.BOTS]
    return alone.LinedUp(bots, daily.RULES.to_dict(), None, {"day": read_day(day).isoformat()})


def solved(context: Context, puzzle: str) -> LogEntry | None:
    """It is taken on the player's word: it wins them nothing."""
    known = context.room.solved
    return None if puzzle in known or len(known) >= MOST_SOLVED else alone.Solved([puzzle])


def read_level(level: str) -> str:
    """A bot's, however it was typed."""
    if (known := level.strip().lower()) not in our_bots.LEVELS:
        raise CommandRefused("bad_bot", name=quoted(level), known=", ".join(our_bots.LEVELS))
    return known


def read_day(day: str) -> date:
    """A date that the calendar has."""
    try:
        return date.fromisoformat(day)
    except ValueError:
        raise CommandRefused("bad_request", detail="day: there is no such date") from None
