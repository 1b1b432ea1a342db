"""Search: try each move in many worlds that fit what the seat has seen, and play them out."""

from __future__ import annotations

import random
from typing import NamedTuple

from unomesa import kernel
from unomesa.bots.base import turn_moves, uno_or_catch, with_uno
from unomesa.bots.beliefs import Beliefs
from unomesa.bots.hard import HardBot, scores
from unomesa.bots.memory import Memory
from unomesa.engine import Move, Round, Rules, View
from unomesa.kernel.bits import move_number

PLAYOUTS = 12_000
MOST_MOVES = 700_000  # in all playouts: big tables and long rounds stop here, to answer in time
STAGES = 3  # after each, the worse half of the moves is dropped
TRUST_IN_HARD = 0.001  # reward for each point of its score: it settles what the playouts cannot


class Outlook(NamedTuple):
    """How a move's playouts went."""

    win_rate: float
    playouts: int
    worth: float  # what the search compares


class ExpertBot:
    """Plays as `hard` without the `ai` extra, and under house rules that change a round."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def choose(self, view: View) -> Move | None:
        """The move whose playouts went best."""
        if not would_search(view):
            return HardBot().choose(view)
        return with_uno(view, next(iter(_search(view, self._random.getrandbits(64)))))


def warm_up() -> None:
    """Compile the search, or load it from the disk cache. It needs the `ai` extra."""
    position = {"hands": [["R1", "R2"], ["G1"]], "draw_pile": [], "discards": ["R3"]}
    _search(Round.from_position(Rules(), position).view(0), seed=0)


def would_search(view: View) -> bool:
    """Whether there is a real choice, of a kind that the kernel can play out."""
    if uno_or_catch(view) or len(turn_moves(view)) < 2 or len(view.hand) == 1:
        return False
    return kernel.can_search(view.rules)


def chances(view: View, seed: int) -> dict[Move, tuple[float, int]] | None:
    """Each move's share of playouts won, and their number, best first; None if it cannot search."""
    if not would_search(view):
        return None
    return {move: (seen.win_rate, seen.playouts) for move, seen in _search(view, seed).items()}


def _search(view: View, seed: int) -> dict[Move, Outlook]:
    from unomesa.kernel.search import Search

    beliefs, memory, liking = Beliefs(view), Memory(view), scores(view)
    groups = [[(group.count, group.likelihood) for group in hand] for hand in beliefs.hands]
    rivals = [memory.rival(seat) for seat in range(view.players)]
    search = Search(
        view, beliefs.unseen, groups, rivals, beliefs.accused, beliefs.color_before, seed
    )
    running = list(liking)
    dropped: list[Move] = []
    outlooks = {}
    for _ in range(STAGES):
        numbers = [move_number(move) for move in running]
        search.run(numbers, PLAYOUTS // STAGES // len(running), MOST_MOVES // STAGES)
        for move, number in zip(running, numbers, strict=True):
            wins, reward, playouts = search.totals(number)
            worth = reward / playouts + TRUST_IN_HARD * liking[move]
            outlooks[move] = Outlook(wins / playouts, playouts, worth)
        running.sort(key=lambda move: -outlooks[move].worth)
        kept = max(2, (len(running) + 1) // 2)
        running, dropped = running[:kept], running[kept:] + dropped
    return {move: outlooks[move] for move in running + dropped}
