"""Made-up states, with which a bot asks the rules about cards that it cannot see."""

from __future__ import annotations

from typing import NamedTuple

from unomesa.engine.cards import Card, Color
from unomesa.engine.play.playable import why_not_card
from unomesa.engine.play.state import RoundState
from unomesa.engine.rules import Rules
from unomesa.engine.view import View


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


def state_from_view(view: View, unseen: Card) -> RoundState:
    """The view's round with no draw pile, and with `unseen` for each card of another hand."""
    assert view.turn is not None
    return RoundState(
        rules=view.rules,
        book=view.rules.book,
        shuffle=list.reverse,
        hands=[
            list(view.hand) if seat == view.seat else [unseen] * count
            for seat, count in enumerate(view.counts)
        ],
        discards=[view.top],
        out=view.out,
        color=view.color,
        color_ends_turn=view.color_ends_turn,
        turn=view.turn,
        direction=view.direction,
        phase=view.phase,
        drawn=view.drawn,
        penalty=view.penalty,
        penalty_card=view.rules.book.draw_cards.get(view.penalty_rank or ""),
        jump_in_open=view.jump_in_open,
    )
