"""A table in this node's memory. One change at a time, stored before anyone is told."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from unomesa.rooms import CommandRefused, Held, Room
from unomesa.server.runtime.alarm import Alarm
from unomesa.server.runtime.presence import Presence
from unomesa.server.runtime.replica import Replica
from unomesa.server.runtime.viewer import Viewer
from unomesa.server.store import Conflict, Receipt

if TYPE_CHECKING:
    from unomesa.server.runtime.node import Node

CLOCK_SKEW = 2.0  # seconds by which the clocks of two nodes may differ

Action = Callable[[Room, float], Any]


class Change(NamedTuple):
    """A change that is stored. Read `room` before the next await."""

    room: Room
    reply: Any = None
    before: dict[str, Any] | None = None  # the entry it made then, if this was a resend
    stored: bool = False  # it wrote to the log


class LiveTable:
    """Commands, presence and timers all go through `change`."""

    def __init__(self, code: str, node: Node) -> None:
        self.code, self._node = code, node
        self.replica = Replica(code, node.journal, node.timing)
        self.presence = Presence(code, node.journal, node.clock)
        self.alarm = Alarm(self, node)
        self.viewers: set[Viewer] = set()
        self.used_at = node.clock.awake()
        self.skipped = node.clock.skipped  # the clock's jumps that the log has allowed for
        self.stalled = False  # some background work failed, and is still owed
        self._turn = asyncio.Lock()
        self._shown = 0  # the last seq that everyone here was told of
        self._waiting: set[asyncio.Future[None]] = set()
        self._checked = False  # the log's account of who is present, since loading
        self._refreshing = False

    @property
    def busy(self) -> bool:
        """A change is under way."""
        return self._turn.locked()

    @property
    def in_use(self) -> bool:
        """Someone here would miss this table."""
        return bool(self.viewers or self.presence or self._waiting or self.busy)

    async def read(self, *, fresh: bool = False) -> Room:
        """The Room as stored; `fresh` asks the store for news. Read it before the next await."""
        async with self._turn:
            room = await self._room()
            if fresh and await self.replica.catch_up(room):
                room = await self._room()
            return room

    async def change(
        self, act: Action, receipt: Receipt | None = None, seal: Callable[[Any], str] | None = None
    ) -> Change:
        """Does `act` to the Room and stores the result, exactly once for each receipt."""
        while True:
            async with self._turn:
                try:
                    if outcome := await self._attempt(act, receipt, seal):
                        return outcome
                    continue
                except Held as held:
                    delay = held.until - self._node.clock()
            await self.next_change(delay)

    async def next_change(self, within: float) -> None:
        """Returns when the table changes, or after so many seconds."""
        changed = asyncio.get_running_loop().create_future()
        self._waiting.add(changed)
        try:
            await asyncio.wait([changed], timeout=max(within, 0.001))
        finally:
            self._waiting.discard(changed)

    def wake(self) -> None:
        """Ends every `next_change`."""
        for changed in self._waiting:
            if not changed.done():
                changed.set_result(None)

    async def attend(self) -> None:
        """Brings the log's account of who is present into line with the nodes' leases."""
        async with self._turn:
            while not await self._attend(await self._room()):
                pass

    def refresh(self) -> None:
        """Soon, catches up with the log and with who is present."""
        if not self._refreshing:
            self._refreshing = True
            self._node.spawn(self._refresh(), self)

    async def delete(self) -> None:
        """Removes it from the store. Whoever is here is then told that there is no such table."""
        async with self._turn:
            journal = self._node.journal
            if not await journal.read(journal.store.read, self.code, 1, 1):
                raise CommandRefused("no_such_table")
            await journal.write(journal.store.delete, self.code)
            self.replica.room = self.replica.damage = None
            self.alarm.set(None)
        self.wake()
        self.refresh()

    def close(self) -> None:
        """Lets go of the table. The log has everything."""
        self.alarm.set(None)
        self.presence.clear()

    async def _room(self) -> Room:
        while True:
            room = self.replica.room or await self.replica.load()
            if self._node.journal.trouble:
                break
            if not await self._follow_clock(room):
                continue
            if self._checked:
                break
            # The log may list people whose node has died since. They leave before anyone arrives,
            # or a table left for a week would find all its deadlines passed.
            self._checked = await self._attend(room, self.presence.leased)
        if room.seq != self._shown:
            self._tell(room)
        return room

    async def _follow_clock(self, room: Room) -> bool:
        """Moves the table's waits by any jump of the clock. False if another node wrote first."""
        clock = self._node.clock
        now, skipped = clock(), clock.skipped
        jump, since = skipped - self.skipped, now - room.changed_at
        if abs(since) < abs(jump) / 2:
            jump = 0  # another node has written since the jump, and allowed for it
        if since < jump - CLOCK_SKEW and since < -CLOCK_SKEW:
            jump = since  # it was set back while no node was running
        if jump:
            room.clock_moved(jump, now)
            if not await self._store(room, room.take_entries(), None):
                return False
        self.skipped = skipped
        return True

    async def _attempt(
        self, act: Action, receipt: Receipt | None, seal: Callable[[Any], str] | None
    ) -> Change | None:
        """None asks for another try, on a Room that has caught up."""
        room = await self._room()
        refusal: CommandRefused | Held | None = None
        try:
            reply = act(room, self._node.clock())
        except (CommandRefused, Held) as error:
            refusal, reply = error, None
        except Exception:
            self.replica.room = None  # it may be half changed
            raise
        if entries := room.take_entries():
            if seal and reply is not None:
                entries[0] = entries[0] | {"sealed": seal(reply)}
            if await self._store(room, entries, receipt):
                return Change(room, reply, stored=True)
        # Nothing was stored. This may be a resend, or this node may be behind the sender.
        before = await self.replica.first_time(receipt) if receipt else None
        behind = self.replica.room is None or await self.replica.catch_up(room)
        if before is not None:
            return Change(await self._room(), before=before)
        if behind:
            return None
        if refusal:
            raise refusal
        return Change(room, reply)

    async def _attend(self, room: Room, here: set[int] | None = None) -> bool:
        """False if another node wrote first."""
        node = self._node
        if here is None:
            here = self.presence.players(room)
        away = room.present - here
        if away:
            # Read after the log was, so it has the lease behind any arrival that the log shows.
            away -= (await node.elsewhere([self.code]))[self.code]
        if node.draining:
            away = set()  # they are on their way to another node, or back to this one
        room.attend((room.present - away) | here, node.clock())
        entries = room.take_entries()
        return not entries or await self._store(room, entries, None)

    async def _store(self, room: Room, entries: list[Any], receipt: Receipt | None) -> bool:
        try:
            await self.replica.store(room, entries, receipt)
        except Conflict:
            self._node.metrics.conflicts.inc()
            return False
        self._tell(room)
        return True

    def _tell(self, room: Room) -> None:
        self._shown = room.seq
        now = self._node.clock()
        self.used_at = now - self._node.clock.skipped
        for viewer in self.viewers:
            if not viewer.closed.done():
                viewer.show(room, now)
        self.wake()
        self.alarm.set(room.due_at())

    async def _refresh(self) -> None:
        async with self._turn:
            self._refreshing = self.stalled = False
            if self.replica.room:
                await self.replica.catch_up(self.replica.room)
            while not await self._attend(room := await self._room()):
                pass
            self.alarm.set(room.due_at())
