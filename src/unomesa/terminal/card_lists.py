"""A list of cards, typed as the line mode takes them: `R7 G+2 W`, `rojo 7, salta, comodín`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from unomesa.engine import Card, Cards, Color
from unomesa.engine.editions.base import Edition
from unomesa.engine.errors import quoted
from unomesa.terminal.typed import read_typed
from unomesa.text import UserError

LONGEST_NAME = 5  # words

Named = tuple[Card, bool]
"""A card, and whether its colour was said. One without a colour is the red one."""


class _Deck(NamedTuple):
    edition: Edition
    lang: str  # that its cards are named in


def read_cards(parts: Sequence[str], edition: Edition, lang: str) -> list[Named]:
    """Each part is a word, or several that were quoted. Raises a UserError."""
    deck = _Deck(edition, lang)
    words: list[str] = []
    found: list[Named] = []
    for place, part in enumerate(parts):
        pieces = part.split(",")
        for piece in pieces[:-1]:
            found += _read_phrase([*words, *piece.split()], deck)
            words = []
        if len(pieces[-1].split()) > 1:
            found += _read_words(words, deck)
            found += _read_phrase(pieces[-1].split(), deck)
            words = []
        else:
            words += pieces[-1].split()
        if place == len(parts) - 1:
            found += _read_words(words, deck)
    return found


def _read_phrase(words: list[str], deck: _Deck) -> list[Named]:
    """Words that were set apart are first read as one name: `wild +4`, `5 red green`."""
    whole = len(set(words)) == len(words) and not any(_notation(word, deck) for word in words)
    return (whole and _named(" ".join(words), deck)) or list(_read_words(words, deck))


def _read_words(words: list[str], deck: _Deck) -> Iterator[Named]:
    while words:
        for size in range(min(LONGEST_NAME, len(words)), 0, -1):
            if card := _one_card(words[:size], deck):
                break
        else:
            raise UserError("not_a_card", name=quoted(words[0]))
        yield card
        words = words[size:]


def _one_card(words: list[str], deck: _Deck) -> Named | None:
    """Two neighbours that are each a card, as in `wild +4`, are two cards."""
    if len(words) > 1:
        alone = [bool(_named(word, deck)) for word in words]
        apart = any(map(all, pairwise(alone))) or len(set(words)) < len(words)
        if apart or any(_notation(word, deck) for word in words):
            return None
    found = _named(" ".join(words), deck)
    return found[0] if len(found) == 1 else None


def _notation(word: str, deck: _Deck) -> Cards:
    return tuple(card for card in deck.edition.faces if card.text == word.upper())


def _named(words: str, deck: _Deck) -> list[Named]:
    if cards := _notation(words, deck):
        return [(cards[0], True)]
    for side in deck.edition.sides:
        typed = read_typed(words, (), deck.edition.faces, side, deck.lang)
        if typed is None or typed.uno:
            continue
        if typed.cards:
            return [(card, True) for card in typed.cards]
        rank = typed.rank if typed.choice is None else str(typed.choice)
        alike = (card for card in deck.edition.faces if card.rank == rank)
        if card := next((card for card in alike if card.color in (Color.RED, None)), None):
            return [(card, False)]
    return []
