"""Entries about the log itself and its clock. No player is told of them."""

from __future__ import annotations

from typing import Any

from unomesa.rooms.log.entry import LogEntry
from unomesa.rooms.refusals import NewerLog
from unomesa.rooms.results import filing
from unomesa.rooms.state import RoomState


class Opened(LogEntry):
    """A table's first entry. Its checkpoint says it all."""

    checkpoint: dict[str, Any]


class Checkpointed(LogEntry):
    """Loading can start here."""

    checkpoint: dict[str, Any]

    def change(self, room: RoomState) -> None:
        room.since_checkpoint = 0


class Filed(LogEntry):
    """A match that is over: its result, and the first and last seq of its play."""

    summary: dict[str, Any]
    span: list[int]

    def change(self, room: RoomState) -> None:
        number, version = self.summary["number"], self.summary.get("version", 1)
        if version > filing.VERSION:
            raise NewerLog("version")
        # One of an older kind leaves it owed, so that it is filed again from the log.
        if (owed := room.unfiled.get(number)) and version >= owed["summary"].get("version", 1):
            del room.unfiled[number]
        room.filed_seq = room.seq


class Kept(LogEntry):
    """By this entry a store tells a kept table, without loading it."""

    def change(self, room: RoomState) -> None:
        room.marked_kept = True


class ClockMoved(LogEntry):
    """The clock was set, or the computer slept. Every wait moves too, so none of it counts."""

    by: float

    def change(self, room: RoomState) -> None:
        def moved(time: float) -> float:
            return min(time + self.by, room.at)

        room.resumed, room.idle_since = moved(room.resumed), moved(room.idle_since)
        for member in room.roster.people():
            member.away_since = None if member.away_since is None else moved(member.away_since)
            member.reacted = list(map(moved, member.reacted))
            member.seat_code_until += min(self.by, 0)  # sleeping does not make a code last longer
        if live := room.live:
            times = live.moved_at, live.asked_at, live.forgot_at
            live.moved_at, live.asked_at, live.forgot_at = map(moved, times)
