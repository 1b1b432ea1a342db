"""Receiving a table's file, which may be huge, and checking it in another process."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, TypeVar

import orjson
from anyio import BrokenWorkerProcess
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect

from unomesa.hosting.routes import files
from unomesa.rooms import (
    CommandRefused,
    Json,
    table_file,
)
from unomesa.server.features.owner import Owner
from unomesa.server.http.replies import reply
from unomesa.server.runtime import workers
from unomesa.server.runtime.node import Node
from unomesa.server.store import Conflict, StoreDown

T = TypeVar("T")

router = APIRouter(prefix="/api")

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
    """Opens a saved table or, if that table is here, adds the matches that it lacks."""
    node = owner.runner
    await _unless_stopped(node, _receive(request, path))
    if not keep_alive:
        return reply(await _unless_stopped(node, _open(node, path)))
    body, unbuffered = _with_heartbeat(node, path, owner.lang), {"X-Accel-Buffering": "no"}
    return StreamingResponse(body, headers=unbuffered, media_type="application/json")


async def _with_heartbeat(node: Node, path: Path, lang: str) -> AsyncIterator[bytes]:
    """Spaces while it works, and then the JSON, which has to hold any refusal too."""
    opening = asyncio.create_task(_unless_stopped(node, _open(node, path)))
    try:
        while not opening.done():
            yield b" "
            await asyncio.wait([opening], timeout=HEARTBEAT_SECONDS)
        yield orjson.dumps(opening.result())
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
        raise files.refusal("table_file_too_big")
    with await asyncio.to_thread(path.open, "wb") as file:
        async for chunk in request.stream():
            await asyncio.to_thread(file.write, chunk)
            if file.tell() > table_file.MOST_BYTES:
                raise files.refusal("table_file_too_big")


async def _open(node: Node, path: Path) -> Json:
    saved = await workers.run(_check, path)
    with await asyncio.to_thread(path.open, "rb") as file:
        return await files.take_in(node, file, saved)


def _check(path: Path) -> table_file.Saved | str:
    with path.open("rb") as file:
        return files.checked(file)
