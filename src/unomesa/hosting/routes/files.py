"""A table as a file. It goes a page at a time, so no other table waits."""

from __future__ import annotations

from collections.abc import AsyncIterator
from functools import partial

from unomesa.hosting.callers import Caller
from unomesa.hosting.logs import Damaged
from unomesa.hosting.routes.base import File
from unomesa.hosting.runner import Runner
from unomesa.rooms import CommandRefused, DamagedLog, table_file, without_round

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
