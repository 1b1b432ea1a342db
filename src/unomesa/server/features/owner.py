"""The routes of the server's owner: whoever has its secret, from any address."""

from __future__ import annotations

import hmac
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from unomesa.protocol.commands import Body, Number
from unomesa.rooms import CommandRefused, DamagedLog, NewerLog
from unomesa.server.features import admin
from unomesa.server.features.history import history_of
from unomesa.server.http.callers import Call, Caller, Token
from unomesa.server.http.replies import reply
from unomesa.server.runtime import housekeeping
from unomesa.server.runtime.keys import hash_token, owner_secret
from unomesa.server.runtime.node import Node
from unomesa.server.store import Damaged, SqliteStore, Store, backups

router = APIRouter(prefix="/api/owner")

LISTED = 50


class Recover(Body):
    """Whose seat: the host's, unless a player is named."""

    player: Number | None = None


class Clear(Body):
    """The tables that are not kept, and have not changed for so many days."""

    days: Annotated[int, Field(ge=1, le=36_500)]
    preview: Annotated[bool, Field(description="Only count them")] = False


async def _owner(caller: Caller, token: Token) -> Call:
    journal = caller.node.journal
    secret = await journal.read(owner_secret, journal.store)
    if not hmac.compare_digest(token or "", hash_token(secret)):
        caller.node.limits.bad_token(caller.address)
        raise CommandRefused("not_owner")
    return caller


Owner = Annotated[Call, Depends(_owner)]


@router.get("/tables")
async def tables(request: Request, owner: Owner, kept: bool = False) -> Response:
    """The kept tables and, unless `kept`, the 50 others that changed last, with their people."""
    store, others = owner.node.journal.store, 0 if kept else LISTED
    found = await history_of(request).heavy(lambda: _latest(store, others))
    full = await housekeeping.nearly_full(owner.node)
    return reply({"tables": found, "backup_days": backup_days(owner.node), "nearly_full": full})


@router.post("/clear")
async def clear(body: Clear, owner: Owner) -> Response:
    """Deletes old tables that were not kept, and says how many."""
    node = owner.node
    since = node.clock() - body.days * housekeeping.DAY
    if body.preview:
        return reply({"tables": len(await node.journal.read(node.journal.store.idle, since))})
    return reply({"tables": await housekeeping.clear(node, since)})


@router.post("/tables/{code}/recover")
async def recover(code: str, body: Recover, owner: Owner) -> Response:
    """A seat code for any person at any table."""
    table = owner.table_named(code)
    return reply((await table.change(lambda room, now: room.rescue(now, body.player))).reply)


def backup_days(node: Node) -> int | None:
    """For how many more days of running its copies hold a deleted table. PostgreSQL has none."""
    return backups.MOST if isinstance(node.journal.store, SqliteStore) else None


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
