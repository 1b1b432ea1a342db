"""A table that lasts: its league, saving it to a file, opening one, and deleting it."""

from __future__ import annotations

import io
from itertools import count
from tempfile import TemporaryFile
from typing import IO, Annotated

from fastapi import APIRouter, Query, Request, Response

from unomesa.protocol.league import League
from unomesa.rooms import CommandRefused, new_code, read_code
from unomesa.server.features import table_files
from unomesa.server.features.history import history_of
from unomesa.server.features.owner import Owner, backup_days
from unomesa.server.http.callers import Call, Visit, Visitor
from unomesa.server.http.replies import reply
from unomesa.server.runtime import limits
from unomesa.server.runtime.live import LiveTable
from unomesa.server.runtime.node import Node
from unomesa.server.runtime.refusals import ServerRefused
from unomesa.server.store import Conflict

router = APIRouter(prefix="/api")

_FILE = {"requestBody": {"content": {"application/gzip": {"schema": {"type": "string"}}}}}


@router.get("/tables/{code}/league", response_model=League)
async def league(
    request: Request,
    visit: Visitor,
    period: Annotated[str, Query(pattern=r"^([0-9]{4}(-[0-9]{2})?)?$")] = "",
    utc_offset: Annotated[int, Query(ge=-1440, le=1440)] = 0,
    before: Annotated[int | None, Query(ge=1, lt=2**31)] = None,
) -> Response:
    """The league of a month, a year or all time, with its latest matches."""
    visit.heavy()
    table, now, history = visit.room.league(utc_offset), visit.node.clock(), history_of(request)
    matches = [match for page in await history.every(visit.table.code, list) for match in page]
    report = await history.heavy(lambda: table.report(matches, period, now, before))
    return reply(report | {"backup_days": backup_days(visit.node)})


@router.get("/tables/{code}/export", response_class=Response)
async def export(request: Request, visit: Visitor) -> Response:
    """For the host: the table as one file, without any round in play."""
    _check_host(visit)
    visit.heavy()
    room, store, file = visit.room, visit.node.journal.store, io.BytesIO()
    what = room.code, room.seq, *room.settled()
    await history_of(request).heavy(lambda: table_files.save(store, *what, file))
    headers = {"Content-Disposition": f'attachment; filename="uno-{visit.table.code}.unotable"'}
    return Response(file.getvalue(), headers=headers, media_type="application/octet-stream")


@router.post("/owner/import", openapi_extra=_FILE)
async def import_table(request: Request, owner: Owner) -> Response:
    """Opens a saved table on this server, under its old code if that is free."""
    node = owner.node
    if node.stored >= node.settings.max_tables:
        raise ServerRefused("server_full")
    with TemporaryFile() as file:
        async for chunk in request.stream():
            file.write(chunk)
            if file.tell() > limits.TABLE_FILE_BYTES:
                raise ServerRefused("too_large", kilobytes=limits.TABLE_FILE_BYTES // 1024)
        wanted = await history_of(request).heavy(lambda: table_files.check(file))
        table = await _store(node, file, read_code(wanted))
    return reply({"code": table.code})


@router.post("/tables/{code}/delete")
async def delete(visit: Visitor) -> Response:
    """For the host: removes the table and all its history."""
    _check_host(visit)
    return await _delete(visit, visit.table)


@router.post("/owner/tables/{code}/delete")
async def delete_any(code: str, owner: Owner) -> Response:
    """The same, for the server's owner."""
    return await _delete(owner, owner.table_named(code))


async def _store(node: Node, file: IO[bytes], wanted: str | None) -> LiveTable:
    journal, attempts = node.journal, count()
    while True:
        code, wanted = wanted or new_code(next(attempts)), None
        pages = table_files.rows(file, code)
        try:
            await journal.append(next(pages))
        except Conflict:
            continue
        break
    try:
        for page in pages:
            await journal.append(page)
    except BaseException:
        await journal.write(journal.store.delete, code)
        raise
    node.stored += 1
    return node.table(code)


async def _delete(caller: Call, table: LiveTable) -> Response:
    await table.delete()
    caller.node.stored -= 1
    return reply({"backup_days": backup_days(caller.node)})


def _check_host(visit: Visit) -> None:
    if visit.player is None or visit.player != visit.room.host:
        raise CommandRefused("bad_token" if visit.player is None else "not_host")
