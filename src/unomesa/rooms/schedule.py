"""What a table does by itself, and when. With nobody present it does nothing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from unomesa.engine import Move, View
from unomesa.rooms.gathering import Entry, Gathering
from unomesa.table import Cue

# Seconds before any seat may deal, or call a stand-in: the host may be the one who wandered off.
HOST_MAY_DAWDLE = {"lobby": 120.0, "playing": 60.0, "between_rounds": 30.0, "finished": 30.0}


@dataclass(frozen=True, slots=True)
class Errand:
    """A choice for a bot to make, from its seat's view alone."""

    match: int
    cue: Cue
    view: View

    @property
    def level(self) -> str:
        """Which bot."""
        return self.cue.level

    @property
    def seed(self) -> int:
        """With it, every node's bot chooses alike."""
        return self.cue.seed

    def choose(self, level: str | None = None) -> Move | None:
        """Choose here and now, as another level if one is named. It is safe on any thread."""
        return replace(self.cue, level=level or self.level).bot().choose(self.view)


def next_due(room: Gathering) -> tuple[float, Entry | Cue] | None:
    """The earliest thing owed: an entry to write, or a bot's cue."""
    return min(_owed(room), key=lambda owed: owed[0], default=None) if room.awake else None


def _owed(room: Gathering) -> Iterator[tuple[float, Entry | Cue]]:
    roster = room.roster
    host_missed = None if roster.host is None else room.grace_ends(roster.members[roster.host])
    if host_missed is not None and (successor := roster.successor()):
        yield host_missed, {"type": "host_changed", "player": successor.id}
    if game := room.running:
        if (opens := game.catch_opens_at) is not None:
            yield opens, {"type": "catch_opened"}
        if cue := game.table.next_cue():
            yield cue.at, cue
    if not room.host_overdue and not room.paused_by and room.company:
        yield room.idle_since + HOST_MAY_DAWDLE[room.status], {"type": "host_overdue"}
