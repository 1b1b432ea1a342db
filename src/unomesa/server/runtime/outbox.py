"""Messages on their way out to sockets."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol

OUTLET = "unomesa.outlet"  # its name among an ASGI scope's extensions


class Outlet(Protocol):
    """A socket that can be written to without waiting, so that no reader can hold up a table."""

    on_message: Callable[[bytes], None] | None
    on_round_trip: Callable[[float], None] | None  # in seconds, with each answer to a ping

    def write(self, messages: Sequence[bytes]) -> int:
        """Sends text messages. Returns how many bytes were still waiting before them."""


Write = Callable[[list[bytes]], None]


class Outbox:
    """Sends all that one turn of the event loop has queued: a state and its ack go together."""

    def __init__(self) -> None:
        self._waiting: dict[Write, list[bytes]] = {}

    def post(self, write: Write, message: bytes) -> None:
        """Queues a message."""
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self.flush)
        self._waiting.setdefault(write, []).append(message)

    def flush(self) -> None:
        """Sends them now."""
        waiting, self._waiting = self._waiting, {}
        for write, messages in waiting.items():
            write(messages)
