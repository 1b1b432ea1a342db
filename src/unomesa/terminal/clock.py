"""The time at a local table, which nobody else depends on."""

from __future__ import annotations

from collections.abc import Callable

from unomesa.hosting import clock


class Clock(clock.Clock):
    """Follows `source`, but can be held back or pushed on. By default only `skip_to` moves it."""

    def __init__(self, source: Callable[[], float] = lambda: 0.0) -> None:
        super().__init__()
        self._source = source
        self._time = 0.0
        self._since: float | None = source()  # None while held

    def __call__(self) -> float:
        return self._time if self._since is None else self._time + self._source() - self._since

    def hold(self, held: bool) -> None:
        """Stop the clock, or let it run again."""
        self._time, self._since = self(), None if held else self._source()

    def skip_to(self, time: float) -> None:
        """Jump ahead without waiting."""
        self._time = max(self(), time)
        self._since = None if self._since is None else self._source()
