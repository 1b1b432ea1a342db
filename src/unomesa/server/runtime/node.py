"""One server process: the tables in its memory, and the ways in to them."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Coroutine
from itertools import count
from typing import Any

from unomesa.bots.pool import SearchPool
from unomesa.protocol.commands import Command, NewTable
from unomesa.protocol.errors import Close
from unomesa.protocol.state import Ticket
from unomesa.rooms import CommandRefused, Room, Timing, new_code
from unomesa.server.runtime.clock import Clock
from unomesa.server.runtime.journal import Journal, rows_of
from unomesa.server.runtime.keys import Keys, hash_token
from unomesa.server.runtime.limits import Limits
from unomesa.server.runtime.live import Change, LiveTable
from unomesa.server.runtime.metrics import Metrics
from unomesa.server.runtime.refusals import ServerRefused
from unomesa.server.runtime.settings import Settings
from unomesa.server.runtime.tunnel import Tunnel
from unomesa.server.runtime.viewer import TRY_AGAIN, Postbox
from unomesa.server.store import Conflict, Receipt, Store, StoreDown

log = logging.getLogger(__name__)

_PLAY = ("move", "deal", "contribute", "rematch")
Admit = Callable[[Room, str, float], object]  # seats the holder of a new token's hash


class Node:
    """Nothing here outlives the process but what is in the store. Tokens come in hashed."""

    def __init__(self, store: Store, settings: Settings, clock: Clock | None = None) -> None:
        self.settings, self.clock = settings, clock or Clock()
        self.timing = Timing(grace=settings.grace, pace=settings.pace)
        self.metrics = Metrics()
        self.journal = Journal(store, self.metrics, self.clock.wall)
        self.keys = Keys(store.secret)
        self.limits = Limits()
        self.postbox = Postbox()
        self.tunnel = Tunnel()
        self.search = SearchPool(workers=1)
        self.tables: dict[str, LiveTable] = {}
        self.stored = store.count()  # other nodes' new tables are counted a little later
        self.draining = False
        self._tasks: set[asyncio.Task[None]] = set()

    def table(self, code: str) -> LiveTable:
        """The table, which loads when first used, and is refused then if it does not exist."""
        if (table := self.tables.get(code)) is None:
            table = self.tables[code] = LiveTable(code, self)
        table.used_at = self.clock.awake()
        return table

    async def elsewhere(self, codes: Collection[str]) -> dict[str, set[int]]:
        """Who is at these tables through other nodes."""
        journal = self.journal
        return await journal.read(journal.store.elsewhere, journal.node, codes, self.clock())

    async def open_table(self, body: NewTable) -> Ticket:
        """Makes a table, or finds the one that this same command made before."""
        receipt = self.keys.receipt(body.id, "open", vars(body))
        attempts = count()
        while not (code := await self._opened_before(receipt)):
            if self.stored >= self.settings.max_tables:
                raise ServerRefused("server_full")
            code = new_code(next(attempts))
            token = self.keys.token(code, body.id)
            room = Room.create(
                code,
                body.name,
                hash_token(token),
                self.clock(),
                self.timing,
                rules=body.rules,
                bots=body.bots or (),
            )
            try:
                await self.journal.append(rows_of(code, room.take_entries(), receipt))
            except Conflict:
                continue
            self.stored += 1
            log.info("table %s opened", code)
            presence = self.table(code).presence
            presence.linger(hash_token(token))
            presence.players(room)
            return _ticket(room, token)
        return _ticket(await self.table(code).read(fresh=True), self.keys.token(code, body.id))

    async def admit(self, table: LiveTable, id_: str | None, said: object, act: Admit) -> Ticket:
        """Runs a command that issues a token: a join, or a claim."""
        token = self.keys.token(table.code, id_)

        def enter(room: Room, now: float) -> None:
            if room.player_of(hash_token(token)) is None:
                act(room, hash_token(token), now)
                # Leased before the entry is stored, or another node would mark them away.
                table.presence.linger(hash_token(token))
                table.presence.players(room)

        return _ticket((await table.change(enter, self.keys.receipt(id_, said))).room, token)

    async def command(self, table: LiveTable, token: str | None, command: Command) -> Change:
        """The one road for a command, from HTTP or from a socket."""
        keys, metrics, started = self.keys, self.metrics, time.perf_counter()
        receipt = keys.receipt(command.id, token, vars(command))
        fields: dict[str, Any] = command.arguments() | {"arrived": self.clock()}
        # Play itself has its own pace; whatever else a person writes to the log is rationed.
        rationed = token is not None and command.type not in _PLAY
        try:
            if rationed:
                self.limits.changes.check(token)
            outcome = await table.change(
                lambda room, now: room.run(player_of(room, token), command.type, now, **fields),
                receipt,
                lambda reply: keys.seal(command.id, reply),
            )
        except (CommandRefused, StoreDown) as error:
            (metrics.refused if isinstance(error, CommandRefused) else metrics.failed).inc()
            raise
        finally:
            metrics.command_seconds.observe(time.perf_counter() - started)
        (metrics.repeated if outcome.before else metrics.accepted).inc()
        if rationed and outcome.stored:
            self.limits.changes.take(token)
        if outcome.before and "sealed" in outcome.before:
            return outcome._replace(reply=keys.unseal(command.id, outcome.before["sealed"]))
        return outcome

    def spawn(self, work: Coroutine[Any, Any, None], table: LiveTable) -> asyncio.Task[None]:
        """Runs a table's work in the background. If it fails, the next poll tries again."""
        task = asyncio.create_task(self._guarded(work, table))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def drain(self) -> None:
        """Stops the timers, answers those waiting for a change, and lets commands finish."""
        if not self.draining:
            log.info("draining")
        self.draining = True
        for table in self.tables.values():
            table.wake()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=4)
        self.postbox.flush()

    async def close(self) -> None:
        """Leases are left to run out, so that no one shows as away during a quick restart."""
        await self.drain()
        await self.tunnel.stop()
        await self.journal.close()
        self.search.close()

    async def _opened_before(self, receipt: Receipt | None) -> str | None:
        if receipt is None:
            return None
        found = await self.journal.read(self.journal.store.opened_by, receipt.command)
        if found and found[1] != receipt:
            raise CommandRefused("id_reused")
        return found[0] if found else None

    async def _guarded(self, work: Coroutine[Any, Any, None], table: LiveTable) -> None:
        try:
            await work
        except CommandRefused as refused:  # expired, damaged, or for a newer node to serve
            for viewer in table.viewers:
                viewer.close(TRY_AGAIN if refused.code == "table_newer" else Close.NO_SUCH_TABLE)
        except StoreDown:
            table.stalled = True
        except Exception:
            table.stalled = True
            log.exception("table %s failed", table.code)


def player_of(room: Room, token: str | None) -> int:
    """Whose token this is; refuses a missing or wrong one."""
    player = None if token is None else room.player_of(token)
    if player is None:
        raise CommandRefused("bad_token")
    return player


def _ticket(room: Room, token: str) -> Ticket:
    player = player_of(room, hash_token(token))
    return Ticket(code=room.code, seat=room.seat_of(player), token=token, player=player)
