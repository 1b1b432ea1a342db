"""A Skip or Reverse of the colour in force passes a penalty on."""

from __future__ import annotations

from unomesa.engine.cards import Card
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.state import RoundState


class Deflect(HouseRule):
    def answers(self, state: RoundState, card: Card) -> bool:
        return card.color is state.color and (card.effect.skips or card.effect.reverses)
