"""`uno score`."""

from __future__ import annotations

from typing import Annotated

import typer

from unomesa import text
from unomesa.cli.common import LangOption, RulesOption, explained, language, load_rules
from unomesa.engine.cards import DARK
from unomesa.text.cards import kind_name


def score(
    cards: Annotated[list[str], typer.Argument(metavar="CARD...")],
    rules: RulesOption = "family",
    lang: LangOption = None,
) -> None:
    """Add up what some cards are worth."""
    from unomesa.terminal.card_lists import read_cards

    lang = language(lang)
    with explained(lang):
        chosen = load_rules(rules)
        edition = chosen.book.edition
        named = read_cards(cards, edition, lang)
    only_dark = any(edition.only_side_of(card) == DARK for card, _ in named)
    spoken = text.on_side(lang, DARK if only_dark else None)
    lines = [
        ((text.card_name if colored else kind_name)(card, spoken), chosen.points(card))
        for card, colored in named
    ]
    lines.append((text.say(lang, "argument.total"), sum(points for _, points in lines)))
    width = max(len(name) for name, _ in lines)
    for name, points in lines:
        print(f"{name:<{width}}  {points:>4}")
