"""A timer for whatever a table has due next. The time itself comes from the log."""

from __future__ import annotations

from collections.abc import Callable

from unomesa.hosting.platform import Platform, Timer


class Alarm:
    """It rings once, at the last time that it was set to."""

    __slots__ = ("_due", "_platform", "_ring", "_timer", "_timer_at")

    def __init__(self, platform: Platform, ring: Callable[[], None]) -> None:
        self._platform, self._ring = platform, ring
        self._timer: Timer | None = None
        self._due = self._timer_at = 0.0

    def set(self, due: float | None) -> None:
        """Replaces any earlier time."""
        if due is not None:
            self._due = due
        # Most moves only put the time off, and a timer that rings early is cheaper than a new one.
        if self._timer and (due is None or due < self._timer_at):
            self._timer.cancel()
            self._timer = None
        if due is not None and self._timer is None:
            self._start_timer()

    def _start_timer(self) -> None:
        self._timer_at, delay = self._due, max(self._due - self._platform.clock(), 0)
        self._timer = self._platform.tasks.call_later(delay, self._time_up)

    def _time_up(self) -> None:
        self._timer = None
        if self._due > self._timer_at:
            self._start_timer()
        else:
            self._ring()
