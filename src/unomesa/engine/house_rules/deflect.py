"""A Skip or Reverse of the colour in force passes a penalty on."""

from __future__ import annotations

from unomesa.engine.cards import Card
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.play.state import RoundState


class Deflect(HouseRule):
    def answers(self, state: RoundState, card: Card) -> bool:
        if card.color is not state.color or not (card.effect.skips or card.effect.reverses):
            return False
        return not (state.penalty_card and state.penalty_card.effect.until_color)
