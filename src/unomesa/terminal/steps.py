"""A local table's background work, done only when its front end asks.

The line mode has no event loop, and the table's clock can be held or pushed on. So the work is
stepped by hand, and its timers go by that clock.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any

from unomesa.hosting.platform import Tasks, Work


@dataclass(eq=False)
class _Timer:
    at: float
    call: Callable[[], None]
    among: list[_Timer]

    def cancel(self) -> None:
        if self in self.among:
            self.among.remove(self)


class Until:
    """Waited for until it is given, or until something else is done."""

    def __init__(self, done: Callable[[], bool] = lambda: False) -> None:
        self.done = done

    def set_result(self, _: None, /) -> None:
        """Sets the signal."""
        self.done = lambda: True

    def __await__(self) -> Generator[Any, None, None]:
        while not self.done():
            yield


class Steps(Tasks):
    """Nothing happens between two calls of `run`."""

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__()
        self._clock = clock
        self._work: list[Work] = []
        self._timers: list[_Timer] = []

    @property
    def due_at(self) -> float | None:
        """When the next timer rings."""
        return min((timer.at for timer in self._timers), default=None)

    def spawn(self, work: Work) -> None:
        self._work.append(work)

    def call_later(self, seconds: float, call: Callable[[], None]) -> _Timer:
        self._timers.append(timer := _Timer(self._clock() + seconds, call, self._timers))
        return timer

    def signal(self) -> Until:
        return Until()

    def ring(self) -> bool:
        """Rings the next timer, if it is due."""
        timer = min(self._timers, key=lambda timer: timer.at, default=None)
        if timer is None or timer.at > self._clock():
            return False
        timer.cancel()
        timer.call()
        return True

    def run(self) -> None:
        """Goes on until all that is left is waiting."""
        before = None
        while self._work != before:
            before, self._work = self._work, []
            waiting = [work for work in before if _goes_on(work)]
            self._work = waiting + self._work


def _goes_on(work: Work) -> bool:
    try:
        work.send(None)
    except StopIteration:
        return False
    return True
