"""Is the coach's advice good? The moves that it calls mistakes are played out beside its own.

python -m benchmarks.coach [--rounds 300] [--deals 60]

Each pair of playouts meets the same imagined cards and the same luck, and `normal` plays every seat
on, so the judge is not the network that gave the advice.
"""

from __future__ import annotations

import argparse
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

from unomesa import Move, Round, Rules, View
from unomesa.bots import create
from unomesa.bots.base import turn_moves, with_uno
from unomesa.bots.beliefs import Beliefs
from unomesa.coaching.review import Decision, Moment, is_choice, review

TABLES = [("family", 2), ("family", 4), ("party", 4), ("flip", 3), ("no_mercy", 3)]
Player = Callable[[View], Move | None]


def first_legal(view: View) -> Move | None:
    """A careless player."""
    moves = turn_moves(view)
    return with_uno(view, moves[0]) if moves and view.seat == view.turn else None


def finish(round_: Round, player: Player, seed: int, seat: int = 0) -> list[Decision]:
    """Plays to the end, with `normal` in the other seats. Returns the player's decisions."""
    bot, decisions = create("normal", seed), list[Decision]()
    while (turn := round_.turn) is not None and not round_.finished:
        view = round_.view(turn, history=turn == seat)
        move = (player if turn == seat else bot.choose)(view) or turn_moves(view)[0]
        if turn == seat and move.is_turn_move and is_choice(view):
            decisions.append(Decision(len(decisions), view, move))
        round_.apply(turn, move)
    return decisions


def wins(view: View, position: dict[str, Any], move: Move, luck: int) -> bool:
    """Whether the seat wins one imagined round after this move."""
    round_ = Round.from_position(view.rules, position, random.Random(luck).shuffle)
    round_.apply(0, with_uno(view, move))
    finish(round_, first_legal, luck, seat=-1)
    return (round_.finished[0] if round_.finished else round_.winner) == 0


def gain(moment: Moment, deals: int, chance: random.Random) -> float:
    """How many more rounds the coach's move wins than the one that was made, as a share."""
    view, beliefs, total = moment.decision.view, Beliefs(moment.decision.view), 0
    for _ in range(deals):
        position, luck = beliefs.sample(chance), chance.getrandbits(32)
        total += wins(view, position, moment.rival, luck)
        total -= wins(view, position, moment.decision.move, luck)
    return total / deals


def mistakes(rules: Rules, players: int, player: Player, rounds: int) -> tuple[list[Moment], float]:
    """The mistake that each round's review names, if any, and the slowest review in seconds."""
    found, slowest = [], 0.0
    for seed in range(rounds):
        round_ = Round.deal(rules, players, seed % players, random.Random(seed).shuffle)
        decisions = finish(round_, player, seed)
        started = time.perf_counter()
        found += [moment for moment in review(decisions) if moment.verdict == "costly"]
        slowest = max(slowest, time.perf_counter() - started)
    return found, slowest


def main() -> None:
    """Print one row for each table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--deals", type=int, default=20)
    args, chance = parser.parse_args(), random.Random(1)
    print("| table | careless hears | `hard` hears | more wins in 100, 95% | slowest review |")
    print("|---|---|---|---|---|")
    for preset, players in TABLES:
        rules = Rules.preset(preset)
        found, slowest = mistakes(rules, players, first_legal, args.rounds)
        of_hard, _ = mistakes(rules, players, create("hard").choose, args.rounds)
        gains = [100 * gain(moment, args.deals, chance) for moment in found]
        margin = 1.96 * statistics.stdev(gains) / len(gains) ** 0.5
        print(
            f"| `{preset}`, {players} | {len(found) / args.rounds:.0%}"
            f" | {len(of_hard) / args.rounds:.0%} | {statistics.mean(gains):+.1f} ± {margin:.1f}"
            f" | {1000 * slowest:.0f} ms |",
            flush=True,
        )


if __name__ == "__main__":
    main()
