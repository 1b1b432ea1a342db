"""What a typed line asks for: `3`, `rojo 7`, `7 red`, `R7`, `robar`, `+4 azul`, `uno`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from unomesa.engine import Card, Cards, Color, Side
from unomesa.engine.cards import WILD
from unomesa.engine.editions import CLASSIC
from unomesa.terminal.words import NamedSeat, Rank, Token, Word, tokens

MAX_LINE = 300  # sixteen cards spelt out in full take under 200 characters

_ABOUT_SOMEONE = (None, Word.UNO, Word.CATCH, Word.JUMP)  # what a name may go with


@dataclass(frozen=True, slots=True)
class Typed:
    """The parts of a request. Whether it can be done is for the rules to say.

    A `rank` beside a `word` or a `choice` is a second meaning: "draw two" and "play 3" have two.
    """

    word: Word | None = None
    choice: int | None = None  # a number from the prompt's list
    cards: Cards = ()
    rank: str | None = None  # a card without its colour: "skip"
    color: Color | None = None  # named for a Wild, or alone
    seat: int | None = None  # who is caught, swapped with or jumping in
    uno: bool = False  # said along with a play


def read_typed(
    line: str,
    names: Sequence[str] = (),
    faces: Cards = CLASSIC.faces,
    side: Side | None = None,
    lang: str = "en",
) -> Typed | None:
    """Read a line in any letter case, with or without accents; None if it has no clear meaning."""
    if not line.strip():
        return Typed(Word.GO_ON)
    found = tokens(line, names, faces, side, lang) if len(line) <= MAX_LINE else None
    if not found:
        return None
    readings = {_read(reading, faces) for reading in _with_each_y(_articles(found))} - {None}
    return readings.pop() if len(readings) == 1 else None


def _articles(found: list[Token]) -> list[Token]:
    """An article is a 1 in "más un" and "um vermelho", and says nothing in "un 7 rojo"."""
    read = list(found)
    for place in reversed(range(len(read))):
        if read[place] is Word.A_OR_ONE:
            counts = place > 0 and read[place - 1] in (Word.PLUS, Word.DRAW)
            named = any(map(_rank, read)) or read[place + 1 : place + 2] == [Word.UNO]
            read[place] = Rank("1") if counts or not named else Word.FILLER
    return read


def _with_each_y(found: list[Token]) -> Iterator[list[Token]]:
    """The ways to read "y": as yellow, and also as "and" where it joins two things."""
    yield [Color.YELLOW if token is Word.AND_OR_YELLOW else token for token in found]
    things = [token for token in found if token not in (Word.FILLER, Word.PLAY)]
    if Word.AND_OR_YELLOW in things[1:-1] and Word.AND_OR_YELLOW not in (things[0], things[-1]):
        yield [Word.FILLER if token is Word.AND_OR_YELLOW else token for token in found]


def _read(found: list[Token], faces: Cards) -> Typed | None:
    seats = [token.seat for token in found if isinstance(token, NamedSeat)]
    rest = [token for token in found if not isinstance(token, NamedSeat) and token != Word.FILLER]
    typed = _request(_spelt_out(rest), faces)
    if typed is None or len(seats) > 1 or (seats and typed.word not in _ABOUT_SOMEONE):
        return None
    if typed.choice is not None and {Word.PLAY, Word.FILLER} & set(found):
        typed = replace(typed, rank=str(typed.choice))
    return replace(typed, seat=seats[0]) if seats else typed


def _spelt_out(found: Sequence[Token]) -> list[Token]:
    """After "play" or next to a colour, "draw two" is a card and so is the Spanish "uno"."""
    is_card = any(isinstance(token, Color) or token in (Word.PLAY, Rank(WILD)) for token in found)
    pluses = (Word.PLUS, Word.DRAW) if is_card else (Word.PLUS,)
    spelt: list[Token] = []
    for token in found:
        rank = "1" if token is Word.UNO else _rank(token) or ""
        if spelt and spelt[-1] in pluses and rank.isdigit():
            spelt[-1] = Rank(f"+{rank}")
        else:
            spelt.append(token)
    if is_card and Word.UNO in spelt and not any(map(_rank, spelt)):
        spelt[spelt.index(Word.UNO)] = Rank("1")
    return spelt


def _request(found: list[Token], faces: Cards) -> Typed | None:
    match found:
        case []:
            return Typed()
        case [Word() as word]:
            return None if word in (Word.PLAY, Word.PLUS) else Typed(word)
        case [Word.DRAW, int(count) | Rank(count)] if str(count).lstrip("+").isdigit():
            return Typed(Word.DRAW, rank=f"+{int(count)}")
        case [Word.CATCH, int(seat)]:
            return Typed(Word.CATCH, seat=seat)
        case [Color() as color] | [Word.PLAY, Color() as color]:
            return Typed(color=color)
    typed = _play([t for t in found if t not in (Word.PLAY, Word.UNO, Word.JUMP)], faces)
    if typed is None and set(found) == {Word.JUMP, Word.UNO}:
        typed = Typed(Word.JUMP)
    return typed and replace(typed, uno=Word.UNO in found)


def _play(found: list[Token], faces: Cards) -> Typed | None:
    if len(found) == 1 and isinstance(found[0], int):
        return Typed(choice=found[0])
    colors = [token for token in found if isinstance(token, Color)]
    ranks = [rank for token in found if (rank := _rank(token))]
    if not ranks or len(colors) + len(ranks) != len(found):
        return None
    deck = {(card.color, card.rank): card for card in faces}
    if WILD in ranks or (Color.RED, ranks[0]) not in deck:
        return _wild(ranks, colors, deck)
    if len(ranks) == 1 and not colors:
        return Typed(rank=ranks[0])
    if len(ranks) == 1:  # "5 red green blue"
        ranks *= len(colors)
    elif len(colors) == 1 and len(set(ranks)) == len(ranks) and all(map(str.isdigit, ranks)):
        colors *= len(ranks)  # "red 4 5 6"
    cards = tuple(deck[face] for face in zip(colors, ranks, strict=False) if face in deck)
    return Typed(cards=cards) if len(cards) == len(ranks) == len(colors) else None


def _wild(
    ranks: list[str], colors: list[Color], deck: dict[tuple[Color | None, str], Card]
) -> Typed | None:
    rank, *more = [rank for rank in ranks if rank != WILD] or [WILD]
    if more or len(colors) > 1 or (None, rank) not in deck:
        return None
    return Typed(cards=(deck[None, rank],), color=colors[0] if colors else None)


def _rank(token: Token) -> str | None:
    if isinstance(token, int):
        return str(token)
    return token.rank if isinstance(token, Rank) else None
