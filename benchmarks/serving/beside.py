"""This checkout's server and another's, in turns. docs/performance.md gives the method.

git worktree add ../other COMMIT
python -m benchmarks.serving.beside ../other [--tables N] [--turns N]
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import statistics
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import uvloop

from benchmarks.serving.load import Window, watch
from harness.crowd import Crowd, open_tables, playing
from tests.support.server import Server
from unomesa.server.startup.process import tune_process

PACES = {"paced": (2.0, 10.0), "saturated": (0.0, 2.0)}  # seconds between moves, and in a turn


async def compare(folder: Path, other: Path, tables: int, turns: int) -> None:
    """At a human pace both play at once, so that whatever else slows the machine slows both."""
    async with AsyncExitStack() as stack:
        both = []
        for name, source in (("here", Path(__file__).parents[2]), ("other", other)):
            server = Server(folder, db=str(folder / f"{name}.db"))
            server.environment["PYTHONPATH"] = str(source / "src")
            stack.enter_context(server)
            crowd, opened = Crowd([server.port], paused=True), open_tables(server.port, tables, 500)
            both.append((server, await stack.enter_async_context(playing(crowd, opened))))
        for pace, (interval, seconds) in PACES.items():
            seen = []
            for _ in range(turns + 1):
                plays = [_play(server, crowd, interval, seconds) for server, crowd in both]
                seen.append(await asyncio.gather(*plays) if interval else [await p for p in plays])
            _report(pace, seen[1:])  # the first turn warms up


async def _play(server: Server, crowd: Crowd, interval: float, seconds: float) -> Window:
    crowd.keep_pace(interval)
    await asyncio.sleep(0.3)
    seen = await watch(server, crowd, asyncio.sleep(seconds))
    crowd.paused = True
    await asyncio.sleep(0.3)  # for the moves under way
    return seen


def _report(pace: str, turns: list[list[Window]]) -> None:
    costs = [[seen.cpu / seen.moves * 1e6 for seen in turn] for turn in turns]
    for place, name in enumerate(("here", "other")):
        cuts = statistics.quantiles([d for turn in turns for d in turn[place].tally.delays], n=100)
        cost = statistics.median(pair[place] for pair in costs)
        delays = f"p50 {cuts[49] * 1e3:.1f} ms, p99 {cuts[98] * 1e3:.1f} ms"
        print(f"{pace}, {name}: {cost:.0f} µs of CPU a move; {delays}")
    ratios = sorted(here / other for here, other in costs)
    print(f"{pace}: {statistics.median(ratios):.2f} of the other's CPU", end=" ")
    print(f"({ratios[0]:.2f} to {ratios[-1]:.2f})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--turns", type=int, default=4)
    arguments = parser.parse_args()
    tune_process()
    gc.disable()  # the generator's own pauses would be charged to the server
    with tempfile.TemporaryDirectory() as scratch:
        other = arguments.other.resolve()
        uvloop.run(compare(Path(scratch), other, arguments.tables, arguments.turns))
