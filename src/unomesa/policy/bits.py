"""Cards and moves as small numbers, and sets of them as the bits of one integer.

A number is `16 * colour + rank`. A Wild or +4 is a card with colour 0, and a move with the
colour that it names, so a held one sets its bit in all four colours. The legal moves are then
the hand's bits under a mask.
"""

from __future__ import annotations

from collections.abc import Iterable

from unomesa.engine import COLORS, FACES, Card, Color, Move, Verb

SKIP, REVERSE, DRAW2, WILD, DRAW4 = range(10, 15)  # after the digits
DRAW, PASS, CHALLENGE = 15, 31, 47  # the spare rank of three colours

EACH_COLOR = 0x0001_0001_0001_0001  # shifted by a rank: that rank in every colour
ONE_COLOR = (1 << WILD) - 1  # shifted by 16 * colour: the cards of that colour
COLORED = ONE_COLOR * EACH_COLOR
WILDS = EACH_COLOR << WILD
DRAW4S = EACH_COLOR << DRAW4
PLAYS = COLORED | WILDS | DRAW4S


def _number(card: Card) -> int:
    """A card of another edition, which only `hard` meets, counts as the nearest classic one."""
    if card.color is None:
        return DRAW4 if card.effect.stops_next else WILD
    action = DRAW2 if card.effect.draws else REVERSE if card.effect.reverses else SKIP
    stops = card.effect.stops_next or card.effect.reverses
    rank = int(card.rank) if card.is_number else action if stops else 0
    return 16 * COLORS.index(card.color) + rank


NUMBER_OF = {card: _number(card) for card in FACES}
_VERBS = {Verb.DRAW: DRAW, Verb.PASS: PASS, Verb.CHALLENGE: CHALLENGE}
_COLORS = {None: 0} | {color: number for number, color in enumerate(COLORS)}

count = int.bit_count  # how many bits are set


def suit(color: int) -> int:
    """The cards of a colour."""
    return ONE_COLOR << 16 * color


def card_of(move: int) -> int:
    """The card that a play takes from the hand."""
    return move & 15 if move & 15 >= WILD else move


def bits_of(card: int) -> int:
    """The plays that a card offers."""
    return (EACH_COLOR if card & 15 >= WILD else 1) << card


def color_number(color: Color | None) -> int:
    """0 before an opening Wild has its colour, when nothing reads it."""
    return _COLORS[color]


def move_number(move: Move) -> int:
    """A turn move, by its first card. Naming the opening colour counts as playing the Wild."""
    number = NUMBER_OF[move.cards[0]] if move.cards else _VERBS.get(move.verb, WILD)
    return number + 16 * _COLORS[move.color]


_BITS = tuple(map(bits_of, range(64)))


def once_and_twice(cards: Iterable[int], once: int = 0, twice: int = 0) -> tuple[int, int]:
    """The faces among these cards and any earlier ones, and those that come more than once."""
    for card in cards:
        bits = _BITS[card]
        twice |= once & bits
        once |= bits
    return once, twice
