"""What the arena counts, and how sure the counts make us."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, fields
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

Z95 = 1.959963984540054


class Estimate(NamedTuple):
    """A figure and its 95% confidence interval."""

    value: float
    low: float
    high: float

    def differs_from(self, other: Estimate) -> bool:
        """Whether the gap between two estimates is more than chance explains (Newcombe's test)."""
        lower, upper = sorted((self, other))
        chance = math.hypot(lower.high - lower.value, upper.value - upper.low)
        return upper.value - lower.value > chance


def share(hits: float, tries: float) -> Estimate:
    """A proportion, with Wilson's interval: it stays sound near 0, near 1 and for few tries."""
    rate, weight = hits / tries, Z95**2 / tries
    centre = (rate + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return Estimate(rate, centre - reach if hits else 0.0, centre + reach if hits < tries else 1.0)


def paired_share(hits: int, squares: int, deals: int, turns: int) -> Estimate:
    """A proportion over deals that were each played `turns` times, from each deal's hits.

    The spread between deals says how many independent games they are worth. One made-up miss keeps
    a few deals that happen to agree from seeming sure.
    """
    rate = hits / (deals * turns)
    variance = (squares - hits**2 / deals + 1) / (turns**2 * deals * max(deals - 1, 1))
    worth = max(rate * (1 - rate) / variance, deals)
    return share(rate * worth, worth)._replace(value=rate)


def mean(total: int, squares: int, count: int) -> Estimate:
    """An average, from the sum of the values and of their squares."""
    average = total / count
    variance = (count * squares - total**2) / (count * max(count - 1, 1))
    reach = Z95 * math.sqrt(variance / count)
    return Estimate(average, max(average - reach, 0.0), average + reach)


@dataclass(slots=True)
class Tally:
    """Exact sums, so that batches of any size add up to the same figures."""

    wins: list[int]  # by bot: rounds, or matches in a contest of matches
    games: int = 0
    rounds: int = 0
    decisions: int = 0  # turn moves: "Uno" and catches do not count
    decisions_squared: int = 0
    first_seat_wins: int = 0  # rounds won by the seat after the dealer, or by its team
    first_seat_due: Fraction = Fraction(0)  # what it would win if its place meant nothing
    blocked: int = 0
    wins_squared: list[int] = field(default_factory=list)  # if balanced: summed deal by deal
    faults: list[int] = field(default_factory=list)  # by bot: games lost by one, under a time limit

    def add(self, other: Tally) -> None:
        """Count another batch in."""
        for name in (counted.name for counted in fields(self)):
            ours, theirs = getattr(self, name), getattr(other, name)
            if isinstance(ours, list):
                setattr(self, name, list(map(sum, zip_longest(ours, theirs, fillvalue=0))))
            else:
                setattr(self, name, ours + theirs)
