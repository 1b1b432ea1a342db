"""Who sits where, so that no bot owes its result to its neighbours or to its cards."""

from __future__ import annotations

import random
from functools import lru_cache
from itertools import permutations, product

SeatOrder = tuple[int, ...]  # by seat: the bot's place in the line-up

MOST_ORDERS = 120  # every order for up to six bots, or four pairs; so many by lot for more


@lru_cache(maxsize=8)
def orders(bots: int, in_pairs: bool, seed: int) -> list[SeatOrder]:
    """Ways to sit round the table that are not just turns of one another. Deals take turns."""
    teams, lot = bots // 2 if in_pairs else bots, random.Random(f"seats {seed}")
    sides = (0, teams) if in_pairs else (0,)
    if teams <= (4 if in_pairs else 6):
        ways = list(product(permutations(range(1, teams)), product(sides, repeat=teams - 1)))
    else:
        ways = [
            (tuple(lot.sample(range(1, teams), teams - 1)), tuple(lot.choices(sides, k=teams - 1)))
            for _ in range(MOST_ORDERS)
        ]
    halves = ((0, *map(sum, zip(*way, strict=True))) for way in ways)
    return [tuple((bot + side) % bots for side in sides for bot in half) for half in halves]


def turns_of(order: SeatOrder) -> list[SeatOrder]:
    """The order, turned so that each bot has each seat once. Partners stay opposite."""
    return [order[turn:] + order[:turn] for turn in range(len(order))]
