"""Random rounds under random combinations of every switch, checked as they go.

Usage: python -m harness.soak [--rounds 5000] [--seed 1]
"""

from __future__ import annotations

import argparse
import random
from collections import Counter
from itertools import combinations
from typing import Any

from harness import invariants
from unomesa import Round, Rules
from unomesa.engine import SWITCHES, BadRules
from unomesa.engine.rules import is_scale

OFTEN = 0.01  # of a combination's rounds
ENOUGH = 200  # rounds of a combination, to judge it


def allowed(switches: dict[str, Any]) -> dict[str, Any]:
    """These switches, with whatever cannot go together put right."""
    fixed = {"draw4": "free"} if switches.get("edition") == "no_mercy" else {}
    return switches | fixed | ({"mercy": 0, "play_on": False} if switches.get("teams") else {})


def random_switches(rng: random.Random) -> dict[str, Any]:
    """Any rules. `mercy` has one value for off and many for on, so it gets a toss of its own."""
    switches: dict[str, Any] = {name: rng.choice(values) for name, values in SWITCHES.items()}
    switches["mercy"] = rng.choice([0, 16, switches["mercy"]])
    return allowed(switches | {"teams": rng.random() < 0.25})


def random_table(rng: random.Random) -> tuple[Rules, int]:
    """Any rules and number of players that can be dealt."""
    while True:
        rules, players = Rules(**random_switches(rng)), rng.randint(2, 20)
        try:
            rules.check_deal(players)
        except BadRules:
            continue
        return rules, players


def play(rules: Rules, players: int, rng: random.Random) -> tuple[int, bool]:
    """One checked round: its moves, and whether it ended blocked."""
    round_ = Round.deal(rules, players, rng.randrange(players), rng.shuffle)
    moves = 0
    for seat, move in invariants.random_moves(round_, rng):
        round_.apply(seat, move)
        moves += 1
        if rng.random() < 0.01:  # a lost card stays lost, so the end of the round shows it too
            invariants.check_view(round_, rng.choice([None, *range(players)]), rng)
    invariants.check_cards(round_)
    invariants.copy_of(round_)
    invariants.check_history(round_, rng.choice([None, *range(players)]))
    return moves, round_.blocked


def traits(rules: Rules, players: int) -> list[str]:
    """The table's switches, but for those that take many values."""
    few = [f"{k}={v}" for k, v in rules.to_dict().items() if not is_scale(SWITCHES[k])]
    few.append("mercy>0" if rules.mercy else "mercy=0")
    return [*few, "players=2" if players == 2 else "players>2"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    moves = 0
    tables: list[tuple[set[str], bool]] = []
    suspects: Counter[tuple[str, ...]] = Counter()
    for number in range(args.rounds):
        rng = random.Random(f"{args.seed} {number}")
        rules, players = random_table(rng)
        try:
            made, blocked = play(rules, players, rng)
        except AssertionError as error:
            error.add_note(f"round {number}: {players} players, {rules}")
            raise
        moves += made
        tables.append((set(traits(rules, players)), blocked))
        if blocked:
            for size in (1, 2, 3, 4):
                suspects.update(combinations(traits(rules, players), size))
    total = sum(blocked for _, blocked in tables)
    print(
        f"{args.rounds} rounds, {moves} moves: no stuck table, lost card or leak; {total} blocked"
    )
    for size in (1, 2, 3, 4):
        likely = [found for found in suspects.most_common() if len(found[0]) == size][:40]
        rated = [(n, sum(t.issuperset(combo) for t, _ in tables), combo) for combo, n in likely]
        for n, played, combo in sorted(rated, key=lambda row: -row[0] / row[1])[:3]:
            often = " OFTEN" if played >= ENOUGH and n / played >= OFTEN else ""
            print(f"  {n} of {played} blocked ({n / played:.2%}){often}: {', '.join(combo)}")


if __name__ == "__main__":
    main()
