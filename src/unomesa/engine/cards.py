"""The cards, and the deck they make."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import StrEnum
from operator import attrgetter
from typing import NoReturn

from unomesa.engine.errors import quoted


class Color(StrEnum):
    """One of the four colours; its value is its notation."""

    RED = "R"
    GREEN = "G"
    BLUE = "B"
    YELLOW = "Y"

    @classmethod
    def parse(cls, text: object) -> Color:
        """Read `R`, `G`, `B` or `Y`, in either case."""
        if isinstance(text, str) and text.upper() in COLORS:
            return cls(text.upper())
        raise ValueError(f"{quoted(text)} is not a colour: use R, G, B or Y")


COLORS = tuple(Color)

# A rank is a digit or one of these.
SKIP = "S"
REVERSE = "R"
DRAW2 = "+2"
WILD = "W"
DRAW4 = "+4"


class Card:
    """One of the 54 faces. There is one object for each, so `is` compares them."""

    __slots__ = ("color", "index", "is_number", "is_wild", "rank", "text")

    color: Color | None
    rank: str
    index: int  # its place in FACES, which is also the order of a sorted hand
    is_number: bool
    is_wild: bool
    text: str

    @staticmethod
    def parse(text: object) -> Card:
        """Read a card's notation, in either case: `R7`, `GS`, `BR`, `Y+2`, `W`, `W+4`."""
        if isinstance(text, str) and (card := _BY_TEXT.get(text.upper())):
            return card
        raise ValueError(f"{quoted(text)} is not a card: cards look like R7, GS, BR, Y+2, W, W+4")

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Card.parse({self.text!r})"

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[Callable[[str], Card], tuple[str]]:
        # Copies and pickles must come back as the one object of this face.
        return Card.parse, (self.text,)


def _face(index: int, color: Color | None, rank: str) -> Card:
    card = Card()
    text = f"{color}{rank}" if color else {WILD: "W", DRAW4: "W+4"}[rank]
    values = {"color": color, "rank": rank, "index": index, "text": text}
    for name, value in (values | {"is_number": rank.isdigit(), "is_wild": not color}).items():
        object.__setattr__(card, name, value)
    return card


_KINDS: list[tuple[Color | None, str]] = [
    *((color, rank) for color in COLORS for rank in (*"0123456789", SKIP, REVERSE, DRAW2)),
    (None, WILD),
    (None, DRAW4),
]
FACES = tuple(_face(index, *kind) for index, kind in enumerate(_KINDS))
_BY_TEXT = {card.text: card for card in FACES}

DECK = tuple(
    card for card in FACES for _ in range(4 if card.is_wild else 1 if card.rank == "0" else 2)
)

Cards = tuple[Card, ...]
Shuffle = Callable[[list[Card]], object]
"""Reorders cards in place; afterwards index 0 is the top."""

_INDEX = attrgetter("index")


def decks_for(players: int) -> int:
    """Two decks from eleven players up."""
    return 1 if players <= 10 else 2


def in_order(cards: Iterable[Card]) -> Cards:
    """Sorted as a hand is: by colour, then by rank, Wilds last."""
    return tuple(sorted(cards, key=_INDEX))


def notation(cards: Iterable[Card]) -> list[str]:
    """The cards as text."""
    return [card.text for card in cards]
