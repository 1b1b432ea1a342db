"""Logs that are being imported or deleted, a page at a time so that play goes on between pages.

A table exists only while it has its first entry. That is stored last and deleted first, so whatever
stops the work, no one ever sees part of a table, and `sweep` removes the rest.
"""

from __future__ import annotations

import secrets
from contextlib import suppress

from unomesa.server.runtime.journal import Journal
from unomesa.server.store import Claim, Conflict, Row

CLAIM_SECONDS = 60.0  # with no page for so long, its work has stopped


class Unfinished:
    """A code with no table, held for one piece of work. If another takes it, Conflict is raised."""

    def __init__(self, journal: Journal, code: str) -> None:
        self.code, self._journal, self._holder = code, journal, secrets.token_hex(8)

    @classmethod
    async def claim(cls, journal: Journal, code: str) -> Unfinished | None:
        """Takes the code, and removes what was left under it. None if a table has it."""
        table = cls(journal, code)
        if not await journal.write(journal.store.claim, table._claim()):
            return None
        while await journal.write(journal.store.scrap, table._claim()):
            pass
        return table

    async def add(self, rows: list[Row]) -> None:
        """Stores a page. The one with the first entry makes it a table."""
        await self._journal.write(self._journal.store.stage, self._claim(), rows)

    async def release(self) -> None:
        """Gives up a code with nothing under it."""
        await self._journal.write(self._journal.store.release, self._claim())

    def _claim(self) -> Claim:
        return Claim(self.code, self._holder, self._journal.clock() + CLAIM_SECONDS)


async def sweep(journal: Journal) -> None:
    """Removes the rest of each deleted table, and of each import that stopped."""
    for code, until in (await journal.read(journal.store.unfinished)).items():
        # A claim that ends far ahead was made before the clock was set back.
        if not 0 < until - journal.clock() < 2 * CLAIM_SECONDS:
            with suppress(Conflict):
                if left := await Unfinished.claim(journal, code):
                    await left.release()
