"""Taps and minutes in a match.

python -m benchmarks.pace [--matches N]

The clock is simulated. A person plays as `normal` does, and takes PERSON_SECONDS over a move.
"""

from __future__ import annotations

import argparse
import random
from collections import Counter

from unomesa import bots
from unomesa.engine import Verb, View
from unomesa.protocol import view_of
from unomesa.rooms import Room, Venue

PERSON_SECONDS = 3.0
FORCED_SECONDS = 0.8  # the mean of the clients' delay


def is_forced(view: View) -> bool:
    """A pass, or a penalty, with no other answer. The pile is still tapped for a plain draw."""
    moves = [move.verb for move in view.legal_moves if move.is_turn_move]
    return moves == [Verb.PASS] or (moves == [Verb.DRAW] and view.penalty > 0)


def play(people: int, seed: int) -> Counter[str]:
    """One match of `family` to 500 among four, of whom so many are people."""
    now, counted, chance = 0.0, Counter[str](), random.Random(seed)
    room = Room.create("1", "P", "0", now, Venue(), bots=["normal"] * (4 - people), chance=chance)
    for person in range(1, people):
        room.entrance.join("P", str(person), now)
    while room.status != "finished":
        room.run(0, "deal", now)
        counted["rounds"] += 1
        while room.status == "playing":
            state = room.state(None, "en", now, room.seq)
            player = state["seats"][state["view"]["turn"]]["player"]
            if player not in room.attendance.present:
                now = max(now, room.due_at() or now)
                if request := room.advance(now):
                    room.answer(request, request.choose(), now)
                continue
            view = view_of(room.state(player, "en", now, room.seq))  # type: ignore[arg-type]
            assert view
            move = bots.create("normal", room.seq).choose(view)
            assert move
            forced = is_forced(view)
            now += FORCED_SECONDS if forced else PERSON_SECONDS
            counted["taps"] += 0 if forced else 1 + bool(move.color) + move.uno
            room.run(player, "move", now, move=str(move))
    counted["seconds"] = round(now)
    return counted


def main() -> None:
    """Prints the means, for one person against bots and for four people."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=40)
    matches = parser.parse_args().matches
    for people in (1, 4):
        total = sum((play(people, seed) for seed in range(matches)), Counter())
        print(
            f"{people} of 4 are people:"
            f" {total['taps'] / matches:.0f} taps and {total['seconds'] / matches / 60:.1f} min"
            f" a match, {total['seconds'] / total['rounds']:.0f} s a round"
        )


if __name__ == "__main__":
    main()
