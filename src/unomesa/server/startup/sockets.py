"""uvicorn's WebSocket, with a short cut for a table's messages.

Through ASGI, each message costs a task's wake-up and a system call of its own, and each one
received two more: beside that way, a busy server takes 15% less CPU for a move, and an idle one 5%.
ASGI also has no way to learn a ping's round trip. This leans on uvicorn's internals, so its version
is held in pyproject.toml.
"""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from unomesa.server.runtime.outbox import OUTLET

_TEXT = 0x81  # a whole text message, unmasked


class Http(HttpToolsProtocol):
    """Leaves no garbage behind when a request becomes a socket."""

    def handle_websocket_upgrade(self) -> None:
        """The parser refers to its owner, and uvicorn drops it only when a connection is lost."""
        super().handle_websocket_upgrade()
        self.parser = None  # type: ignore[assignment]


class DirectSocket(WebSocketsSansIOProtocol):
    """The application finds it, as an `Outlet`, among the scope's extensions."""

    on_message: Callable[[bytes], None] | None = None
    on_round_trip: Callable[[float], None] | None = None

    async def run_asgi(self) -> None:
        """Runs the application, and then takes apart what only a full collection would free."""
        self.scope["extensions"][OUTLET] = self  # type: ignore[assignment]
        try:
            await super().run_asgi()
        finally:
            self.on_message = self.on_round_trip = None
            self.scope.clear()  # type: ignore[attr-defined]

    def connection_lost(self, exc: Exception | None) -> None:
        """The parser is a generator that refers to its owner."""
        super().connection_lost(exc)
        self.conn.parser.close()
        self.conn.parser_exc = None

    def handle_text(self, event: Frame) -> None:
        """A message that is whole, and not behind another, needs no queue."""
        if self.on_message and event.fin and not self.read_paused:
            self.on_message(bytes(event.data))
        else:
            super().handle_text(event)

    def handle_pong(self, event: Frame) -> None:
        """The pings that keep a socket alive also measure its connection."""
        super().handle_pong(event)
        if self.on_round_trip:
            self.on_round_trip(self.last_ping_rtt)

    def write(self, messages: Sequence[bytes]) -> int:
        """Sends them in one system call. Returns how many bytes were still waiting before."""
        if self.close_sent or self.transport.is_closing():
            return 0
        waiting = self.transport.get_write_buffer_size()
        self.transport.write(b"".join([_header(len(text)) + text for text in messages]))
        return waiting


def _header(size: int) -> bytes:
    if size < 126:
        return bytes((_TEXT, size))
    return (
        struct.pack("!BBH", _TEXT, 126, size)
        if size < 2**16
        else struct.pack("!BBQ", _TEXT, 127, size)
    )
