"""The routes of the server's owner: whoever has its secret, from any address."""

from __future__ import annotations

import hmac
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from unomesa.protocol.commands import Body, Number
from unomesa.rooms import CommandRefused, DamagedLog, NewerLog
from unomesa.server.features import admin
from unomesa.server.http.callers import Call, Caller, Token
from unomesa.server.http.replies import reply
from unomesa.server.runtime.keys import hash_token
from unomesa.server.store import Damaged, Store

router = APIRouter(prefix="/api/owner")

LISTED = 50


class Recover(Body):
    """Whose seat: the host's, unless a player is named."""

    player: Number | None = None


async def _owner(caller: Caller, token: Token) -> Call:
    if not hmac.compare_digest(token or "", hash_token(caller.node.keys.owner)):
        caller.node.limits.bad_token(caller.address)
        raise CommandRefused("not_owner")
    return caller


Owner = Annotated[Call, Depends(_owner)]


@router.get("/tables")
async def tables(request: Request, owner: Owner) -> Response:
    """The 50 tables that changed last, with the people at each."""
    store = owner.node.journal.store
    return reply({"tables": await request.app.state.history.heavy(lambda: _latest(store))})


@router.post("/tables/{code}/recover")
async def recover(code: str, body: Recover, owner: Owner) -> Response:
    """A seat code for any person at any table."""
    table = owner.table_named(code)
    return reply((await table.change(lambda room, now: room.rescue(now, body.player))).reply)


def _latest(store: Store) -> list[dict[str, Any]]:
    changes, found = store.last_changes(), []
    for code in sorted(changes, key=changes.__getitem__, reverse=True)[:LISTED]:
        try:
            state = admin.load(store, code).state(None, "en", 0, None)
        except (CommandRefused, Damaged, DamagedLog, NewerLog):
            continue  # `uno db check` names the damaged
        seats = [{key: seat[key] for key in ("player", "name", "bot")} for seat in state["seats"]]
        about = {key: state[key] for key in ("code", "status", "round")}
        found.append(about | {"at": changes[code], "host": state["lasting_host"], "seats": seats})
    return found
