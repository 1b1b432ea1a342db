"""Before drawing, a coloured Skip, Reverse or draw card may be followed by more of its symbol."""

from __future__ import annotations

from dataclasses import replace

from unomesa.engine.cards import Card, Cards, Effect
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.refusals import Code
from unomesa.engine.several_cards import Tail


class MultiAction(HouseRule):
    wrong_tail = Code.NOT_SAME_SYMBOL

    def tails(self, first: Card, held: Cards, *, answering: bool) -> list[Tail] | None:
        does = first.effect
        if first.is_wild or not (does.draws or ((does.skips or does.reverses) and not answering)):
            return None
        return [Tail.any_of(card for card in held if card.rank == first.rank and card.color)]

    def effect_of_several(self, cards: Cards, effect: Effect) -> Effect:
        if cards[0].is_number:
            return effect
        if effect.reverses and len(cards) % 2 == 0:
            return Effect(again=True)
        return replace(effect, draws=effect.draws * len(cards), skips=effect.skips * len(cards))
