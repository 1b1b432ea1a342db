"""A table as a file. It goes a page at a time, so no other table waits."""

from __future__ import annotations

import io
from collections.abc import AsyncIterator, Iterator
from functools import partial
from typing import IO

from unomesa.hosting.callers import Caller
from unomesa.hosting.logs import Damaged
from unomesa.hosting.routes.base import File
from unomesa.hosting.routes.league import add_matches
from unomesa.hosting.runner import Runner
from unomesa.rooms import (
    CommandRefused,
    DamagedLog,
    Json,
    NewerLog,
    Stored,
    read_code,
    table_file,
    without_round,
)
from unomesa.rooms.results import adding

PAGE = 1000  # entries
CHUNK_BYTES = 1024 * 1024


async def export(caller: Caller, code: str) -> File:
    """For the host: the table as one file, without any round in play."""
    table, room, _ = visit = await caller.visit(code)
    visit.check_host()
    caller.heavy()
    chunks = _chunks(caller.runner, table.code, room.seq, *room.reports.settled())
    first = await anext(chunks)  # of most tables this is all, so a refusal can still be sent
    return File(first, "application/octet-stream", f"uno-{table.code}.unotable", chunks)


async def _chunks(
    runner: Runner, code: str, last: int, settled: int, secret: str
) -> AsyncIterator[bytes]:
    try:
        since = without_round(await runner.logs.read(code, settled + 1, last), settled + 1)
        writer, chunk = table_file.Writer(settled + len(since), secret), b""
        for first in range(1, settled + 1, PAGE):
            if runner.platform.tasks.stopping:
                raise CommandRefused("unavailable")
            page = await runner.logs.read(code, first, min(first + PAGE - 1, settled))
            chunk += await runner.aside(partial(writer.add, page))
            if len(chunk) >= CHUNK_BYTES:
                yield chunk
                chunk = b""
        yield chunk + writer.add(since) + writer.end()
    except (Damaged, DamagedLog):
        raise CommandRefused("table_damaged") from None


async def open_file(caller: Caller, body: bytes) -> Json:
    """For the owner: opens a saved table or, if that table is here, adds the matches it lacks."""
    file = io.BytesIO(body)
    return await take_in(caller.runner, file, checked(file))


async def recover(caller: Caller, code: str, body: Json) -> Json:
    """For the owner: a seat code for the host, or for another person."""
    change = caller.table_named(code).change
    return dict((await change(lambda room, now: room.entrance.rescue(now, body["player"]))).reply)


def checked(file: IO[bytes]) -> table_file.Saved | str:
    """What it holds, or else why it is refused. This takes long, and may be in another process."""
    try:
        return table_file.check(file)
    except NewerLog:
        return "table_newer"
    except table_file.TableFileTooBig:
        return "table_file_too_big"
    except table_file.BadTableFile:
        return "bad_table_file"


def refusal(code: str) -> CommandRefused:
    """Refuses a table's file, naming the limits on its size."""
    megabytes, millions = table_file.MOST_BYTES // 10**6, table_file.MOST_ENTRIES // 10**6
    return CommandRefused(code, megabytes=megabytes, millions=millions)


async def take_in(runner: Runner, file: IO[bytes], saved: table_file.Saved | str) -> Json:
    """Stores a checked file, all or nothing."""
    if isinstance(saved, str):
        raise refusal(saved)
    if home := await _home_of(runner, saved):
        addition = await add_matches(
            runner,
            runner.table(home),
            lambda book, filed: adding.from_copy(book, filed, saved.book, saved.results),
            records=lambda ids: table_file.records(file, {one: saved.spans[one] for one in ids}),
        )
        added, differing = len(addition.matches), addition.differing
        return {"code": home, "added": added, "differing": differing}
    runner.check_room_for_table()
    code = await runner.logs.add_table(read_code(saved.code), partial(_pages, file))
    return {"code": code}


async def _home_of(runner: Runner, saved: table_file.Saved) -> str | None:
    """The table here that began as the saved one did. Of twins, the one with its code."""
    logs = runner.logs
    for code in (read_code(saved.code), *await logs.opened_with(saved.origin[0])):
        try:
            opening = await logs.read(code, 1, 1) if code else None
            if code and opening and table_file.origin_of(opening[0]) == saved.origin:
                await runner.table(code).read()
                return code
        except (Damaged, LookupError):
            continue
        except CommandRefused as refused:
            if refused.code != "table_damaged":  # the file is then its way back
                raise
    return None


def _pages(file: IO[bytes], code: str) -> Iterator[list[Stored]]:
    page, held = [], 0
    for entry, size in table_file.entries(file):
        if entry.get("checkpoint"):
            entry["checkpoint"]["code"] = code
        page.append(entry)
        held += size
        if entry["seq"] == 1 or len(page) == PAGE or held > CHUNK_BYTES:
            yield page
            page, held = [], 0
    yield page
