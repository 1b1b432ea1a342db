"""A live place at a table: a WebSocket that reconnects and resends by itself."""

from __future__ import annotations

import asyncio
import json
import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidProxy, WebSocketException

from unomesa.protocol.errors import BadProxy, Close, Closed, Refused, Unreachable
from unomesa.protocol.links import Link, is_local
from unomesa.protocol.seat import new_id
from unomesa.protocol.state import State

_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 3.0
_MAX_MESSAGE = 2**23  # a full view of the longest possible round fits

_Answer = asyncio.Future[dict[str, Any] | None]


class Connection:
    """Use it with `async with`, and read its states with `async for`.

    Entering raises Unreachable if no server answers. After that it outlasts any outage, telling
    `on_online` as it goes and comes back, and stops only with Closed. Without a token it is a
    spectator's; `full` asks for views with their history, as a bot wants.
    """

    def __init__(
        self,
        link: str | Link,
        token: str | None = None,
        *,
        lang: str = "en",
        full: bool = False,
        on_online: Callable[[bool], object] | None = None,
    ) -> None:
        self.link = Link.parse(link) if isinstance(link, str) else link
        self.online = False
        self._hello: dict[str, Any] = {"type": "hello", "token": token, "lang": lang, "full": full}
        self._hello |= self.link.passes
        self._on_online = on_online
        self._socket: ClientConnection | None = None
        self._seq: int | None = None
        self._states: asyncio.Queue[State | None] = asyncio.Queue()
        self._unanswered: dict[str, tuple[str, _Answer]] = {}
        self._greeted = asyncio.Event()
        self._ending: BaseException | None = None

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._stay_connected())
        try:
            await self._greeted.wait()
        except asyncio.CancelledError:
            self._task.cancel()
            raise
        if self._ending:
            raise self._ending
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> State:
        if state := await self._states.get():
            return state
        self._states.put_nowait(None)  # for whoever asks next
        raise self._ending or StopAsyncIteration

    async def send(self, command: str, /, **fields: Any) -> dict[str, Any] | None:
        """Send a command and wait until it is stored. Returns its reply, or raises Refused.

        Give a move the `seq` of the state that it answers.
        """
        if self._task.done():
            raise self._ending or Unreachable("the connection was closed")
        message = {"type": command, "id": new_id(), **fields}
        text, answer = json.dumps(message), asyncio.get_running_loop().create_future()
        self._unanswered[message["id"]] = (text, answer)
        try:
            if self._socket:
                with suppress(ConnectionClosed):  # it goes again once we are back
                    await self._socket.send(text)
            reply: dict[str, Any] | None = await answer
            return reply
        finally:
            del self._unanswered[message["id"]]

    async def _stay_connected(self) -> None:
        pause = _FIRST_PAUSE
        try:
            while True:
                await self._connect_once()
                if self._seq is None:
                    raise Unreachable(f"no table server answers at {self.link.server}")
                all_was_well = self.online and not self._unanswered
                pause = _FIRST_PAUSE if all_was_well else min(2 * pause, _LONGEST_PAUSE)
                self._set_online(False)
                # Spread out, so that a restarted server is not met by everyone at once.
                await asyncio.sleep(pause * random.uniform(0.5, 1.0))
        except Exception as error:
            self._ending = error
        finally:
            self._finish()

    async def _connect_once(self) -> None:
        try:
            async with connect(
                self.link.socket,
                proxy=None if is_local(self.link.server) else True,
                max_size=_MAX_MESSAGE,
                open_timeout=5,
                close_timeout=1,
            ) as socket:
                await socket.send(json.dumps({**self._hello, "after": self._seq}))
                self._socket = socket
                for text, _ in list(self._unanswered.values()):
                    await socket.send(text)
                while True:
                    self._receive(json.loads(await socket.recv()))
        except ConnectionClosed as error:
            if error.rcvd and error.rcvd.code in list(Close):
                raise Closed(Close(error.rcvd.code)) from None
        except (ImportError, InvalidProxy) as error:
            raise BadProxy from error
        except (OSError, WebSocketException):  # Unreachable is an OSError
            return
        finally:
            self._socket = None

    def _receive(self, message: dict[str, Any]) -> None:
        if message["type"] == "state":
            self._seq = message["state"]["seq"]
            self._states.put_nowait(message["state"])
            self._set_online(True)
            self._greeted.set()
        elif waiting := self._unanswered.get(message.get("id", "")):
            if message.get("code") == "unavailable":  # perhaps stored, perhaps not: ask again
                raise Unreachable(message["message"])
            if (answer := waiting[1]).done():
                return
            if message["type"] == "refused":
                answer.set_exception(Refused(message["code"], message["message"]))
            else:
                answer.set_result(message.get("reply"))

    def _set_online(self, online: bool) -> None:
        changed, self.online = online != self.online, online
        if changed and self._on_online:
            self._on_online(online)

    def _finish(self) -> None:
        self.online = False
        self._greeted.set()
        self._states.put_nowait(None)
        for _, answer in self._unanswered.values():
            if not answer.done():
                answer.set_exception(self._ending or Unreachable("the connection was closed"))
