"""How a card looks. Each colour also has a shape, so the faces read without colour too."""

from __future__ import annotations

from typing import NamedTuple

from rich.style import Style

from unomesa.engine import COLORS, Card, Color
from unomesa.engine.cards import DRAW2, DRAW4, REVERSE, SKIP, WILD
from unomesa.terminal.screen.canvas import Canvas


class CardSize(NamedTuple):
    """In cells, with the border."""

    width: int
    height: int


TINY, SMALL, LARGE, HUGE = CardSize(5, 3), CardSize(7, 5), CardSize(11, 7), CardSize(22, 14)

SHAPES = {Color.RED: "♥", Color.GREEN: "♣", Color.BLUE: "●", Color.YELLOW: "★"}
PAINT = {
    Color.RED: Style(color="#ffffff", bgcolor="#d32f2f", bold=True),
    Color.GREEN: Style(color="#ffffff", bgcolor="#1e8a3c", bold=True),
    Color.BLUE: Style(color="#ffffff", bgcolor="#1565d8", bold=True),
    Color.YELLOW: Style(color="#1b1b1b", bgcolor="#ffcc1f", bold=True),
    None: Style(color="#ffffff", bgcolor="#2b2b36", bold=True),
}
# Each colour as text on a dark ground.
INK = {
    Color.RED: Style(color="#ff7b72"),
    Color.GREEN: Style(color="#5fdd7f"),
    Color.BLUE: Style(color="#6cb6ff"),
    Color.YELLOW: Style(color="#ffd84d"),
    None: Style(color="#c9d1d9"),
}
_SHADED = {
    Color.RED: Style(color="#e0bcbc", bgcolor="#7a2222"),
    Color.GREEN: Style(color="#b5d4bd", bgcolor="#185228"),
    Color.BLUE: Style(color="#b4c6e4", bgcolor="#153f80"),
    Color.YELLOW: Style(color="#1b1b1b", bgcolor="#a08420"),
    None: Style(color="#a5a5b0", bgcolor="#22222a"),
}
BACK = Style(color="#d9c8f5", bgcolor="#43306e")

_THIN, _HEAVY = tuple("╭─╮│╰╯"), tuple("╔═╗║╚╝")
_CORNERS = {SKIP: "⊘", REVERSE: "⇅", WILD: "✦"}
_PICTURES = {
    "0": ("▄▀▀▀▄", "█   █", "▀▄▄▄▀"),
    "1": (" ▄█  ", "  █  ", " ▄█▄ "),
    "2": ("▄▀▀▀▄", "  ▄▀ ", "▄█▄▄▄"),
    "3": ("▀▀▀▀▄", " ▀▀▀▄", "▄▄▄▄▀"),
    "4": ("█  █ ", "█▄▄█▄", "   █ "),
    "5": ("█▀▀▀▀", "▀▀▀▀▄", "▄▄▄▄▀"),
    "6": ("▄▀▀▀ ", "█▀▀▀▄", "▀▄▄▄▀"),
    "7": ("▀▀▀▀█", "  ▄▀ ", "  █  "),
    "8": ("▄▀▀▀▄", "▄▀▀▀▄", "▀▄▄▄▀"),
    "9": ("▄▀▀▀▄", "▀▄▄▄█", " ▄▄▄▀"),
    SKIP: ("  ▄▄▄  ", "▄▀▄  ▀▄", "█ ▀█▄ █", "▀▄  ▀▄▀", "  ▀▀▀  "),
    REVERSE: ("  ▄   ▄  ", "▄███▄ █  ", "  █   █  ", "  █ ▀███▀", "  ▀   ▀  "),
    DRAW2: (" ▄  ▀▀▄", "▀█▀ ▄▀ ", "    █▄▄"),
    DRAW4: (" ▄  █ █", "▀█▀ █▄█", "      █"),
}


def corner(card: Card) -> str:
    """The one or two characters in a card's corner."""
    return _CORNERS.get(card.rank, card.rank)


def badge(card: Card) -> str:
    """A card in a line of text: its corner and its colour's shape."""
    return corner(card) + (SHAPES[card.color] if card.color else "")


def frame(width: int, height: int, *, heavy: bool = False, fill: str = " ") -> list[str]:
    """The lines of a box."""
    top_left, across, top_right, side, bottom_left, bottom_right = _HEAVY if heavy else _THIN
    inner = width - 2
    return [
        top_left + across * inner + top_right,
        *[side + fill * inner + side] * (height - 2),
        bottom_left + across * inner + bottom_right,
    ]


def paint_back(canvas: Canvas, x: int, y: int, size: CardSize, *, chosen: bool = False) -> None:
    """A card face down."""
    canvas.stamp(x, y, frame(*size, heavy=chosen, fill="░"), BACK)


def paint_card(
    canvas: Canvas,
    x: int,
    y: int,
    size: CardSize,
    card: Card,
    *,
    named: Color | None = None,
    chosen: bool = False,
    shaded: bool = False,
) -> None:
    """A card face up. A Wild on the pile wears the colour `named` for it."""
    color = card.color or named
    style = (_SHADED if shaded else PAINT)[color]
    shape, index = SHAPES[color] if color else "", corner(card)
    middle, right, bottom = x + size.width // 2, x + size.width - 1, y + size.height - 1
    canvas.stamp(x, y, frame(*size, heavy=chosen), style)
    if size == TINY:
        canvas.write(x + 1, y + 1, index + shape, style)
        return
    if card.is_wild and (size == SMALL or card.rank == WILD):
        _paint_four_colors(canvas, middle, y + size.height // 2, size)
    elif size == SMALL:
        canvas.write(middle, y + 2, shape, style)
    else:
        picture = _PICTURES[card.rank] if size == LARGE else _doubled(_PICTURES[card.rank])
        top = y + size.height // 2 - len(picture) // 2
        canvas.stamp(middle - len(picture[0]) // 2, top, picture, style)
    canvas.write(x + 1, y + 1, index, style)
    canvas.write(right - len(index), bottom - 1, index, style)
    if size != SMALL:
        canvas.write(x + 1, bottom - 1, shape, style)
        canvas.write(right - len(shape), y + 1, shape, style)


def _doubled(picture: tuple[str, ...]) -> tuple[str, ...]:
    halves = ((row, lit) for row in picture for lit in ("▀█", "▄█"))
    return tuple("".join("██" if cell in lit else "  " for cell in row) for row, lit in halves)


def _paint_four_colors(canvas: Canvas, x: int, y: int, size: CardSize) -> None:
    for place, color in enumerate(COLORS):
        shape, right, lower = SHAPES[color], place % 2, place // 2
        if size == SMALL:
            canvas.write(x - 2 + place + lower, y, shape, PAINT[color])
        elif size == LARGE:
            canvas.write(x - 3 + 4 * right, y - 1 + 2 * lower, f" {shape} ", PAINT[color])
        else:
            patch = " " * 7, f"{shape:^7}", " " * 7
            canvas.stamp(x - 7 + 8 * right, y - 3 + 4 * lower, patch, PAINT[color])
