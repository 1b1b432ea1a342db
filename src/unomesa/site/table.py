"""A table in one tab. One change at a time, stored before it is shown."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from unomesa.rooms import CommandRefused, DamagedLog, Held, NewerLog, Room, Timing
from unomesa.site.store import DeviceRefused, Store

T = TypeVar("T")
Json = dict[str, Any]

SLEPT_SECONDS = 5.0  # an alarm this late means that the phone slept, or its clock was changed
RETRY_SECONDS = 1.0
_HELD_SECONDS = 0.05  # between tries of a move that is being held
_NEED_A_SERVER = {"seat_code", "send_away"}


@dataclass(slots=True, eq=False)
class Viewer:
    """One of the page's connections."""

    token: str | None
    lang: str
    seq: int | None  # the last state sent
    send: Callable[[Json], None]
    generation: int | None = None


class Table:
    """Another tab may hold the same table, so each change first reads what is new."""

    def __init__(self, code: str, store: Store, clock: Callable[[], float], timing: Timing) -> None:
        self.code, self.viewers = code, list[Viewer]()
        self._store, self._clock, self._timing = store, clock, timing
        self._room: Room | None = None
        self._lock = asyncio.Lock()
        self._alarm: asyncio.TimerHandle | None = None
        self._due: float | None = None
        self._awake_at = 0.0  # when the alarm was set
        self._ringing: set[asyncio.Task[None]] = set()

    async def change(self, act: Callable[[Room, float], T]) -> T:
        """Does `act` to the Room, stores the result and shows it."""
        while True:
            try:
                async with self._lock:
                    room, now = await self._caught_up(), self._clock()
                    self._follow_clock(room, now)
                    if await self._save(room):
                        reply = self._attempt(room, act, now)
                        if await self._save(room):
                            self._show(room)
                            return reply
            except Held:
                await asyncio.sleep(_HELD_SECONDS)

    async def read(self) -> Room:
        """The Room as stored. Read it before the next await."""
        return await self.change(lambda room, _: room)

    async def enter(self, viewer: Viewer) -> None:
        """Takes over from any older connection with this token."""

        def connect(room: Room, now: float) -> None:
            if viewer.token is not None:
                player = player_of(room, viewer.token)
                # Whoever the log has as present went with a closed tab, or is about to be replaced.
                room.attend(self._players(room), now)
                viewer.generation = room.connect(player, now)
            else:
                viewer.generation = room.generation(None)

        self.viewers.append(viewer)
        await self.change(connect)

    async def leave(self, viewer: Viewer) -> None:
        """With nobody left, the bots wait."""
        if viewer in self.viewers:
            self.viewers.remove(viewer)
            if viewer.token is not None:
                await self.change(lambda room, now: room.attend(self._players(room), now))

    async def _caught_up(self) -> Room:
        room, self._room = self._room, None
        try:
            if room and (found := await self._store.read(self.code, room.seq)):
                for entry in found[1:]:
                    room.follow(entry)
            else:
                room = Room.load(await self._store.since_checkpoint(self.code), self._timing)
                room.file_away()
        except (DamagedLog, NewerLog) as error:
            why = "table_newer" if isinstance(error, NewerLog) else "table_damaged"
            raise DeviceRefused(why) from None
        self._room = room
        return room

    def _follow_clock(self, room: Room, now: float) -> None:
        if now < room.changed_at - SLEPT_SECONDS:
            room.clock_moved(now - room.changed_at, now)
        elif self._due is not None and now > self._due + SLEPT_SECONDS:
            room.clock_moved(now - self._awake_at, now)
        else:
            return
        self._set_alarm(room.due_at())

    def _attempt(self, room: Room, act: Callable[[Room, float], T], now: float) -> T:
        try:
            return act(room, now)
        except (CommandRefused, Held):
            raise
        except Exception:
            self._room = None  # it may be half changed
            raise

    async def _save(self, room: Room) -> bool:
        if entries := room.take_entries():
            self._room = None
            if not await self._store.append(self.code, entries):
                return False
            self._room = room
        return True

    def _players(self, room: Room) -> set[int]:
        players = ((one, room.player_of(one.token or "")) for one in self.viewers)
        return {
            player
            for one, player in players
            if player is not None and one.generation == room.generation(player)
        }

    def _show(self, room: Room) -> None:
        for viewer in [one for one in self.viewers if one.generation is not None]:
            player = room.player_of(viewer.token or "")
            if viewer.token is not None and player is None:
                self.close(viewer, "bad_token")
            elif viewer.generation != room.generation(player):
                self.close(viewer, "replaced")
            elif viewer.seq != room.seq:
                state = room.state(player, viewer.lang, self._clock(), viewer.seq)
                can = {key: who for key, who in state["can"].items() if key not in _NEED_A_SERVER}
                viewer.seq = room.seq
                viewer.send({"type": "state", "state": state | {"can": can}})
        self._set_alarm(room.due_at())

    def close(self, viewer: Viewer, why: str) -> None:
        """Ends a connection for good."""
        if viewer in self.viewers:
            self.viewers.remove(viewer)
        viewer.send({"type": "closed", "why": why})

    def _set_alarm(self, due: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        here = any(viewer.token for viewer in self.viewers)
        now = self._awake_at = self._clock()
        self._due = max(due, now) if due is not None and here else None
        if self._due is not None:
            self._alarm = asyncio.get_running_loop().call_later(self._due - now, self._ring)

    def _ring(self) -> None:
        self._ringing.add(task := asyncio.create_task(self._advance()))
        task.add_done_callback(self._ringing.discard)

    async def _advance(self) -> None:
        try:
            await self.change(_advance)
        except CommandRefused:
            self._set_alarm(self._clock() + RETRY_SECONDS)


def _advance(room: Room, now: float) -> None:
    if request := room.advance(now):
        try:
            move = request.choose()
        except Exception:  # the room then makes a legal move for it
            logging.getLogger(__name__).exception("a %s bot failed", request.level)
            move = None
        room.answer(request, move, now)


def player_of(room: Room, token: str | None) -> int:
    """Whose token this is; refuses a missing or wrong one."""
    if (player := room.player_of(token or "")) is None:
        raise CommandRefused("bad_token")
    return player
