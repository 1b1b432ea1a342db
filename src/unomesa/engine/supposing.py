"""The rules, asked about a hand that is only supposed. It is how a bot reasons about others'."""

from __future__ import annotations

from typing import NamedTuple

from unomesa.engine.cards import Card, Color
from unomesa.engine.playable import why_not_card
from unomesa.engine.rules import Rules


class Situation(NamedTuple):
    """The table as a seat on turn finds it."""

    rules: Rules
    top: Card
    color: Color
    penalty_card: Card | None  # the last draw card, if it faces a penalty

    def allows(self, card: Card, beside: Card) -> bool:
        """Whether the seat could play the card, if its only other one were `beside`."""
        state = self.rules.book.new_state(list.reverse, [[card, beside]])  # it never shuffles
        state.discards, state.color, state.penalty_card = [self.top], self.color, self.penalty_card
        state.penalty = self.rules.effect(self.penalty_card).draws if self.penalty_card else 0
        return why_not_card(state, 0, card) is None
