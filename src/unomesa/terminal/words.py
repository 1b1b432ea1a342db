"""Typed text as tokens. The words come from the catalogue."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from unomesa import text
from unomesa.engine import COLORS, Cards, Color, Side
from unomesa.engine.cards import WILD


class Word(StrEnum):
    """What a person can ask for. `terminal.words.VALUE` in the catalogue lists its spellings."""

    FILLER = "filler"
    PLAY = "play"
    PLUS = "plus"
    AND_OR_YELLOW = "and"  # "y" is the Spanish "and", and the notation's yellow
    A_OR_ONE = "a"  # "um" is the Portuguese "a" and 1: it is listed under both
    DRAW = "draw"
    PASS = "pass"
    CHALLENGE = "challenge"
    UNO = "uno"
    CATCH = "catch"
    JUMP = "jump"
    GO_ON = "go_on"
    NO = "no"
    CANCEL = "cancel"
    TABLE = "table"
    SCORES = "scores"
    RULES = "rules"
    HINT = "hint"
    WHAT = "what"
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
Vocabulary = dict[Phrase, list[Token]]

_PART = re.compile(r"\+[0-9]{1,2}|:[0-9]{1,2}|[0-9]{1,2}|[^\W\d]+|[^:]")
_PUNCTUATION = re.compile(r"[\s,.;!¡¿()\"'\ufeff]+")


def tokens(
    line: str, names: Sequence[str], faces: Cards, side: Side | None, lang: str
) -> list[Token] | None:
    """The line, for a deck with these faces; None if any word is unknown."""
    words, ours = _words(line), _vocabulary(faces, side, lang)
    known: Vocabulary = {
        name: [NamedSeat(seat)]
        for seat, name in enumerate(map(_words, names))
        # A player called "Rojo" or "3" must not take a word away from the game.
        if not all(_run_together(word, ours) for word in name)
    }
    known |= ours
    colors = {word for word in words if len(word) > 2 and ours.get((word,), [""])[0] in COLORS}
    found: list[Token] = []
    while words:
        size = next((size for size in range(len(words), 0, -1) if words[:size] in known), 0)
        if words[0] == "y" and size == 1:
            # Nobody spells one colour out and abbreviates the next.
            found.append(Word.FILLER if colors and found and words[1:] else Word.AND_OR_YELLOW)
        elif parts := known[words[:size]] if size else _run_together(words[0], ours):
            found += parts
        else:
            return None
        words = words[size or 1 :]
    return found


def understood(lang: str) -> tuple[str, ...]:
    """English and the reader's own language. English and Spanish readers may type either.

    Not all at once: "tirar" plays a card in Spain and draws one in Brazil.
    """
    own = text.on_side(lang, None)
    return ("en", "es", "es-419") if own[:2] in ("en", "es") else ("en", own)


def folded(words: str) -> str:
    """In lower case and without accents."""
    letters = unicodedata.normalize("NFKD", words).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words(line: str) -> Phrase:
    plain = re.sub(r"\+\s+", "+", re.sub(r"(?<=\w)\?", "", folded(line)))
    return tuple(word for word in _PUNCTUATION.split(plain) if word)


def _run_together(word: str, ours: Vocabulary) -> list[Token] | None:
    """Read `r7`, `7rojo`, `w+4:b`, `r7:2` or a bare number."""
    card = word.partition(":")[0]
    found = list(ours.get((card,), ()))
    for part in _PART.findall(word.removeprefix(card) if found else word):
        if re.fullmatch("[0-9]+", part):
            found.append(int(part))
        elif re.fullmatch("[+:][0-9]+", part):
            found.append(Rank(part) if part[0] == "+" else NamedSeat(int(part[1:])))
        elif ours.get((part,), [Word.FILLER]) != [Word.FILLER]:
            found += ours[part,]
        else:
            return None
    return found


@cache
def _vocabulary(faces: Cards, side: Side | None, lang: str) -> Vocabulary:
    """A rank is known by its name, its notation, and any spellings at `terminal.words.rank.`"""
    meanings: dict[str, Token] = {
        **{f"terminal.words.{one}": one for one in (*Word, *Color)},
        **{f"terminal.words.{number}": Rank(str(number)) for number in range(11)},
        **{f"rank.{card.rank}": Rank(card.rank) for card in faces},
        **{f"terminal.words.rank.{card.rank}": Rank(card.rank) for card in faces},
    }
    notation: Vocabulary = {
        _words(card.text): [card.color or Rank(WILD), Rank(card.rank)] for card in faces
    }
    spelt = [
        (_words(spelling), token)
        for one in understood(lang)
        for key, token in meanings.items()
        for spelling in (text.say(text.on_side(one, side), key).split("|") if text.has(key) else ())
    ]
    articles: Vocabulary = {
        words: [Word.A_OR_ONE]
        for words, token in spelt
        if token == Rank("1") and (words, Word.FILLER) in spelt
    }
    return notation | {words: [token] for words, token in spelt} | articles
