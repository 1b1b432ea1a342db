"""The least of a WebSocket client.

A full one costs as much per message as a server does, and then a run on two cores would measure
the load generator.
"""

from __future__ import annotations

import asyncio
import struct
from collections.abc import Callable
from typing import cast

LOOPBACK = "127.0.0.1"
_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10
_UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dW5vbWVzYSBiZW5jaG1hcg==\r\n\r\n"
)


class Wire(asyncio.Protocol):
    """Calls `on_open` after the handshake, `on_text` for each message, and `on_lost` at the end."""

    def __init__(
        self,
        on_open: Callable[[Wire], None],
        on_text: Callable[[bytes], None],
        on_lost: Callable[[], None],
    ) -> None:
        self._on_open, self._on_text, self._on_lost = on_open, on_text, on_lost
        self._unread, self._open = b"", False

    async def connect(self, port: int, path: str) -> None:
        """Raises OSError if nothing listens there."""
        await asyncio.get_running_loop().create_connection(lambda: self, LOOPBACK, port)
        self.transport.write(_UPGRADE.format(path=path, port=port).encode())

    def send(self, payload: bytes, opcode: int = _TEXT) -> None:
        """One frame of under 64 KB. Its mask is zero, which leaves the payload as it is."""
        size = len(payload)
        length = bytes([128 + size]) if size < 126 else struct.pack("!BH", 128 + 126, size)
        if not self.transport.is_closing():
            self.transport.write(bytes([128 + opcode]) + length + b"\0\0\0\0" + payload)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._on_lost()

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._open and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            if not head.startswith(b"HTTP/1.1 101"):
                return self.transport.close()
            self._open = True
            self._on_open(self)
        while self._open and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            opcode, payload, data = data[0] & 15, data[start:end], data[end:]
            if opcode == _TEXT:
                self._on_text(payload)
            elif opcode == _PING:
                self.send(payload, _PONG)
            elif opcode == _CLOSE:
                self.transport.close()
        self._unread = data
        return None
