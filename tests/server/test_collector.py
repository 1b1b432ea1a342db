"""The collector's passes."""

from unomesa.server.collector import FULL_TICKS, YOUNG_TICKS, Collector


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
