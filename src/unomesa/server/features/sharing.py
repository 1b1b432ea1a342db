"""Sharing a table with other homes, through the tunnel."""

from __future__ import annotations

from fastapi import APIRouter, Response

from unomesa.hosting.table import Table
from unomesa.protocol.replies import Sharing
from unomesa.rooms import CommandRefused, Room
from unomesa.server.features.owner import Owner
from unomesa.server.http import qr
from unomesa.server.http.callers import Caller, HttpCaller
from unomesa.server.http.replies import Body, reply
from unomesa.server.runtime.tunnel import how_to_install

router = APIRouter(prefix="/api")


class Share(Body):
    """Sharing again, after stopping, makes a new link."""

    shared: bool = True


@router.get("/tables/{code}/share", response_model=Sharing)
async def sharing(code: str, caller: Caller) -> Response:
    """How the tunnel is, and this table's public link if it has one."""
    room = (await caller.visit(code)).room
    caller.heavy()
    return _sharing(caller, room)


@router.post("/tables/{code}/share", response_model=Sharing)
async def share(code: str, body: Share, caller: Caller) -> Response:
    """For the host, once the server's owner has started the tunnel."""
    visit = await caller.visit(code)
    visit.check_host()
    if body.shared and caller.runner.tunnel.status == "off":
        raise CommandRefused("not_owner")
    caller.runner.limits.changes.spend(caller.token)
    return _sharing(caller, await _share(visit.table, body))


@router.post("/owner/tables/{code}/share", response_model=Sharing)
async def share_any(code: str, body: Share, owner: Owner) -> Response:
    """For the server's owner. It starts the tunnel if need be."""
    room = await _share(owner.table_named(code), body)
    if body.shared:
        owner.runner.tunnel.start()
    return _sharing(owner, room)


async def _share(table: Table, body: Share) -> Room:
    return (await table.change(lambda room, now: room.entrance.set_shared(body.shared, now))).room


def _sharing(caller: HttpCaller, room: Room) -> Response:
    tunnel, key = caller.runner.tunnel, caller.runner.keys.share_key(room.code, room.share)
    given = tunnel.url and room.share and caller.is_invited(room)
    link = f"{tunnel.url}/t/{room.code}?key={key}" if given else None
    return reply(
        {
            "status": tunnel.status,
            "shared": bool(room.share),
            "link": link,
            "svg": link and qr.svg(link),
            "help": how_to_install(caller.lang) if tunnel.status == "missing" else None,
        }
    )
