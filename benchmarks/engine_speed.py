"""The reference engine beside RLCard's bare UNO game, and the cost of a move through a match.

Usage: python -m benchmarks.engine_speed     (needs the `bench` extra)
"""

from __future__ import annotations

import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks import peer_speed
from unomesa import Match, Round, Rules

SECONDS = 1.0
REPEATS = 7


def play_out(game: Round | Match, round_: Round, rng: random.Random) -> int:
    """Random play through `legal_moves` and `apply`; returns the decisions made."""
    decisions = 0
    while (seat := round_.turn) is not None:
        game.apply(seat, rng.choice(round_.legal_moves(seat)))
        decisions += 1
    return decisions


def engine(seconds: float, preset: str = "family", players: int = 2) -> float:
    """Decisions per CPU second, dealing included."""
    rng, rules = random.Random(0), Rules.preset(preset)
    decisions, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        round_ = Round.deal(rules, players, 0, rng.shuffle)
        decisions += play_out(round_, round_, rng)
    return decisions / elapsed


def cost_through_a_match() -> tuple[float, float]:
    """Microseconds per move in rounds 1-20, and from round 201 on, of matches to 10,000."""
    rng = random.Random(0)
    seconds, decisions = [0.0, 0.0], [0, 0]
    for _ in range(40):
        match = Match(Rules.preset("family", target=10_000), 2, 0, rng.shuffle)
        while not match.winners:
            played, start = len(match.results), time.process_time()
            made = play_out(match, match.deal(), rng)
            if not 20 <= played < 200:
                seconds[played >= 200] += time.process_time() - start
                decisions[played >= 200] += made
    return 1e6 * seconds[0] / decisions[0], 1e6 * seconds[1] / decisions[1]


def help_seconds() -> float:
    """Wall time of `uno --help`."""
    start = time.perf_counter()
    subprocess.run(
        [Path(sys.executable).with_name("uno"), "--help"], capture_output=True, check=True
    )
    return time.perf_counter() - start


def main() -> None:
    pairs = [(engine(SECONDS), peer_speed.rlcard_game(SECONDS)) for _ in range(REPEATS)]
    ours, theirs = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    print(f"decisions/s: unomesa {ours:,.0f}, RLCard {theirs:,.0f}, ratio {ours / theirs:.2f}")
    for preset in ("official", "party"):
        rate = statistics.median(engine(SECONDS, preset, 4) for _ in range(REPEATS))
        print(f"decisions/s, {preset} for four: {rate:,.0f}")
    print("µs per move: rounds 1-20 {:.2f}, round 201 on {:.2f}".format(*cost_through_a_match()))
    print(f"uno --help: {statistics.median(help_seconds() for _ in range(11)):.3f} s")


if __name__ == "__main__":
    main()
