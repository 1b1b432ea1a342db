"""How a card looks. Each colour also has a shape, so the faces read without colour too."""

from __future__ import annotations

from typing import NamedTuple

from rich.style import Style

from unomesa.engine import COLORS, Card, Color, Side
from unomesa.engine.cards import DRAW2, DRAW4, REVERSE, SKIP, WILD
from unomesa.terminal.screen.canvas import Canvas


class CardSize(NamedTuple):
    """In cells, with the border."""

    width: int
    height: int


TINY, SMALL, LARGE, HUGE = CardSize(5, 3), CardSize(7, 5), CardSize(11, 7), CardSize(22, 14)


class Look(NamedTuple):
    """The colours of one side of the cards. None is a Wild."""

    shapes: dict[Color, str]
    paint: dict[Color | None, Style]
    shaded: dict[Color | None, Style]  # a card that cannot be played
    ink: dict[Color | None, Style]  # each colour as text on a dark ground


def _look(shapes: str, *colors: str) -> Look:
    """Each colour is its letters and ground, the same when shaded, and its ink."""
    hexes = zip((*COLORS, None), ([f"#{part}" for part in c.split()] for c in colors), strict=True)
    look = Look(dict(zip(COLORS, shapes, strict=True)), {}, {}, {})
    for color, (letters, ground, dim_letters, dim_ground, ink) in hexes:
        look.paint[color] = Style(color=letters, bgcolor=ground, bold=True)
        look.shaded[color] = Style(color=dim_letters, bgcolor=dim_ground)
        look.ink[color] = Style(color=ink)
    return look


_LIGHT = _look(
    "♥♣●★",
    "ffffff d32f2f e0bcbc 7a2222 ff7b72",
    "ffffff 1e8a3c b5d4bd 185228 5fdd7f",
    "ffffff 1565d8 b4c6e4 153f80 6cb6ff",
    "1b1b1b ffcc1f 1b1b1b a08420 ffd84d",
    "ffffff 2b2b36 a5a5b0 22222a c9d1d9",
)
_DARK = _look(
    "◆♠■◗",
    "ffffff c9247e e0bcd0 721e4c ff8cc6",
    "ffffff 0b7f83 b0d2d3 124a4d 4fdcd8",
    "ffffff 6d3bd1 c6b8e4 40267a bd9cff",
    "1b1b1b ff8f1f 1b1b1b a4621f ffad5c",
    "ffffff 34344a a5a5b0 22222a c9d1d9",
)
BACK = Style(color="#d9c8f5", bgcolor="#43306e")

_THIN, _HEAVY = tuple("╭─╮│╰╯"), tuple("╔═╗║╚╝")
_CORNERS = {
    **{SKIP: "⊘", REVERSE: "⇅", WILD: "✦", "R+4": "⇅+4", "E": "⊗", "D": "▤"},
    **{"F": "◩", "C": "+?", "L": "◎", "X": "⇄", "M": "≋"},
}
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
    "+1": (" ▄  ▄█ ", "▀█▀  █ ", "    ▄█▄"),
    "+5": (" ▄  █▀▀", "▀█▀ ▀▀▄", "    ▄▄▀"),
    "+6": (" ▄  ▄▀▀", "▀█▀ █▀▄", "    ▀▄▀"),
    "+10": (" ▄  █ ▄▀▄", "▀█▀ █ █ █", "    █ ▀▄▀"),
    "R+4": ("▲  ▄  █ █", "█ ▀█▀ █▄█", "▼       █"),
    "C": (" ▄  ▀▀▄", "▀█▀ ▄▀ ", "    ▄  "),
    "E": ("  ▄▄▄  ", "▄▀▄ ▄▀▄", "█  █  █", "▀▄▀ ▀▄▀", "  ▀▀▀  "),
    "D": ("▀▀▀▀▀", "▀▀▀▀▀", "▀███▀", "  ▀  "),
    "F": ("█████▀█", "███▀  █", "█▀▄▄▄▄█"),
    "L": ("  ▄▄▄  ", "▄▀ █ ▀▄", "█▀▀█▀▀█", "▀▄ █ ▄▀", "  ▀▀▀  "),
    "X": ("▄▄▄▄█▄ ", "    ▀  ", "  ▄    ", " ▀█▀▀▀▀"),
    "M": ("▀▄ ▄▀█▄", "  █    ", "▄▀ ▀▄█▀"),
}


def look(side: Side | None) -> Look:
    """How the colours look on this side. Cards with one side look as the light one does."""
    return _DARK if side == "dark" else _LIGHT


def corner(card: Card) -> str:
    """The few characters in a card's corner."""
    return _CORNERS.get(card.rank, card.rank)


def badge(card: Card, side: Side | None = None) -> str:
    """A card in a line of text: its corner and its colour's shape."""
    return corner(card) + (look(side).shapes[card.color] if card.color else "")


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
    side: Side | None = None,
    named: Color | None = None,
    chosen: bool = False,
    shaded: bool = False,
) -> None:
    """A card face up. A Wild on the pile wears the colour `named` for it."""
    color, colors = card.color or named, look(side)
    style = (colors.shaded if shaded else colors.paint)[color]
    shape, index = colors.shapes[color] if color else "", corner(card)
    middle, right, bottom = x + size.width // 2, x + size.width - 1, y + size.height - 1
    canvas.stamp(x, y, frame(*size, heavy=chosen), style)
    if size == TINY:
        canvas.write(x + 1, y + 1, (index + shape)[:3], style)
        return
    if card.is_wild and (size == SMALL or card.rank == WILD):
        _paint_four_colors(canvas, middle, y + size.height // 2, size, colors)
    elif size == SMALL or card.rank not in _PICTURES:
        canvas.write(middle, y + size.height // 2, shape, style)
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
    return tuple(
        "".join("██" if cell in lit + "▲▼" else "  " for cell in row) for row, lit in halves
    )


def _paint_four_colors(canvas: Canvas, x: int, y: int, size: CardSize, colors: Look) -> None:
    for place, color in enumerate(COLORS):
        shape, right, lower = colors.shapes[color], place % 2, place // 2
        if size == SMALL:
            canvas.write(x - 2 + place + lower, y, shape, colors.paint[color])
        elif size == LARGE:
            canvas.write(x - 3 + 4 * right, y - 1 + 2 * lower, f" {shape} ", colors.paint[color])
        else:
            patch = " " * 7, f"{shape:^7}", " " * 7
            canvas.stamp(x - 7 + 8 * right, y - 3 + 4 * lower, patch, colors.paint[color])
