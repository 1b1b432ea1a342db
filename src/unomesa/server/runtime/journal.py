"""The store, as the event loop sees it: reads on a few threads, and writes in groups on one."""

from __future__ import annotations

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import orjson

from unomesa.server.runtime.metrics import Metrics
from unomesa.server.store import KEPT, Conflict, Damaged, Receipt, Row, Store, StoreDown

log = logging.getLogger(__name__)
T = TypeVar("T")

LEASE_SECONDS = 15.0  # how long a dead node's players still count as present
READERS = 3
GROUP = 256  # commands in one commit: far below either database's limit on parameters


def rows_of(code: str, entries: Sequence[Any], receipt: Receipt | None = None) -> list[Row]:
    """A command's entries as the store takes them."""
    rows = []
    for entry in entries:
        body, checkpoint = orjson.dumps(entry).decode(), bool(entry.get("checkpoint"))
        keys: Sequence[int | None] = receipt or ()
        if entry["type"] in ("filed", "kept"):
            keys = None, int(entry["summary"]["number"]) if entry["type"] == "filed" else KEPT
        rows.append(Row(code, entry["seq"], float(entry["at"]), body, checkpoint, *keys))
        receipt = None
    return rows


class Journal:
    """Whatever arrives during one commit goes into the next, so that one sync serves them all."""

    def __init__(self, store: Store, metrics: Metrics, clock: Callable[[], float]) -> None:
        self.store = store
        self.node = secrets.token_hex(8)
        self.trouble: str | None = None  # why the last write failed
        self._metrics, self.clock = metrics, clock
        self._readers = ThreadPoolExecutor(READERS, "uno-read")
        self._writer = ThreadPoolExecutor(1, "uno-write")
        self._queue: list[tuple[list[Row], asyncio.Future[None]]] = []
        self._leases: dict[tuple[str, int], bool] = {}
        self._flushing: asyncio.Task[None] | None = None

    async def read(self, query: Callable[..., T], *arguments: Any) -> T:
        """Calls one of the store's reading methods."""
        return await asyncio.get_running_loop().run_in_executor(self._readers, query, *arguments)

    async def write(self, change: Callable[..., T], *arguments: Any) -> T:
        """Calls one of the store's writing methods, between two groups."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._writer, change, *arguments)
        except (StoreDown, Damaged) as error:
            self._report(str(error))
            raise StoreDown(str(error)) from error

    def append(self, rows: list[Row]) -> asyncio.Future[None]:
        """Resolves once the rows are durable; or with Conflict or StoreDown."""
        stored = asyncio.get_running_loop().create_future()
        self._queue.append((rows, stored))
        self._flush_soon()
        return stored

    def lease(self, code: str, person: int, *, here: bool) -> None:
        """Notes an arrival or a departure. It is stored before any entry appended after it."""
        self._leases[code, person] = here
        self._flush_soon()

    async def renew(self) -> None:
        """Tells the other nodes that this one's players are still here."""
        if self._leases:
            self._flush_soon()
        await self.write(self.store.renew, self.node, self.clock() + LEASE_SECONDS)

    async def probe(self) -> None:
        """Checks the store. After a failure, tries a write: nobody else may be asking."""
        await self.write(self.store.check)
        if self.trouble:
            await self.write(self.store.keep, "probe", str(self.clock()))
            await self.renew()
            self._report(None)

    async def close(self) -> None:
        """Finishes the writes under way, and closes the store."""
        if self._flushing:
            await self._flushing
        with suppress(StoreDown):
            await self.write(self.store.check)
        for threads in (self._writer, self._readers):
            await asyncio.to_thread(threads.shutdown)
        self.store.close()

    def _flush_soon(self) -> None:
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())

    async def _flush(self) -> None:
        while self._queue or self._leases:
            group, self._queue = self._queue[:GROUP], self._queue[GROUP:]
            leases, self._leases = self._leases, {}
            started = time.perf_counter()
            outcomes: Sequence[Exception | None]
            try:
                outcomes = await self.write(self._commit, leases, [rows for rows, _ in group])
            except Exception as error:
                # Those still queued would only wait for the same failure.
                group, self._queue = group + self._queue, []
                self._leases = leases | self._leases
                _settle(group, [error] * len(group))
                break
            self._metrics.commit_seconds.observe(time.perf_counter() - started)
            _settle(group, outcomes)
        self._flushing = None

    def _commit(
        self, leases: dict[tuple[str, int], bool], commands: list[list[Row]]
    ) -> list[Exception | None]:
        if leases:
            self.store.lease(self.node, self.clock() + LEASE_SECONDS, leases)
        return self._append(commands) if commands else []

    def _append(self, commands: list[list[Row]]) -> list[Exception | None]:
        """One table's lost race, or damage, must not undo the others': halve the group."""
        try:
            self.store.append([row for rows in commands for row in rows])
        except (Conflict, Damaged) as error:
            if half := len(commands) // 2:
                return self._append(commands[:half]) + self._append(commands[half:])
            return [error]
        return [None] * len(commands)

    def _report(self, trouble: str | None) -> None:
        if trouble and not self.trouble:
            log.error("cannot write to %s, so commands are refused: %s", self.store.name, trouble)
        elif self.trouble and not trouble:
            log.warning("%s takes writes again", self.store.name)
        self.trouble = trouble


def _settle(
    group: list[tuple[list[Row], asyncio.Future[None]]], outcomes: Sequence[Exception | None]
) -> None:
    for (_, stored), error in zip(group, outcomes, strict=True):
        if stored.cancelled():
            continue
        if error:
            stored.set_exception(error)
        else:
            stored.set_result(None)
