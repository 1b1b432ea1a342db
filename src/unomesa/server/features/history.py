"""Past play, read from a table's log in proportion to what is asked for."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import Request

from unomesa.rooms import CommandRefused, Room, Stored
from unomesa.rooms.results.standings import RECENT_MATCHES
from unomesa.server.runtime.journal import Journal
from unomesa.server.runtime.refusals import ServerRefused
from unomesa.server.store import Damaged

T = TypeVar("T")

MOST_WAITING = 32
_PAGE = 200


class History:
    """Heavy reads take turns, which bounds their memory and leaves the other readers to play."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._store = journal, journal.store
        self._turn, self._waiting = asyncio.Lock(), 0

    async def match(
        self, room: Room, number: int | None, make: Callable[[list[Stored], int], T]
    ) -> T:
        """What `make` gives for the deals and moves of one match: the latest, unless named."""
        code, (latest, span) = room.code, room.latest_match()
        wanted = latest if number is None else number

        def read() -> T:
            if wanted == latest and span:
                return make(self._store.play(code, *span), wanted)
            filed = self._store.filed(code, wanted) if 0 < wanted <= latest else None
            if filed is None:
                raise CommandRefused("no_record")
            return make(self._store.play(code, *filed["span"]), wanted)

        return await self.heavy(read)

    async def recent(self, code: str) -> list[dict[str, Any]]:
        """The summaries of the latest matches, oldest first."""
        return await self._journal.read(self._store.summaries, code, RECENT_MATCHES)

    async def every(self, code: str, make: Callable[[list[dict[str, Any]]], T]) -> list[T]:
        """What `make` gives for all the summaries, a page at a time and oldest first."""

        def read() -> list[T]:
            made: list[T] = []
            page = self._store.summaries(code, _PAGE)
            while page:
                made.insert(0, make(page))
                page = self._store.summaries(code, _PAGE, before=page[0]["number"])
            return made

        return await self.heavy(read)

    async def heavy(self, read: Callable[[], T]) -> T:
        """Runs a long read on a thread, in its turn."""
        if self._waiting >= MOST_WAITING:
            raise CommandRefused("slow_down")
        self._waiting += 1
        try:
            async with self._turn:
                return await self._journal.read(read)
        except Damaged:
            raise ServerRefused("table_damaged") from None
        finally:
            self._waiting -= 1


def history_of(request: Request) -> History:
    """The node's one."""
    history: History = request.app.state.history
    return history
