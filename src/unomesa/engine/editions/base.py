"""What every edition defines."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from unomesa.engine.base_rules import BaseRules
from unomesa.engine.cards import COLORS, NO_EFFECT, Card, Cards, Effect, Side, face
from unomesa.engine.play.state import RoundState


class Kind(NamedTuple):
    """One line of a box's contents."""

    rank: str
    copies: int  # in each colour, unless it is a Wild
    points: int | str  # or the switch that says
    effect: Effect = NO_EFFECT


def listed(colored: Iterable[Kind], wilds: Iterable[Kind]) -> dict[Card, Kind]:
    """The faces that these kinds make: colour by colour, and then the Wilds."""
    lines = [*((color, kind) for color in COLORS for kind in colored), *((None, k) for k in wilds)]
    return {face(color, kind.rank, kind.effect): kind for color, kind in lines}


def deck_of(kinds: Mapping[Card, Kind]) -> Cards:
    """Those faces, each with its copies."""
    return tuple(card for card, kind in kinds.items() for _ in range(kind.copies))


class Edition:
    """A box of cards."""

    colored: tuple[Kind, ...]
    wilds: tuple[Kind, ...]
    two_decks_from: int  # players
    state = RoundState  # what holds the cards during a round

    def __init__(self) -> None:
        self.kinds = listed(self.colored, self.wilds)
        self.deck = deck_of(self.kinds)
        # The deck's faces on each side. A one-sided deck has only the side None.
        self.sides: dict[Side | None, Cards] = {None: self.deck}

    @cached_property
    def faces(self) -> Cards:
        """Each face once."""
        return tuple(self.kinds)

    @cached_property
    def places(self) -> dict[Card, int]:
        """Where each face is in `faces`."""
        return {card: place for place, card in enumerate(self.faces)}

    def faces_for(self, players: int, side: Side | None) -> Cards:
        """Every card that a table of this size plays with, as it shows on this side."""
        return self.sides[side] * self.decks_for(players)

    def only_side_of(self, card: Card) -> Side | None:
        """The side that has this face, if just one of two does."""
        sides = [side for side, faces in self.sides.items() if card in faces]
        return sides[0] if len(sides) == 1 else None

    def decks_for(self, players: int) -> int:
        """How many decks a table of this size plays with."""
        return 1 if players < self.two_decks_from else 2

    def check(self, rules: BaseRules) -> None:
        """Raise BadRules if it cannot be played with these switches."""

    def after_effect(self, state: RoundState, seat: int, card: Card) -> None:
        """Whatever else a card with an `Effect` does, once that has been carried out."""

    def turn_up(self, state: RoundState) -> Effect | None:
        """Start the discards. Returns what the first player suffers, or None to deal again."""
        raise NotImplementedError
