"""The routes of the server's owner: whoever has its secret, from any address."""

from __future__ import annotations

import hmac
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from unomesa.protocol.commands import Body, Number
from unomesa.rooms import CommandRefused, DamagedLog, NewerLog
from unomesa.server.features import admin
from unomesa.server.features.history import history_of
from unomesa.server.http.callers import Call, Caller, Token
from unomesa.server.http.replies import reply
from unomesa.server.runtime.keys import hash_token
from unomesa.server.runtime.node import Node
from unomesa.server.store import Damaged, SqliteStore, Store, backups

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
async def tables(request: Request, owner: Owner, kept: bool = False) -> Response:
    """The kept tables and, unless `kept`, the 50 others that changed last, with their people."""
    store, others = owner.node.journal.store, 0 if kept else LISTED
    found = await history_of(request).heavy(lambda: _latest(store, others))
    return reply({"tables": found, "backup_days": backup_days(owner.node)})


@router.post("/tables/{code}/recover")
async def recover(code: str, body: Recover, owner: Owner) -> Response:
    """A seat code for any person at any table."""
    table = owner.table_named(code)
    return reply((await table.change(lambda room, now: room.rescue(now, body.player))).reply)


def backup_days(node: Node) -> int | None:
    """How long a deleted table stays in the server's own copies. It makes none of PostgreSQL."""
    return backups.DAYS if isinstance(node.journal.store, SqliteStore) else None


def _latest(store: Store, others: int) -> list[dict[str, Any]]:
    changes, kept, found = store.last_changes(), store.kept(), []
    latest = sorted(changes, key=lambda code: (code in kept, changes[code]), reverse=True)
    for code in latest[: len(kept) + others]:
        try:
            state = admin.load(store, code).state(None, "en", 0, None)
        except (CommandRefused, Damaged, DamagedLog, NewerLog):
            continue  # `uno db check` names the damaged
        about = {key: state[key] for key in ("code", "title", "status", "round")}
        people = {key: [_person(one) for one in state[key]] for key in ("seats", "watchers")}
        found.append(about | {"at": changes[code], "host": state["lasting_host"]} | people)
    return found


def _person(one: dict[str, Any]) -> dict[str, Any]:
    return {key: one.get(key) for key in ("player", "name", "face", "color", "bot")}
