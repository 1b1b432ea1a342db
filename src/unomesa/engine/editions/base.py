"""What an edition has to say."""

from __future__ import annotations

from typing import NamedTuple

from unomesa.engine.cards import COLORS, NO_EFFECT, Card, Effect, face
from unomesa.engine.state import RoundState


class Kind(NamedTuple):
    """One line of a box's contents."""

    rank: str
    copies: int  # in each colour, unless it is a Wild
    points: int | str  # or the switch that says
    effect: Effect = NO_EFFECT


class Edition:
    """A box of cards."""

    colored: tuple[Kind, ...]
    wilds: tuple[Kind, ...]
    two_decks_from: int  # players
    state = RoundState  # what holds the cards during a round

    def __init__(self) -> None:
        listed = [(color, kind) for color in COLORS for kind in self.colored]
        self.kinds: dict[Card, Kind] = {
            face(color, kind.rank, kind.effect): kind
            for color, kind in [*listed, *((None, kind) for kind in self.wilds)]
        }
        self.faces = tuple(self.kinds)
        self.places = {card: place for place, card in enumerate(self.faces)}
        self.deck = tuple(card for card, kind in self.kinds.items() for _ in range(kind.copies))

    def decks_for(self, players: int) -> int:
        """How many decks a table of this size plays with."""
        return 1 if players < self.two_decks_from else 2

    def turn_up(self, state: RoundState) -> Effect:
        """Start the discards. Returns what the first player suffers."""
        raise NotImplementedError
