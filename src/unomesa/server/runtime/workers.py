"""Long computations, in processes of their own so that no table waits for them."""

from __future__ import annotations

import asyncio
import os
import signal
from collections import OrderedDict
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from typing import Any, TypeVar

import orjson
from anyio import CapacityLimiter, to_process

from unomesa.rooms import CommandRefused

T = TypeVar("T")

MOST_WAITING = 20  # a full table, each asking for their own review
REMEMBERED_BYTES = 4 * 1024 * 1024


class WorkerQueue:
    """Runs one job at a time. Those who ask the same thing share one answer."""

    def __init__(self) -> None:
        self._turn = CapacityLimiter(1)
        self._running: dict[bytes, asyncio.Task[bytes]] = {}
        self._answers: OrderedDict[bytes, bytes] = OrderedDict()

    async def answer(self, job: Callable[..., object], record: bytes, *args: Any) -> bytes:
        """`job(record, *args)` as JSON. Raises what the job raises. Refuses if too many wait."""
        key = sha256(repr((job.__name__, args)).encode() + record).digest()
        if key in self._answers:
            return self._answers[key]
        if key not in self._running:
            if len(self._running) >= MOST_WAITING:
                raise CommandRefused("slow_down")
            self._running[key] = asyncio.create_task(self._run(key, job, record, *args))
        return await asyncio.shield(self._running[key])

    async def close(self) -> None:
        """Stop the job in hand, and drop the rest."""
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, key: bytes, *call: Any) -> bytes:
        try:
            answer = await run(_as_json, *call, turn=self._turn)
        finally:
            del self._running[key]
        self._answers[key] = answer
        while sum(map(len, self._answers.values())) > REMEMBERED_BYTES:
            self._answers.popitem(last=False)
        return answer


async def run(job: Callable[..., T], *args: Any, turn: CapacityLimiter | None = None) -> T:
    """`job(*args)` in another process, which is ended if this call is cancelled."""
    return await to_process.run_sync(_work, job, *args, limiter=turn, cancellable=True)


def _work(job: Callable[..., T], *args: Any) -> T:
    _give_way()
    return job(*args)


def _as_json(job: Callable[..., object], *args: Any) -> bytes:
    return orjson.dumps(job(*args))


@cache
def _give_way() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its workers
    if hasattr(os, "nice"):  # not on Windows
        os.nice(5)
