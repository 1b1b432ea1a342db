"""A table's past: records and replays. docs/protocol.md describes the replies."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from unomesa.coaching import replays
from unomesa.hosting.callers import Caller
from unomesa.hosting.logs import LAST
from unomesa.hosting.routes.base import File
from unomesa.rooms import (
    CommandRefused,
    Json,
    Stored,
    coach,
    finished_rounds,
    record_of,
    shuffles_of,
)
from unomesa.rooms.results.book import has_record

T = TypeVar("T")


async def record(caller: Caller, code: str, match: int | None) -> File:
    """The finished rounds of the latest match, or of the one named, as `uno verify` reads them."""
    text = await _match(caller, code, match, record_of)
    name = f"uno-{caller.table_named(code).code}.jsonl"
    return File(text.encode(), "application/jsonl; charset=utf-8", name)


async def replay(caller: Caller, code: str, match: int | None, round: int | None) -> File:
    """A finished round, step by step, with every hand."""
    record, people = await _with_people(caller, code, match, round)
    return await _study(caller, replays.replay_of, record, round, caller.lang, people)


async def review(
    caller: Caller, code: str, seat: int, match: int | None, round: int | None
) -> File:
    """The decisions of one seat that mattered most in a finished round."""
    record, people = await _with_people(caller, code, match, round)
    return await _study(caller, replays.review_of, record, round, seat, caller.lang, people)


async def replay_file(caller: Caller, body: bytes, round: int | None) -> File:
    """As a table's replay, of the record file in the body."""
    caller.heavy()
    return await _study(caller, replays.replay_of, body, round, caller.lang)


async def review_file(caller: Caller, body: bytes, seat: int, round: int | None) -> File:
    """As a table's review, of the record file in the body."""
    caller.heavy()
    return await _study(caller, replays.review_of, body, round, seat, caller.lang)


async def shuffles(caller: Caller, code: str, match: int | None, round: int | None) -> Json:
    """A finished round's shuffles, and all that they derive from."""
    return shuffles_of(*await _match(caller, code, match, finished_rounds), round)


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
    logs, (wanted, span) = caller.runner.logs, room.reports.this_match()
    if number not in (None, wanted) or not span:
        wanted = room.reports.last_match() if number is None else number
        filed = await logs.filed(table.code, wanted) if 0 < wanted < LAST else None
        if filed is None or not has_record(filed["summary"]):
            raise CommandRefused("no_record")
        span = filed["span"]
    return await caller.runner.aside(partial(make, await logs.play(table.code, *span), wanted))


async def _with_people(
    caller: Caller, code: str, match: int | None, round: int | None
) -> tuple[bytes, list[Json]]:
    """A match's record, and the people in one round's seats as they are today."""
    text = await _match(caller, code, match, record_of)
    table, room, _ = await caller.visit(code)
    book, (number, span) = room.reports.book(), room.reports.this_match()
    found = book.going_on if span and match in (None, number) else []
    if not found:
        number = match or (number if span else room.reports.last_match())
        filed = await caller.runner.logs.filed(table.code, number)
        found = [book.read(filed["summary"])] if filed else []
    rounds = found[0]["rounds"] if found else []
    seats = rounds[round - 1 : round] if round else rounds[-1:]
    people = [book.people.get(player, {}) for one in seats for player in one["players"]]
    return text.encode(), people if all(people) else []


async def _study(caller: Caller, job: Callable[..., object], record: bytes, *args: object) -> File:
    with coach.opening_record():
        return File(await caller.runner.study(job, record, *args))
