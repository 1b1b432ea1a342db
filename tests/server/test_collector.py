"""The collector's passes."""

import subprocess
import sys
from pathlib import Path

from unomesa.server.runtime.collector import FULL_TICKS, YOUNG, YOUNG_TICKS, Collector

A_MINUTE_THEN_A_CROWD = """
import gc
from unomesa.server.runtime.collector import Collector, hold_back

hold_back()
collector, kept = Collector(), []
gc.callbacks.append(lambda phase, info: print(info["generation"]))
for count in range(1, 600):
    kept += [[] for _ in range(100)]
    collector.tick(count)
kept += [[] for _ in range(30_000)]
gc.callbacks.clear()
"""

OLD_GARBAGE_AND_YOUNG = """
import gc, weakref
from unomesa.server.runtime.collector import Collector, hold_back

class Cycle:
    def __init__(self):
        self.itself = self

hold_back()
collector, old = Collector(), Cycle()
gc.collect()
old, young, kept = weakref.ref(old), weakref.ref(Cycle()), []
for count in range(1, 600):
    kept += [[] for _ in range(500)]
    collector.tick(count)
print(old() is not None, young() is None)
"""

AN_EVENING_AND_ITS_GARBAGE = """
import gc
from tests.support.rooms import Evening

def play():
    evening = Evening("Ana", "Beto", bots=["easy"], hand_size=3, target=100)
    evening.finish_match()
    evening.send(0, "rematch")
    evening.finish_match()
    evening.state(1)

play()  # what is imported or cached on first use
gc.collect()
gc.disable()
play()
print(gc.collect())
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
    assert passes == [YOUNG, YOUNG, 2, YOUNG]


def test_a_crowd_arriving_does_not_start_a_full_pass():
    passes = subprocess.check_output([sys.executable, "-c", A_MINUTE_THEN_A_CROWD], text=True)
    assert set(passes.split()) == {"0", str(YOUNG)}


def test_a_young_pass_frees_the_young_and_never_walks_the_old():
    said = subprocess.check_output([sys.executable, "-c", OLD_GARBAGE_AND_YOUNG], text=True)
    assert said == "True True\n"


def test_rounds_and_matches_leave_nothing_for_the_collector():
    command = [sys.executable, "-c", AN_EVENING_AND_ITS_GARBAGE]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True) == "0\n"
