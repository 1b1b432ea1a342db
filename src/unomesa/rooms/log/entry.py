"""What all entries share: how one is stored, and what follows any change."""

from __future__ import annotations

import re
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self, dataclass_transform

from unomesa.rooms.refusals import NewerLog, known_fields
from unomesa.rooms.state import RoomState

Stored = dict[str, Any]
"""An entry as JSON-ready data: its `seq`, its time `at`, its `type` and its fields."""

_ENVELOPE = ("seq", "at", "type", "sealed")  # a server seals a command's secret reply
_KINDS: dict[str, type[LogEntry]] = {}


@dataclass_transform()
@dataclass
class LogEntry:
    """Each subclass is a dataclass, stored under its name in snake case."""

    kind: ClassVar[str]
    _defaults: ClassVar[dict[str, object]]

    def __init_subclass__(cls) -> None:
        cls.kind = re.sub("(?<=.)([A-Z])", r"_\1", cls.__name__).lower()
        cls._defaults = {field.name: field.default for field in fields(dataclass(cls))}
        _KINDS[cls.kind] = cls

    def change(self, room: RoomState) -> None:
        """Make the change that this entry records."""

    def apply(self, room: RoomState) -> None:
        """`change`, and all that follows from it."""
        room.since_checkpoint += 1
        self.change(room)
        host = room.roster.settle_host(even_unseated=bool(room.title or room.real_cards))
        if host:
            room.announce("host", host)
        seating, was_awake = room.seating, room.awake
        room.refresh()
        if room.seating != seating:
            room.waiting = False  # whoever looked away may be gone
            room.give_host_time()
        if room.awake and not was_awake:
            room.restart_waits()

    def write(self) -> Stored:
        """Its fields, but for those at their defaults."""
        return {key: value for key, value in vars(self).items() if value != self._defaults[key]}

    def stored(self, seq: int, at: float) -> Stored:
        """As it goes into a log."""
        return {"seq": seq, "at": at, "type": self.kind, **self.write()}

    @classmethod
    def read(cls, **stored: Any) -> Self:
        """The entry whose fields `write` gave."""
        return cls(**stored)

    @staticmethod
    def from_stored(stored: Stored) -> LogEntry:
        """Raises NewerLog for a kind or a field that this version does not have."""
        if (kind := _KINDS.get(stored["type"])) is None:
            raise NewerLog(stored["type"])
        own = {key: value for key, value in stored.items() if key not in _ENVELOPE}
        return kind.read(**known_fields(own, kind._defaults))
