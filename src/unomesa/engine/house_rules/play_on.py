"""Whoever goes out takes the next place, and the rest play on until one is left."""

from __future__ import annotations

from collections.abc import Collection

from unomesa.engine.errors import BadRules
from unomesa.engine.events import WentOut
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.moves import Move
from unomesa.engine.play.state import RoundState


class PlayOn(HouseRule):
    seats_leave = plays_on = True

    def check(self, switched_on: Collection[str]) -> None:
        if "teams" in switched_on:
            message = "teams cannot go with play_on: a team wins as soon as one partner goes out"
            raise BadRules(message, "teams_with_play_on")

    def after_turn_move(self, state: RoundState, seat: int, move: Move) -> None:
        if move.cards and not state.hands[seat]:
            state.finished += (seat,)
            state.suspect = None  # with no other card, it was no bluff
            state.leave(seat)
            state.events.append(WentOut(seat, len(state.finished)))
