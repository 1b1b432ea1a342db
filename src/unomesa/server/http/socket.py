"""A connection, over a WebSocket."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import Any

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from unomesa.hosting import limits
from unomesa.hosting.connection import Connection, refusal
from unomesa.hosting.viewer import REPLACED, TRY_AGAIN
from unomesa.protocol.errors import Close
from unomesa.rooms import CommandRefused
from unomesa.server.http.callers import caller_of
from unomesa.server.http.guard import read_json
from unomesa.server.runtime.outbox import OUTLET, Outlet
from unomesa.server.store import StoreDown

PATH = "/api/tables/{code}/socket"
FAREWELL_SECONDS = 1.0  # for the last messages and the close frame to get out
_BAD_HELLO, _TRY_LATER = 1008, 1013
_CLOSE_CODES: dict[str, int] = {
    REPLACED: Close.TAKEN_OVER,
    "bad_token": Close.BAD_TOKEN,
    "locked": Close.BAD_TOKEN,
    "no_such_table": Close.NO_SUCH_TABLE,
    "table_damaged": Close.NO_SUCH_TABLE,
    "bad_request": _BAD_HELLO,
}


async def serve(socket: WebSocket) -> None:
    """One connection, from hello to close."""
    await socket.accept()
    # Once the other side has gone, sending raises one or the other.
    with suppress(WebSocketDisconnect, RuntimeError):
        await _TableSocket(socket).run()


class _TableSocket:
    def __init__(self, socket: WebSocket) -> None:
        self._socket, self._caller = socket, caller_of(socket)
        self._node = self._caller.runner
        self._outlet: Outlet = socket.scope["extensions"][OUTLET]
        self._ended: asyncio.Future[str] = asyncio.Future()  # with why, if it is ended from here
        self._fell_behind = False

    async def run(self) -> None:
        socket = self._socket
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                hello = read_json(await _next_frame(socket))
            code = socket.path_params["code"]
            connection = Connection(self._caller, code, hello, self._send, self._end)
            await connection.enter()
        except TimeoutError:
            self._end("bad_request")
        except (CommandRefused, StoreDown) as error:
            self._send(refusal(None, error, self._caller.lang))
            self._end(error.code)
        else:
            await self._converse(connection)
        if self._ended.done():
            self._node.outbox.flush()
            closing = socket.close(_CLOSE_CODES.get(self._ended.result(), _TRY_LATER))
            with suppress(TimeoutError):
                await asyncio.wait_for(closing, FAREWELL_SECONDS)

    async def _converse(self, connection: Connection) -> None:
        """Until either side closes."""

        def hear(frame: str | bytes) -> None:
            try:
                message = read_json(frame)
            except CommandRefused as error:
                return self._send(refusal(None, error, connection.viewer.lang))
            return connection.hear(message)

        async def read() -> None:
            """The messages that the outlet does not hand over: early, binary or in pieces."""
            with suppress(WebSocketDisconnect):
                while True:
                    hear(await _next_frame(self._socket))

        self._outlet.on_message, self._outlet.on_round_trip = hear, connection.measure
        reading = asyncio.create_task(read())
        try:
            endings: list[asyncio.Future[Any]] = [reading, self._ended]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            reading.cancel()
            self._outlet.on_message = self._outlet.on_round_trip = None
            connection.leave()

    def _send(self, message: dict[str, Any]) -> None:
        self._node.outbox.post(self._write, orjson.dumps(message))

    def _write(self, messages: list[bytes]) -> None:
        """A reader too far behind is dropped, and resynchronises."""
        if not self._fell_behind and self._outlet.write(messages) > limits.UNSENT_BYTES:
            self._fell_behind = True
            self._node.metrics.slow_readers.inc()
            self._end(TRY_AGAIN)

    def _end(self, why: str) -> None:
        if not self._ended.done():
            self._ended.set_result(why)


async def _next_frame(socket: WebSocket) -> str | bytes:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return frame.get("text") or frame.get("bytes") or ""
