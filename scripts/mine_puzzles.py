"""Finds the puzzles in seeded self-play, and writes them where the page reads them.

python -m scripts.mine_puzzles

Players' progress is kept by a puzzle's `id`, which comes from its position alone.
"""

from __future__ import annotations

import json
import random
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import count, islice
from pathlib import Path
from typing import Any

from unomesa import Round, Rules, View
from unomesa.bots import create
from unomesa.bots.base import whole_moves, with_uno
from unomesa.coaching.practice import LEARNER
from unomesa.coaching.puzzles import lay_out, puzzle_of, winning_moves

Json = dict[str, Any]

FILE = Path(__file__).parents[1] / "src/unomesa/web/features/alone/puzzles.json"
# A puzzle's `about` names the one thing that it changes in the family rules.
TABLES: dict[str, Json] = {
    "family": {},
    "no_stacking": {"stacking": "none"},
    "color_first": {"color_first": True},
    "finish_on_number": {"finish_on_number": True},
    "seven_zero": {"seven_zero": True},
    "multi_play": {"multi_play": True},
    "multi_action": {"multi_play": True, "multi_action": True},
    "runs": {"runs": True},
    "modern": {"preset": "modern"},
    "flip": {"preset": "flip"},
    "no_mercy": {"preset": "no_mercy"},
}
EACH, FOUND = 20, 60  # kept for each table, of so many
GRADES = (5, 7, 9)  # moves and wrong ways together, from which each harder grade begins


def positions(rules: Rules) -> Iterator[View]:
    """The first position of each round in which the seat on turn has a certain win to find."""
    for seed in count():
        round_ = Round.deal(rules, 2 + (seed % 4 == 3), seed % 2, random.Random(seed).shuffle)
        bot = create("easy" if seed % 2 else "normal", seed)
        while (turn := round_.turn) is not None:
            view = round_.view(turn, history=False)
            if len(view.hand) > 2 and winning_moves(view):
                yield view
                break
            round_.apply(turn, bot.choose(view) or view.legal_moves[0])


def graded(puzzle: Json) -> Json | None:
    """With its length and its wrong ways, if one order wins and `normal` misses it."""
    round_, length, wrong, tempted = lay_out(puzzle), 0, 0, False
    while (turn := round_.turn) is not None:
        view = round_.view(turn)
        if turn != LEARNER:
            round_.apply(turn, view.legal_moves[0])
            continue
        winning = winning_moves(view)
        if len({frozenset(move.cards) for move in winning}) != 1:
            return None
        tempting = create("normal", 0).choose(view)
        assert tempting is not None
        tempting = replace(tempting, uno=False)
        tempted |= tempting not in winning_moves(view, [tempting])
        wrong += len({m.cards for m in whole_moves(view) if m.cards and m not in winning})
        length += 1
        round_.apply(turn, with_uno(view, winning[0]))
    grade = 1 + sum(length + wrong >= least for least in GRADES)
    return {"grade": grade, "length": length, "wrong": wrong} if tempted and length > 1 else None


def mine(about: str) -> list[Json]:
    """One table's puzzles, spread evenly from its easiest to its hardest."""
    puzzles = filter(None, map(puzzle_of, positions(Rules.from_dict(TABLES[about]))))
    found = (
        {"id": sha256(json.dumps(puzzle).encode()).hexdigest()[:8], "about": about}
        | grades
        | {"puzzle": puzzle}
        for puzzle in puzzles
        if (grades := graded(puzzle))
    )
    ranked = sorted({one["id"]: one for one in islice(found, FOUND)}.values(), key=difficulty)
    # The power favours the hard ones, which are rare.
    places = sorted({round((len(ranked) - 1) * (n / (EACH - 1)) ** 0.7) for n in range(EACH)})
    return [ranked[place] for place in places]


def difficulty(one: Json) -> int:
    """The order in which they are offered."""
    return int(one["length"] + one["wrong"])


def main() -> None:
    """Mine every table, and write the file, easiest first."""
    order = list(TABLES)
    puzzles = [one for about in TABLES for one in mine(about)]
    puzzles.sort(key=lambda one: (one["grade"], order.index(one["about"]), difficulty(one)))
    lines = ",\n".join(json.dumps(one, separators=(",", ":")) for one in puzzles)
    FILE.write_text(f"[\n{lines}\n]\n", encoding="utf-8")
    print(f"{len(puzzles)} puzzles")


if __name__ == "__main__":
    main()
