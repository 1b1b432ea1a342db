"""Whoever draws up to so many cards is knocked out of the round."""

from __future__ import annotations

from collections.abc import Collection

from unomesa.engine.errors import BadRules
from unomesa.engine.events import KnockedOut
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.moves import Move
from unomesa.engine.play.state import RoundState


class Mercy(HouseRule):
    values = (0, *range(16, 51))
    value: int
    seats_leave = True

    def check(self, switched_on: Collection[str]) -> None:
        if "teams" in switched_on:
            message = "teams cannot go with mercy: a knock-out would leave a partner alone"
            raise BadRules(message, "teams_with_mercy")

    def most_cards(self) -> int:
        return self.value

    def after_turn_move(self, state: RoundState, seat: int, move: Move) -> None:
        self.after_last_draw(state)

    def after_last_draw(self, state: RoundState) -> None:
        for seat, count in enumerate(state.counts()):
            if count >= self.value:
                state.put_aside(seat)
                state.knocked_out += (seat,)
                state.leave(seat)
                state.events.append(KnockedOut(seat, count))
