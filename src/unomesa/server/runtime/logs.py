"""The tables' logs in SQL, as `hosting` asks for them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from unomesa.hosting.logs import LAST, Conflict, Damaged, Logs, Pages, Receipt
from unomesa.rooms import CommandRefused, DamagedLog, Room, Stored, Venue, lacks_history, new_code
from unomesa.server.runtime import unfinished
from unomesa.server.runtime.journal import Journal, rows_of
from unomesa.server.runtime.metrics import Metrics
from unomesa.server.runtime.unfinished import Unfinished
from unomesa.server.store import Store

T = TypeVar("T")

MOST_WAITING = 32  # long reads
_PAGE = 2000  # entries read at once, in going through a whole log
_SUMMARIES = 200  # results read at once


class SqlLogs(Logs):
    """Long reads take turns, which bounds their memory and leaves the other threads to play."""

    def __init__(self, journal: Journal, metrics: Metrics, clock: Callable[[], float]) -> None:
        self._journal, self._store = journal, journal.store
        self._metrics, self._clock = metrics, clock
        self._turn, self._waiting = asyncio.Lock(), 0
        self.count = self._store.count()  # of tables; other nodes' new ones are added later

    @property
    def trouble(self) -> str | None:
        return self._journal.trouble

    async def append(
        self, code: str, entries: Sequence[Stored], receipt: Receipt | None = None
    ) -> None:
        try:
            await self._journal.append(rows_of(code, entries, receipt))
        except Conflict:
            self._metrics.conflicts.inc()
            raise
        self.count += entries[0]["seq"] == 1

    async def read(self, code: str, first: int | None = None, last: int = LAST) -> list[Stored]:
        found = await self._journal.read(self._store.read, code, first, last - (first or 1) + 1)
        return [entry for _, entry in found]

    async def receipt(self, code: str, command: int) -> tuple[Stored, Receipt] | None:
        return await self._journal.read(self._store.receipt, code, command)

    async def opened_by(self, command: int) -> tuple[str, Receipt] | None:
        return await self._journal.read(self._store.opened_by, command)

    async def delete(self, code: str) -> None:
        await self._journal.write(self._store.delete, code)
        self.count -= 1
        await unfinished.sweep(self._journal)
        await self._journal.write(self._store.wipe)

    async def load(self, code: str, venue: Venue) -> Room:
        return await self._journal.read(rebuild, self._store, code, venue)

    async def opened_with(self, seed: int) -> list[str]:
        return await self._journal.read(self._store.opened_with, seed)

    async def add_table(self, wanted: str | None, pages: Pages) -> str:
        journal, attempts = self._journal, count()
        while not (table := await Unfinished.claim(journal, wanted or new_code(next(attempts)))):
            wanted = None
        rows = (rows_of(table.code, page) for page in pages(table.code))
        try:
            [opening] = await asyncio.to_thread(next, rows)
            while page := await asyncio.to_thread(next, rows, None):
                await table.add(page)
        except (ValueError, TypeError, LookupError):  # it plays, but holds what no database takes
            raise CommandRefused("bad_table_file") from None
        # The row's time is what expiry goes by, and the table has only now come here.
        await table.add([opening._replace(at=self._clock())])
        self.count += 1
        return table.code

    async def play(self, code: str, first: int, last: int) -> list[Stored]:
        return await self.in_turn(lambda: self._store.play(code, first, last))

    async def filed(self, code: str, match: int) -> Stored | None:
        found: Stored | None = await self.in_turn(lambda: self._store.filed(code, match))
        return found

    async def summaries(self, code: str) -> list[dict[str, Any]]:
        def by_pages() -> list[dict[str, Any]]:
            pages = [self._store.summaries(code, _SUMMARIES)]
            while pages[-1]:
                pages.append(self._store.summaries(code, _SUMMARIES, before=pages[-1][0]["number"]))
            return [summary for page in reversed(pages) for summary in page]

        return await self.in_turn(by_pages)

    def lease(self, code: str, player: int, *, here: bool) -> None:
        self._journal.lease(code, player, here=here)

    async def elsewhere(self, codes: Collection[str]) -> dict[str, set[int]]:
        journal = self._journal
        return await journal.read(self._store.elsewhere, journal.node, codes, self._clock())

    async def set_aside(self, code: str, damage: str) -> None:
        await self._journal.write(self._store.mark, code, damage)

    async def in_turn(self, work: Callable[[], T]) -> T:
        """Runs something long on a thread."""
        if self._waiting >= MOST_WAITING:
            raise CommandRefused("slow_down")
        self._waiting += 1
        try:
            async with self._turn:
                return await self._journal.read(work)
        except Damaged:
            raise CommandRefused("table_damaged") from None
        finally:
            self._waiting -= 1


def rebuild(store: Store, code: str, venue: Venue) -> Room:
    """The Room as stored, with any entries that an older log owes waiting to be taken."""
    found = store.read(code)
    room, outdated = _built(code, found, venue), lacks_history(found[0][1]["checkpoint"])
    if outdated:
        with suppress(Damaged, DamagedLog):  # then its last checkpoint is all that it allows
            room = replay_whole(store, code, venue)
    room.write_bookkeeping(checkpoint=outdated)
    return room


def replay_whole(store: Store, code: str, venue: Venue) -> Room:
    """The Room from its very first entry."""
    room = _built(code, store.read(code, 1, _PAGE), venue)
    while page := store.read(code, room.seq + 1, _PAGE):
        for _, entry in page:
            room.follow(entry)
    return room


def _built(code: str, found: list[tuple[int, Any]], venue: Venue) -> Room:
    if not found:
        raise CommandRefused("no_such_table")
    room = Room.load([entry for _, entry in found], venue)
    if (room.code, room.seq) != (code, found[-1][0]):
        raise Damaged("an entry is out of place")
    return room
