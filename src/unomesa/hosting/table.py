"""A table in memory. One change at a time, stored before anyone is told."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from unomesa.hosting.alarm import Alarm
from unomesa.hosting.logs import Conflict, Receipt, StoreDown
from unomesa.hosting.platform import Platform, Signal, Work, choose_at_once
from unomesa.hosting.presence import Presence
from unomesa.hosting.replica import Replica
from unomesa.hosting.viewer import Viewer
from unomesa.rooms import BotRequest, CommandRefused, Held, Room, Stored

log = logging.getLogger(__name__)

CLOCK_SKEW = 2.0  # seconds by which the clocks of two nodes may differ
# Every process that holds a table sets its alarm, and the log lets one win. Those that did not
# write last wait this much longer, which spares nearly all of those races.
FOLLOWER_DELAY = 0.15

Action = Callable[[Room, float], Any]


class Fault(Exception):
    """Our own code failed in making a change. Nothing was stored."""

    code = "fault"


class Change(NamedTuple):
    """A change that is stored. Read `room` before the next await."""

    room: Room
    reply: Any = None
    before: Stored | None = None  # the entry it made then, if this was a resend
    stored: bool = False  # it wrote to the log


class Table:
    """Commands, presence and timers all go through `change`."""

    def __init__(self, code: str, platform: Platform) -> None:
        self.code, self._platform, self._clock = code, platform, platform.clock
        self.replica = Replica(code, platform)
        self.presence = Presence(code, platform)
        self.viewers: set[Viewer] = set()
        self.used_at = self._clock.awake()
        self.stalled = False  # some background work failed, and is still owed
        self._alarm = Alarm(platform, self.ring)
        self._skipped = self._clock.skipped  # the clock's jumps that the log has allowed for
        self._turn = asyncio.Lock()
        self._shown = 0  # the last seq that everyone here was told of
        self._waiting: set[Signal] = set()
        self._checked = False  # the log's account of who is present, since loading
        self._refreshing = self._ringing = self._interrupted = False

    @property
    def busy(self) -> bool:
        """A change is under way."""
        return self._turn.locked()

    @property
    def in_use(self) -> bool:
        """Someone here would miss this table."""
        return bool(self.viewers or self.presence or self._waiting or self.busy)

    @property
    def behind(self) -> bool:
        """It needs a `refresh`: the store failed it, or the clock has jumped."""
        return self.replica.room is None or self.stalled or self._skipped != self._clock.skipped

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
                    delay = held.until - self._clock()
            await self.next_change(delay)

    async def next_change(self, within: float) -> None:
        """Returns when the table changes, or after so many seconds."""
        tasks = self._platform.tasks
        self._waiting.add(changed := tasks.signal())
        timer = tasks.call_later(max(within, 0), partial(_give, changed))
        try:
            await changed
        finally:
            timer.cancel()
            self._waiting.discard(changed)

    def wake(self) -> None:
        """Ends every `next_change`."""
        for changed in self._waiting:
            _give(changed)

    async def attend(self) -> None:
        """Brings the log's account of who is present into line with who is."""
        async with self._turn:
            while not await self._attend(await self._room()):
                pass

    def refresh(self) -> None:
        """Soon, catches up with the log and with who is present."""
        if not self._refreshing:
            self._refreshing = True
            self.spawn(self._refresh())

    def ring(self) -> None:
        """Soon, does whatever is due by now."""
        if not self._ringing and not self._platform.tasks.stopping:
            self._ringing = True
            self.spawn(self._do_what_is_due())

    def spawn(self, work: Work) -> None:
        """Runs it in the background. If it fails, the table is `behind`."""
        self._platform.tasks.spawn(self._guarded(work))

    async def delete(self) -> None:
        """Removes it from the store. Whoever is here is then told that there is no such table."""
        async with self._turn:
            logs = self._platform.logs
            if not await logs.read(self.code, 1, 1):
                raise CommandRefused("no_such_table")
            await logs.delete(self.code)
            self.replica.room = self.replica.damage = None
            self._alarm.set(None)
        self.wake()
        self.refresh()

    def close(self) -> None:
        """Lets go of the table. The log has everything."""
        self._alarm.set(None)
        self.presence.clear()

    async def _room(self) -> Room:
        while True:
            room = self.replica.room or await self.replica.load()
            if self._platform.logs.trouble:
                break
            if not await self._follow_clock(room):
                continue
            if self._checked:
                break
            # The log may list people whose process has ended since. They leave before anyone
            # arrives, or a table left for a week would find all its deadlines passed.
            self._checked = await self._attend(room, self.presence.leased)
        if room.seq != self._shown:
            self._tell(room)
        return room

    async def _follow_clock(self, room: Room) -> bool:
        """Moves the table's waits by any jump of the clock. False if another wrote first."""
        now, skipped = self._clock(), self._clock.skipped
        jump, since = skipped - self._skipped, now - room.changed_at
        if abs(since) < abs(jump) / 2:
            jump = 0  # another node has written since the jump, and allowed for it
        if since < jump - CLOCK_SKEW and since < -CLOCK_SKEW:
            jump = since  # it was set back while nothing was running
        if jump:
            room.clock_moved(jump, now)
            if not await self._store(room, room.take_entries(), None):
                return False
        self._skipped = skipped
        return True

    async def _attempt(
        self, act: Action, receipt: Receipt | None, seal: Callable[[Any], str] | None
    ) -> Change | None:
        """None asks for another try, on a Room that has caught up."""
        room = await self._room()
        refusal: CommandRefused | Held | None = None
        try:
            reply = act(room, self._clock())
        except (CommandRefused, Held) as error:
            refusal, reply = error, None
        except Exception as error:
            self.replica.room = None  # it may be half changed
            raise Fault from error
        if entries := room.take_entries():
            if seal and reply is not None:
                entries[0] = entries[0] | {"sealed": seal(reply)}
            if await self._store(room, entries, receipt):
                return Change(room, reply, stored=True)
        # Nothing was stored. This may be a resend, or this copy may be behind the sender's.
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
        """False if another wrote first."""
        if here is None:
            here = self.presence.players(room)
        away = room.attendance.present - here
        if away:
            # Read after the log was, so it has the lease behind any arrival that the log shows.
            away -= (await self._platform.logs.elsewhere([self.code]))[self.code]
        if self._platform.tasks.stopping:
            away = set()  # they are on their way to another node, or back to this one
        room.attendance.attend((room.attendance.present - away) | here, self._clock())
        entries = room.take_entries()
        return not entries or await self._store(room, entries, None)

    async def _store(self, room: Room, entries: list[Stored], receipt: Receipt | None) -> bool:
        try:
            await self.replica.store(room, entries, receipt)
        except Conflict:
            return False
        self._tell(room)
        return True

    def _tell(self, room: Room) -> None:
        self._shown, now = room.seq, self._clock()
        self.used_at = now - self._clock.skipped
        for viewer in tuple(self.viewers):  # one that is closed may leave at once
            viewer.show(room, now)
        self.wake()
        self._set_alarm(room)

    def _set_alarm(self, room: Room) -> None:
        due, delay = room.due_at(), 0 if self.replica.ours else FOLLOWER_DELAY
        self._alarm.set(None if due is None else due + delay)

    async def _refresh(self) -> None:
        async with self._turn:
            self._refreshing = self.stalled = False
            if self.replica.room:
                await self.replica.catch_up(self.replica.room)
            while not await self._attend(room := await self._room()):
                pass
            self._set_alarm(room)

    async def _do_what_is_due(self) -> None:
        search = self._platform.search
        try:
            act = _restart_waits if self._interrupted else partial(_advance, bool(search))
            request: BotRequest | None = (await self.change(act)).reply
            self._interrupted = False
            if request and search:
                move = await search(request)  # the table goes on, and a late answer is ignored
                await self.change(lambda room, now: room.answer(request, move, now))
        except StoreDown:
            self._interrupted = True
            raise
        finally:
            self._ringing = False
        self._set_alarm(await self.read())

    async def _guarded(self, work: Work) -> None:
        try:
            await work
        except CommandRefused as refused:  # deleted, damaged, or for a newer version to serve
            for viewer in tuple(self.viewers):
                viewer.close(refused.code)
        except StoreDown:
            self.stalled = True
        except Exception:
            self.stalled = True
            log.exception("table %s failed", self.code)


def _give(signal: Signal) -> None:
    if not signal.done():
        signal.set_result(None)


def _advance(can_search: bool, room: Room, now: float) -> BotRequest | None:
    """Does what is due, and hands back only a decision that needs the search."""
    request = room.advance(now)
    if request is None or (can_search and request.level == "expert"):
        return request
    room.answer(request, choose_at_once(request), now)
    return None


def _restart_waits(room: Room, now: float) -> None:
    """No one could move while the store was down."""
    room.attendance.restart_waits(now)
