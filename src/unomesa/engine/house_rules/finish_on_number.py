"""A player's only card can be played only if it is a number."""

from __future__ import annotations

from unomesa.engine.cards import Card
from unomesa.engine.errors import Code
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.state import RoundState


class FinishOnNumber(HouseRule):
    def forbids(self, state: RoundState, seat: int, card: Card) -> Code | None:
        return None if card.is_number or len(state.hands[seat]) > 1 else Code.FINISH_ON_NUMBER
