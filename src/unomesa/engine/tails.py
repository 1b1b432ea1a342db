"""The cards that may follow the first one of a play, where a house rule allows several."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from unomesa.engine.cards import Card, Cards
from unomesa.engine.errors import Code

if TYPE_CHECKING:
    from unomesa.engine.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Tail:
    """One way to go on: up to `most` of `cards`, from the first if `ordered`, or else any."""

    cards: Cards
    ordered: bool
    most: int

    @classmethod
    def any_of(cls, cards: Iterable[Card]) -> Tail:
        """Any of these, in any order."""
        return cls(held := tuple(cards), False, len(held))

    @classmethod
    def run(cls, cards: Iterable[Card]) -> Tail:
        """These in this order, stopping anywhere."""
        return cls(held := tuple(cards), True, len(held))

    def allows(self, added: Cards) -> bool:
        """Whether a play may go on with exactly these."""
        if self.ordered:
            return added == self.cards[: min(len(added), self.most)]
        return len(added) <= self.most and Counter(added) <= Counter(self.cards)


def tails_of(book: Rulebook, hand: Cards, first: Card, *, answering: bool) -> tuple[Tail, ...]:
    """The ways to go on from a playable card, on one's own turn and before drawing."""
    place = hand.index(first)
    others = hand[:place] + hand[place + 1 :]
    most = len(others) - _must_keep_one(book, first)
    return tuple(
        replace(tail, most=most) if tail.most > most else tail
        for rule in book.following
        for tail in rule.tails(first, others, answering=answering) or ()
        if tail.cards and most
    )


def why_not_tail(book: Rulebook, hand: list[Card], cards: Cards, *, answering: bool) -> Code | None:
    """Why these cards cannot go together, on one's own turn and before drawing."""
    first, added = cards[0], cards[1:]
    offers = [(rule, rule.tails(first, added, answering=answering)) for rule in book.following]
    tails = [(rule, tail) for rule, offered in offers for tail in offered or ()]
    if not tails:
        return Code.ONE_CARD_ONLY
    if not any(tail.allows(added) for _, tail in tails):
        meant, _ = max(tails, key=lambda offer: offer[1].allows(added[:1]))
        return meant.wrong_tail
    if not Counter(cards) <= Counter(hand):
        return Code.CARD_NOT_HELD
    empties = len(cards) == len(hand)
    return Code.FINISH_ON_NUMBER if empties and _must_keep_one(book, first) else None


def _must_keep_one(book: Rulebook, first: Card) -> bool:
    return not all(rule.may_go_out_on(first) for rule in book.house_rules)
