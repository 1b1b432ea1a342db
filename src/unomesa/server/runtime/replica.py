"""This node's copy of one table, kept equal to the stored log."""

from __future__ import annotations

import logging
from contextlib import suppress
from typing import Any

from unomesa.rooms import CommandRefused, DamagedLog, NewerLog, Room, Timing, lacks_history
from unomesa.server.runtime.journal import Journal, rows_of
from unomesa.server.runtime.refusals import ServerRefused
from unomesa.server.store import Conflict, Damaged, Receipt, Store

log = logging.getLogger(__name__)


_PAGE = 2000  # entries read at once, in going through a whole log


def rebuild(store: Store, code: str, timing: Timing) -> Room:
    """The Room as stored, with any entries that an older log owes waiting to be taken."""
    found = store.read(code)
    room, outdated = _built(code, found, timing), lacks_history(found[0][1]["checkpoint"])
    if outdated:
        with suppress(Damaged, DamagedLog):  # then its last checkpoint is all that it allows
            room = replay_whole(store, code, timing)
    room.file_away(checkpoint=outdated)
    return room


def replay_whole(store: Store, code: str, timing: Timing) -> Room:
    """The Room from its very first entry."""
    room = _built(code, store.read(code, 1, _PAGE), timing)
    while page := store.read(code, room.seq + 1, _PAGE):
        for _, entry in page:
            room.follow(entry)
    return room


def _built(code: str, found: list[tuple[int, Any]], timing: Timing) -> Room:
    if not found:
        raise CommandRefused("no_such_table")
    room = Room.load([entry for _, entry in found], timing)
    if (room.code, room.seq) != (code, found[-1][0]):
        raise Damaged("an entry is out of place")
    return room


class Replica:
    """A Room changes before its entries are stored, so on any doubt it is dropped and reloaded.

    The caller takes turns: nothing may look at the Room while `store` is under way.
    """

    __slots__ = ("_journal", "_timing", "code", "damage", "ours", "room", "seq")

    def __init__(self, code: str, journal: Journal, timing: Timing) -> None:
        self.code, self._journal, self._timing = code, journal, timing
        self.room: Room | None = None
        self.seq = 0  # the last entry that this node has read, or has sent to be stored
        self.ours = True  # no other node has written since this one did
        self.damage: str | None = None

    async def load(self) -> Room:
        """Rebuilds the Room from its last checkpoint."""
        self.room = None
        if self.damage is not None:
            raise ServerRefused("table_damaged")
        try:
            room = await self._journal.read(rebuild, self._journal.store, self.code, self._timing)
        except NewerLog:
            raise ServerRefused("table_newer") from None
        except (Damaged, DamagedLog) as error:
            await self._set_aside(str(error))
            raise ServerRefused("table_damaged") from None
        if entries := room.take_entries():
            try:
                await self.store(room, entries, None)
            except Conflict:
                return await self.load()
        self.room, self.seq = room, room.seq
        return room

    async def catch_up(self, room: Room) -> bool:
        """Follows what other nodes have written. False if there was nothing."""
        try:
            # From our own last entry, to notice a log that has expired or been restored.
            found = await self._journal.read(self._journal.store.read, self.code, room.seq)
            if len(found) == 1:
                return False
            self.room, self.ours = None, False
            for _, entry in found[1:]:
                room.follow(entry)
            self.room, self.seq = room if found else None, room.seq
        except (Damaged, DamagedLog, NewerLog):
            self.room = None  # loading it says what is wrong
        return True

    async def store(self, room: Room, entries: list[Any], receipt: Receipt | None) -> None:
        """Makes the Room's new entries durable, or raises Conflict or StoreDown."""
        self.room, self.seq = None, room.seq
        try:
            await self._journal.append(rows_of(self.code, entries, receipt))
        except Damaged as error:
            await self._set_aside(str(error))
            raise ServerRefused("table_damaged") from None
        self.room, self.ours = room, True

    async def first_time(self, receipt: Receipt) -> dict[str, Any] | None:
        """The entry that this same command made when it came before, if it did."""
        found = await self._journal.read(self._journal.store.receipt, self.code, receipt.command)
        if found and found[1] != receipt:
            raise CommandRefused("id_reused")
        return found[0] if found else None

    async def _set_aside(self, damage: str) -> None:
        self.damage = damage
        log.error("table %s is damaged and has been set aside: %s", self.code, damage)
        await self._journal.write(self._journal.store.mark, self.code, damage)
