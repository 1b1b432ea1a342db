"""Where tables' logs are kept, and what can go wrong there."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from unomesa.rooms import CommandRefused, DamagedLog, Room, Stored, Venue, lacks_history

LAST = 2**31 - 1  # no log is longer

Pages = Callable[[str], Iterator[list[Stored]]]
"""Given a code, a log under it. The first page is the first entry alone."""


class Receipt(NamedTuple):
    """Names a command, so that it is known when it comes again. Both parts are digests."""

    command: int  # of the id that its sender made up
    content: int  # of who sent it and what it said


class StoreDown(Exception):
    """The store did not answer. A write may or may not have been stored."""

    code = "unavailable"  # as whoever was waiting is told


class Conflict(Exception):
    """Another entry has this place in the log, or this command id. Nothing was stored."""


class Damaged(Exception):
    """A table's log cannot be read."""


class Logs(ABC):
    """Others may write here too: another node, or another tab. An entry's seq settles any race."""

    @property
    def trouble(self) -> str | None:
        """Why writes are failing, if that is known to last."""
        return None

    @abstractmethod
    async def append(
        self, code: str, entries: Sequence[Stored], receipt: Receipt | None = None
    ) -> None:
        """Stores all the entries durably, or none. Raises Conflict or StoreDown."""

    @abstractmethod
    async def read(self, code: str, first: int | None = None, last: int = LAST) -> list[Stored]:
        """The entries with these seqs and all between. By default, from the last checkpoint."""

    @abstractmethod
    async def receipt(self, code: str, command: int) -> tuple[Stored, Receipt] | None:
        """The first entry and the receipt of the stored command with this id, if there is one."""

    async def opened_by(self, command: int) -> tuple[str, Receipt] | None:
        """The code and the receipt of the table that the command with this id opened, if any."""
        return None

    async def delete(self, code: str) -> None:
        """Removes a table, with all its history."""
        raise CommandRefused("needs_server")

    async def load(self, code: str, venue: Venue) -> Room:
        """The Room as stored. Raises DamagedLog or NewerLog."""
        if not (entries := await self.read(code)):
            raise CommandRefused("no_such_table")
        room, outdated = Room.load(entries, venue), lacks_history(entries[0]["checkpoint"])
        if outdated:
            with suppress(DamagedLog):  # then its last checkpoint is all that it allows
                room = Room.load(await self.read(code, 1), venue)
        room.write_bookkeeping(checkpoint=outdated)
        return room

    async def opened_with(self, seed: int) -> list[str]:
        """The codes of at least the tables whose first entry has this seed."""
        return []

    async def add_table(self, wanted: str | None, pages: Pages) -> str:
        """Stores a whole log or none of it, perhaps under the code wanted. Returns its code."""
        raise CommandRefused("needs_server")

    # The past. A store with an index has quicker ways.

    async def play(self, code: str, first: int, last: int) -> list[Stored]:
        """At least the deals and moves between two seqs."""
        return await self.read(code, first, last)

    async def filings(self, code: str) -> list[Stored]:
        """The entries that file matches, oldest first. A corrected match is filed again."""
        return [entry for entry in await self.read(code, 1) if entry["type"] == "filed"]

    async def filed(self, code: str, match: int) -> Stored | None:
        """The last entry that files this match."""
        found = [one for one in await self.filings(code) if one["summary"]["number"] == match]
        return found[-1] if found else None

    async def summaries(self, code: str) -> list[dict[str, Any]]:
        """The results by number, but for those of matches in which no round was finished."""
        latest = {one["summary"]["number"]: one["summary"] for one in await self.filings(code)}
        return [summary for _, summary in sorted(latest.items()) if summary["rounds"] != []]

    # Only where several nodes serve one table.

    def lease(self, code: str, player: int, *, here: bool) -> None:  # noqa: B027
        """Notes an arrival or a departure, ahead of any entry appended after it."""

    async def elsewhere(self, codes: Collection[str]) -> dict[str, set[int]]:
        """Who is at these tables through other nodes."""
        return {code: set() for code in codes}

    async def set_aside(self, code: str, damage: str) -> None:  # noqa: B027
        """Notes, for whoever looks after the store, that a log cannot be read."""
