"""What a typed line asks for: `3`, `rojo 7`, `7 red`, `R7`, `robar`, `+4 azul`, `uno`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from unomesa.engine import Card, Cards, Color
from unomesa.engine.cards import DRAW4, WILD
from unomesa.terminal.words import NamedSeat, Rank, Token, Word, tokens

MAX_LINE = 300  # sixteen cards spelt out in full take under 200 characters


@dataclass(frozen=True, slots=True)
class Typed:
    """The parts of a request. Whether it can be done is for the rules to say."""

    word: Word | None = None
    choice: int | None = None  # a number from the prompt's list
    cards: Cards = ()
    rank: str | None = None  # a card without its colour: "skip"
    color: Color | None = None  # named for a Wild, or alone
    seat: int | None = None  # who is caught, swapped with or jumping in
    uno: bool = False  # said along with a play


def read_typed(line: str, names: Sequence[str] = ()) -> Typed | None:
    """Read a line in any language, letter case or accent; None if it makes no sense."""
    if not line.strip():
        return Typed(Word.GO_ON)
    found = tokens(line, names) if len(line) <= MAX_LINE else None
    if not found:
        return None
    seats = [token.seat for token in found if isinstance(token, NamedSeat)]
    rest = _spelt_out([token for token in found if not isinstance(token, NamedSeat)])
    if len(seats) > 1:
        return None
    typed = _request(rest)
    return replace(typed, seat=seats[0]) if typed and seats else typed


def _spelt_out(found: list[Token]) -> list[Token]:
    """Next to a colour, "draw two" is a card and so is the Spanish "uno"."""
    if not any(isinstance(token, Color) or token == Rank(WILD) for token in found):
        return found
    spelt: list[Token] = []
    for token in found:
        if spelt[-1:] == [Word.DRAW] and (rank := _rank(token)) in ("2", "4"):
            spelt[-1] = Rank(f"+{rank}")
        else:
            spelt.append(token)
    if Word.UNO in spelt and not any(map(_rank, spelt)):
        spelt[spelt.index(Word.UNO)] = Rank("1")
    return spelt


def _request(found: list[Token]) -> Typed | None:
    match found:
        case []:
            return Typed()
        case [Word() as word]:
            return Typed(word)
        case [Word.DRAW, int() | Rank()]:
            return Typed(Word.DRAW)
        case [Word.CATCH, int(seat)]:
            return Typed(Word.CATCH, seat=seat)
        case [Color() as color]:
            return Typed(color=color)
    typed = _play([token for token in found if token not in (Word.UNO, Word.JUMP)])
    if typed is None and set(found) == {Word.JUMP, Word.UNO}:
        typed = Typed(Word.JUMP)
    return typed and replace(typed, uno=Word.UNO in found)


def _play(found: list[Token]) -> Typed | None:
    if len(found) == 1 and isinstance(found[0], int):
        return Typed(choice=found[0])
    colors = [token for token in found if isinstance(token, Color)]
    ranks = [rank for token in found if (rank := _rank(token))]
    if not ranks or len(colors) + len(ranks) != len(found):
        return None
    if WILD in ranks or DRAW4 in ranks:
        if ranks not in ([WILD], [DRAW4], [WILD, DRAW4], [DRAW4, WILD]) or len(colors) > 1:
            return None
        card = Card.parse("W+4" if DRAW4 in ranks else "W")
        return Typed(cards=(card,), color=colors[0] if colors else None)
    if len(ranks) == 1 and not colors:
        return Typed(rank=ranks[0])
    if len(ranks) == 1:  # "5 red green blue"
        ranks *= len(colors)
    if len(ranks) != len(colors):
        return None
    return Typed(cards=tuple(Card.parse(c + r) for c, r in zip(colors, ranks, strict=True)))


def _rank(token: Token) -> str | None:
    if isinstance(token, int):
        return str(token) if token < 10 else None
    return token.rank if isinstance(token, Rank) else None
