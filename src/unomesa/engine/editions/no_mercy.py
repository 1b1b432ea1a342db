"""The deck of 168 cards, with heavier penalties."""

from __future__ import annotations

from unomesa.engine.base_rules import BaseRules
from unomesa.engine.cards import DRAW2, DRAW4, NO_EFFECT, REVERSE, SKIP, Card, Effect
from unomesa.engine.editions.base import Edition, Kind
from unomesa.engine.errors import BadRules
from unomesa.engine.events import Covered, TurnedUp
from unomesa.engine.play.state import RoundState


class NoMercy(Edition):
    colored = (
        *(Kind(str(number), copies=2, points=number) for number in range(10)),
        Kind(SKIP, copies=3, points=20, effect=Effect(skips=1)),
        Kind(REVERSE, copies=3, points=20, effect=Effect(reverses=True)),
        Kind(DRAW2, copies=3, points="draw2_points", effect=Effect(draws=2)),
        Kind(DRAW4, copies=2, points=20, effect=Effect(draws=4)),
        Kind("D", copies=3, points=20, effect=Effect(buries=True)),
        Kind("E", copies=2, points=20, effect=Effect(again=True)),
    )
    wilds = (
        Kind("R+4", copies=8, points=50, effect=Effect(names_color=True, reverses=True, draws=4)),
        Kind("+6", copies=4, points=50, effect=Effect(names_color=True, draws=6)),
        Kind("+10", copies=4, points=50, effect=Effect(names_color=True, draws=10)),
        Kind("L", copies=8, points=50, effect=Effect(roulette=True)),
    )
    two_decks_from = 7

    def check(self, rules: BaseRules) -> None:
        if rules.draw4 != "free":
            message = "the no_mercy edition needs draw4 = free: its Wilds are played at any time"
            raise BadRules(message, "no_mercy_draw4")

    def after_effect(self, state: RoundState, seat: int, card: Card) -> None:
        if card.effect.roulette:
            state.phase, state.color_ends_turn = "color", True

    def turn_up(self, state: RoundState) -> Effect | None:
        """Cards are turned up, one on another, until a number shows."""
        while state.draw_pile:
            if (card := state.turn_up()).is_number:
                state.events.append(TurnedUp(card, returned=False))
                return NO_EFFECT
            state.events.append(Covered(card, returned=False))
        return None
