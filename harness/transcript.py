"""Seeded random matches under random switches, written out so that two versions can be compared.

Usage: python -m harness.transcript FIRST LAST     (a line for each seed)

It uses only what the first release had, and leaves out the keys that have been added since.
"""

from __future__ import annotations

import hashlib
import json
import random
import sys
from collections.abc import Iterator
from typing import Any

from unomesa import IllegalMove, Match, Move, Round, Rules, bots

NEWER_KEYS = {"jump_in_open", "match", "tails"}  # of a view
MOST_MOVES = 300

_BOOLEANS = """draw4_skips color_first draw_at_will draw_until_playable must_play_drawn
    two_player_reverse_skips last_card_draws clockwise seven_zero jump_in deflect multi_play
    finish_on_number teams"""
_SWITCHES: dict[str, Any] = {
    "stacking": ("none", "draw2", "same", "mixed"),
    "draw4": ("no_color", "last_resort", "challenge", "free"),
    "catch_window": ("next_move", "open"),
    "uno_penalty": range(11),
    "draw2_points": (10, 20),
    "hand_size": (2, 2, 3, 4, 7, 15),
    "target": (0, 40, 150),
    "scoring": ("winner", "lowest", "elimination"),
} | dict.fromkeys(_BOOLEANS.split(), (False, True))


def transcript(seed: int) -> Iterator[object]:
    """All that a program could see of one match: positions, views, events, refusals, scores."""
    rng = random.Random(seed)
    switches = {name: rng.choice(values) for name, values in _SWITCHES.items()}
    try:
        players = rng.choice([2, 2, 3, 4, 4, 4, 6, 6, 12, 20])
        match = Match(Rules(**switches), players, rng.randrange(players), rng.shuffle)
    except ValueError as error:
        yield str(error)
        return
    for _ in range(MOST_MOVES):
        if match.winners:
            return
        round_ = match.round if match.round and match.turn is not None else match.deal()
        seat = rng.choice([round_.turn or 0, rng.randrange(players)])
        view = round_.view(seat, history=rng.random() < 0.05).to_dict()
        view["rules"] = {name: view["rules"][name] for name in switches}
        yield {key: value for key, value in view.items() if key not in NEWER_KEYS}
        yield round_.position()
        yield from (_verdict(round_, seat, _any_move(view, rng)) for _ in range(3))
        if rng.random() < 0.1:
            yield Round.from_position(match.rules, round_.position()).position()
            yield [str(bots.create(bot, seed).choose(round_.view(seat))) for bot in _BOTS]
        seat = seat if round_.legal_moves(seat) else round_.turn or 0
        yield [event.to_dict() for event in match.apply(seat, _legal_move(round_, seat, rng))]
        yield [result.to_dict() for result in match.results[-1:]], match.dealer, match.out


_BOTS = ("random", "easy", "baseline")  # the others have learnt since


def _legal_move(round_: Round, seat: int, rng: random.Random) -> Move:
    view = round_.view(seat, history=False)
    plays = [move for move in view.legal_moves if move.card]
    move = rng.choice(plays if plays and rng.random() < 0.9 else view.legal_moves)
    if move.card:
        more = view.followers[view.hand.index(move.card)]
        move = move.followed_by(*rng.sample(more, rng.randint(0, len(more))))
    return move.saying_uno() if rng.random() < 0.5 else move


def _any_move(view: dict[str, Any], rng: random.Random) -> str:
    first, *rest = rng.choices(
        [*view["hand"], view["top"], "R7", "W+4"], k=rng.choice([1, 1, 2, 3])
    )
    play = " ".join(["play", first + rng.choice(["", "", ":G", ":1", ":0", ":G:1"]), *rest])
    return rng.choice([play] * 9 + ["draw", "pass", "challenge", "color B", "uno", "catch 1"])


def _verdict(round_: Round, seat: int, text: str) -> str:
    try:
        round_.check(seat, Move.parse(text))
    except IllegalMove as refused:
        return repr(refused)
    except ValueError:
        return f"{text} cannot be read"
    return f"{text} is legal"


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        seen = list(transcript(seed))
        print(seed, len(seen), hashlib.sha256(json.dumps(seen).encode()).hexdigest())
