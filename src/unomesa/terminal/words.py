"""Typed text as tokens. The words come from the catalogue, and every language is understood."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from unomesa import text
from unomesa.engine import Color
from unomesa.engine.cards import DRAW2, DRAW4, REVERSE, SKIP, WILD


class Word(StrEnum):
    """What a person can ask for. `terminal.words.VALUE` in the catalogue lists its spellings."""

    DRAW = "draw"
    PASS = "pass"
    CHALLENGE = "challenge"
    UNO = "uno"
    CATCH = "catch"
    JUMP = "jump"
    GO_ON = "go_on"
    CANCEL = "cancel"
    TABLE = "table"
    SCORES = "scores"
    RULES = "rules"
    MENU = "menu"
    HELP = "help"
    QUIT = "quit"


@dataclass(frozen=True, slots=True)
class Rank:
    """A card's number or symbol."""

    rank: str


@dataclass(frozen=True, slots=True)
class NamedSeat:
    """A player, by name or as the notation's `:2`."""

    seat: int


Token = Word | Color | Rank | NamedSeat | int
Phrase = tuple[str, ...]

_SYMBOLS = {"skip": SKIP, "reverse": REVERSE, "draw2": DRAW2, "wild": WILD, "draw4": DRAW4}
_PART = re.compile(r"\+[24]|:[0-9]{1,2}|[0-9]{1,2}|[^\W\d]+|[^:]")
_PUNCTUATION = re.compile(r"[\s,.;!¡¿()\"'\ufeff]+")


def tokens(line: str, names: Sequence[str]) -> list[Token] | None:
    """The line without its filler words; None if any word is unknown."""
    words = _words(line)
    # Between two words, "y" is the Spanish "and" and not the notation's yellow.
    words = tuple(w for at, w in enumerate(words) if w != "y" or at in (0, len(words) - 1))
    # A player called "Rojo" or "3" must not take a word away from the game.
    players = {_words(name): NamedSeat(seat) for seat, name in enumerate(names)}
    known: dict[Phrase, Token | None]
    known = {name: seat for name, seat in players.items() if not all(map(_is_known, name))}
    known |= _vocabulary()
    found: list[Token | None] = []
    while words:
        if size := next((size for size in range(len(words), 0, -1) if words[:size] in known), 0):
            found.append(known[words[:size]])
        elif parts := _run_together(words[0]):
            found += parts
        else:
            return None
        words = words[size or 1 :]
    return [token for token in found if token is not None]


def folded(words: str) -> str:
    """In lower case and without accents."""
    letters = unicodedata.normalize("NFKD", words).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words(line: str) -> Phrase:
    plain = re.sub(r"\+\s+", "+", re.sub(r"(?<=\w)\?", "", folded(line)))
    return tuple(word for word in _PUNCTUATION.split(plain) if word)


def _is_known(word: str) -> bool:
    return (word,) in _vocabulary() or bool(_run_together(word))


def _run_together(word: str) -> list[Token] | None:
    """Read `r7`, `7rojo`, `w+4:b`, `r7:2` or a bare number."""
    found: list[Token] = []
    for part in _PART.findall(word):
        if part.isascii() and part.lstrip(":").isdigit():
            found.append(NamedSeat(int(part[1:])) if part[0] == ":" else int(part))
        elif (token := _vocabulary().get((part,))) is not None:
            found.append(token)
        elif re.fullmatch("[rgby][sr]", part):
            found += [Color.parse(part[0]), Rank(part[1].upper())]
        else:
            return None
    return found


@cache
def _vocabulary() -> dict[Phrase, Token | None]:
    meanings: dict[str, Token | None] = {
        "filler": None,
        **{word.value: word for word in Word},
        **{color.value: color for color in Color},
        **{name: Rank(rank) for name, rank in _SYMBOLS.items()},
        **{digit: Rank(digit) for digit in "0123456789"},
    }
    return {
        _words(spelling): token
        for lang in text.LANGUAGES
        for key, token in meanings.items()
        for spelling in text.say(lang, f"terminal.words.{key}").split("|")
    }
