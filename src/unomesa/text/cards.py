"""Cards and colours by name."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from unomesa.engine import Card, Color
from unomesa.text.sentences import has, listed, say


@cache
def color_name(color: Color, lang: str) -> str:
    """`red`, `rojo`."""
    return say(lang, f"color.{color}")


def kind_name(card: Card, lang: str) -> str:
    """`7`, `Skip`, `Wild +2`: the name without the colour."""
    own = f"rank.{card.text}"  # a Wild +2 has the symbol of a +2, and a name of its own
    key = own if card.is_wild and has(own) else f"rank.{card.rank}"
    return card.rank if card.is_number else say(lang, key)


@cache
def card_name(card: Card, lang: str) -> str:
    """`red 7`, `7 rojo`, `Comodín`."""
    rank = kind_name(card, lang)
    if card.color is None:
        return rank
    return say(lang, "card.colored", rank=rank, color=color_name(card.color, lang))


def card_names(cards: Iterable[Card], lang: str) -> str:
    """`red 7, blue 7 and green 7`."""
    return listed(lang, [card_name(card, lang) for card in cards])
