"""Measures one server process. docs/performance.md gives the method and the figures.

python -m benchmarks.serving.load latency|cost|pauses|history|rounds|restart [--tables N]
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import random
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Coroutine
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

import httpx
import orjson
import psutil
import uvloop
from websockets.asyncio.client import connect

from harness.crowd import SEATS, Crowd, Tally, open_tables, playing
from tests.support.server import Server
from unomesa.rooms import Room, Venue
from unomesa.server.runtime.journal import rows_of
from unomesa.server.startup.process import tune_process
from unomesa.server.store import open_store

MB = 2**20
BURST_SECONDS = 2.0
ENDLESS = 10_000  # a target that four random players take hundreds of rounds to reach


@dataclass
class Window:
    """A stretch of a run, as the sockets and the server's process saw it."""

    tally: Tally
    seconds: float
    cpu: float
    memory: int

    @property
    def moves(self) -> int:
        return len(self.tally.delays)


def cpu_of(*windows: Window) -> str:
    """The server's CPU for each move, over all these stretches."""
    cpu, moves = sum(seen.cpu for seen in windows), sum(seen.moves for seen in windows)
    return f"{cpu / moves * 1e6:.0f} µs of CPU a move"


async def watch(server: Server, crowd: Crowd, stretch: Coroutine[Any, Any, None]) -> Window:
    """Measures for as long as `stretch` takes."""
    process = psutil.Process(server.process.pid)
    crowd.tally = tally = Tally()
    started, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
    await stretch
    crowd.tally = Tally()
    if faults := [fault for table in crowd.tables for fault in table.faults]:
        sys.exit(f"the run is void: {faults[0]}")
    seconds, cpu = time.perf_counter() - started, sum(process.cpu_times()[:2]) - cpu
    return Window(tally, seconds, cpu, process.memory_info().rss)


async def latency(folder: Path, options: argparse.Namespace) -> None:
    """A tenth of the tables and then all of them, each moving every two seconds."""
    most = options.tables or 1000
    for count in (most // 10, most):
        with Server(folder, db=options.db or str(folder / f"{count}.db")) as server:
            empty = psutil.Process(server.process.pid).memory_info().rss
            opened = open_tables(server.port, count, 500)
            async with playing(Crowd([server.port], interval=2.0), opened) as crowd:
                await asyncio.sleep(4)
                seen = await watch(server, crowd, asyncio.sleep(options.seconds))
        cuts = statistics.quantiles(seen.tally.delays, n=100, method="inclusive")
        print(
            f"{count} tables: {seen.moves / seen.seconds:.0f} moves/s, p50 {cuts[49] * 1e3:.1f} ms,"
            f" p99 {cuts[98] * 1e3:.1f} ms, worst {max(seen.tally.delays) * 1e3:.0f} ms;"
            f" {cpu_of(seen)}; {seen.memory / MB:.0f} MB,"
            f" {(seen.memory - empty) / count / 1024:.0f} KB a table with its sockets"
        )


async def cost(folder: Path, options: argparse.Namespace) -> None:
    """Every table moves as soon as it can."""
    with Server(folder, db=options.db) as server:
        opened = open_tables(server.port, options.tables or 200, 500)
        async with playing(Crowd([server.port], paused=True), opened) as crowd:
            await _burst(server, crowd)
            count = max(round(options.seconds / BURST_SECONDS), 1)
            bursts = [await _burst(server, crowd) for _ in range(count)]
    seen = sorted(bursts, key=lambda burst: burst.moves)[len(bursts) // 2]
    print(
        f"{seen.moves / seen.seconds:.0f} moves/s, {cpu_of(*bursts)},"
        f" {seen.cpu / seen.seconds:.0%} of a core;"
        f" {seen.tally.state_bytes // seen.tally.states} bytes to each seat"
    )


async def _burst(server: Server, crowd: Crowd) -> Window:
    crowd.resume()
    await asyncio.sleep(0.3)
    seen = await watch(server, crowd, asyncio.sleep(BURST_SECONDS))
    crowd.paused = True
    await asyncio.sleep(0.3)  # for the moves under way
    return seen


async def rounds(folder: Path, options: argparse.Namespace) -> None:
    """A match's first ten rounds, in turns with rounds 41 to 50 of another."""
    with Server(folder) as server:
        fresh, opened = (open_tables(server.port, options.tables or 20, ENDLESS) for _ in range(2))
        async with (
            playing(Crowd([server.port], may_deal=lambda _: False), fresh) as early,
            playing(Crowd([server.port], may_deal=lambda _: False), opened) as late,
        ):
            await _play_to(late, 40)
            turns = [
                (
                    await watch(server, early, _play_to(early, number)),
                    await watch(server, late, _play_to(late, 40 + number)),
                )
                for number in range(1, 11)
            ]
    for name, windows in zip(("1-10", "41-50"), zip(*turns, strict=True), strict=True):
        print(f"rounds {name}: {cpu_of(*windows)}")
    with closing(open_store(server.db)) as store:
        logs = [[entry for _, entry in store.read(code, 1)] for code, _ in opened + fresh]
    for number in (1, 50):
        tails = [orjson.dumps(_round_of(log, number)) for log in logs[: len(opened)]]
        started = time.perf_counter()
        rooms = [Room.load(orjson.loads(tail), Venue()) for tail in tails]
        load_time = (time.perf_counter() - started) / len(rooms)
        tracemalloc.start()
        rooms = [Room.load(orjson.loads(tail), Venue()) for tail in tails]
        gc.collect()
        memory = tracemalloc.get_traced_memory()[0] / len(rooms)
        tracemalloc.stop()
        print(f"after round {number}: {memory / 1024:.0f} KB, loads in {load_time * 1e3:.1f} ms")
    moves = sum(entry["type"] == "moved" for log in logs for entry in log)
    disk = sum(path.stat().st_size for path in folder.glob("tables.db"))  # noqa: ASYNC240
    print(f"on disk: {disk / moves:.0f} bytes a move")


async def _play_to(crowd: Crowd, last_round: int) -> None:
    crowd.may_deal = lambda state: state["round"] < last_round
    for table in crowd.tables:
        table.idle = False
    crowd.resume()
    await crowd.until(lambda: all(table.idle for table in crowd.tables), 600)


def _round_of(log: list[Any], number: int) -> list[Any]:
    starts = [place for place, entry in enumerate(log) if entry["type"] == "dealt"] + [len(log)]
    return log[starts[number - 1] : starts[number]]


async def restart(folder: Path, options: argparse.Namespace) -> None:
    """From starting the process, after kill -9, to a table's state."""
    count, times = options.tables or 10_000, []
    with Server(folder) as server:
        opened = open_tables(server.port, 100, ENDLESS)
        async with playing(Crowd([server.port], may_deal=lambda _: False), opened) as crowd:
            await _play_to(crowd, 1)
        _clone(server.db, [code for code, _ in opened], count)
        async with httpx.AsyncClient(trust_env=False) as http:
            for code, _ in opened[:5]:
                server.kill()
                started = time.perf_counter()
                server.start()
                state = (await http.get(f"{server.url}/api/tables/{code}")).json()
                times.append(time.perf_counter() - started)
                assert len(state["seats"]) == SEATS
    print(f"{count} stored tables: {statistics.median(times):.2f} s, at worst {max(times):.2f} s")


def _clone(db: str, codes: list[str], count: int) -> None:
    """Fills the store with copies of played tables, each under a code of its own."""
    with closing(open_store(db)) as store, store.transaction():
        logs = [store.rows(code) for code in codes]
        for number in range(count - len(codes)):
            old, new = codes[number % len(codes)], str(10**7 + number)
            store.append(
                [
                    row._replace(code=new, body=row.body.replace(f'"{old}"', f'"{new}"'))
                    for row in logs[number % len(codes)]
                ]
            )


async def pauses(folder: Path, options: argparse.Namespace) -> None:
    """The longest that the server does not answer, while every socket is replaced in turn."""
    server = Server(folder)
    # Whether to make a full collection is asked every ten minutes: here, every ten seconds.
    hurry = "import unomesa.server.runtime.collector as c; c.FULL_TICKS = 100"
    server.command[1:3] = ["-c", f"{hurry}; import unomesa.cli; unomesa.cli.main()"]
    with server:
        opened = open_tables(server.port, options.tables or 1000, 500)
        crowd = Crowd([server.port], interval=2.0)
        async with playing(crowd, opened):
            await asyncio.sleep(4)
            waits = await _waits_with_churn(server, crowd, options.seconds)
        memory = psutil.Process(server.process.pid).memory_info().rss / MB
    p99 = statistics.quantiles(waits, n=100)[98]
    print(f"longest {max(waits) * 1e3:.0f} ms, p99 {p99 * 1e3:.0f} ms; {memory:.0f} MB")


async def _waits_with_churn(server: Server, crowd: Crowd, seconds: float) -> list[float]:
    """A spectator pings every 10 ms or so, and with each ping one player's socket is cut."""
    players = cycle([player for table in crowd.tables for player in table.players])
    waits, end = [], time.perf_counter() + seconds
    async with connect(f"ws://127.0.0.1:{server.port}{crowd.tables[0].path}", proxy=None) as socket:
        await socket.send('{"type":"hello"}')
        while (asked := time.perf_counter()) < end:
            await socket.send('{"type":"ping"}')
            while "pong" not in str(await socket.recv())[:20]:
                pass
            waits.append(time.perf_counter() - asked)
            if wire := next(players).wire:
                wire.transport.abort()
            await asyncio.sleep(0.01)
    return waits


async def history(folder: Path, options: argparse.Namespace) -> None:
    """What a table's past costs to read, after 20 matches and after 2,000."""
    with Server(folder) as server:
        codes = {count: _played(server.db, count) for count in (20, 200, 2000)}
        process = psutil.Process(server.process.pid)
        async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60) as http:
            for route in (
                "",
                "/record?match=7",
                "/shuffles?match=7",
                "/standings",
                "/league",
                "/standings.csv",
            ):
                times: dict[int, list[float]] = {count: [] for count in codes}
                for count in [*codes] * 15:
                    started = time.perf_counter()
                    (await http.get(f"/api/tables/{codes[count]}{route}")).raise_for_status()
                    times[count].append(time.perf_counter() - started)
                pick = statistics.median if route else max  # only the first state loads the table
                taken = ", ".join(f"{n}: {pick(each) * 1e3:.1f} ms" for n, each in times.items())
                print(f"{route or 'loading'}: {taken}; {process.memory_info().rss / MB:.0f} MB")


def _played(db: str, matches: int) -> str:
    """Stores a table at which two stand-ins have played so many short matches."""
    code, now, rules = str(10**6 + matches), time.time(), {"hand_size": 3, "target": 0}
    room = Room.create(code, "Ana", "a", now, Venue(pace=0), rules=rules, chance=random.Random(1))
    room.entrance.join("Luis", "b", now)
    with closing(open_store(db)) as store:
        for _ in range(matches):
            for player, command in ((0, "deal"), (0, "stand_in"), (1, "stand_in")):
                room.run(player, command, now)
            while request := room.advance(now):
                room.answer(request, request.choose(), now)
            room.run(0, "rematch", now)
            store.append(rows_of(code, room.take_entries()))
    return code


RUNS: dict[str, Callable[[Path, argparse.Namespace], Coroutine[Any, Any, None]]] = {
    run.__name__: run for run in (latency, cost, pauses, history, rounds, restart)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=RUNS)
    parser.add_argument("--tables", type=int)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--db", help="for latency and cost; by default, a new SQLite file")
    arguments = parser.parse_args()
    tune_process()
    gc.disable()  # the generator's own pauses would be charged to the server
    with tempfile.TemporaryDirectory() as scratch:
        uvloop.run(RUNS[arguments.run](Path(scratch), arguments))
