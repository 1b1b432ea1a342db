"""What a seat can do, and its notation."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum

from unomesa.engine.cards import Card, Cards, Color
from unomesa.engine.errors import native, quoted

MAX_MOVE_LENGTH = 200  # sixteen 5s from two decks, with "uno", take 56 characters


class Verb(StrEnum):
    """The first word of a move."""

    PLAY = "play"
    DRAW = "draw"
    PASS = "pass"
    CHALLENGE = "challenge"
    COLOR = "color"
    UNO = "uno"
    CATCH = "catch"


@dataclass(frozen=True, slots=True)
class Move:
    """A whole move: its cards, colour, swap seat and "Uno" travel together."""

    verb: Verb
    cards: Cards = ()
    color: Color | None = None  # named by a Wild, or by `color`
    target: int | None = None  # the seat that a card names, or that is caught
    uno: bool = False
    is_turn_move: bool = field(init=False, repr=False, compare=False)  # not `uno` or `catch`

    def __post_init__(self) -> None:
        # Only moves that the notation can write exist, so every accepted move can be recorded.
        object.__setattr__(self, "verb", Verb(self.verb))
        object.__setattr__(self, "cards", tuple(self.cards))
        object.__setattr__(self, "is_turn_move", self.verb not in ("uno", "catch"))
        if self.color is not None:
            object.__setattr__(self, "color", Color.parse(self.color))
        if self.target is not None:
            object.__setattr__(self, "target", native(self.target))
        if self.uno is not False:
            object.__setattr__(self, "uno", native(self.uno))
        if not self._is_well_formed():
            raise ValueError(f"these parts do not make a move: {self!r}")

    def _is_well_formed(self) -> bool:
        named, aimed = self.color is not None, self.target is not None
        if aimed and not (type(self.target) is int and 0 <= self.target < 100):
            return False
        if self.verb is not Verb.PLAY:
            parts = (named, aimed) == (self.verb is Verb.COLOR, self.verb is Verb.CATCH)
            return parts and not self.cards and not self.uno
        if not self.cards or not all(type(card) is Card for card in self.cards):
            return False
        first = self.cards[0]
        return (first.effect.names_color or not named) and (can_name_seat(first) or not aimed)

    @property
    def card(self) -> Card | None:
        """The card played, or the first of several."""
        return self.cards[0] if self.cards else None

    def saying_uno(self) -> Move:
        """This play with "Uno" said; any other move as it is."""
        if self.verb is not Verb.PLAY:
            return self
        return Move(self.verb, self.cards, self.color, self.target, uno=True)

    def followed_by(self, *cards: Card) -> Move:
        """This play with more cards, where a house rule allows several."""
        return Move(self.verb, self.cards + cards, self.color, self.target, self.uno)

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read the notation, in any letter case. Raises ValueError for anything else."""
        try:
            if not isinstance(text, str) or len(text) > MAX_MOVE_LENGTH:
                raise ValueError(f"a move is text of at most {MAX_MOVE_LENGTH} characters")
            return _read(text.lower().split())
        except ValueError as error:
            raise ValueError(f"cannot read the move {quoted(text)}: {error}") from None

    @classmethod
    def from_wire(cls, texts: Iterable[str]) -> tuple[Move, ...]:
        """The moves that a server listed, without any that only a newer version can read."""
        moves = []
        for text in texts:
            with suppress(ValueError):
                moves.append(cls.parse(text))
        return tuple(moves)

    def __str__(self) -> str:
        if self.verb is not Verb.PLAY:
            detail = self.color or self.target
            return self.verb.value if detail is None else f"{self.verb} {detail}"
        words = [card.text for card in self.cards]
        if self.color:
            words[0] += f":{self.color}"
        if self.target is not None:
            words[0] += f":{self.target}"
        return f"play {' '.join(words)}{' uno' if self.uno else ''}"


DRAW = Move(Verb.DRAW)
PASS = Move(Verb.PASS)
CHALLENGE = Move(Verb.CHALLENGE)
UNO = Move(Verb.UNO)


def _read(words: list[str]) -> Move:
    match words:
        case ["draw" | "pass" | "challenge" | "uno" as verb]:
            return Move(Verb(verb))
        case ["color", color]:
            return Move(Verb.COLOR, color=Color.parse(color))
        case ["catch", seat]:
            return Move(Verb.CATCH, target=_read_seat(seat))
        case ["play", first, *rest, "uno"]:
            return _read_play(first, rest).saying_uno()
        case ["play", first, *rest]:
            return _read_play(first, rest)
    raise ValueError("moves look like play R7, play W:G, draw, pass, challenge, color G, catch 2")


def _read_play(first: str, rest: list[str]) -> Move:
    name, *details = first.split(":")
    cards = tuple(Card.parse(word) for word in (name, *rest))
    color = Color.parse(details.pop(0)) if details and cards[0].effect.names_color else None
    seat = _read_seat(details.pop(0)) if details and can_name_seat(cards[0]) else None
    if details:
        raise ValueError("only a Wild names a colour, and only a card that swaps names a seat")
    return Move(Verb.PLAY, cards, color, seat)


def can_name_seat(card: Card) -> bool:
    """The notation is the same under any rules, so a 7 always can."""
    return card.effect.names_seat or card.rank == "7"


def _read_seat(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 2):
        raise ValueError(f"{quoted(text)} is not a seat number")
    return int(text)
