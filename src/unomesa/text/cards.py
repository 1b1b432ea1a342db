"""Cards and colours by name."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from unomesa.engine import Card, Color
from unomesa.text.sentences import listed, say


@cache
def color_name(color: Color, lang: str) -> str:
    """`red`, `rojo`."""
    return say(lang, f"color.{color}")


@cache
def card_name(card: Card, lang: str) -> str:
    """`red 7`, `7 rojo`, `Cambia color`."""
    rank = card.rank if card.is_number else say(lang, f"rank.{card.rank}")
    if card.color is None:
        return rank
    return say(lang, "card.colored", rank=rank, color=color_name(card.color, lang))


def card_names(cards: Iterable[Card], lang: str) -> str:
    """`red 7, blue 7 and green 7`."""
    return listed(lang, [card_name(card, lang) for card in cards])
