"""`hosting` in a page's worker. Messages come and go as JSON: `web/site/device.js` lists them."""

from __future__ import annotations

import asyncio
import base64
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from unomesa.hosting import routes
from unomesa.hosting.callers import Caller
from unomesa.hosting.clock import Clock
from unomesa.hosting.connection import Connection, refusal
from unomesa.hosting.logs import StoreDown
from unomesa.hosting.platform import Platform
from unomesa.hosting.routes.base import FILE, File
from unomesa.hosting.runner import Runner
from unomesa.hosting.table import Table
from unomesa.rooms import CommandRefused, Room, Venue
from unomesa.site.logs import DeviceLogs, Rows

Json = dict[str, Any]

LACKS = frozenset({"seat_code", "send_away"})  # no other device can reach this one
TICK_SECONDS = 1.0


@dataclass(slots=True, kw_only=True)
class _OwnPage(Caller):
    unhashed: bool = False  # the site's storage 1 kept a token just as it was

    def show_token(self, token: str | None) -> None:
        Caller.show_token(self, token)
        if self.unhashed:
            self.token = token


class DeviceHost:
    """Answers one tab's requests, and carries its connections."""

    def __init__(
        self, rows: Rows, post: Callable[[str], None], clock: Clock | None = None, pace: float = 1
    ) -> None:
        venue = Venue(pace=pace, lacks=LACKS)
        self.runner = Runner(Platform(DeviceLogs(rows), clock or Clock(), venue))
        self._post = post
        self._connections: dict[int, asyncio.Task[Connection | None]] = {}

    async def keep_time(self) -> None:
        """For as long as the tab is open. A gap between two ticks shows that the phone slept."""
        while True:
            self.tick()
            await asyncio.sleep(TICK_SECONDS)

    def tick(self) -> None:
        """Carries on after a sleep, or after the store has failed."""
        self.runner.clock()
        for table in self.runner.tables.values():
            if table.viewers and table.behind and not table.busy:
                table.refresh()

    async def hear(self, text: str, file: bytes = b"") -> None:
        """Does what a message asks. Several may be under way at once."""
        message = json.loads(text)
        kind, line = message["kind"], message.get("line")
        if kind == "request":
            self._send(line, await self._answer(message, bytes(file)))
        elif kind == "hello":
            self._connections[line] = asyncio.create_task(self._greet(line, message))
            await self._connections[line]
        elif kind == "stored":
            if (table := self.runner.tables.get(message["code"])) and table.viewers:
                table.spawn(_follow_other_tab(table))
        elif kind == "command":
            if connection := await self._connections[line]:
                connection.hear(message["command"])
        elif connection := await self._connections.pop(line):
            connection.leave()

    def _send(self, line: int, message: Json) -> None:
        self._post(json.dumps({"line": line, **message}))

    async def _caller(self, code: str | None, token: str | None, lang: str) -> Caller:
        caller = _OwnPage(runner=self.runner, lang=lang)
        if code and token:
            with suppress(CommandRefused):  # whatever they ask is refused in its turn
                room = await caller.table_named(code).read()
                caller.unhashed = room.player_of(token) is not None
        caller.show_token(token)
        return caller

    async def _answer(self, message: Json, file: bytes) -> Json:
        """Even a fault of ours gets an answer, or the page would wait for ever."""
        path, _, query = message["path"].partition("?")
        body, lang = message.get("body"), message["lang"]
        try:
            route, code = routes.find("GET" if body is None else "POST", path)
            if route is None:
                raise CommandRefused("needs_server")
            caller = await self._caller(code, message.get("token"), lang)
            body = file if route.body is FILE else body
            reply = await route.answer(caller, code, dict(parse_qsl(query)), body)
            if not isinstance(reply, File):
                return {"reply": reply}
            return {"file": base64.b64encode(b"".join([c async for c in reply.chunks()])).decode()}
        except (CommandRefused, StoreDown) as error:
            return {"problem": refusal(None, error, lang)}
        except Exception:
            logging.getLogger(__name__).exception("a request failed")
            return {"problem": CommandRefused("fault").body(lang)}

    async def _greet(self, line: int, message: Json) -> Connection | None:
        def hang_up(why: str) -> None:
            self._send(line, {"type": "closed", "why": why})

        code, hello = message["code"], message["hello"]
        try:
            caller = await self._caller(code, hello.get("token"), hello["lang"])
            connection = Connection(caller, code, hello, partial(self._send, line), hang_up)
            await connection.enter()
        except (CommandRefused, StoreDown) as error:
            hang_up(error.code)
            return None
        return connection


async def _follow_other_tab(table: Table) -> None:
    """A tab knows only its own players, so it says again that they are here, and no more."""

    def still_here(room: Room, now: float) -> None:
        room.attendance.attend(room.attendance.present | table.presence.players(room), now)

    await table.change(still_here)
