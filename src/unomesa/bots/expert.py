"""Search: try each move in many worlds that fit what the seat has seen, and play them out."""

from __future__ import annotations

import random
from typing import NamedTuple

from unomesa import kernel
from unomesa.bots.base import turn_moves, uno_or_catch, with_uno
from unomesa.bots.beliefs import Beliefs
from unomesa.bots.features import stakes
from unomesa.bots.forced_win import forced_wins
from unomesa.bots.hard import HardBot, scores
from unomesa.bots.memory import Memory
from unomesa.engine import Move, Round, Rules, View
from unomesa.policy.bits import move_number

MOST_WORK = 2_300_000  # in all playouts: a count and not a time, so that a seed reproduces it
FIRST_WORLDS = 96  # and each stage has as many again as all before it
HARD_ERRS_BY = 0.015  # the usual error in its score of a move, in rounds won
BEHIND = 1.5  # a move is dropped when it is this many standard errors behind the best
TOO_CLOSE = 0.003  # the search ends when the moves left are known to within this


class Outlook(NamedTuple):
    """How a move's playouts went."""

    reward: float  # on average: outside a match, the share that it won
    playouts: int


class ExpertBot(HardBot):
    """Where it cannot search it is `hard`, but under `seven_zero` it recalls each hand it held."""

    recalls = True

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self._random = random.Random(seed)

    def choose(self, view: View) -> Move | None:
        """The move whose playouts went best, unless one is sure to win."""
        if not would_search(view) or forced_wins(
            view, turn_moves(view), self._remember(view).known
        ):
            return super().choose(view)
        return with_uno(view, next(iter(search(view, self._random.getrandbits(64)))))


def outplays_hard(rules: Rules) -> bool:
    """Whether it has anything that `hard` lacks here: a search, or hands to remember."""
    return kernel.can_search(rules) or rules.seven_zero


def warm_up() -> None:
    """Compile the search, or load it from the disk cache. It needs the `ai` extra."""
    position = {"hands": [["R1", "R2"], ["G1"]], "draw_pile": [], "discards": ["R3"]}
    search(Round.from_position(Rules(), position).view(0), seed=0)


def would_search(view: View) -> bool:
    """Whether there is a real choice, of a kind that the kernel can play out."""
    if uno_or_catch(view) or len(turn_moves(view)) < 2 or len(view.hand) == 1:
        return False
    return kernel.can_search(view.rules)


def search(view: View, seed: int) -> dict[Move, Outlook]:
    """Each move, the best first. It starts from `hard`'s scores, and playouts correct them."""
    import numpy as np

    from unomesa.kernel.search import Search

    beliefs, memory = Beliefs(view), Memory(view)
    liking = {move: worth for move, worth in scores(view, memory).items() if move}
    groups = [[(group.count, group.likelihood) for group in hand] for hand in beliefs.hands]
    rivals = [memory.rival(seat) for seat in range(view.players)]
    challenge = beliefs.accused, beliefs.color_before
    worlds = Search(view, beliefs.unseen, groups, rivals, *challenge, stakes(view), seed)
    running, rewards, work_left = list(liking), np.empty((0, len(liking))), MOST_WORK
    outlooks: dict[Move, Outlook] = {}
    while len(running) > 1 and work_left > 0:
        numbers = list(map(move_number, running))
        more, spent = worlds.run(numbers, len(rewards) or FIRST_WORLDS, work_left)
        rewards, work_left = np.concatenate((rewards, more)), work_left - spent
        prior, means, count = np.array([liking[m] for m in running]), rewards.mean(0), len(rewards)
        # Gaps are taken from `hard`'s favourite. One made-up world keeps a few from seeming sure.
        first = prior.argmax()
        noise = ((rewards - rewards[:, first, None]).var(0) + 1 / count) / count
        prior -= prior[first]
        doubt = 2 * HARD_ERRS_BY**2 + (prior / 3) ** 2
        trust = doubt / (doubt + noise)
        worth, error = prior + trust * (means - means[first] - prior), np.sqrt(trust * noise)
        ranked = np.argsort(-worth, kind="stable")
        stage = {running[n]: Outlook(float(means[n]), count) for n in ranked}
        outlooks = stage | {move: seen for move, seen in outlooks.items() if move not in stage}
        error = np.maximum(error, error[ranked[0]])
        close = (worth[ranked[0]] - worth <= BEHIND * error) & (error > TOO_CLOSE)
        kept = [ranked[0], *(n for n in ranked[1:] if close[n])]
        running, rewards = [running[n] for n in kept], rewards[:, kept]
    return outlooks
