"""A table's past: records, replays and results. docs/game-night.md describes the replies."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from unomesa.coaching import replays
from unomesa.hosting.callers import Caller
from unomesa.hosting.routes.base import File
from unomesa.rooms import CommandRefused, Stored, coach, finished_rounds, record_of, shuffles_of
from unomesa.rooms.results import spreadsheet
from unomesa.rooms.results.standings import RECENT_MATCHES

T = TypeVar("T")
Json = dict[str, Any]


async def record(caller: Caller, code: str, match: int | None) -> File:
    """The finished rounds of the latest match, or of the one named, as `uno verify` reads them."""
    text = await _match(caller, code, match, record_of)
    name = f"uno-{caller.table_named(code).code}.jsonl"
    return File(text.encode(), "application/jsonl; charset=utf-8", name)


async def replay(caller: Caller, code: str, match: int | None, round: int | None) -> File:
    """A finished round, step by step, with every hand."""
    text = await _match(caller, code, match, record_of)
    return await _study(caller, replays.replay_of, text.encode(), round)


async def review(
    caller: Caller, code: str, seat: int, match: int | None, round: int | None
) -> File:
    """The decisions of one seat that mattered most in a finished round."""
    text = await _match(caller, code, match, record_of)
    return await _study(caller, replays.review_of, text.encode(), round, seat)


async def replay_file(caller: Caller, body: bytes, round: int | None) -> File:
    """As a table's replay, of the record file in the body."""
    caller.heavy()
    return await _study(caller, replays.replay_of, body, round)


async def review_file(caller: Caller, body: bytes, seat: int, round: int | None) -> File:
    """As a table's review, of the record file in the body."""
    caller.heavy()
    return await _study(caller, replays.review_of, body, round, seat)


async def shuffles(caller: Caller, code: str, match: int | None, round: int | None) -> Json:
    """A finished round's shuffles, and all that they derive from."""
    return shuffles_of(*await _match(caller, code, match, finished_rounds), round)


async def standings(caller: Caller, code: str) -> Json:
    """Who has won what at this table, and the scores of its last 30 matches."""
    table = (await caller.visit(code)).table
    past = await caller.runner.logs.summaries(table.code, RECENT_MATCHES)
    return (await table.read()).reports.standings(past)


async def standings_csv(caller: Caller, code: str) -> File:
    """Each player's score after each round, for a spreadsheet."""
    table, room, _ = await caller.visit(code)
    caller.heavy()
    going_on, past = (
        room.reports.standings()["matches"],
        await caller.runner.logs.summaries(table.code),
    )
    rows = await caller.runner.aside(partial(spreadsheet.rows, [*past, *going_on]))
    text = spreadsheet.heading(caller.lang) + rows
    return File(text.encode(), "text/csv; charset=utf-8", f"uno-{table.code}.csv")


async def league(
    caller: Caller, code: str, period: str, utc_offset: int, before: int | None
) -> Json:
    """The league of a month, a year or all time, with its latest matches."""
    table, room, _ = await caller.visit(code)
    caller.heavy()
    runner, ours = caller.runner, room.reports.league(utc_offset)
    matches = await runner.logs.summaries(table.code)
    report = await runner.aside(partial(ours.report, matches, period, runner.clock(), before))
    return report | {"backup_days": runner.backup_days()}


async def delete(caller: Caller, code: str) -> Json:
    """For the host: removes the table and all its history."""
    visit = await caller.visit(code)
    visit.check_host()
    await visit.table.delete()
    return {"backup_days": caller.runner.backup_days()}


async def _match(
    caller: Caller, code: str, number: int | None, make: Callable[[list[Stored], int], T]
) -> T:
    """What `make` gives for the deals and moves of one match: the latest, unless named."""
    table, room, _ = await caller.visit(code)
    caller.heavy()
    logs, (latest, span) = caller.runner.logs, room.reports.latest_match()
    wanted = latest if number is None else number
    if wanted != latest or not span:
        filed = await logs.filed(table.code, wanted) if 0 < wanted <= latest else None
        if filed is None:
            raise CommandRefused("no_record")
        span = filed["span"]
    return await caller.runner.aside(partial(make, await logs.play(table.code, *span), wanted))


async def _study(caller: Caller, job: Callable[..., object], record: bytes, *args: object) -> File:
    with coach.opening_record():
        return File(await caller.runner.study(job, record, *args, caller.lang))
