"""A page's requests and connections: this device's own page, or a guest's on another phone."""

from __future__ import annotations

import asyncio
import base64
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qsl

from unomesa.hosting import limits, routes
from unomesa.hosting.callers import Caller
from unomesa.hosting.commands import NUMBER
from unomesa.hosting.connection import Connection, refusal
from unomesa.hosting.logs import StoreDown
from unomesa.hosting.routes.base import FILE, File
from unomesa.hosting.runner import Runner
from unomesa.hosting.shapes import checked, fields, one_of, optional, text
from unomesa.hosting.viewer import TRY_AGAIN
from unomesa.records import BadFile
from unomesa.records.text_files import check_depth
from unomesa.rooms import CommandRefused, Json
from unomesa.text import pick_language

MOST_CONNECTIONS = 40  # of one guest: a device holds one for each of its players
_GUESTS = "guests"  # their address: a phone's name is free to make up, so they count as one home
_WITHOUT_A_TABLE = ("/rules", "/rulings")  # all else that a guest may ask
_ENVELOPE = fields(
    "Envelope",
    kind=one_of("request", "hello", "command", "goodbye"),
    line=NUMBER,
    lang=optional(text(40), ""),
    code=optional(text(40), ""),
    path=optional(text(2000), ""),
    token=optional(text(400)),
) | {"additionalProperties": True}


class Client:
    """Each request and each connection has a `line`, which comes back on whatever answers it."""

    OWNER = True

    def __init__(self, runner: Runner, post: Callable[[Json], None]) -> None:
        self._runner, self._post = runner, post
        self._connections: dict[int, asyncio.Task[Connection | None]] = {}

    async def hear(self, message: Json, file: bytes) -> None:
        """Several may be under way at once. Refuses one that names no kind or no line."""
        message = message | checked(_ENVELOPE, message)
        kind, line = message["kind"], message["line"]
        message["lang"] = pick_language(message["lang"]) or "en"
        if kind == "request":
            self._send(line, await self._answer(message, file))
        elif kind == "goodbye":
            await self._hang_up(line)
        elif kind == "command" and line in self._connections:
            if connection := await self._connections[line]:
                connection.hear(message.get("command"))
        elif kind == "command" or line in self._connections:
            self._closed(line, TRY_AGAIN)
        else:
            self._connections[line] = asyncio.create_task(self._greet(line, message))
            await self._connections[line]

    def measure(self, round_trip: float) -> None:
        """How long a message takes to reach it and come back."""
        for greeted in self._connections.values():
            if greeted.done() and (connection := greeted.result()):
                connection.measure(round_trip)

    async def leave(self) -> None:
        """Ends all its connections."""
        for line in list(self._connections):
            self._closed(line, TRY_AGAIN)
            await self._hang_up(line)

    async def _caller(self, path: str, code: str | None, token: object, lang: str) -> Caller:
        """Whoever is asking for this path, or else for a connection to this table."""
        caller = _OwnPage(runner=self._runner, lang=lang)
        if code and isinstance(token, str):
            with suppress(CommandRefused):  # whatever they ask is refused in its turn
                room = await caller.table_named(code).read()
                caller.unhashed = room.player_of(token) is not None
        return caller

    async def _answer(self, message: Json, file: bytes) -> Json:
        """Even a fault of ours gets an answer, or the page would wait for ever."""
        path, _, asked = message["path"].partition("?")
        query, body, lang = dict(parse_qsl(asked)), message.get("body"), message["lang"]
        try:
            route, code = routes.find("GET" if body is None else "POST", path, owner=self.OWNER)
            caller = await self._caller(path, code, message["token"], lang)
            if route is None:
                raise CommandRefused("needs_server")
            caller.show_token(message["token"])
            caller.watch = query.get("watch")
            reply = await route.answer(caller, code, query, file if route.body is FILE else body)
            if not isinstance(reply, File):
                return {"reply": reply}
            content = b"".join([chunk async for chunk in reply.chunks()])
            return {"file": base64.b64encode(content).decode()}
        except (CommandRefused, StoreDown) as error:
            return {"problem": refusal(None, error, lang)}
        except Exception:
            logging.getLogger(__name__).exception("a request failed")
            return {"problem": CommandRefused("fault").body(lang)}

    async def _greet(self, line: int, message: Json) -> Connection | None:
        code, hello = message["code"], message.get("hello")
        send, hang_up = partial(self._send, line), partial(self._closed, line)
        try:
            token = hello.get("token") if isinstance(hello, dict) else None
            caller = await self._caller("", code, token, message["lang"])
            connection = Connection(caller, code, hello, send, hang_up)
            await connection.enter()
        except (CommandRefused, StoreDown) as error:
            hang_up(error.code)
            return None
        return connection

    async def _hang_up(self, line: int) -> None:
        if (greeted := self._connections.pop(line, None)) and (connection := await greeted):
            connection.leave()

    def _send(self, line: int, message: Json) -> None:
        self._post({"line": line, **message})

    def _closed(self, line: int, why: str) -> None:
        self._send(line, {"type": "closed", "why": why})


class Guest(Client):
    """Not trusted. They reach the one table that their link is for."""

    OWNER = False

    def __init__(self, runner: Runner, post: Callable[[Json], None], code: str) -> None:
        super().__init__(runner, post)
        self._code = code

    async def hear_text(self, sent: str, file: bytes) -> None:
        """A message that is too much, or cannot be read, gets no answer: our page sends none."""
        with suppress(CommandRefused, BadFile, ValueError):
            self._runner.limits.request(_GUESTS, id(self))
            await self.hear(_read(sent), file)

    async def _caller(self, path: str, code: str | None, token: object, lang: str) -> Caller:
        at_their_table = code == self._code and (not path or path.startswith("/tables/"))
        if not at_their_table and path not in _WITHOUT_A_TABLE:
            raise CommandRefused("not_shared")
        if len(self._connections) > MOST_CONNECTIONS:
            raise CommandRefused("slow_down")
        return Caller(runner=self._runner, lang=lang, address=_GUESTS)


@dataclass(slots=True, kw_only=True)
class _OwnPage(Caller):
    unhashed: bool = False  # the site's storage 1 kept a token just as it was

    def show_token(self, token: str | None) -> None:
        Caller.show_token(self, token)
        if self.unhashed:
            self.token = token


def _read(sent: str) -> Json:
    """Nesting is counted before parsing, since too deep a stack would end Pyodide itself."""
    if len(sent) > limits.MESSAGE_BYTES:
        raise ValueError
    check_depth(sent, limits.DEPTH)
    message = json.loads(sent)
    json.dumps(message, ensure_ascii=False, allow_nan=False).encode()  # no NaN, no lone surrogate
    if not isinstance(message, dict):
        raise ValueError
    return message
