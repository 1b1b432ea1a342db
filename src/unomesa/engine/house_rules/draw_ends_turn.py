"""An ordinary draw ends the turn, with no play-or-pass step."""

from __future__ import annotations

from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.moves import Move
from unomesa.engine.play.state import RoundState


class DrawEndsTurn(HouseRule):
    def after_turn_move(self, state: RoundState, seat: int, move: Move) -> None:
        if state.phase == "drawn":
            state.phase, state.drawn, state.turn = "play", None, state.after(seat)
