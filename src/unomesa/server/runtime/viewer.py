"""One socket's place at a table, and the messages waiting to go out on it."""

from __future__ import annotations

import asyncio
from collections import deque
from typing import Any

import orjson

from unomesa.protocol.errors import Close
from unomesa.protocol.patches import patch
from unomesa.rooms import Room
from unomesa.server.runtime.limits import UNSENT

TRY_AGAIN = 1013  # the close code for a reader that fell behind, or a database that is down


class Viewer:
    """Sending never waits, so no reader can hold up a table."""

    __slots__ = (
        "_last",
        "_outbox",
        "_waiter",
        "closed",
        "fell_behind",
        "full",
        "generation",
        "lang",
        "links",
        "patches",
        "seq",
        "token",
        "unknown",
    )

    def __init__(
        self,
        token: str | None,
        lang: str,
        links: dict[str, str],
        after: int | None,
        *,
        full: bool,
        patches: bool,
        unknown: frozenset[str],
    ) -> None:
        self.token, self.lang, self.full = token, lang, full
        self.links, self.patches, self.unknown = links, patches, unknown
        self._last: dict[str, Any] | None = None  # the state that a patch changes
        self.seq = after  # the last state sent
        self.generation: int | None = None
        self.closed: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self.fell_behind = False
        self._outbox: deque[str] = deque()
        self._waiter: asyncio.Future[None] | None = None

    def show(self, room: Room, now: float) -> None:
        """Sends the state as this viewer may know it, unless they have lost their place."""
        player = None
        if self.token is not None:
            player = room.player_of(self.token)
            if player is None:
                return self.close(Close.BAD_TOKEN)
        if room.generation(player) != self.generation:
            return self.close(Close.BAD_TOKEN if player is None else Close.TAKEN_OVER)
        state = room.state(player, self.lang, now, self.seq, full=self.full, unknown=self.unknown)
        self.seq = room.seq
        last, self._last = self._last, state if self.patches else None
        return self.send(
            patch(last, state) if last else {"type": "state", "state": self.links | state}
        )

    def send(self, message: dict[str, Any]) -> None:
        """Queues a message. A reader too far behind is dropped, and resynchronises."""
        if len(self._outbox) >= UNSENT:
            self.fell_behind = True
            self._outbox.clear()
            self.close(TRY_AGAIN)
        if not self.fell_behind:
            self._outbox.append(orjson.dumps(message).decode())
            self._wake()

    def close(self, code: int) -> None:
        """Asks for the socket to be closed once what is queued has gone."""
        if not self.closed.done():
            self.closed.set_result(code)
            self._wake()

    async def next_message(self) -> str | None:
        """The next message to send; None once closed."""
        while not self._outbox:
            if self.closed.done():
                return None
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        return self._outbox.popleft()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
