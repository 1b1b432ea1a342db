"""What a seat's moves give away about its hand.

A seat's clues are a short row of numbers. Three of them hold a count for each colour, 16 bits
apiece. In `doubt` it is how many of the newest cards could be of that colour: drawing on red sets
red's count to 0, and each card taken adds 1 to all.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from unomesa.policy.bits import EACH_COLOR, WILD

Clues = Any  # a list, or a row of the kernel's state

NO_COLOR = -1
LONG_AGO = 1000  # more cards than any hand holds, and more moves than anyone remembers
RECENT = 64  # what a play adds to `played`
SHOWN, MOST_SHOWN = 21, 10  # see `show`
_LOW_BYTES = 0xFF * EACH_COLOR


class Rival(NamedTuple):
    """Another seat, as everyone sees it: its clues, and then its size."""

    doubt: int = LONG_AGO * EACH_COLOR
    ages: int = LONG_AGO * EACH_COLOR  # its plays and draws since it last drew on each colour
    played: int = 0  # how much it has played each colour; a quarter fades with each play
    liked: int = NO_COLOR  # the colour that it last chose to change to
    liked_age: int = LONG_AGO  # its plays and draws since then
    named: int = 0  # whether it chose that with a Wild
    left: int = NO_COLOR  # the colour that it last chose to change from
    missed: int = 0  # a bit for each rank that it has drawn on since its last penalty
    fresh: int = LONG_AGO  # how many of its cards could be Wilds
    size: int = 0


DOUBT, AGES, PLAYED, LIKED, LIKED_AGE, NAMED, LEFT, MISSED, FRESH = range(9)
NO_CLUES = Rival()[:-1]


def of_color(counts: int, color: int) -> int:
    """One colour's count."""
    return counts >> 16 * color & 0x7FFF


def without(counts: int, color: int) -> int:
    """The counts, with that colour's at 0."""
    return counts & ~(0x7FFF << 16 * color)


def note_lack(clues: Clues, color: int) -> None:
    """The seat showed that it has none of the colour."""
    clues[DOUBT] = without(clues[DOUBT], color)


def note_pass(clues: Clues, color: int) -> None:
    """The seat kept the card that it drew."""
    note_lack(clues, color)
    clues[FRESH] = 0


def note_taking(clues: Clues, cards: int) -> None:
    """The seat took cards that could be anything."""
    clues[DOUBT] += cards * EACH_COLOR
    clues[FRESH] += cards
    clues[MISSED] = 0


def note_draw(clues: Clues, color: int, top: int, cards: int) -> None:
    """The seat drew on its turn, so only the last card could be of the colour in force."""
    last = min(cards, 1)
    clues[DOUBT] = without(clues[DOUBT] + cards * EACH_COLOR, color) | last << 16 * color
    clues[AGES] = without(clues[AGES] + EACH_COLOR, color)
    clues[LIKED_AGE] += 1
    clues[MISSED] |= 1 << (top & 15)
    clues[FRESH] = last
    if clues[LIKED] == color:
        clues[LIKED] = NO_COLOR


def note_card(clues: Clues, card: int, just_drawn: bool) -> None:
    """A red card was among the newest that could be red, and so in every larger count too."""
    doubt, played, wild = clues[DOUBT], clues[PLAYED], card & 15 >= WILD
    among = 1 if just_drawn or wild else of_color(doubt, card >> 4) or 1
    # The sum carries into bit 14 of just those counts that reach `among`.
    clues[DOUBT] = doubt - (doubt + ((1 << 14) - among) * EACH_COLOR >> 14 & EACH_COLOR)
    clues[FRESH] -= clues[FRESH] >= among
    clues[AGES] += EACH_COLOR
    clues[LIKED_AGE] += 1
    played -= played >> 2 & _LOW_BYTES
    clues[PLAYED] = played if wild else played + (RECENT << 16 * (card >> 4))


def note_choice(clues: Clues, move: int, color: int, can_bluff: bool) -> None:
    """On an ordinary turn, a Wild suggests none of the colour; a +4 too, unless it can bluff."""
    if move & 15 >= WILD:
        if move & 15 == WILD or not can_bluff:
            note_lack(clues, color)
    elif move >> 4 != color:
        clues[LIKED], clues[LIKED_AGE], clues[NAMED], clues[LEFT] = move >> 4, 0, 0, color


def note_naming(clues: Clues, color: int) -> None:
    """The seat named a colour."""
    clues[LIKED], clues[LIKED_AGE], clues[NAMED] = color, 0, 1


def show(rival: Rival, row: Any) -> None:
    """Write the clues as SHOWN small numbers, for a learner. docs/learning.md lists them."""
    size = min(rival.size, MOST_SHOWN)
    for color in range(4):
        row[color] = min(size, of_color(rival.doubt, color))
        row[4 + color] = max(0, MOST_SHOWN - of_color(rival.ages, color))
        row[8 + color] = max(1, MOST_SHOWN - rival.liked_age) * (rival.liked == color)
        row[12 + color] = rival.left == color
        row[16 + color] = of_color(rival.played, color) * 2 // RECENT
    row[20] = min(size, rival.fresh)
