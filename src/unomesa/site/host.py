"""The host in a page's worker. Messages come and go as JSON: `web/site/device.js` lists them."""

from __future__ import annotations

import json
import logging
import time
from collections.abc import Callable
from itertools import count
from typing import Any
from urllib.parse import parse_qsl

from unomesa.rooms import CommandRefused, Room, Timing, new_code
from unomesa.site import routes
from unomesa.site.store import DeviceRefused, Rows, Store
from unomesa.site.table import Table, Viewer, player_of

Json = dict[str, Any]


class DeviceHost:
    """Answers one tab's requests, and carries its connections."""

    def __init__(
        self,
        rows: Rows,
        post: Callable[[str], None],
        clock: Callable[[], float] = time.time,
        timing: Timing | None = None,
    ) -> None:
        self._store, self._post, self._clock = Store(rows), post, clock
        self._timing = timing or Timing()
        self._tables: dict[str, Table] = {}
        self._connections: dict[int, tuple[Table, Viewer]] = {}

    async def hear(self, text: str, file: bytes = b"") -> None:
        """Does what a message asks. Several may be under way at once."""
        message = json.loads(text)
        kind, line = message["kind"], message.get("line")
        if kind == "request":
            try:
                self._send(line, {"reply": await self._request(message, bytes(file))})
            except Exception as error:
                self._send(line, {"problem": _problem(error, message["lang"])})
        elif kind == "hello":
            await self._hello(line, message)
        elif kind == "stored":
            if (table := self._tables.get(message["code"])) and table.viewers:
                await self._or_close(table, table.read)
        elif kind == "command":
            await self._command(*self._connections[line], message["command"])
        elif kind == "goodbye":
            table, viewer = self._connections.pop(line)
            await self._or_close(table, lambda: table.leave(viewer))

    def _send(self, line: int, message: Json) -> None:
        self._post(json.dumps({"line": line, **message}))

    def _table(self, code: str) -> Table:
        if code not in self._tables:
            self._tables[code] = Table(code, self._store, self._clock, self._timing)
        return self._tables[code]

    async def _request(self, message: Json, file: bytes) -> object:
        path, _, query = message["path"].removeprefix("/").partition("?")
        body, token, lang = message.get("body") or {}, message.get("token"), message["lang"]
        asked = routes.Request(dict(parse_qsl(query)), body, token, lang, self._clock(), file)
        match path.split("/"):
            case ["tables"]:
                return await self._open(body)
            case ["tables", code, *route]:
                return await routes.at_table("/".join(route), self._table(code), self._store, asked)
        return routes.without_table(path, asked)

    async def _open(self, body: Json) -> Json:
        choices = {key: body[key] for key in ("rules", "bots") if body.get(key)}
        attempts = count()
        while True:
            code, now = new_code(next(attempts)), self._clock()
            room = Room.create(code, body["name"], body["id"], now, self._timing, **choices)
            if await self._store.append(code, room.take_entries()):
                return routes.ticket(room, body["id"])

    async def _hello(self, line: int, hello: Json) -> None:
        table, token = self._table(hello["code"]), hello.get("token")
        viewer = Viewer(token, hello["lang"], None, lambda message: self._send(line, message))
        self._connections[line] = table, viewer
        try:
            await table.enter(viewer)
        except CommandRefused as refused:
            table.close(viewer, refused.code)

    async def _command(self, table: Table, viewer: Viewer, fields: Json) -> None:
        kind, id_, arrived = fields.pop("type"), fields.pop("id", None), self._clock()
        if kind == "lang":
            viewer.lang, viewer.seq = fields["lang"], None
            await self._or_close(table, table.read)
            return

        def run(room: Room, now: float) -> Json:
            reply = room.run(player_of(room, viewer.token), kind, now, arrived=arrived, **fields)
            return {"type": "ack", "id": id_, "seq": room.seq, "reply": reply}

        try:
            viewer.send(await table.change(run))
        except Exception as error:
            viewer.send({"type": "refused", "id": id_, **_problem(error, viewer.lang)})

    async def _or_close(self, table: Table, work: Callable[[], Any]) -> None:
        try:
            await work()
        except CommandRefused as refused:
            for viewer in list(table.viewers):
                table.close(viewer, refused.code)


def _problem(error: Exception, lang: str) -> dict[str, str]:
    """Even a fault of ours gets an answer, or the page would wait for ever."""
    if isinstance(error, CommandRefused):
        return error.body(lang)
    logging.getLogger(__name__).error("a request failed", exc_info=error)
    return DeviceRefused("fault").body(lang)
