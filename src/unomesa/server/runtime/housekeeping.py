"""What a node does by itself: follow the other nodes, keep its leases, and tidy up."""

from __future__ import annotations

import asyncio
import logging
import math
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import date

from unomesa.server.runtime import unfinished
from unomesa.server.runtime.journal import LEASE_SECONDS
from unomesa.server.runtime.node import Node
from unomesa.server.store import SqliteStore, Store, StoreDown, backups

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
POLL_BATCH = 100  # tables looked at before moves get their turn again
IDLE_SECONDS = 60.0  # after which a table that no one is at leaves memory
MISSING_SECONDS = 5.0  # the same, for one that could not be loaded
DAY = 24 * 3600
NEARLY_FULL = 0.9  # of --max-tables


@asynccontextmanager
async def running(node: Node) -> AsyncIterator[None]:
    """Does a node's housekeeping for as long as the block lasts, and then closes the node."""
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def on_append(code: str, seq: int) -> None:
        if code in node.tables:
            loop.call_soon_threadsafe(follow, node, code, seq)

    listener = threading.Thread(
        target=node.journal.store.listen, args=(on_append, stop), daemon=True
    )
    listener.start()
    schedule = [
        (tick, 1.0),
        (poll, POLL_SECONDS),
        (renew, LEASE_SECONDS / 3),
        (count, 30.0),
        (sweep, 30.0),
        (expire, 3600.0),
        (warn_if_full, 3600.0),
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
        elif room is None or table.behind:
            if table.in_use:
                table.refresh()
        else:
            heads[code] = room.seq
            here = table.presence.players(room)
            if here - room.attendance.present:
                table.refresh()
            elif others := room.attendance.present - here:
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
        for code, others in (await node.logs.elsewhere(not_here)).items():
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
    node.logs.count = await journal.read(journal.store.count)
    node.metrics.damaged.set(len(await journal.read(journal.store.damaged)))
    node.limits.forget_idle()


async def sweep(node: Node) -> None:
    """Removes what a deletion or an import has left behind."""
    await unfinished.sweep(node.journal)


async def expire(node: Node) -> None:
    """With --keep-days, deletes abandoned tables."""
    journal, days = node.journal, node.settings.keep_days
    if days is not None:
        since = await journal.write(_days_run, journal.store, node.clock(), math.ceil(days))
        if since is not None:
            await clear(node, since)
    await journal.write(journal.store.drop_leases, node.clock() - DAY)


def _days_run(store: Store, now: float, count: int) -> float | None:
    """Notes today. When the last `count` days before it on which a server ran began, if so many.

    A year switched off, or a clock that is years wrong, thus counts as one day. A restored backup
    has no such days yet.
    """
    today = int(now // DAY)
    noted = map(int, (store.setting("days_run") or "").split())
    days = [*(day for day in noted if day != today), today][-count - 1 :]
    store.keep("days_run", " ".join(map(str, days)))
    return min(days) * DAY if len(days) > count else None


async def clear(node: Node, since: float) -> int:
    """Deletes the tables that are not kept and have been quiet since then. Returns how many."""
    journal, store, gone = node.journal, node.journal.store, 0
    for code in await journal.read(store.idle, since):
        # One at a time, so that moves go on between them.
        if not node.draining and await journal.write(store.expire, code, since):
            node.logs.count, gone = node.logs.count - 1, gone + 1
            log.info("table %s was cleared away", code)
    if gone:
        await sweep(node)
        await journal.write(store.wipe)
    return gone


async def nearly_full(node: Node) -> str | None:
    """What the server is about to run out of: "tables" or "disk"."""
    if node.logs.count >= NEARLY_FULL * node.settings.max_tables:
        return "tables"
    return "disk" if await node.journal.read(node.journal.store.short_of_space) else None


async def warn_if_full(node: Node) -> None:
    """For an owner who never opens their page."""
    if short_of := await nearly_full(node):
        cause = "--max-tables is nearly reached" if short_of == "tables" else "the disk is filling"
        log.warning("%s; the owner can clear old tables under All tables", cause)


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
