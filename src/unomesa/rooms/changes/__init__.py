"""What each kind of entry does. Entries were checked before they were written: none is refused.

The names and fields of entries are stored in databases, so they can be added to but not changed.
"""

from __future__ import annotations

from collections.abc import Callable

from unomesa.rooms.changes import play, presence, seats
from unomesa.rooms.changes.play import moved
from unomesa.rooms.gathering import Entry, Gathering

__all__ = ["apply", "moved"]

_CHANGES: dict[str, Callable[[Gathering, Entry], None]] = {
    "opened": lambda room, entry: None,  # its checkpoint says it all
    "joined": seats.joined,
    "bot_added": seats.bot_added,
    "bot_set": seats.bot_set,
    "ordered": seats.ordered,
    "renamed": seats.renamed,
    "aided": seats.aided,
    "removed": seats.removed,
    "took_seat": seats.took_seat,
    "reacted": seats.reacted,
    "attended": presence.attended,
    "connected": presence.connected,
    "host_changed": presence.host_changed,
    "stand_in_called": presence.stand_in_called,
    "came_back": presence.came_back,
    "seat_code_issued": presence.seat_code_issued,
    "claimed": presence.claimed,
    "configured": play.configured,
    "contributed": play.contributed,
    "host_overdue": play.host_overdue,
    "dealt": play.dealt,
    "catch_opened": play.catch_opened,
    "paused": play.paused,
    "resumed": play.resumed,
    "ended": play.ended,
    "rematched": play.rematched,
}


def apply(room: Gathering, entry: Entry) -> None:
    """Make the change that an entry records."""
    room.seq = entry["seq"]
    if entry["type"] == "moved":
        play.redo(room, entry)
        return
    _CHANGES[entry["type"]](room, entry)
    presence.settle_host(room)
    seating, was_awake = room.seating, room.awake
    room.take_stock()
    if room.seating != seating:
        play.give_host_time(room, entry["at"])
    if room.awake and not was_awake:
        play.carry_on(room, entry["at"])
    play.brief_table(room)
