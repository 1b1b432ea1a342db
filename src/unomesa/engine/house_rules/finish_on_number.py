"""A play that empties the hand must start with a number."""

from __future__ import annotations

from unomesa.engine.cards import Card, buried_by
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.play.state import RoundState
from unomesa.engine.refusals import Code


class FinishOnNumber(HouseRule):
    def forbids(self, state: RoundState, seat: int, card: Card) -> Code | None:
        hand = state.hands[seat]
        if card.is_number or len(hand) > 1 + len(buried_by(card, hand)):
            return None
        return Code.FINISH_ON_NUMBER

    def may_go_out_on(self, first: Card) -> bool:
        return first.is_number
