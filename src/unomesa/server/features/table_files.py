"""Opening a table's file. It goes a page at a time, so no other table waits."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Annotated, Any, TypeVar

import orjson
from anyio import BrokenWorkerProcess
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect

from unomesa.rooms import (
    CommandRefused,
    NewerLog,
    new_code,
    read_code,
    table_file,
)
from unomesa.server.features.owner import Owner
from unomesa.server.http.replies import reply
from unomesa.server.runtime import workers
from unomesa.server.runtime.journal import rows_of
from unomesa.server.runtime.node import Node
from unomesa.server.runtime.unfinished import Unfinished
from unomesa.server.store import Conflict, Row, StoreDown

T = TypeVar("T")

router = APIRouter(prefix="/api")

PAGE = 1000  # entries
CHUNK_BYTES = 1024 * 1024
HEARTBEAT_SECONDS = 10.0  # browsers and proxies give up on a minute's silence

_FILE = {"requestBody": {"content": {"application/gzip": {"schema": {"type": "string"}}}}}


def _scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="unomesa-", ignore_cleanup_errors=True) as folder:
        yield Path(folder, "upload")


@router.post("/owner/import", openapi_extra=_FILE)
async def import_table(
    request: Request,
    owner: Owner,
    path: Annotated[Path, Depends(_scratch)],
    keep_alive: bool = False,
) -> Response:
    """Opens a saved table on this server, under its old code if that is free; all or nothing."""
    node = owner.runner
    node.check_room_for_table()
    await _unless_stopped(node, _receive(request, path))
    if not keep_alive:
        return reply({"code": await _unless_stopped(node, _open(node, path))})
    body, unbuffered = _with_heartbeat(node, path, owner.lang), {"X-Accel-Buffering": "no"}
    return StreamingResponse(body, headers=unbuffered, media_type="application/json")


async def _with_heartbeat(node: Node, path: Path, lang: str) -> AsyncIterator[bytes]:
    """Spaces while it works, and then the JSON, which has to hold any refusal too."""
    opening = asyncio.create_task(_unless_stopped(node, _open(node, path)))
    try:
        while not opening.done():
            yield b" "
            await asyncio.wait([opening], timeout=HEARTBEAT_SECONDS)
        yield orjson.dumps({"code": opening.result()})
    except CommandRefused as refused:
        yield orjson.dumps({"refused": refused.body(lang)})
    finally:
        opening.cancel()


async def _unless_stopped(node: Node, work: Coroutine[Any, Any, T]) -> T:
    """Ctrl-C does not wait for an import. Whatever ends one early, its sender is told the same."""
    task = asyncio.create_task(work)
    try:
        while not (task.done() or node.draining):
            await asyncio.wait([task], timeout=0.1)
        if task.done():
            with suppress(OSError, ClientDisconnect, BrokenWorkerProcess, StoreDown, Conflict):
                return task.result()
        raise CommandRefused("import_stopped")
    finally:
        task.cancel()


async def _receive(request: Request, path: Path) -> None:
    if int(request.headers.get("content-length", 0)) > table_file.MOST_BYTES:
        raise _refusal("table_file_too_big")
    with await asyncio.to_thread(path.open, "wb") as file:
        async for chunk in request.stream():
            await asyncio.to_thread(file.write, chunk)
            if file.tell() > table_file.MOST_BYTES:
                raise _refusal("table_file_too_big")


async def _open(node: Node, path: Path) -> str:
    code, fault = await workers.run(_check, path)
    if fault:
        raise _refusal(fault)
    with await asyncio.to_thread(path.open, "rb") as file:
        return await _store(node, file, read_code(code))


def _check(path: Path) -> tuple[str, str | None]:
    """In a worker: the code that the table had, or else why the file is refused."""
    try:
        with path.open("rb") as file:
            return str(table_file.check(file).code), None
    except NewerLog:
        return "", "table_newer"
    except table_file.TableFileTooBig:
        return "", "table_file_too_big"
    except table_file.BadTableFile:
        return "", "bad_table_file"


def _refusal(code: str) -> CommandRefused:
    megabytes, millions = table_file.MOST_BYTES // 10**6, table_file.MOST_ENTRIES // 10**6
    return CommandRefused(code, megabytes=megabytes, millions=millions)


async def _store(node: Node, file: IO[bytes], wanted: str | None) -> str:
    """Stores a checked file as a new table."""
    attempts = count()
    while not (table := await Unfinished.claim(node.journal, wanted or new_code(next(attempts)))):
        wanted = None
    pages = _pages(file, table.code)
    [opening] = await asyncio.to_thread(next, pages)
    while page := await asyncio.to_thread(next, pages, None):
        await table.add(page)
    # The row's time is what expiry goes by, and the table has only now come here.
    await table.add([opening._replace(at=node.clock())])
    node.logs.count += 1
    return table.code


def _pages(file: IO[bytes], code: str) -> Iterator[list[Row]]:
    """The log as rows of a table with this code. The first page is the first entry alone."""
    page, held = [], 0
    try:
        for entry, size in table_file.entries(file):
            if entry.get("checkpoint"):
                entry["checkpoint"]["code"] = code
            page.append(entry)
            held += size
            if entry["seq"] == 1 or len(page) == PAGE or held > CHUNK_BYTES:
                yield rows_of(code, page)
                page, held = [], 0
        yield rows_of(code, page)
    except (ValueError, TypeError, LookupError):  # it plays, but holds what no database takes
        raise CommandRefused("bad_table_file") from None
