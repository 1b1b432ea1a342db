"""This process's copy of one table, kept equal to the stored log."""

from __future__ import annotations

import logging

from unomesa.hosting.logs import Conflict, Damaged, Receipt
from unomesa.hosting.platform import Platform
from unomesa.rooms import CommandRefused, DamagedLog, NewerLog, Room, Stored

log = logging.getLogger(__name__)


class Replica:
    """A Room changes before its entries are stored, so on any doubt it is dropped and reloaded.

    The caller takes turns: nothing may look at the Room while `store` is under way.
    """

    __slots__ = ("_logs", "_venue", "code", "damage", "ours", "room", "seq")

    def __init__(self, code: str, platform: Platform) -> None:
        self.code, self._logs, self._venue = code, platform.logs, platform.venue
        self.room: Room | None = None
        self.seq = 0  # the last entry that was read here, or has been sent to be stored
        self.ours = True  # nobody else has written since this process did
        self.damage: str | None = None

    async def load(self) -> Room:
        """Rebuilds the Room from its last checkpoint."""
        self.room = None
        if self.damage is not None:
            raise CommandRefused("table_damaged")
        try:
            room = await self._logs.load(self.code, self._venue)
        except NewerLog:
            raise CommandRefused("table_newer") from None
        except (Damaged, DamagedLog) as error:
            raise await self._set_aside(error) from None
        if entries := room.take_entries():
            try:
                await self.store(room, entries, None)
            except Conflict:
                return await self.load()
        self.room, self.seq = room, room.seq
        return room

    async def catch_up(self, room: Room) -> bool:
        """Follows what others have written. False if there was nothing."""
        try:
            # From our own last entry, to notice a log that has been deleted or restored.
            found = await self._logs.read(self.code, room.seq)
            if len(found) == 1:
                return False
            self.room, self.ours = None, False
            for entry in found[1:]:
                room.follow(entry)
            self.room, self.seq = room if found else None, room.seq
        except (Damaged, DamagedLog, NewerLog):
            self.room = None  # loading it says what is wrong
        return True

    async def store(self, room: Room, entries: list[Stored], receipt: Receipt | None) -> None:
        """Makes the Room's new entries durable, or raises Conflict or StoreDown."""
        self.room, self.seq = None, room.seq
        try:
            await self._logs.append(self.code, entries, receipt)
        except Damaged as error:
            raise await self._set_aside(error) from None
        self.room, self.ours = room, True

    async def first_time(self, receipt: Receipt) -> Stored | None:
        """The entry that this same command made when it came before, if it did."""
        found = await self._logs.receipt(self.code, receipt.command)
        if found and found[1] != receipt:
            raise CommandRefused("id_reused")
        return found[0] if found else None

    async def _set_aside(self, error: Exception) -> CommandRefused:
        self.damage = str(error)
        log.error("table %s is damaged and has been set aside: %s", self.code, error)
        await self._logs.set_aside(self.code, self.damage)
        return CommandRefused("table_damaged")
