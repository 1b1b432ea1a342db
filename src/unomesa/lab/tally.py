"""What the arena counts, and how sure the counts make us."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields
from fractions import Fraction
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


def share(hits: int, tries: int) -> Estimate:
    """A proportion, with Wilson's interval: it stays sound near 0, near 1 and for few tries."""
    rate, weight = hits / tries, Z95**2 / tries
    centre = (rate + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return Estimate(rate, centre - reach if hits else 0.0, centre + reach if hits < tries else 1.0)


def mean(total: int, squares: int, count: int) -> Estimate:
    """An average, from the sum of the values and of their squares."""
    average = total / count
    variance = (count * squares - total**2) / (count * max(count - 1, 1))
    reach = Z95 * math.sqrt(variance / count)
    return Estimate(average, max(average - reach, 0.0), average + reach)


@dataclass(slots=True)
class Tally:
    """Exact sums, so that batches of any size add up to the same figures."""

    wins: list[int]  # by seat: rounds, or matches in a contest of matches
    games: int = 0
    rounds: int = 0
    decisions: int = 0  # turn moves: "Uno" and catches do not count
    decisions_squared: int = 0
    first_seat_wins: int = 0  # rounds won by the seat after the dealer, or by its team
    first_seat_due: Fraction = Fraction(0)  # what it would win if its place meant nothing
    blocked: int = 0

    def add(self, other: Tally) -> None:
        """Count another batch in."""
        self.wins = [ours + theirs for ours, theirs in zip(self.wins, other.wins, strict=True)]
        for name in (field.name for field in fields(self) if field.name != "wins"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
