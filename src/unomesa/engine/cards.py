"""What a card is. The editions say which cards there are."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from operator import attrgetter
from typing import Final, Literal, NoReturn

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

Side = Literal["light", "dark"]
LIGHT: Final = "light"  # a round with two-sided cards starts on it
DARK: Final = "dark"


def other_side(side: Side | None) -> Side:
    """The side that is not in play."""
    return LIGHT if side == DARK else DARK


# The classic ranks besides the digits. They are for naming and drawing a card: to know what it
# does, ask its `Effect`.
SKIP = "S"
REVERSE = "R"
DRAW2 = "+2"
WILD = "W"
DRAW4 = "+4"
_CLASSIC_RANKS = (*"0123456789", SKIP, REVERSE, DRAW2, WILD, DRAW4)


@dataclass(frozen=True, slots=True, kw_only=True)
class Effect:
    """What playing a card asks for, and what it does."""

    names_color: bool = False
    names_seat: bool = False
    draws: int = 0  # added to the penalty that the next player faces
    until_color: bool = False  # that penalty is to draw until the colour in force comes
    skips: int = 0  # players
    again: bool = False  # the same player goes again
    reverses: bool = False
    buries: bool = False  # the hand's other cards of its colour go under it
    flips: bool = False
    moves_hands: bool = False  # nobody can be caught afterwards; as a last card it moves none
    pools_hands: bool = False  # the hands are shuffled together and dealt out evenly
    roulette: bool = False  # the next player names its colour, and draws until that comes

    @property
    def stops_next(self) -> bool:
        """Whether the next player loses their turn to it, unless they can answer."""
        return bool(self.skips or self.draws or self.again or self.roulette)

    @property
    def passes_hands(self) -> bool:
        """Whether every hand moves one seat on, as with a 0."""
        return self.moves_hands and not (self.names_seat or self.pools_hands)


NO_EFFECT = Effect()


class Card:
    """A face. There is one object for each, so `is` compares them."""

    __slots__ = (
        *("color", "effect", "index", "is_number", "is_wild", "is_wild_draw"),
        *("order", "rank", "text"),
    )

    color: Color | None
    rank: str
    effect: Effect  # as printed: `Rules.effect` has it with the house rules
    index: int  # its place in `editions.FACES`
    order: int  # sorts a hand
    is_number: bool
    is_wild: bool
    is_wild_draw: bool  # a +4 or its like, which the switch `draw4` governs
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
        return self.order < other.order

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[Callable[[str], Card], tuple[str]]:
        # Copies and pickles must come back as the one object of this face.
        return Card.parse, (self.text,)


class TwoFaced(Card):
    """A whole card of the Flip deck, such as `R7/G3`. Only shuffles and positions hold these."""

    __slots__ = ("back", "front")

    front: Card  # the face in play
    back: Card

    @staticmethod
    @cache
    def of(front: Card, back: Card) -> TwoFaced:
        """The one card with these faces."""
        card = TwoFaced()
        values = {name: getattr(front, name) for name in Card.__slots__}
        values |= {"text": f"{front}/{back}", "order": (front.order << 32) + back.order}
        for name, value in (values | {"front": front, "back": back}).items():
            object.__setattr__(card, name, value)
        return card

    def __repr__(self) -> str:
        return f"whole_card({self.text!r})"

    def __reduce__(self) -> tuple[Callable[[str], Card], tuple[str]]:
        return whole_card, (self.text,)


def whole_card(text: object) -> Card:
    """Read a card as a shuffle or a position writes it: with both faces, if it has two."""
    if isinstance(text, str) and "/" in text:
        return TwoFaced.of(*map(Card.parse, text.split("/", 1)))
    return Card.parse(text)


_BY_TEXT: dict[str, Card] = {}


def face(color: Color | None, rank: str, effect: Effect) -> Card:
    """The card with this face, made when the first edition lists it."""
    text = f"{color}{rank}" if color else WILD + rank.removeprefix(WILD)
    if text not in _BY_TEXT:
        # Checkable shuffles start from this order, so it must not depend on the other editions.
        place = (
            _CLASSIC_RANKS.index(rank) if rank in _CLASSIC_RANKS else int.from_bytes(rank.encode())
        )
        values = {
            "color": color,
            "rank": rank,
            "effect": effect,
            "index": len(_BY_TEXT),
            "order": ((*COLORS, None).index(color) << 24) + place,
            "is_number": rank.isdigit(),
            "is_wild": not color,
            "is_wild_draw": not color and effect.draws > 0,
            "text": text,
        }
        _BY_TEXT[text] = Card()
        for name, value in values.items():
            object.__setattr__(_BY_TEXT[text], name, value)
    assert _BY_TEXT[text].effect == effect, f"{text} must do the same in every edition"
    return _BY_TEXT[text]


Cards = tuple[Card, ...]
Shuffle = Callable[[list[Card]], object]
"""Reorders cards in place; afterwards index 0 is the top."""

_ORDER = attrgetter("order")


def in_order(cards: Iterable[Card]) -> Cards:
    """Sorted as a hand is: by colour, then by rank, Wilds last."""
    return tuple(sorted(cards, key=_ORDER))


def notation(cards: Iterable[Card]) -> list[str]:
    """The cards as text."""
    return [card.text for card in cards]


def buried_by(card: Card, hand: Iterable[Card]) -> Cards:
    """The other cards that a play of this one takes from the hand, from the bottom up."""
    if not card.effect.buries:
        return ()
    under = sorted((other for other in hand if other.color is card.color), key=str, reverse=True)
    under.remove(card)
    return tuple(under)
