"""From a play until the next turn move, whoever holds the top card's twin may play it."""

from __future__ import annotations

from unomesa.engine.cards import Card
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.moves import Move
from unomesa.engine.play.playable import is_answer
from unomesa.engine.play.state import RoundState
from unomesa.engine.refusals import Code


class JumpIn(HouseRule):
    def why_not_off_turn(self, state: RoundState, card: Card) -> Code | None:
        if state.discards[-1].is_wild:
            return Code.NOT_YOUR_TURN
        if card is not state.discards[-1]:
            return Code.NOT_IDENTICAL
        if state.penalty and not is_answer(state, card):
            return Code.NOT_AN_ANSWER
        return None

    def after_turn_move(self, state: RoundState, seat: int, move: Move) -> None:
        state.jump_in_open = bool(move.cards) and not move.cards[-1].effect.flips
