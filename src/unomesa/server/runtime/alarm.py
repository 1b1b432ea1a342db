"""Wakes a table when a bot, a stand-in or a timer is due. The time itself comes from the log."""

from __future__ import annotations

import asyncio
import logging
from typing import TYPE_CHECKING

from unomesa.rooms import BotRequest, Room
from unomesa.server.store import StoreDown

if TYPE_CHECKING:
    from unomesa.server.runtime.live import LiveTable
    from unomesa.server.runtime.node import Node

log = logging.getLogger(__name__)

# Every node that holds a table sets its alarm, and the log's key lets one win. Those that did not
# write last wait this much longer, which spares nearly all of those races.
FOLLOWER_DELAY = 0.15
_TICK = 0.001  # a loop's timers can ring this much early


class Alarm:
    """One for each table in memory."""

    __slots__ = ("_acting", "_due", "_interrupted", "_node", "_table", "_timer", "_timer_at")

    def __init__(self, table: LiveTable, node: Node) -> None:
        self._table, self._node = table, node
        self._timer: asyncio.TimerHandle | None = None
        self._due = self._timer_at = 0.0
        self._acting = self._interrupted = False

    def set(self, due: float | None) -> None:
        """Replaces any earlier time."""
        if due is not None:
            self._due = due + (_TICK if self._table.replica.ours else FOLLOWER_DELAY)
        # Most moves only put the time off, and a timer that rings early is cheaper than a new one.
        if self._timer and (due is None or self._due < self._timer_at):
            self._timer.cancel()
            self._timer = None
        if due is not None and self._timer is None:
            self._start_timer()

    def _start_timer(self) -> None:
        self._timer_at, delay = self._due, max(self._due - self._node.clock(), 0)
        self._timer = asyncio.get_running_loop().call_later(delay, self._time_up)

    def _time_up(self) -> None:
        self._timer = None
        if self._due > self._timer_at:
            self._start_timer()
        else:
            self.ring()

    def ring(self) -> None:
        """Does whatever is due by now, in the background."""
        if not self._acting and not self._node.draining:
            self._acting = True
            self._node.spawn(self._act(), self._table)

    async def _act(self) -> None:
        table = self._table
        try:
            act = _restart_clocks if self._interrupted else _advance
            request: BotRequest | None = (await table.change(act)).reply
            self._interrupted = False
            if request:
                # The table goes on while the search runs; a late answer is ignored.
                move = await self._node.search.choose(request.level, request.view, request.seed)
                await table.change(lambda room, now: room.answer(request, move, now))
        except StoreDown:
            self._interrupted = True
            raise
        finally:
            self._acting = False
        self.set((await table.read()).due_at())


def _advance(room: Room, now: float) -> BotRequest | None:
    """Does what is due, and hands back only a decision that needs the search."""
    request = room.advance(now)
    if request is None or request.level == "expert":
        return request
    try:
        move = request.choose()
    except Exception as error:  # its message could name a card
        log.error("a %s bot failed at table %s: %s", request.level, room.code, type(error).__name__)
        move = None
    room.answer(request, move, now)
    return None


def _restart_clocks(room: Room, now: float) -> None:
    """No one could move while the database was down, so no one has run out of time."""
    present = room.present
    room.attend(set(), now)
    room.attend(present, now)
