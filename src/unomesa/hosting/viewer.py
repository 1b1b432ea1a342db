"""Someone who is shown every change at a table."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from unomesa.hosting.patches import patch
from unomesa.rooms import Json, Room
from unomesa.rooms.rendering.shown import Shown

REPLACED = "replaced"  # why a viewer is closed, when a newer connection has their token
TRY_AGAIN = "try_again"  # any other reason is a refusal's code


@dataclass(slots=True, eq=False, kw_only=True)
class Viewer:
    """What a connection asked for in its hello, and what it has been sent."""

    send: Callable[[Json], None]  # it must not wait, so that no reader can hold up a table
    hang_up: Callable[[str], None]  # after what has been sent, and saying why
    token: str | None
    lang: str
    full: bool
    patches: bool
    pad_patches: bool = False
    seq: int | None  # the last state sent
    links: Json = field(default_factory=dict)
    generation: int | None = None
    share: str | None = None  # for a visitor from another home, the one that let them in
    closed: bool = False
    _last: Shown | None = None  # the state that a patch changes

    def show(self, room: Room, now: float) -> None:
        """Sends the state as this viewer may know it, unless they have lost their place."""
        if self.closed:
            return None
        player = None if self.token is None else room.player_of(self.token)
        if self.share and self.share != room.share:
            return self.close("no_such_table")
        if self.token is not None and player is None:
            return self.close("bad_token")
        if room.attendance.generation(player) != self.generation:
            return self.close("bad_token" if player is None else REPLACED)
        now = math.ceil(now * 1000) / 1000  # finer would only be more bytes
        after, last, self.seq = self.seq, self._last, room.seq
        shown = room.shown(player, self.lang, now, after, full=self.full)
        if self.patches:
            self._last = shown
            if last:
                return self.send(patch(last, shown, of_pad=self.pad_patches))
        return self.send({"type": "state", "state": self.links | shown.whole()})

    def close(self, why: str) -> None:
        """Ends the connection."""
        if not self.closed:
            self.closed = True
            self.hang_up(why)
