"""On an ordinary turn, before drawing, a number may be followed by more of that number."""

from __future__ import annotations

from unomesa.engine.cards import Cards
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.state import RoundState


class MultiPlay(HouseRule):
    def followers(self, state: RoundState, seat: int, played: Cards, held: Cards) -> Cards | None:
        first, ordinary_turn = played[0], seat == state.turn and state.phase == "play"
        if not (ordinary_turn and first.is_number) or state.book.effects[first].moves_hands:
            return None
        return tuple([card for card in held if card.rank == first.rank])
