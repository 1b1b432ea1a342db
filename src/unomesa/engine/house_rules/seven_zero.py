"""A 7 swaps hands with another seat, and a 0 passes every hand on."""

from __future__ import annotations

from unomesa.engine.cards import Card, Effect
from unomesa.engine.house_rules.base import HouseRule

_EFFECTS = {
    "7": Effect(names_seat=True, moves_hands=True),
    "0": Effect(moves_hands=True),
}


class SevenZero(HouseRule):
    def effect(self, card: Card, effect: Effect) -> Effect:
        return _EFFECTS.get(card.rank, effect)
