"""Rule sets, rulings, the guided round and puzzles."""

from __future__ import annotations

from functools import partial

from unomesa.hosting.callers import Caller
from unomesa.rooms import Json, coach, describe_rules, ruling


async def in_force(caller: Caller, code: str) -> Json:
    """The rule set in force, explained."""
    return (await caller.visit(code)).room.reports.rule_set(caller.lang)


async def explain(caller: Caller, body: Json) -> Json:
    """A rule set explained, from its switches or from its file."""
    return describe_rules(caller.lang, **body)


async def settle_argument(caller: Caller, body: Json) -> Json:
    """Whether a card may be played on another under some rules, and what happens."""
    caller.runner.limits.request(caller.address, (caller.address, "rulings"))
    return ruling(caller.lang, **body)


async def guided_round(caller: Caller, body: Json) -> Json:
    """What follows these moves in a puzzle, or else in the guided round."""
    caller.runner.limits.request(caller.address, (caller.address, "guide"))
    return await caller.runner.aside(partial(coach.lesson, lang=caller.lang, **body))
