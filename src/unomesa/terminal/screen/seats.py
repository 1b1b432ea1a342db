"""Where the others sit: around the table in playing order, as large as the room allows."""

from __future__ import annotations

from typing import NamedTuple

from textual.geometry import Region, Size

PLATE, BOX, CHIP = Size(20, 5), Size(15, 3), Size(14, 1)


class Arrangement(NamedTuple):
    """A place for each of the others, from the viewer's right round to their left."""

    places: list[Region]
    track: Region  # the line that runs through every place
    middle: Region  # what is left for the piles


def seating(others: int, room: Size) -> Arrangement:
    """The largest seats that fit. With too little room for any, the smallest overlap."""
    for size, least in ((PLATE, Size(34, 11)), (BOX, Size(20, 9)), (CHIP, Size(20, 9))):
        across = min(room.width // (size.width + 1), others)
        down = (room.height - size.height - 1) // size.height
        middle = Size(room.width - 2 * size.width, room.height - size.height - 1)
        fits = middle.width >= least.width and middle.height >= least.height
        if fits and others <= across + 2 * down:
            break
    # A third of the seats go on each side, or more if the top cannot hold the rest.
    side = min(max((others + 1) // 3 if others > 1 else 0, (others - across + 1) // 2), others // 2)
    side = min(side, max(down, (others - across + 1) // 2))
    top = others - 2 * side
    columns = _spread(top, size.width, 0, room.width)
    rows = _spread(side, size.height, size.height, room.height - 1)
    places = [
        *(Region(room.width - size.width, y, *size) for y in reversed(rows)),
        *(Region(x, 0, *size) for x in reversed(columns)),
        *(Region(0, y, *size) for y in rows),
    ]
    left, up = size.width // 2, size.height // 2
    track = Region(left, up, room.width - 2 * left, room.height - up)
    return Arrangement(places, track, Region(size.width, size.height, *middle))


def _spread(count: int, length: int, start: int, end: int) -> list[int]:
    """Where each of `count` things begins, with equal gaps around and between them."""
    gap = (end - start - count * length) / (count + 1)
    return [int(start + gap + place * (length + gap) + 0.5) for place in range(count)]
