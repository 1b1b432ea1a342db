"""A 7 swaps hands with another seat, and a 0 passes every hand on."""

from __future__ import annotations

from unomesa.engine.cards import Card, Effect
from unomesa.engine.effects import pass_hands, swap_hands
from unomesa.engine.house_rules.base import HouseRule

_EFFECTS = {
    "7": Effect(names_seat=True, moves_hands=True, then=swap_hands),
    "0": Effect(moves_hands=True, then=pass_hands),
}


class SevenZero(HouseRule):
    def effect(self, card: Card, effect: Effect) -> Effect:
        return _EFFECTS.get(card.rank, effect)
