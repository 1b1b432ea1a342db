"""How much more often `expert` wins than `hard` would in its seat, from few rounds.

Usage: python -m benchmarks.expert_edge OPPONENTS [ROUNDS]     (needs the `ai` extra)

Counting wins would take tens of thousands of rounds. But the gap between two policies is exactly
the sum, over one's choices, of what each gains if the other plays on from there. So wherever
`expert` departs from `hard`, both moves are played out many times with the real hands, on luck that
the search never saw. The gains are added up round by round, and the rounds give the interval.
"""

from __future__ import annotations

import argparse
import json
import random
import statistics
import time

from unomesa import Move, Round, Rules, bots
from unomesa.lab import arena
from unomesa.lab.arena.tally import Z95

SEED = 2026
PLAYOUTS = 400


def gain_in(number: int, opponents: list[str], rules: Rules) -> float:
    """What `expert`'s own moves gained in one round, in rounds won."""
    luck, names = random.Random(f"edge {SEED} {number}"), ["hard", *opponents]
    round_ = Round.deal(rules, len(names), number % len(names), luck.shuffle)
    seats = [bots.create(name, luck.getrandbits(32)) for name in ("expert", *opponents)]
    hard, gain = bots.create("hard"), 0.0
    while (seat := round_.turn) is not None:
        view = round_.view(seat)
        move = seats[seat].choose(view)
        if seat == 0 and move != (usual := hard.choose(view)):
            both = [_after(round_, move), _after(round_, usual)]
            ours, theirs = bots.playouts(both, PLAYOUTS, names, luck.getrandbits(32))
            gain += ours[0] - theirs[0]
        assert move is not None
        round_.apply(seat, move)
    return gain


def _after(round_: Round, move: Move | None) -> Round:
    assert move is not None
    (twin := round_.clone()).apply(0, move)
    return twin


def main() -> None:
    """Print `hard`'s rate, the edge and their sum, each with half of its 95% interval."""
    parser = argparse.ArgumentParser(description="Expert's edge over hard, under family.")
    parser.add_argument("opponents", help="such as baseline, or hard,hard,hard")
    parser.add_argument("rounds", nargs="?", type=int, default=1000)
    options = parser.parse_args()
    opponents, rules, started = options.opponents.split(","), Rules(), time.process_time()
    gains = [gain_in(number, opponents, rules) for number in range(options.rounds)]
    edge, reach = statistics.mean(gains), Z95 * statistics.stdev(gains) / len(gains) ** 0.5
    seats = ["hard", *opponents]
    hard = arena.run(seats, rules, rounds=400_000, seed=SEED, balanced=True).win_rates[0]
    figures = {
        "hard": (hard.value, hard.high - hard.value),
        "edge": (edge, reach),
        "expert": (hard.value + edge, (reach**2 + (hard.high - hard.value) ** 2) ** 0.5),
    }
    rounded = {name: [round(100 * part, 2) for part in pair] for name, pair in figures.items()}
    print(json.dumps(rounded | {"cpu_seconds": round(time.process_time() - started)}))


if __name__ == "__main__":
    main()
