"""All that differs between a server, a browser and a terminal, as a table sees it."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Generator
from dataclasses import dataclass, field
from typing import Any, Protocol

from unomesa.engine import Move
from unomesa.hosting.clock import Clock
from unomesa.hosting.logs import Logs
from unomesa.rooms import BotRequest, Venue

log = logging.getLogger(__name__)

Work = Coroutine[Any, Any, None]

_EARLY = 0.001  # seconds by which a loop's timers can ring too soon


class Timer(Protocol):
    """A call that has not been made yet."""

    def cancel(self) -> None:
        """Stops the call from being made."""


class Signal(Protocol):
    """Something to wait for: as much of a future as a table uses."""

    def done(self) -> bool:
        """Whether the signal has been set."""

    def set_result(self, result: None, /) -> None:
        """Sets the signal, and wakes whoever waits."""

    def __await__(self) -> Generator[Any, None, None]: ...


class Tasks:
    """Work in the background, on asyncio's loop."""

    def __init__(self) -> None:
        self.running: set[asyncio.Task[None]] = set()
        self.stopping = False  # the process is about to end, so nothing new is begun

    def spawn(self, work: Work) -> None:
        """Runs the work as a task."""
        self.running.add(task := asyncio.create_task(work))
        task.add_done_callback(self.running.discard)

    def call_later(self, seconds: float, call: Callable[[], None]) -> Timer:
        """Makes the call after so many seconds of the platform's clock."""
        return asyncio.get_running_loop().call_later(seconds + _EARLY, call)

    def signal(self) -> Signal:
        """A signal that is not set yet."""
        return asyncio.get_running_loop().create_future()


def choose_at_once(request: BotRequest) -> Move | None:
    """A bot's move. If the bot fails, the room makes a legal one for it."""
    try:
        return request.choose()
    except Exception as error:  # its message could name a card
        log.error("a %s bot failed: %s", request.level, type(error).__name__)
        return None


@dataclass(slots=True)
class Platform:
    """A store, a clock, and how tables behave here."""

    logs: Logs
    clock: Clock = field(default_factory=Clock)
    venue: Venue = field(default_factory=Venue)
    tasks: Tasks = field(default_factory=Tasks)
    # Where `expert` thinks, so that the table need not wait for it.
    search: Callable[[BotRequest], Awaitable[Move | None]] | None = None
    linger: float = 0.0  # seconds for which a request makes its sender present
