"""What a node does by itself: follow the other nodes, keep its leases, and tidy up."""

from __future__ import annotations

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import date

from unomesa.server.runtime.journal import LEASE_SECONDS
from unomesa.server.runtime.node import Node
from unomesa.server.store import SqliteStore, StoreDown, backups

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
POLL_BATCH = 100  # tables looked at before moves get their turn again
IDLE_SECONDS = 60.0  # after which a table that no one is at leaves memory
MISSING_SECONDS = 5.0  # the same, for one that could not be loaded
DAY = 24 * 3600


@asynccontextmanager
async def running(node: Node) -> AsyncIterator[None]:
    """Does a node's housekeeping for as long as the block lasts, and then closes the node."""
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def hint(code: str, seq: int) -> None:
        if code in node.tables:
            loop.call_soon_threadsafe(follow, node, code, seq)

    listener = threading.Thread(target=node.journal.store.listen, args=(hint, stop), daemon=True)
    listener.start()
    schedule = [
        (tick, 1.0),
        (poll, POLL_SECONDS),
        (renew, LEASE_SECONDS / 3),
        (count, 30.0),
        (expire, 3600.0),
        (back_up, 3600.0),
    ]
    tasks = [asyncio.create_task(_repeat(task, node, seconds)) for task, seconds in schedule]
    try:
        yield
    finally:
        stop.set()
        for task in tasks:
            task.cancel()
        await node.close()
        await asyncio.to_thread(listener.join, 1)


def follow(node: Node, code: str, seq: int) -> None:
    """Acts on a notification. The node hears its own too, and has those already."""
    table = node.tables.get(code)
    if table and table.replica.seq < seq:
        table.refresh()


async def poll(node: Node) -> None:
    """Finds what no notification told: new entries, lapsed leases, and work that failed."""
    await node.journal.probe()  # while the database is down, this is as far as it gets
    now = node.clock.awake()
    heads: dict[str, int] = {}
    not_here: dict[str, set[int]] = {}
    for place, (code, table) in enumerate(list(node.tables.items()), 1):
        if place % POLL_BATCH == 0:
            await asyncio.sleep(0)
        room = table.replica.room
        table.presence.lapse()
        if not table.in_use and now - table.used_at > (IDLE_SECONDS if room else MISSING_SECONDS):
            node.tables.pop(code).close()
        elif table.busy:
            heads[code] = table.replica.seq
        elif room is None or table.stalled or table.skipped != node.clock.skipped:
            if table.in_use:
                table.refresh()
        else:
            heads[code] = room.seq
            here = table.presence.players(room)
            if here - room.present:
                table.refresh()
            elif others := room.present - here:
                not_here[code] = others
    await _ask_the_store(node, heads, not_here)


async def _ask_the_store(node: Node, heads: dict[str, int], not_here: dict[str, set[int]]) -> None:
    """Refreshes the tables whose log has moved on, or whose other players' leases have lapsed."""
    journal = node.journal
    if heads:
        for code, seq in (await journal.read(journal.store.moved, heads)).items():
            # A log that grew may hold only this node's own writes; one that shrank has expired.
            if (live := node.tables.get(code)) and (seq > live.replica.seq or seq == 0):
                live.refresh()
    if not_here:
        for code, others in (await node.elsewhere(not_here)).items():
            if not_here[code] - others and code in node.tables:
                node.tables[code].refresh()


async def tick(node: Node) -> None:
    """Reads the clock, so that only sleep leaves a gap between two readings."""
    node.clock()


async def renew(node: Node) -> None:
    """Keeps this node's players present."""
    await node.journal.renew()


async def count(node: Node) -> None:
    """Counts the tables that all nodes have stored."""
    journal = node.journal
    node.stored = await journal.read(journal.store.count)
    node.metrics.damaged.set(len(await journal.read(journal.store.damaged)))
    node.limits.forget_idle()


async def expire(node: Node) -> None:
    """Deletes abandoned tables, one at a time so that moves go on between them."""
    journal, store = node.journal, node.journal.store
    since = node.clock() - node.settings.keep_days * DAY
    for code in await journal.read(store.last_changes, since):
        if await journal.write(store.expire, code, since):
            node.stored -= 1
            log.info("table %s expired", code)
    await journal.write(store.drop_leases, node.clock() - DAY)


async def back_up(node: Node) -> None:
    """Keeps a few daily copies of a SQLite file. PostgreSQL has tools of its own."""
    if isinstance(store := node.journal.store, SqliteStore):
        try:
            await node.journal.read(backups.rotate, store, date.fromtimestamp(node.clock()))
        except (OSError, StoreDown) as error:
            log.warning("no backup was made in %s: %s", backups.folder_of(store), error)


async def _repeat(task: Callable[[Node], Awaitable[None]], node: Node, seconds: float) -> None:
    while True:
        try:
            await task(node)
        except StoreDown:
            pass  # the journal reports it, once
        except Exception:
            log.exception("the %s task failed", task.__name__)
        await asyncio.sleep(seconds)
