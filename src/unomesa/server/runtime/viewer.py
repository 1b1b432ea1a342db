"""One socket's place at a table, and the messages on their way out to it."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import orjson

from unomesa.protocol.errors import Close
from unomesa.protocol.patches import patch
from unomesa.rooms import Room
from unomesa.rooms.rendering.shown import Shown
from unomesa.server.runtime.limits import UNSENT_BYTES

TRY_AGAIN = 1013  # the close code for a reader that fell behind, or a database that is down
OUTLET = "unomesa.outlet"  # its name among an ASGI scope's extensions


class Outlet(Protocol):
    """A socket that can be written to without waiting, so that no reader can hold up a table."""

    on_message: Callable[[bytes], None] | None
    on_round_trip: Callable[[float], None] | None  # in seconds, with each answer to a ping

    def write(self, messages: Sequence[bytes]) -> int:
        """Sends text messages. Returns how many bytes were still waiting before them."""


class Postbox:
    """Sends all that one turn of the event loop has queued: a state and its ack go together."""

    def __init__(self) -> None:
        self._waiting: dict[Viewer, list[bytes]] = {}

    def post(self, viewer: Viewer, message: bytes) -> None:
        """Queues a message."""
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self.flush)
        self._waiting.setdefault(viewer, []).append(message)

    def flush(self) -> None:
        """A reader too far behind is dropped, and resynchronises."""
        waiting, self._waiting = self._waiting, {}
        for viewer, messages in waiting.items():
            if not viewer.fell_behind and viewer.outlet.write(messages) > UNSENT_BYTES:
                viewer.fell_behind = True
                viewer.close(TRY_AGAIN)


@dataclass(slots=True, eq=False, kw_only=True)
class Viewer:
    """What a socket asked for in its hello, and what it has been sent."""

    outlet: Outlet
    postbox: Postbox
    token: str | None
    lang: str
    links: dict[str, str | bool]
    full: bool
    patches: bool
    seq: int | None  # the last state sent
    generation: int | None = None
    share: str | None = None  # for a visitor from afar, the one that let them in
    fell_behind: bool = False
    closed: asyncio.Future[int] = field(default_factory=asyncio.Future)
    _last: Shown | None = None  # the state that a patch changes

    def show(self, room: Room, now: float) -> None:
        """Sends the state as this viewer may know it, unless they have lost their place."""
        player = None if self.token is None else room.player_of(self.token)
        if self.share and self.share != room.share:
            return self.close(Close.NO_SUCH_TABLE)
        if self.token is not None and player is None:
            return self.close(Close.BAD_TOKEN)
        if room.generation(player) != self.generation:
            return self.close(Close.BAD_TOKEN if player is None else Close.TAKEN_OVER)
        now = math.ceil(now * 1000) / 1000  # finer would only be more bytes
        after, last, self.seq = self.seq, self._last, room.seq
        if self.patches and not self.full:
            shown = self._last = room.shown(player, self.lang, now, after)
            if last:
                return self.send(patch(last, shown))
            state = shown.whole()
        else:
            state = room.state(player, self.lang, now, after, full=self.full)
        return self.send({"type": "state", "state": self.links | state})

    def send(self, message: dict[str, Any]) -> None:
        """Queues a message."""
        self.postbox.post(self, orjson.dumps(message))

    def close(self, code: int) -> None:
        """Asks for the socket to be closed, after what is queued."""
        if not self.closed.done():
            self.closed.set_result(code)
