"""The routes of the server's owner: whoever has its secret, from any address."""

from __future__ import annotations

import hmac
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response
from pydantic import Field

from unomesa.hosting.keys import hash_token
from unomesa.hosting.routes import files
from unomesa.rooms import CommandRefused, DamagedLog, NewerLog
from unomesa.server.features import admin
from unomesa.server.http.callers import Caller, HttpCaller
from unomesa.server.http.replies import Body, reply
from unomesa.server.runtime import housekeeping
from unomesa.server.store import Damaged, Store
from unomesa.server.store.owner import owner_secret

router = APIRouter(prefix="/api/owner")

LISTED = 50


class Recover(Body):
    """Whose seat: the host's, unless a player is named."""

    player: Annotated[int, Field(ge=0, lt=2**53)] | None = None


class Clear(Body):
    """The tables that are not kept, and have not changed for so many days."""

    days: Annotated[int, Field(ge=1, le=36_500)]
    preview: Annotated[bool, Field(description="Only count them")] = False


async def _owner(caller: Caller) -> HttpCaller:
    journal = caller.runner.journal
    secret = await journal.read(owner_secret, journal.store)
    if not hmac.compare_digest(caller.token or "", hash_token(secret)):
        caller.runner.limits.bad_token(caller.address)
        raise CommandRefused("not_owner")
    return caller


Owner = Annotated[HttpCaller, Depends(_owner)]


@router.get("/tables")
async def tables(owner: Owner, kept: bool = False) -> Response:
    """The kept tables and, unless `kept`, the 50 others that changed last, with their people.

    `winners` names those of each one's last match.
    """
    store, others = owner.runner.journal.store, 0 if kept else LISTED
    found = await owner.runner.aside(lambda: _latest(store, others))
    full = await housekeeping.nearly_full(owner.runner)
    return reply({"tables": found, "backup_days": owner.runner.backup_days(), "nearly_full": full})


@router.post("/clear")
async def clear(body: Clear, owner: Owner) -> Response:
    """Deletes old tables that were not kept, and says how many."""
    node = owner.runner
    since = node.clock() - body.days * housekeeping.DAY
    if body.preview:
        return reply({"tables": len(await node.journal.read(node.journal.store.idle, since))})
    return reply({"tables": await housekeeping.clear(node, since)})


@router.post("/tables/{code}/recover")
async def recover(code: str, body: Recover, owner: Owner) -> Response:
    """A seat code for any person at any table."""
    return reply(await files.recover(owner, code, body.model_dump()))


@router.post("/tables/{code}/delete")
async def delete(code: str, owner: Owner) -> Response:
    """Removes any table, and all its history."""
    await owner.table_named(code).delete()
    return reply({"backup_days": owner.runner.backup_days()})


def _latest(store: Store, others: int) -> list[dict[str, Any]]:
    changes, kept, found = store.last_changes(), store.kept(), []
    latest = sorted(changes, key=lambda code: (code in kept, changes[code]), reverse=True)
    for code in latest[: len(kept) + others]:
        try:
            room = admin.load(store, code)
            state, book = room.state(None, "en", 0, None), room.reports.book()
            number = state["match"] if state["status"] == "finished" else room.reports.last_match()
            filed = number and store.filed(code, number)
        except (CommandRefused, Damaged, DamagedLog, NewerLog):
            continue  # `uno db check` names the damaged
        if state.get("alone") and not others:
            continue  # each is one person's, and none is the household's
        about = {key: state[key] for key in ("code", "title", "status", "round")}
        people = {key: [_person(one) for one in state[key]] for key in ("seats", "watchers")}
        match = filed and filed["summary"]["rounds"] and book.read(filed["summary"])
        about["winners"] = [match["names"][index] for index in match["winners"]] if match else []
        found.append(about | {"at": changes[code], "host": state["lasting_host"]} | people)
    return found


def _person(one: dict[str, Any]) -> dict[str, Any]:
    return {key: one.get(key) for key in ("player", "name", "face", "color", "bot")}
