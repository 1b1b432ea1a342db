"""Kills things while tables play, then checks that nothing acknowledged was lost or doubled.

python -m harness.faults sqlite|postgres [--faults N] [--tables N] [--seed N]

The seed fixes the players' choices and the moments of the faults. Shuffles are the server's own.
"""

from __future__ import annotations

import argparse
import asyncio
import io
import random
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path

import httpx

from harness.crowd import Crowd, Table, open_tables, playing
from tests.support.postgres import Postgres
from tests.support.server import Server
from unomesa import cli, records

Fault = tuple[Callable[[], object], Callable[[], object]]  # breaks something; mends it


@dataclass
class Report:
    """What a run did, and everything that was wrong after it."""

    moves: int = 0
    records: int = 0
    resent: int = 0
    wrong: list[str] = field(default_factory=list)


def on_sqlite(folder: Path, *, faults: int, tables: int, seed: int) -> Report:
    """One node, killed with SIGKILL again and again."""
    with Server(folder) as node:
        return _run([node], [(node.kill, node.start)] * faults, folder, tables, seed)


def on_postgres(folder: Path, *, faults: int, tables: int, seed: int) -> Report:
    """Two nodes, with each table's players spread over both. All three are killed in turn."""
    with (
        Postgres(fsync=True) as postgres,
        Server(folder, db=postgres.url) as north,
        Server(folder, db=postgres.url) as south,
    ):
        kinds: list[Fault] = [(north.kill, north.start), (postgres.crash, postgres.start)]
        kinds += [(south.kill, south.start), (postgres.crash, postgres.start)]
        return _run([north, south], list(islice(cycle(kinds), faults)), folder, tables, seed)


def _run(
    nodes: Sequence[Server], faults: Sequence[Fault], folder: Path, tables: int, seed: int
) -> Report:
    crowd = asyncio.run(_play(nodes, faults, tables, seed))
    report = Report(resent=crowd.tally.resent)
    with httpx.Client(base_url=nodes[0].url, trust_env=False, timeout=60) as http:
        for table in crowd.tables:
            _audit(table, http, folder, report)
    report.wrong += [f"a node logged:\n{node.log}" for node in nodes if "Traceback" in node.log]
    return report


async def _play(nodes: Sequence[Server], faults: Sequence[Fault], tables: int, seed: int) -> Crowd:
    rng = random.Random(seed)
    opened = open_tables(nodes[0].port, tables, target=50)
    async with playing(Crowd([node.port for node in nodes]), opened, seed) as crowd:

        async def some_moves() -> None:
            enough = len(crowd.tally.delays) + rng.randrange(tables, 10 * tables)
            await crowd.until(lambda: len(crowd.tally.delays) >= enough)

        for break_it, mend_it in faults:
            await some_moves()
            await asyncio.to_thread(break_it)
            await asyncio.to_thread(mend_it)
        await some_moves()
        # Every table must now finish the match that it is in, or this times out.
        crowd.may_deal = lambda state: state["status"] != "finished"
        await crowd.until(lambda: all(table.idle for table in crowd.tables), 200)
    return crowd


def _audit(table: Table, http: httpx.Client, folder: Path, report: Report) -> None:
    report.wrong += [f"table {table.code}: {fault}" for fault in table.faults]
    for match in range(1, table.players[0].state["match"] + 1):
        path = folder / f"{table.code}-{match}.jsonl"
        path.write_bytes(http.get(f"/api/tables/{table.code}/record?match={match}").content)
        with redirect_stdout(io.StringIO()):
            if cli.run(["verify", str(path)]):
                report.wrong.append(f"{path.name} fails uno verify")
                continue
        steps = [
            entry for entry in records.read_record(path).entries if isinstance(entry, records.Step)
        ]
        if [(step.seat, str(step.move)) for step in steps] != table.acknowledged[match]:
            report.wrong.append(f"{path.name} does not hold exactly the acknowledged moves")
        report.records += 1
        report.moves += len(steps)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", choices=["sqlite", "postgres"])
    parser.add_argument("--faults", type=int, help="by default, 50 on SQLite and 12 on PostgreSQL")
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    run, usual = (on_sqlite, 50) if options.store == "sqlite" else (on_postgres, 12)
    with tempfile.TemporaryDirectory() as scratch:
        count = options.faults or usual
        result = run(Path(scratch), faults=count, tables=options.tables, seed=options.seed)
    print(
        f"{count} faults, {options.tables} tables: {result.moves} moves in {result.records}"
        f" records, {result.resent} commands resent, {len(result.wrong)} things wrong"
    )
    sys.exit("\n".join(result.wrong) or 0)
