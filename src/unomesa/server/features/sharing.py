"""Sharing a table with other homes, through the tunnel."""

from __future__ import annotations

from fastapi import APIRouter, Response

from unomesa.protocol.commands import Body
from unomesa.protocol.replies import Sharing
from unomesa.rooms import CommandRefused, Room
from unomesa.server.features.owner import Owner
from unomesa.server.http import qr
from unomesa.server.http.callers import Call, Visitor
from unomesa.server.http.replies import reply
from unomesa.server.runtime.live import LiveTable
from unomesa.server.runtime.tunnel import how_to_install

router = APIRouter(prefix="/api")


class Share(Body):
    """Sharing again, after stopping, makes a new link."""

    shared: bool = True


@router.get("/tables/{code}/share", response_model=Sharing)
async def sharing(visit: Visitor) -> Response:
    """How the tunnel is, and this table's public link if it has one."""
    visit.heavy()
    return _sharing(visit, visit.room)


@router.post("/tables/{code}/share", response_model=Sharing)
async def share(body: Share, visit: Visitor) -> Response:
    """For the host, once the server's owner has started the tunnel."""
    if visit.player is None or visit.player != visit.room.host:
        raise CommandRefused("not_host")
    if body.shared and visit.node.tunnel.status == "off":
        raise CommandRefused("not_owner")
    visit.node.limits.changes.spend(visit.token)
    return _sharing(visit, await _share(visit.table, body))


@router.post("/owner/tables/{code}/share", response_model=Sharing)
async def share_any(code: str, body: Share, owner: Owner) -> Response:
    """For the server's owner. It starts the tunnel if need be."""
    room = await _share(owner.table_named(code), body)
    if body.shared:
        owner.node.tunnel.start()
    return _sharing(owner, room)


async def _share(table: LiveTable, body: Share) -> Room:
    return (await table.change(lambda room, now: room.set_shared(body.shared, now))).room


def _sharing(caller: Call, room: Room) -> Response:
    tunnel, key = caller.node.tunnel, caller.node.keys.share_key(room.code, room.share)
    link = f"{tunnel.url}/t/{room.code}?key={key}" if tunnel.url and room.share else None
    return reply(
        {
            "status": tunnel.status,
            "shared": bool(room.share),
            "link": link,
            "svg": link and qr.svg(link),
            "help": how_to_install(caller.lang) if tunnel.status == "missing" else None,
        }
    )
