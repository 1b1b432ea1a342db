"""What each kind of card does under a table's rules, worded from its `Effect`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypedDict

from unomesa.engine import Card, Color, Rules, Side
from unomesa.engine.editions import new_faces
from unomesa.text.cards import kind_name
from unomesa.text.sentences import has, say


class CardKind(TypedDict):
    """A kind of card, in any colour. JSON-ready."""

    card: str  # the red one, or the Wild
    side: Side | None  # if it is on only one of two
    name: str
    text: str
    points: int
    new: bool  # beside the classic deck


def card_kinds(rules: Rules, lang: str) -> list[CardKind]:
    """Every kind in the table's deck."""
    edition, kinds, new = rules.book.edition, [], new_faces(rules.book.edition)
    for card in edition.faces:
        if card.color in (Color.RED, None):
            kind = CardKind(
                card=card.text,
                side=edition.only_side_of(card),
                name=kind_name(card, lang),
                text=card_help(card, rules, lang),
                points=rules.points(card),
                new=card in new,
            )
            kinds.append(kind)
    return kinds


def card_help(card: Card, rules: Rules, lang: str) -> str:
    """What playing the card does at this table."""
    count = rules.effect(card).draws
    return " ".join(say(lang, f"does.{key}", count=count) for key in _sentences(card, rules))


def _sentences(card: Card, rules: Rules) -> Iterator[str]:
    effect = rules.effect(card)
    if effect.names_color:
        yield "name_color" if card.is_wild_draw else "wild"
    if effect.reverses:
        yield "reverse"
    if effect.draws:
        draw = "until_color" if effect.until_color else "draw"
        yield draw if rules.draw4_skips or not card.is_wild else f"{draw}.then_plays"
    plain = {
        "skip": effect.skips,
        "again": effect.again,
        "bury": effect.buries,
        "flip": effect.flips,
        "swap": effect.names_seat,
        "pass_hands": effect.passes_hands,
        "pool_hands": effect.pools_hands,
        "roulette": effect.roulette,
    }
    if card.is_number and not any(plain.values()):
        yield "number"
    yield from (key for key, holds in plain.items() if holds)
    if has(f"does.rank.{card.rank}"):  # for what an `Effect` has no word for
        yield f"rank.{card.rank}"
    if card.is_wild_draw and rules.draw4 != "free":
        yield rules.draw4
    if _can_be_answered(card, rules):
        yield "stacks"


def _can_be_answered(card: Card, rules: Rules) -> bool:
    barred = rules.stacking == "none" or (rules.stacking == "draw2" and card.is_wild)
    return rules.effect(card).draws > 0 and not (barred or card.effect.until_color)
