"""The protocol's client on a thread of its own, so that neither front end waits for a network."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Self

from unomesa.protocol import Closed, Connection, Link, Refused, Seat, Unreachable
from unomesa.terminal.client import Answer, Message


class Wire:
    """Connects on `with`, raising Unreachable or Closed. After that it reconnects by itself."""

    failure = None  # the server does the saving

    def __init__(self, link: Link, token: str | None, lang: str) -> None:
        self.link, self._token = link, token
        self._connection = Connection(link, token, lang=lang)
        self._inbox: SimpleQueue[Message | Exception] = SimpleQueue()
        self._greeting: Future[None] = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._listen()), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        self._greeting.result()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(RuntimeError):  # its loop has ended already
            self._loop.call_soon_threadsafe(self._listener.cancel)
        self._thread.join(timeout=2)

    @property
    def online(self) -> bool:
        """False while it is reconnecting."""
        return self._connection.online

    def send(self, player: int | None, command: str, fields: dict[str, Any]) -> None:
        """Its Answer is received after the state that shows it."""
        if command == "record":
            threading.Thread(target=self._fetch_record, args=(fields,), daemon=True).start()
            return
        sending = self._send(command, fields)
        try:
            asyncio.run_coroutine_threadsafe(sending, self._loop)
        except RuntimeError:  # the Closed that says why is waiting in the inbox
            sending.close()

    def received(self) -> Iterator[Message]:
        """Whatever has arrived, in order."""
        while not self._inbox.empty():
            message = self._inbox.get()
            if isinstance(message, Exception) and not isinstance(message, Closed):
                raise message
            yield message

    def hold(self, held: bool) -> None:
        """The others play on."""

    def _fetch_record(self, fields: dict[str, Any]) -> None:
        result = None
        with suppress(Refused, Unreachable), Seat(self.link, self._token, patience=5) as seat:
            result = {"text": seat.record(fields["match"])}
        self._inbox.put(Answer("record", fields, result))

    async def _listen(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._listener = asyncio.create_task(self._relay())
        await asyncio.wait([self._listener])

    async def _relay(self) -> None:
        try:
            async with self._connection:
                self._inbox.put([await anext(self._connection)])
                self._greeting.set_result(None)
                async for state in self._connection:
                    self._inbox.put([state])
        except Exception as error:
            if self._greeting.done():
                self._inbox.put(error)
            else:
                self._greeting.set_exception(error)

    async def _send(self, command: str, fields: dict[str, Any]) -> None:
        try:
            self._inbox.put(Answer(command, fields, await self._connection.send(command, **fields)))
        except Refused as refusal:
            self._inbox.put(Answer(command, fields, refusal))
        except (Closed, Unreachable):
            return  # `_relay` reports the end
