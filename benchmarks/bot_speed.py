"""How long `hard` takes to choose, beside another checkout, and whether it chooses the same.

python -m benchmarks.bot_speed OTHER_CHECKOUT [--rounds 150] [--turns 3]

Each checkout plays the same seeded rounds with `hard` in every seat, by turns, in a process of its
own. Only `choose` is timed, as CPU time, and the quickest turn counts.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

TABLES = [(preset, n) for preset in ("no_mercy", "party", "flip") for n in (2, 4)]
# It uses only public names, so that it runs in any checkout.
PROGRAM = """
import json, random, sys, time, zlib
from unomesa import Round, Rules
from unomesa.bots import create

rules, players, rounds = Rules.preset(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
spent, choices, traces = 0.0, 0, []
for seed in range(rounds):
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
    traces.append(zlib.crc32(str(moves).encode()))
print(json.dumps([1e6 * spent / choices, traces]))
"""


def play(checkout: Path, preset: str, players: int, rounds: int) -> tuple[float, list[int]]:
    """Microseconds for each choice, and a checksum of each round's moves."""
    command = [sys.executable, "-c", PROGRAM, preset, str(players), str(rounds)]
    env = os.environ | {"PYTHONPATH": str(checkout / "src")}
    microseconds, traces = json.loads(subprocess.check_output(command, env=env))
    return microseconds, traces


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
        turns = [
            [play(tree, preset, players, args.rounds) for tree in (args.other, Path.cwd())]
            for _ in range(args.turns)
        ]
        (before, theirs), (now, ours) = (min(runs) for runs in zip(*turns, strict=True))
        same = sum(a == b for a, b in zip(theirs, ours, strict=True))
        print(
            f"| `{preset}`, {players} | {before:.0f} | {now:.0f} | {before / now:.1f}"
            f" | {same} of {args.rounds} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
