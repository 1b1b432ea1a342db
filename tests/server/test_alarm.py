"""A table's alarm, on a loop whose timers ring only when the test says so."""

from types import SimpleNamespace

import pytest

from unomesa.server.runtime.alarm import Alarm


class Bench:
    """Stands for the loop, the node and the table at once."""

    replica, draining, now = SimpleNamespace(ours=True), False, 0.0

    def __init__(self):
        self.timers, self.rang_at = [], []

    def clock(self):
        return self.now

    def call_later(self, delay, ring):
        self.timers.append(timer := (self.now + delay, ring))
        return SimpleNamespace(cancel=lambda: self.timers.remove(timer))

    def spawn(self, work, _):
        work.close()
        self.alarm._acting = False  # as when the work is done, so that a second ring would show
        self.rang_at.append(round(self.now))


@pytest.mark.parametrize(
    ("times", "rings"),
    [([5], [5]), ([60, 1], [1]), ([1, 60], [60]), ([1, 60, 30], [30]), ([1, None], [])],
)
def test_it_rings_once_at_the_last_time_that_was_set(times, rings, monkeypatch):
    bench = Bench()
    monkeypatch.setattr("asyncio.get_running_loop", lambda: bench)
    alarm = bench.alarm = Alarm(bench, bench)
    for due in times:
        alarm.set(due)
    while bench.timers:
        bench.now, ring = bench.timers.pop(bench.timers.index(min(bench.timers)))
        ring()
    assert bench.rang_at == rings
