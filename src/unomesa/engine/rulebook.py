"""A rule set, worked out once: its cards as they play, and the house rules that are on."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from unomesa.engine.cards import Card, Cards, Effect, Shuffle
from unomesa.engine.editions.base import Edition
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.state import RoundState

if TYPE_CHECKING:
    from unomesa.engine.rules import Rules


class Rulebook:
    """Get one from `Rules.book`."""

    def __init__(self, rules: Rules, edition: Edition, house_rules: list[HouseRule]) -> None:
        self.rules, self.edition, self.house_rules = rules, edition, house_rules
        self.points: dict[Card, int] = {
            card: kind.points if isinstance(kind.points, int) else getattr(rules, kind.points)
            for card, kind in edition.kinds.items()
        }
        self.effects = {card: card.effect for card in edition.faces}
        for rule in house_rules:
            self.effects = {card: rule.effect(card, does) for card, does in self.effects.items()}
        self.draw_cards = {card.rank: card for card, does in self.effects.items() if does.draws}
        self.seats_leave = any(rule.seats_leave for rule in house_rules)
        self.plays_on = any(rule.plays_on for rule in house_rules)
        self.most_cards = max((rule.most_cards() for rule in house_rules), default=0)

        # For the hooks that are asked at every move, only the rules that use them.
        self.off_turn = self._using(HouseRule.why_not_off_turn)
        self.answering = self._using(HouseRule.answers)
        self.forbidding = self._using(HouseRule.forbids)
        self.following = self._using(HouseRule.tails)
        self.after_turn_move = self._using(HouseRule.after_turn_move)

    def new_state(self, shuffle: Shuffle, hands: list[list[Card]]) -> RoundState:
        """A round with these hands, and as yet no piles."""
        return self.edition.state(rules=self.rules, book=self, shuffle=shuffle, hands=hands)

    def effect_of_several(self, cards: Cards) -> Effect:
        """What these cards do when they are played together."""
        effect = self.effects[cards[-1]]
        for rule in self.following:
            effect = rule.effect_of_several(cards, effect)
        return effect

    def _using(self, hook: Callable[..., object]) -> list[HouseRule]:
        return [rule for rule in self.house_rules if getattr(type(rule), hook.__name__) is not hook]

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.rules, "book")  # a copy of a round shares the one book
