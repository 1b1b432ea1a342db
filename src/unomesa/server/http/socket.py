"""The WebSocket: states out, commands in."""

from __future__ import annotations

import asyncio
from collections import deque
from contextlib import suppress
from typing import Any, Literal

import orjson
from pydantic import ConfigDict, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from unomesa.protocol.commands import Body, Command, Number, read_command
from unomesa.protocol.errors import Close
from unomesa.rooms import CommandRefused, Room
from unomesa.server.http.callers import Call, call_of
from unomesa.server.http.guard import read_json
from unomesa.server.runtime import limits
from unomesa.server.runtime.keys import hash_token
from unomesa.server.runtime.live import LiveTable
from unomesa.server.runtime.node import player_of
from unomesa.server.runtime.refusals import ServerRefused, unreadable
from unomesa.server.runtime.viewer import OUTLET, TRY_AGAIN, Viewer
from unomesa.server.store import StoreDown
from unomesa.text import pick_language

PATH = "/api/tables/{code}/socket"
FAREWELL_SECONDS = 1.0  # for the last messages and the close frame to get out
_BAD_HELLO = 1008
_CLOSE_CODES: dict[str, int] = {
    "bad_token": Close.BAD_TOKEN,
    "locked": Close.BAD_TOKEN,
    "no_such_table": Close.NO_SUCH_TABLE,
    "table_damaged": Close.NO_SUCH_TABLE,
    "bad_request": _BAD_HELLO,
}


class Hello(Body):
    """A socket's first message. The token travels here, so that it is never in a URL or a log."""

    model_config = ConfigDict(extra="ignore")

    type: Literal["hello"]
    token: str | None = None
    lang: str | None = None
    after: Number | None = None
    full: bool = False
    patches: bool = False
    key: str | None = None
    watch: str | None = None


async def serve(socket: WebSocket) -> None:
    """One connection, from hello to close."""
    call = call_of(socket)
    await socket.accept()
    # Once the other side has gone, sending raises one or the other.
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            connection = await _greet(socket, call)
        except TimeoutError:
            await socket.close(_BAD_HELLO)
        except (CommandRefused, StoreDown) as error:
            problem = _problem(None, error, call.lang)
            await socket.send_text(orjson.dumps(problem).decode())
            await socket.close(_CLOSE_CODES.get(problem["code"], TRY_AGAIN))
        else:
            await connection.run()


async def _greet(socket: WebSocket, call: Call) -> TableSocket:
    async with asyncio.timeout(limits.HELLO_SECONDS):
        message = _message(await _next_frame(socket))
    try:
        hello = Hello.model_validate(message)
    except ValidationError as error:
        raise unreadable(error.errors()) from None
    call.key = hello.key or call.key
    call.lang = pick_language(hello.lang or "") or call.lang
    node, table = call.node, call.table_named(socket.path_params["code"])
    token = None if hello.token is None else hash_token(hello.token)
    viewer = Viewer(
        outlet=socket.scope["extensions"][OUTLET],
        postbox=node.postbox,
        token=token,
        lang=call.lang,
        links={},
        seq=hello.after,
        full=hello.full,
        patches=hello.patches,
    )
    node.limits.request(call.address, token or (call.address, table.code))
    connection = TableSocket(socket, call, table, viewer)
    with call.guessing(table.code, token):
        await connection.enter(hello.watch)
    return connection


class TableSocket:
    """A socket that has said hello."""

    def __init__(self, socket: WebSocket, call: Call, table: LiveTable, viewer: Viewer) -> None:
        self._socket, self._call, self._table, self._viewer = socket, call, table, viewer
        self._unanswered = 0
        self._round_trips: deque[float] = deque(maxlen=3)

    async def enter(self, watch_code: str | None) -> None:
        """Takes over from any older connection with this token, and shows the table."""
        table, viewer, token = self._table, self._viewer, self._viewer.token

        def connect(room: Room, now: float) -> None:
            self._call.check_reaches(room, token)
            player = player_of(room, token)
            self._call.node.limits.changes.spend(token)
            table.presence.players(room)  # the lease is stored ahead of the entry
            viewer.generation = room.connect(player, now)

        if token is None:
            room = await table.read(fresh=True)
            self._call.check_reaches(room, None)
            self._call.check_may_watch(room, watch_code)
            viewer.generation = room.generation(None)
            if sum(other.token is None for other in table.viewers) >= limits.SPECTATORS:
                raise CommandRefused("slow_down")
        else:
            table.presence.hold(token)
            try:
                room = (await table.change(connect)).room
            except BaseException:
                table.presence.release(token)
                raise
        viewer.links = self._call.links(room)
        viewer.share = room.share if self._call.from_afar else None
        table.viewers.add(viewer)
        viewer.show(room, self._call.node.clock())

    async def run(self) -> None:
        """Takes messages until either side closes."""
        node, table, viewer = self._call.node, self._table, self._viewer
        viewer.outlet.on_message, viewer.outlet.on_round_trip = self._hear, self._measure
        reading = asyncio.create_task(self._read())
        try:
            endings: list[asyncio.Future[Any]] = [reading, viewer.closed]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            reading.cancel()
            viewer.outlet.on_message = viewer.outlet.on_round_trip = None
            table.viewers.discard(viewer)
            if viewer.token is not None:
                table.presence.release(viewer.token)
                table.refresh()
        if viewer.fell_behind:
            node.metrics.slow_readers.inc()
        if viewer.closed.done():
            node.postbox.flush()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._socket.close(viewer.closed.result()), FAREWELL_SECONDS)

    async def _read(self) -> None:
        """The messages that the outlet does not hand over: early, binary or in pieces."""
        with suppress(WebSocketDisconnect):
            while True:
                self._hear(await _next_frame(self._socket))

    def _measure(self, round_trip: float) -> None:
        """By the best of the last few: a phone that saves power answers one ping late."""
        self._round_trips.append(round_trip)
        table, token, best = self._table, self._viewer.token or "", min(self._round_trips)

        async def note() -> None:
            with suppress(CommandRefused):
                await table.change(
                    lambda room, now: room.measure(player_of(room, token), best, now)
                )

        room = table.replica.room
        if room and (player := room.player_of(token)) is not None and room.is_news(player, best):
            self._call.node.spawn(note(), table)

    def _hear(self, frame: str | bytes) -> None:
        node, viewer, id_ = self._call.node, self._viewer, None
        try:
            message = _message(frame)
            id_ = message.get("id")
            node.limits.request(self._call.address, viewer.token or id(viewer))
            self._take(message)
        except CommandRefused as error:
            viewer.send(_problem(id_, error, viewer.lang))

    def _take(self, message: dict[str, Any]) -> None:
        viewer = self._viewer
        if message.get("type") == "ping":
            return viewer.send({"type": "pong"})
        if self._unanswered >= limits.UNANSWERED:
            raise CommandRefused("slow_down")
        if message.get("type") == "lang":
            viewer.lang = pick_language(str(message.get("lang"))) or viewer.lang
            work = self._show_again()
        else:
            try:
                command = read_command(message)
            except ValidationError as error:
                raise unreadable(error.errors()) from None
            if viewer.token is None:
                raise CommandRefused("bad_token")
            work = self._answer(command)
        # Not awaited: a move that is being held must not keep an "Uno" waiting behind it.
        self._unanswered += 1
        self._call.node.spawn(work, self._table)

    async def _show_again(self) -> None:
        try:
            self._viewer.show(await self._table.read(), self._call.node.clock())
        finally:
            self._unanswered -= 1

    async def _answer(self, command: Command) -> None:
        viewer = self._viewer
        try:
            outcome = await self._call.node.command(self._table, viewer.token, command)
        except (CommandRefused, StoreDown) as error:
            viewer.send(_problem(command.id, error, viewer.lang))
        except Exception:
            viewer.close(TRY_AGAIN)  # so that the client resends, and does not wait for ever
            raise
        else:
            ack = {"type": "ack", "id": command.id, "seq": outcome.room.seq}
            viewer.send(ack if outcome.reply is None else ack | {"reply": outcome.reply})
        finally:
            self._unanswered -= 1


async def _next_frame(socket: WebSocket) -> str | bytes:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return frame.get("text") or frame.get("bytes") or ""


def _message(frame: str | bytes) -> dict[str, Any]:
    message = read_json(frame)
    if not isinstance(message, dict):
        raise CommandRefused("bad_request", detail="JSON: a message is an object")
    return message


def _problem(id_: object, error: CommandRefused | StoreDown, lang: str) -> dict[str, Any]:
    refused = error if isinstance(error, CommandRefused) else ServerRefused("unavailable")
    return {"type": "refused", "id": id_ if isinstance(id_, str) else None, **refused.body(lang)}
