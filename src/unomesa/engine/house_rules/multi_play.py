"""On an ordinary turn, before drawing, a number may be followed by more of that number."""

from __future__ import annotations

from unomesa.engine.cards import Card, Cards
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.several_cards import Tail


class MultiPlay(HouseRule):
    def tails(self, first: Card, held: Cards, *, answering: bool) -> list[Tail] | None:
        if not first.is_number:
            return None
        return [Tail.any_of(card for card in held if card.rank == first.rank)]
