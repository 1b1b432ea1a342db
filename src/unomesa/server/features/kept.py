"""A table that lasts: its league, and deleting it."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from unomesa.protocol.league import League
from unomesa.rooms import CommandRefused
from unomesa.server.features.history import history_of
from unomesa.server.features.owner import Owner, backup_days
from unomesa.server.http.callers import Call, Visit, Visitor
from unomesa.server.http.replies import reply
from unomesa.server.runtime import unfinished
from unomesa.server.runtime.live import LiveTable

router = APIRouter(prefix="/api")


async def _host(visit: Visitor) -> Visit:
    if visit.player is None or visit.player != visit.room.host:
        raise CommandRefused("bad_token" if visit.player is None else "not_host")
    return visit


Host = Annotated[Visit, Depends(_host)]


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


@router.post("/tables/{code}/delete")
async def delete(visit: Host) -> Response:
    """For the host: removes the table and all its history."""
    return await _delete(visit, visit.table)


@router.post("/owner/tables/{code}/delete")
async def delete_any(code: str, owner: Owner) -> Response:
    """The same, for the server's owner."""
    return await _delete(owner, owner.table_named(code))


async def _delete(caller: Call, table: LiveTable) -> Response:
    node = caller.node
    await table.delete()
    node.stored -= 1
    await unfinished.sweep(node.journal)
    await node.journal.write(node.journal.store.wipe)
    return reply({"backup_days": backup_days(node)})
