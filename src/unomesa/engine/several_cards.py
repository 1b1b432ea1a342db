"""The cards that may follow the first one of a play, where a house rule allows several."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from unomesa.engine.cards import Card, Cards


@dataclass(frozen=True, slots=True)
class Tail:
    """One way to go on: up to `most` of `cards`, from the first if `ordered`, or else any."""

    cards: Cards
    ordered: bool
    most: int

    @classmethod
    def any_of(cls, cards: Iterable[Card]) -> Tail:
        """Any of these, in any order."""
        return cls(held := tuple(cards), False, len(held))

    @classmethod
    def run(cls, cards: Iterable[Card]) -> Tail:
        """These in this order, stopping anywhere."""
        return cls(held := tuple(cards), True, len(held))

    def allows(self, added: Cards) -> bool:
        """Whether a play may go on with exactly these."""
        if self.ordered:
            return added == self.cards[: min(len(added), self.most)]
        return len(added) <= self.most and Counter(added) <= Counter(self.cards)
