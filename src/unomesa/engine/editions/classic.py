"""The deck of 108 cards. Its faces' order is frozen: it gives them their indices."""

from __future__ import annotations

from unomesa.engine.cards import DRAW2, DRAW4, REVERSE, SKIP, WILD, Effect
from unomesa.engine.editions.base import Edition, Kind
from unomesa.engine.events import TurnedUp
from unomesa.engine.play.state import RoundState


class Classic(Edition):
    colored: tuple[Kind, ...] = (
        Kind("0", copies=1, points=0),
        *(Kind(str(number), copies=2, points=number) for number in range(1, 10)),
        Kind(SKIP, copies=2, points=20, effect=Effect(skips=1)),
        Kind(REVERSE, copies=2, points=20, effect=Effect(reverses=True)),
        Kind(DRAW2, copies=2, points="draw2_points", effect=Effect(draws=2)),
    )
    wilds: tuple[Kind, ...] = (
        Kind(WILD, copies=4, points=50, effect=Effect(names_color=True)),
        Kind(DRAW4, copies=4, points=50, effect=Effect(names_color=True, draws=4)),
    )
    two_decks_from = 11

    def turn_up(self, state: RoundState) -> Effect:
        """A +4 goes back, and any other card has its printed effect."""
        while (card := state.turn_up()).is_wild_draw:
            state.events.append(TurnedUp(card, returned=True))
            state.put_back()
        state.events.append(TurnedUp(card, returned=False))
        return card.effect
