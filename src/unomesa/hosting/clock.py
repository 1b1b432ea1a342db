"""The wall clock, and how much of its movement was not time that people had."""

from __future__ import annotations

import time
from collections.abc import Callable

SLACK = 0.5  # seconds that two clocks may drift apart between readings


class Clock:
    """Read it at least once a second: a longer gap than `longest_gap` was sleep.

    On Linux and macOS the steady clock stops during sleep, so the wall clock seems to jump. On
    Windows both run on, and only the gap shows it.
    """

    def __init__(
        self,
        wall: Callable[[], float] = time.time,
        steady: Callable[[], float] = time.monotonic,
        longest_gap: float = 5.0,
    ) -> None:
        self.wall, self._steady, self._longest_gap = wall, steady, longest_gap
        self._last = wall(), steady()
        self.skipped = 0.0  # all its jumps added up; one backwards is negative

    def __call__(self) -> float:
        """Unix seconds. Call it on the event loop only."""
        (wall, steady), (now, ticks) = self._last, (self.wall(), self._steady())
        self._last, passed = (now, ticks), ticks - steady
        jump = now - wall - (0 if passed > self._longest_gap else passed)
        if abs(jump) > SLACK:
            self.skipped += jump
        return now

    def awake(self) -> float:
        """A time that never jumps, for waits that are not stored."""
        return self() - self.skipped
