"""The collector's passes."""

import signal
import subprocess
import sys
from pathlib import Path

import httpx

from tests.support.guests import hear, table_of_two
from tests.support.server import Server, until
from unomesa.server.runtime.collector import FULL_TICKS, YOUNG, YOUNG_TICKS, Collector

A_MINUTE_THEN_A_CROWD = """
import gc
from unomesa.server.runtime.collector import Collector, hold_back

hold_back()
collector, kept = Collector(), []
gc.callbacks.append(lambda phase, info: print(info["generation"]))
for count in range(1, 600):
    kept += [[] for _ in range(100)]
    collector.tick(count, 0)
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
    collector.tick(count, 0)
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

COUNTS_ITS_GARBAGE = """
import gc, signal
from unomesa import cli
from unomesa.server.runtime.collector import Collector

Collector.tick = lambda *_: gc.disable()
signal.signal(signal.SIGUSR1, lambda *_: print("garbage", gc.collect(), flush=True))
cli.main()
"""


def test_a_full_pass_waits_for_its_turn_and_for_memory_to_grow(monkeypatch):
    passes, blocks = [], 1000
    monkeypatch.setattr("gc.collect", passes.append)
    monkeypatch.setattr("sys.getallocatedblocks", lambda: blocks)
    collector = Collector()
    collector.tick(1, 0)
    collector.tick(FULL_TICKS, 0)
    blocks = 2000
    collector.tick(FULL_TICKS, 1)  # one table accounts for it
    for count in (YOUNG_TICKS, 2 * FULL_TICKS, 3 * FULL_TICKS):
        collector.tick(count, 0)
    assert passes == [YOUNG, YOUNG, YOUNG, 2, YOUNG]


def test_a_crowd_arriving_does_not_start_a_full_pass():
    passes = subprocess.check_output([sys.executable, "-c", A_MINUTE_THEN_A_CROWD], text=True)
    assert set(passes.split()) == {"0", str(YOUNG)}


def test_a_young_pass_frees_the_young_and_never_walks_the_old():
    said = subprocess.check_output([sys.executable, "-c", OLD_GARBAGE_AND_YOUNG], text=True)
    assert said == "True True\n"


def test_rounds_and_matches_leave_nothing_for_the_collector():
    command = [sys.executable, "-c", AN_EVENING_AND_ITS_GARBAGE]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True) == "0\n"


def test_nor_do_sockets_however_they_end(tmp_path):
    server = Server(tmp_path)
    server.command[: server.command.index("serve")] = [sys.executable, "-c", COUNTS_ITS_GARBAGE]
    with server, httpx.Client(base_url=server.url) as http:
        ana, _ = table_of_two(http)
        for counted in (1, 2):  # the first time, much is imported and cached
            for _ in range(20):
                with ana.socket() as taken_over:
                    hear(taken_over, "state")
                    with ana.socket() as closed:
                        closed.send('{"type": "nonsense"}')
                        hear(closed, "refused")
                with ana.socket() as cut:
                    hear(cut, "state")
                    cut.socket.shutdown(2)
            until(lambda: "uno_sockets 0" in http.get("/metrics").text)
            server.process.send_signal(signal.SIGUSR1)
            until(lambda: server.log.count("garbage") == counted)  # noqa: B023
    assert int(server.log.rpartition("garbage")[2].split()[0]) < 60, "under one object a socket"
