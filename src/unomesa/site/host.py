"""`hosting` in a page's worker. Messages come and go as JSON: `web/site/python.js` lists them."""

from __future__ import annotations

import asyncio
import base64
import json
import pickle
import random
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from unomesa.hosting.clock import Clock
from unomesa.hosting.platform import Platform
from unomesa.hosting.runner import Runner
from unomesa.hosting.table import Table
from unomesa.rooms import Json, Room, Venue
from unomesa.site.clients import Client, Guest
from unomesa.site.logs import DeviceLogs, Rows

Elsewhere = Callable[[str], Awaitable[str]]  # has `study` called in another worker

TICK_SECONDS = 1.0
# Some forty rounds. Studying fewer is quicker than starting the other worker.
SHORT_RECORD_BYTES = 100_000


class DeviceHost:
    """Serves one tab's page, and the guests who have joined it."""

    def __init__(
        self,
        rows: Rows,
        post: Callable[[str], None],
        elsewhere: Elsewhere,
        clock: Clock | None = None,
        pace: float = 1,
    ) -> None:
        random.seed()  # a start from a snapshot would otherwise repeat the last one's
        platform = Platform(DeviceLogs(rows), clock or Clock(), Venue(pace=pace))
        self.runner, self._post = _DeviceRunner(platform, elsewhere), post
        self._page = Client(self.runner, lambda message: post(json.dumps(message)))
        self._guests: dict[tuple[str, str], Guest] = {}  # by table and peer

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
        """Does what a message from the page asks."""
        match json.loads(text):
            case {"kind": "guest", "code": code, "peer": peer, "text": sent}:
                if (code, peer) not in self._guests:
                    self._guests[code, peer] = Guest(self.runner, partial(self._tell, peer), code)
                await self._guests[code, peer].hear_text(sent, bytes(file))
            case {"kind": "measured", "code": code, "peer": peer, "seconds": seconds}:
                if guest := self._guests.get((code, peer)):
                    guest.measure(seconds)
            case {"kind": "left", "code": code, "peer": peer}:
                if guest := self._guests.pop((code, peer), None):
                    await guest.leave()
            case {"kind": "stored" | "cut_off" as kind, "code": code}:
                if (table := self.runner.tables.get(code)) and table.viewers:
                    table.spawn(_follow_other_tab(table) if kind == "stored" else _wait_on(table))
            case message:
                await self._page.hear(message, bytes(file))

    def _tell(self, peer: str, message: Json) -> None:
        self._post(json.dumps({"peer": peer, "text": json.dumps(message)}))


class _DeviceRunner(Runner):
    def __init__(self, platform: Platform, elsewhere: Elsewhere) -> None:
        super().__init__(platform)
        self._elsewhere = elsewhere

    async def study(self, job: Callable[..., object], record: bytes, *args: object) -> bytes:
        if len(record) < SHORT_RECORD_BYTES:
            return await super().study(job, record, *args)
        answer: bytes | Exception = _unpacked(await self._elsewhere(_packed((job, record, *args))))
        if isinstance(answer, Exception):
            raise answer
        return answer


def study(asked: str) -> str:
    """In a worker of its own, so that no move waits: what a job gives, or what it raises."""
    job, *args = _unpacked(asked)
    try:
        return _packed(json.dumps(job(*args)).encode())
    except Exception as error:
        return _packed(error)


def _packed(value: object) -> str:
    return base64.b64encode(pickle.dumps(value)).decode()


def _unpacked(packed: str) -> Any:
    return pickle.loads(base64.b64decode(packed))  # only ever from our own other worker


async def _follow_other_tab(table: Table) -> None:
    """A tab knows only its own players, so it says again that they are here, and no more."""

    def still_here(room: Room, now: float) -> None:
        room.attendance.attend(room.attendance.present | table.presence.players(room), now)

    await table.change(still_here)


async def _wait_on(table: Table) -> None:
    """While this phone is out of its guests' reach, none of them runs out of time."""

    def restart_waits(room: Room, now: float) -> None:
        if room.attendance.awaits_one_of_several:  # or a slow bot would never get to move
            room.attendance.restart_waits(now)

    await table.change(restart_waits)
