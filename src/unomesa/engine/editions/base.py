"""What an edition has to say."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from unomesa.engine.cards import COLORS, NO_EFFECT, Card, Cards, Effect, Side, face
from unomesa.engine.state import RoundState

if TYPE_CHECKING:
    from unomesa.engine.rules import Rules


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
        # The deck's faces on each side, which does not tell what is behind any of them.
        self.sides: dict[Side | None, Cards] = {None: self.deck}

    @cached_property
    def faces(self) -> Cards:
        """Each face once."""
        return tuple(self.kinds)

    @cached_property
    def places(self) -> dict[Card, int]:
        """Where each face is in `faces`."""
        return {card: place for place, card in enumerate(self.faces)}

    def decks_for(self, players: int) -> int:
        """How many decks a table of this size plays with."""
        return 1 if players < self.two_decks_from else 2

    def check(self, rules: Rules) -> None:
        """Raise BadRules if it cannot be played with these switches."""

    def turn_up(self, state: RoundState) -> Effect | None:
        """Start the discards. Returns what the first player suffers, or None to deal again."""
        raise NotImplementedError
