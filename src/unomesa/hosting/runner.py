"""The tables of one process, and the ways to change one: opening, entering, and a command."""

from __future__ import annotations

import json
from collections.abc import Callable
from itertools import count
from typing import TypeVar

from unomesa.hosting.keys import Keys, hash_token
from unomesa.hosting.limits import Limits
from unomesa.hosting.logs import Conflict, Receipt
from unomesa.hosting.platform import Platform
from unomesa.hosting.table import Change, Table
from unomesa.rooms import CommandRefused, Json, Room, new_code

T = TypeVar("T")
Admit = Callable[[Room, str, float], object]  # seats the holder of a new token's hash

_PLAY = ("move", "deal", "contribute", "rematch")


class Runner:
    """Nothing here outlives the process but what is in the logs. Tokens come in hashed."""

    def __init__(self, platform: Platform, keys: Keys | None = None) -> None:
        self.platform, self.logs, self.clock = platform, platform.logs, platform.clock
        self.keys, self.limits = keys or Keys(), Limits()
        self.tables: dict[str, Table] = {}

    def table(self, code: str) -> Table:
        """The table, which loads when first used, and is refused then if it does not exist."""
        if (table := self.tables.get(code)) is None:
            table = self.tables[code] = Table(code, self.platform)
        table.used_at = self.clock.awake()
        return table

    async def open_table(self, body: Json) -> Json:
        """Makes a table, or finds the one that this same request made before. Gives its ticket."""
        id_, attempts = body["id"], count()
        receipt = self.keys.receipt(id_, "open", body)
        while not (code := await self._opened_before(receipt)):
            self.check_room_for_table()
            code, now, venue = new_code(next(attempts)), self.clock(), self.platform.venue
            token = self.keys.token(code, id_)
            choices = {"rules": body["rules"], "bots": body["bots"] or (), "alone": body["alone"]}
            room = Room.create(code, body["name"], hash_token(token), now, venue, **choices)
            try:
                await self.logs.append(code, room.take_entries(), receipt)
            except Conflict:
                continue
            _arrive(self.table(code), room, token)
            return _ticket(room, token)
        return _ticket(await self.table(code).read(fresh=True), self.keys.token(code, id_))

    async def admit(self, table: Table, token: str, receipt: Receipt | None, admit: Admit) -> Json:
        """Gives this token a place, by a join or a claim, and gives its ticket."""

        def enter(room: Room, now: float) -> None:
            if room.player_of(hash_token(token)) is None:
                admit(room, hash_token(token), now)
                _arrive(table, room, token)

        return _ticket((await table.change(enter, receipt)).room, token)

    async def command(self, table: Table, token: str | None, command: Json) -> Change:
        """The one road for a checked command, from a request or from a connection."""
        keys, fields, arrived = self.keys, dict(command), self.clock()
        id_, kind = fields.pop("id"), fields.pop("type")
        # Play itself has its own pace; whatever else a person writes to the log is rationed.
        if rationed := token is not None and kind not in _PLAY:
            self.limits.changes.check(token)
        outcome = await table.change(
            lambda room, now: room.run(
                player_of(room, token), kind, now, arrived=arrived, **fields
            ),
            keys.receipt(id_, token, command),
            lambda reply: keys.seal(id_, reply),
        )
        if rationed and outcome.stored:
            self.limits.changes.take(token)
        if outcome.before and "sealed" in outcome.before:
            return outcome._replace(reply=keys.unseal(id_, outcome.before["sealed"]))
        return outcome

    def check_room_for_table(self) -> None:
        """Refuses one more, where there is a limit."""

    async def aside(self, work: Callable[[], T]) -> T:
        """What some long work gives. Where there are threads, play need not wait for it."""
        return work()

    async def study(self, job: Callable[..., object], record: bytes, *args: object) -> bytes:
        """What a still longer job makes of a record, as JSON."""
        return json.dumps(job(record, *args)).encode()

    def backup_days(self) -> int | None:
        """For how many days of running copies hold a deleted table. None if others make them."""
        return 0

    async def _opened_before(self, receipt: Receipt | None) -> str | None:
        found = receipt and await self.logs.opened_by(receipt.command)
        if found and found[1] != receipt:
            raise CommandRefused("id_reused")
        return found[0] if found else None


def player_of(room: Room, token: str | None) -> int:
    """Whose token this is; refuses a missing or wrong one."""
    player = None if token is None else room.player_of(token)
    if player is None:
        raise CommandRefused("bad_token")
    return player


def _arrive(table: Table, room: Room, token: str) -> None:
    """Leased before anyone reads the entry, or another node would mark them away."""
    table.presence.linger(hash_token(token))
    table.presence.players(room)


def _ticket(room: Room, token: str) -> Json:
    player = player_of(room, hash_token(token))
    return {"code": room.code, "seat": room.seat_of(player), "token": token, "player": player}
