"""How long `hard` takes to choose, beside another checkout, and whether it chooses the same.

python -m benchmarks.bot_speed OTHER_CHECKOUT [--rounds 150] [--turns 3]

Each checkout plays the same seeded rounds with `hard` in every seat, in a process of its own. They
alternate round by round, so that a busy machine slows both alike. Only `choose` is timed, as CPU
time, and the quickest turn counts.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

TABLES = [(preset, n) for preset in ("no_mercy", "party", "flip") for n in (2, 4)]
# It uses only public names, so that it runs in any checkout.
PROGRAM = """
import json, random, sys, time, zlib
from unomesa import Round, Rules
from unomesa.bots import create

rules, players = Rules.preset(sys.argv[1]), int(sys.argv[2])
for seed in map(int, sys.stdin):
    spent, choices = 0.0, 0
    round_ = Round.deal(rules, players, seed % players, random.Random(seed).shuffle)
    bots, moves = [create("hard") for _ in range(players)], []
    while round_.turn is not None:
        for seat in [*round_.off_turn_seats(), round_.turn]:
            view = round_.view(seat)
            started = time.process_time()
            move = bots[seat].choose(view)
            spent, choices = spent + time.process_time() - started, choices + 1
            if move:
                round_.apply(seat, move)
                moves.append(f"{seat} {move}")
                break
    print(json.dumps([spent, choices, zlib.crc32(str(moves).encode())]), flush=True)
"""


class Run(NamedTuple):
    """One checkout's turn at a table."""

    microseconds: float  # for each choice
    checksums: tuple[int, ...]  # of each round's moves


def play(checkouts: list[Path], preset: str, players: int, rounds: int) -> list[Run]:
    """One turn of each checkout."""
    command, pipe = [sys.executable, "-c", PROGRAM, preset, str(players)], subprocess.PIPE
    envs = [os.environ | {"PYTHONPATH": str(checkout / "src")} for checkout in checkouts]
    with ExitStack() as stack:
        processes = [
            stack.enter_context(subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe))
            for env in envs
        ]
        by_round = [[_round(process, seed) for process in processes] for seed in range(rounds)]
    runs = []
    for reports in zip(*by_round, strict=True):
        seconds, choices, checksums = zip(*reports, strict=True)
        runs.append(Run(1e6 * sum(seconds) / sum(choices), checksums))
    return runs


def _round(process: subprocess.Popen[bytes], seed: int) -> tuple[float, int, int]:
    assert process.stdin
    assert process.stdout
    process.stdin.write(b"%d\n" % seed)
    process.stdin.flush()
    seconds, choices, checksum = json.loads(process.stdout.readline())
    return seconds, choices, checksum


def main() -> None:
    """Print one row for each table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--rounds", type=int, default=150)
    parser.add_argument("--turns", type=int, default=3)
    args = parser.parse_args()
    print("| table | other, µs | this, µs | times as fast | rounds with the same moves |")
    print("|---|---|---|---|---|")
    for preset, players in TABLES:
        checkouts = [args.other, Path.cwd()]
        turns = [play(checkouts, preset, players, args.rounds) for _ in range(args.turns)]
        (before, theirs), (now, ours) = (min(runs) for runs in zip(*turns, strict=True))
        same = sum(a == b for a, b in zip(theirs, ours, strict=True))
        print(
            f"| `{preset}`, {players} | {before:.0f} | {now:.0f} | {before / now:.2f}"
            f" | {same} of {args.rounds} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
