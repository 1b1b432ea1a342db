"""One viewer's state, in parts. A part that a change leaves alone stays the very same object."""

from __future__ import annotations

from dataclasses import dataclass

from unomesa.rooms.data import Json


@dataclass(slots=True, eq=False)
class Common:
    """The keys of a view that are the same for everyone. It is equal only to itself."""

    data: Json


@dataclass(slots=True)
class Shown:
    """Its parts are shared between viewers: change none."""

    table: Json
    can: Json
    moment: Json  # the keys that a move can change
    common: Common | None
    hand: Json  # the rest of the view

    @property
    def view(self) -> Json | None:
        """None while no round is on show."""
        return self.common.data | self.hand if self.common else None

    def whole(self) -> Json:
        """The state, as docs/protocol.md gives it."""
        return {**self.table, **self.moment, "can": self.can, "view": self.view}
