"""A table's book of results: reading it, correcting it and adding to it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from datetime import UTC, timedelta, timezone, tzinfo
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from unomesa.hosting.callers import Caller
from unomesa.hosting.routes.base import File
from unomesa.hosting.runner import Runner
from unomesa.hosting.table import Table
from unomesa.rooms import CommandRefused, Json, Room, Stored
from unomesa.rooms.commands.alone_commands import read_day
from unomesa.rooms.rendering.pad_state import past_pad_of
from unomesa.rooms.results import adding, sheets, spreadsheet
from unomesa.rooms.results.book import Book
from unomesa.rooms.results.league import league as league_of
from unomesa.rooms.results.progress import progress as progress_of

_TRIES = 5  # of an addition, at a table that keeps changing under it


async def standings(caller: Caller, code: str, **zone: Any) -> Json:
    """Who has won what at this table, and the scores of its last 30 matches."""
    table, _, _ = await caller.visit(code)
    book, filed = await _results(caller.runner, table, _zone(**zone))
    return await caller.runner.aside(partial(book.standings, filed))


async def standings_csv(caller: Caller, code: str, **zone: Any) -> File:
    """Each player's score after each round, for a spreadsheet."""
    table, _, _ = await caller.visit(code)
    caller.heavy()
    book, filed = await _results(caller.runner, table, _zone(**zone))
    rows = await caller.runner.aside(lambda: spreadsheet.rows(book.matches(filed) + book.going_on))
    text = spreadsheet.heading(caller.lang) + rows
    return File(text.encode(), "text/csv; charset=utf-8", f"uno-{table.code}.csv")


async def league(caller: Caller, code: str, period: str, before: int | None, **zone: Any) -> Json:
    """The league of a month, a year or all time, with its latest matches."""
    (table, _, _), runner = await caller.visit(code), caller.runner
    caller.heavy()
    book, filed = await _results(runner, table, _zone(**zone))
    report = await runner.aside(partial(league_of, book, filed, period, runner.clock(), before))
    return report | {"backup_days": runner.backup_days()}


async def progress(caller: Caller, code: str, day: str) -> Json:
    """For the host: their wins, the ladder, the puzzles, and the daily deal of their own `day`."""
    visit, runner = await caller.visit(code), caller.runner
    visit.check_host()
    caller.heavy()
    assert visit.player is not None
    book, filed = await _results(runner, visit.table, UTC)
    return await runner.aside(partial(progress_of, book, filed, visit.player, read_day(day)))


async def import_sheet(
    caller: Caller, code: str, body: bytes, preview: bool, dates: str | None, **zone: Any
) -> Json:
    """For the host: adds the matches in a sheet of past scores, or only says what it read."""
    visit, runner = await caller.visit(code), caller.runner
    visit.check_host()
    caller.heavy()
    book = visit.room.reports.book(_zone(**zone))
    offered = await runner.aside(partial(sheets.read_sheet, body, book, dates))
    plan = partial(adding.from_sheet, offered=offered)
    if preview:
        addition = await runner.aside(
            partial(plan, *await _results(runner, visit.table, book.zone))
        )
    else:
        addition = await add_matches(runner, visit.table, plan, book.zone)
    return {
        "added": len(addition.matches),
        "skipped": sum(addition.known),
        "new_people": [one["name"] for one in addition.people if not one["bot"]],
        "matches": [
            {key: match[key] for key in ("day", "names", "scores", "winners")} | {"known": known}
            for match, known in zip(offered, addition.known, strict=True)
        ],
    }


async def add_matches(
    runner: Runner,
    table: Table,
    plan: Callable[[Book, list[Json]], adding.Addition],
    zone: tzinfo | None = UTC,
    records: Callable[[Collection[str]], Iterator[tuple[str, str]]] = lambda ids: iter(()),
) -> adding.Addition:
    """Records are stored first, one at a time. One change then files all the matches, or none."""
    kept: dict[str, int] = {}
    for _ in range(_TRIES):
        addition = await runner.aside(partial(plan, *await _results(runner, table, zone)))
        wanted = {match["id"] for match in addition.matches} - kept.keys()
        reading = records(wanted) if wanted else iter(())
        while found := await runner.aside(partial(next, reading, None)):
            kept[found[0]] = (await table.change(partial(_keep_record, found[1]))).reply
        try:
            await table.change(partial(_add, addition, kept))
        except CommandRefused as refused:
            if refused.code != "stale":
                raise
        else:
            return addition
    raise CommandRefused("stale")


async def past_pad(caller: Caller, code: str, match: int) -> Json:
    """The scorepad of a finished match that was played with real cards."""
    table, _, _ = await caller.visit(code)
    caller.heavy()
    filed = await _pad(caller.runner, table, match)
    return past_pad_of(filed["summary"], (await table.read()).reports.book())


async def correct(caller: Caller, code: str, body: Json) -> Json:
    """For the host: corrects one round of a past scorepad. The match keeps its day."""
    visit, fields = await caller.visit(code), dict(body)
    visit.check_host()
    caller.heavy()
    number, seen = fields.pop("match"), visit.room.reports.book().filed_seq
    filed = await _pad(caller.runner, visit.table, number)

    def change(room: Room, now: float) -> None:
        if room.reports.book().filed_seq != seen:
            raise CommandRefused("stale")
        if number == room.reports.this_match()[0]:  # its pad is still on the table
            raise CommandRefused("not_now")
        room.past.correct(filed, now, **fields)

    await visit.table.change(change)
    return await past_pad(caller, code, number)


def _zone(time_zone: str | None, utc_offset: int) -> tzinfo | None:
    """In a browser Python knows no zone by name, but its own clock is the reader's."""
    if not time_zone:
        return timezone(timedelta(minutes=utc_offset))
    try:
        return ZoneInfo(time_zone)
    except (KeyError, ValueError, OSError, ImportError):
        return None


async def _results(runner: Runner, table: Table, zone: tzinfo | None) -> tuple[Book, list[Json]]:
    """A book, and exactly the results that were filed when it was taken."""
    book = (await table.read(fresh=True)).reports.book(zone)
    while True:
        seen, filed = book.filed_seq, await runner.logs.summaries(table.code)
        if (book := (await table.read()).reports.book(zone)).filed_seq == seen:
            return book, filed


async def _pad(runner: Runner, table: Table, match: int) -> Stored:
    filed = await runner.logs.filed(table.code, match)
    if not (filed and "pad" in filed["summary"] and filed["summary"]["rounds"]):
        raise CommandRefused("no_record")
    return filed


def _keep_record(record: str, room: Room, now: float) -> int:
    return room.past.keep_record(record, now)


def _add(addition: adding.Addition, records: dict[str, int], room: Room, now: float) -> None:
    room.past.add(addition, records, now)
