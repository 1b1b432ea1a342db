"""The collector's passes."""

import subprocess
import sys

from unomesa.server.collector import FULL_TICKS, YOUNG_TICKS, Collector

A_MINUTE_THEN_A_CROWD = """
import gc
from unomesa.server.collector import Collector, hold_back

hold_back()
collector, kept = Collector(), []
gc.callbacks.append(lambda phase, info: print(info["generation"]))
for count in range(1, 600):
    kept += [[] for _ in range(100)]
    collector.tick(count)
kept += [[] for _ in range(30_000)]
gc.callbacks.clear()
"""


def test_a_full_pass_waits_for_its_turn_and_for_memory_to_grow(monkeypatch):
    passes, blocks = [], 1000
    monkeypatch.setattr("gc.collect", passes.append)
    monkeypatch.setattr("sys.getallocatedblocks", lambda: blocks)
    collector = Collector()
    collector.tick(1)
    collector.tick(FULL_TICKS)
    blocks = 2000
    for count in (YOUNG_TICKS, 2 * FULL_TICKS, 3 * FULL_TICKS):
        collector.tick(count)
    assert passes == [1, 1, 2, 1]


def test_a_crowd_arriving_does_not_start_a_full_pass():
    passes = subprocess.check_output([sys.executable, "-c", A_MINUTE_THEN_A_CROWD], text=True)
    assert set(passes.split()) == {"0", "1"}
