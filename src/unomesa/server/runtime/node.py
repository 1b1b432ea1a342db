"""One server process: `hosting`'s runner, with a database, threads and metrics."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

from unomesa.bots.pool import SearchPool
from unomesa.hosting.clock import Clock
from unomesa.hosting.keys import Keys
from unomesa.hosting.platform import Platform
from unomesa.hosting.runner import Runner
from unomesa.hosting.table import Change, Table
from unomesa.rooms import CommandRefused, Venue
from unomesa.server.runtime.journal import Journal
from unomesa.server.runtime.logs import SqlLogs
from unomesa.server.runtime.metrics import Metrics
from unomesa.server.runtime.outbox import Outbox
from unomesa.server.runtime.settings import Settings
from unomesa.server.runtime.tunnel import Tunnel
from unomesa.server.runtime.workers import WorkerQueue
from unomesa.server.store import SqliteStore, Store, StoreDown, backups

log = logging.getLogger(__name__)
T = TypeVar("T")

LINGER_SECONDS = 10.0


class Node(Runner):
    """Any number of them can share one database."""

    logs: SqlLogs

    def __init__(self, store: Store, settings: Settings, clock: Clock | None = None) -> None:
        clock, self.settings, self.metrics = clock or Clock(), settings, Metrics()
        self.journal = Journal(store, self.metrics, clock.wall)
        self.outbox, self.tunnel, self._search = Outbox(), Tunnel(), SearchPool(workers=1)
        self._studies = WorkerQueue()
        platform = Platform(
            SqlLogs(self.journal, self.metrics, clock),
            clock,
            Venue(grace=settings.grace, pace=settings.pace),
            search=lambda asked: self._search.choose(asked.level, asked.view, asked.seed),
            linger=LINGER_SECONDS,
        )
        super().__init__(platform, Keys(store.secret))

    @property
    def draining(self) -> bool:
        """It has been told to stop."""
        return self.platform.tasks.stopping

    def check_room_for_table(self) -> None:
        if self.logs.count >= self.settings.max_tables:
            raise CommandRefused("server_full")

    async def command(self, table: Table, token: str | None, command: dict[str, Any]) -> Change:
        metrics, started = self.metrics, time.perf_counter()
        try:
            outcome = await super().command(table, token, command)
        except (CommandRefused, StoreDown) as error:
            (metrics.refused if isinstance(error, CommandRefused) else metrics.failed).inc()
            raise
        finally:
            metrics.command_seconds.observe(time.perf_counter() - started)
        (metrics.repeated if outcome.before else metrics.accepted).inc()
        return outcome

    async def aside(self, work: Callable[[], T]) -> T:
        return await self.logs.in_turn(work)

    async def study(self, job: Callable[..., object], record: bytes, *args: object) -> bytes:
        return await self._studies.answer(job, record, *args)

    def backup_days(self) -> int | None:
        return backups.MOST if isinstance(self.journal.store, SqliteStore) else None

    async def drain(self) -> None:
        """Stops the timers, answers those waiting for a change, and lets commands finish."""
        tasks = self.platform.tasks
        if not tasks.stopping:
            log.info("draining")
        tasks.stopping = True
        for table in self.tables.values():
            table.wake()
        if tasks.running:
            await asyncio.wait(tasks.running, timeout=4)
        self.outbox.flush()

    async def close(self) -> None:
        """Leases are left to run out, so that no one shows as away during a quick restart."""
        await self.drain()
        await self._studies.close()
        await self.tunnel.stop()
        await self.journal.close()
        self._search.close()
