"""Plays seeded matches of every preset, and writes the table behind the lobby's estimates.

python -m benchmarks.lengths [--matches N]
"""

from __future__ import annotations

import argparse
import json
import random
from pathlib import Path

from unomesa import Match, Rules, bots, rooms
from unomesa.engine import PRESETS, BadRules

PLAYERS = (2, 3, 4, 6, 10)


def measure(rules: Rules, players: int, matches: int) -> list[float]:
    """The moves in a round and the rounds in a match, with `normal` bots in every seat."""
    moves = rounds = 0
    for seed in range(matches):
        match, bot = (
            Match(rules, players, 0, random.Random(seed).shuffle),
            bots.create("normal", seed),
        )
        while not match.winners:
            round_, rounds = match.deal(), rounds + 1
            while (seat := round_.turn) is not None:
                move = bot.choose(round_.view(seat))
                assert move is not None
                match.apply(seat, move)
                moves += 1
    return [round(moves / rounds), round(rounds / matches, 1)]


def main() -> None:
    """Rewrites rooms/play/lengths.json."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=40)
    matches, lines = parser.parse_args().matches, []
    for name, rules in PRESETS.items():
        row = {}
        for players in PLAYERS:
            try:
                row[players] = measure(rules, players, matches)
            except BadRules:
                continue
        lines.append(f"  {json.dumps(name)}: {json.dumps(row)}")
        print(lines[-1])
    path = Path(rooms.__file__).parent / "play" / "lengths.json"
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
