"""What it costs to open a scorepad, and to tap a card on it, as its rounds grow.

python -m benchmarks.scorepad [--players N] [--rounds N ...]

It counts one room's CPU time and bytes, with no store and no socket. Each hand is entered by a tap.
"""

from __future__ import annotations

import argparse
import random
import time
from typing import Any

import orjson

from unomesa.hosting.viewer import Viewer
from unomesa.rooms import Room, Venue

TAPS = 1000  # enough to include their share of checkpoints


def filled(players: int, rounds: int) -> Room:
    """A table in mid-match, after so many rounds."""
    room = Room.create("123456", "Host", "token", 0.0, Venue(), chance=random.Random(0))
    room.run(0, "configure", 0.0, real_cards=True, rules={"target": 5000})
    for player in range(1, players):
        room.run(0, "add_player", 0.0, name=f"Player {player}")
    room.run(0, "deal", 0.0)
    for number in range(1, rounds + 1):
        winner = number % players
        hands = [{"player": one, "cards": ["R1", "G0"]} for one in range(players) if one != winner]
        for hand in hands:
            room.run(0, "enter", 0.0, round=number, winner=winner, hand=hand)
        room.run(0, "score", 0.0, round=number, winner=winner, hands=hands)
    return room


def opening(log: list[dict[str, Any]]) -> float:
    """The milliseconds of CPU from this log to a first state."""
    began = time.process_time()
    orjson.dumps(Room.load(log, Venue()).state(0, "en", 0.0, None))
    return 1000 * (time.process_time() - began)


def tapping(room: Room, number: int) -> tuple[float, float, float]:
    """For one tap: the milliseconds of CPU, the bytes sent to a phone, and the bytes stored."""
    sent: list[bytes] = []
    phone = Viewer(
        send=lambda message: sent.append(orjson.dumps(message)),
        hang_up=print,
        token=None,
        lang="en",
        full=False,
        patches=True,
        pad_patches=True,
        seq=None,
        generation=room.attendance.generation(None),
    )
    phone.show(room, 0.0)
    began, stored = time.process_time(), 0
    for tap in range(TAPS):
        room.run(0, "enter", 0.0, round=number, hand={"player": 1, "cards": [f"R{tap % 10}"]})
        stored += len(orjson.dumps(room.take_entries()))
        phone.show(room, 0.0)
    spent = 1000 * (time.process_time() - began)
    return spent / TAPS, sum(map(len, sent[1:])) / TAPS, stored / TAPS


def main() -> None:
    """Prints a table. A table file replays the whole log; a server starts at a checkpoint."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=20)
    parser.add_argument("--rounds", type=int, nargs="+", default=[15, 50, 150, 199])
    asked = parser.parse_args()
    print(
        "| rounds | whole log, ms | from a checkpoint, ms | a tap, ms | bytes sent | bytes stored |"
    )
    print("|---|---|---|---|---|---|")
    for rounds in asked.rounds:
        room = filled(asked.players, rounds)
        log = orjson.loads(orjson.dumps(room.take_entries()))
        start = max(place for place, entry in enumerate(log) if "checkpoint" in entry)
        whole, latest = opening(log), opening(log[start:])
        cpu, sent, stored = tapping(room, rounds + 1)
        print(f"| {rounds} | {whole:.0f} | {latest:.0f} | {cpu:.2f} | {sent:.0f} | {stored:.0f} |")


if __name__ == "__main__":
    main()
