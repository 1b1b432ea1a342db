"""A table's alarm, on a loop whose timers ring only when the test says so."""

from types import SimpleNamespace

import pytest

from unomesa.hosting.alarm import Alarm


class Bench:
    """Stands for a platform, with its clock and its timers."""

    now = 0.0

    def __init__(self):
        self.timers, self.rang_at, self.tasks = [], [], self

    def clock(self):
        return self.now

    def call_later(self, delay, ring):
        self.timers.append(timer := (self.now + delay, ring))
        return SimpleNamespace(cancel=lambda: self.timers.remove(timer))

    def ring(self):
        self.rang_at.append(round(self.now))


@pytest.mark.parametrize(
    ("times", "rings"),
    [([5], [5]), ([60, 1], [1]), ([1, 60], [60]), ([1, 60, 30], [30]), ([1, None], [])],
)
def test_it_rings_once_at_the_last_time_that_was_set(times, rings):
    bench = Bench()
    alarm = Alarm(bench, bench.ring)
    for due in times:
        alarm.set(due)
    while bench.timers:
        bench.now, ring = bench.timers.pop(bench.timers.index(min(bench.timers)))
        ring()
    assert bench.rang_at == rings
