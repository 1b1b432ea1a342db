"""How often `normal` passes each step of the ladder, and how long a person would take over it.

python -m benchmarks.ladder [--matches 2000]
"""

from __future__ import annotations

import argparse
import random

from unomesa import Match, bots
from unomesa.rooms.alone.ladder import STEPS, Step
from unomesa.rooms.play.lengths import BOT_SECONDS, PERSON_SECONDS, SHEET_SECONDS


def attempt(step: Step, seed: int) -> tuple[bool, float]:
    """Whether seat 0 wins one match, and its length in seconds at a table's usual pace."""
    levels = ("normal", *step.bots)
    players = [bots.create(level, seed * 7 + seat) for seat, level in enumerate(levels)]
    match = Match(
        step.rules, len(levels), dealer=seed % len(levels), shuffle=random.Random(seed).shuffle
    )
    seconds = 0.0
    while not match.winners:
        round_ = match.deal(head_starts=[step.head_start] + [0] * len(step.bots))
        while round_.turn is not None:
            for seat in (*round_.off_turn_seats(), round_.turn):
                view = round_.view(seat, history=levels[seat] == "hard")
                if move := players[seat].choose(view):
                    match.apply(seat, move)
                    seconds += BOT_SECONDS if seat else PERSON_SECONDS
                    break
        seconds += SHEET_SECONDS
    return 0 in match.winners, seconds


def main() -> None:
    """Print one row for each step."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("steps", nargs="*")
    args = parser.parse_args()
    print("| step | opponent | passed | minutes, mean and 95th centile |\n|---|---|---|---|")
    for step in (step for step in STEPS if step.id in args.steps or not args.steps):
        wins, seconds = zip(*(attempt(step, seed) for seed in range(args.matches)), strict=True)
        mean, long = sum(seconds) / len(seconds), sorted(seconds)[len(seconds) * 95 // 100]
        passed = sum(wins) / len(wins)
        row = f"| `{step.id}` | {step.name} | {passed:.0%} | {mean / 60:.0f}, {long / 60:.0f} |"
        print(row, flush=True)


if __name__ == "__main__":
    main()
