"""What a seat's moves give away about its colours. Pure Python, and compiled too.

A seat's `doubt` holds a count for each colour, 16 bits apiece: how many of its newest cards
could be of that colour. Drawing on red sets red's count to 0; each card taken adds 1 to all.
"""

from __future__ import annotations

from unomesa.kernel.bits import DRAW4, EACH_COLOR, WILD

NO_CLUE = 1000 * EACH_COLOR  # more cards than any hand holds
NO_COLOR = -1


def could_hold(doubt: int, color: int) -> int:
    """At most this many of the seat's cards have the colour."""
    return doubt >> 16 * color & 0x7FFF


def after_lacking(doubt: int, color: int) -> int:
    """The seat showed that it has none of the colour."""
    return doubt & ~(0x7FFF << 16 * color)


def after_taking(doubt: int, cards: int) -> int:
    """The seat took cards that could be anything."""
    return doubt + cards * EACH_COLOR


def after_drawing(doubt: int, color: int, cards: int) -> int:
    """The seat drew on its turn, so only the last card could be of the colour in force."""
    return after_lacking(after_taking(doubt, cards), color) | min(cards, 1) << 16 * color


def after_playing(doubt: int, move: int, just_drawn: bool) -> int:
    """A red card was among the newest that could be red, and so in every larger count too."""
    among = 1 if just_drawn or move & 15 >= WILD else max(1, could_hold(doubt, move >> 4))
    fewer = doubt
    for color in range(4):
        fewer -= (could_hold(doubt, color) >= among) << 16 * color
    return fewer


def shows_lack(move: int, can_bluff: bool) -> bool:
    """A Wild on an ordinary turn suggests none of the colour; a +4 too, unless it can bluff."""
    return (move & 15 == WILD) | (move & 15 == DRAW4) & (not can_bluff)
