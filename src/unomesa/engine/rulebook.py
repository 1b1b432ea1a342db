"""A rule set, worked out once: its cards as they play, and the house rules that are on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from unomesa.engine.base_rules import BaseRules
from unomesa.engine.cards import Card, Cards, Effect, Shuffle
from unomesa.engine.editions.base import Edition
from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.play.state import Hooks, RoundState
from unomesa.engine.refusals import Code
from unomesa.engine.several_cards import Tail


class Rulebook(Hooks):
    """Get one from `Rules.book`."""

    def __init__(self, rules: BaseRules, edition: Edition, house_rules: list[HouseRule]) -> None:
        self.rules, self.edition, self.house_rules = rules, edition, house_rules
        self.points = {
            card: kind.points if isinstance(kind.points, int) else getattr(rules, kind.points)
            for card, kind in edition.kinds.items()
        }
        self.effects = {card: card.effect for card in edition.faces}
        for rule in house_rules:
            self.effects = {card: rule.effect(card, does) for card, does in self.effects.items()}
        self.draw_cards = {card.rank: card for card, does in self.effects.items() if does.draws}
        self._hand_movers = {card for card, does in self.effects.items() if does.moves_hands}
        self.lowest_leads = any(rule.lowest_leads for rule in house_rules)
        self.seats_leave = any(rule.seats_leave for rule in house_rules)
        self.plays_on = any(rule.plays_on for rule in house_rules)
        self.most_cards = max((rule.most_cards() for rule in house_rules), default=0)

        # These are asked at every move, so each lists only the rules that override it.
        self.after_effect = edition.after_effect
        self.off_turn = self._hooks(HouseRule.why_not_off_turn)
        self.answering = self._hooks(HouseRule.answers)
        self.forbidding = self._hooks(HouseRule.forbids)
        self.after_turn_move = self._hooks(HouseRule.after_turn_move)
        self.after_last_draw = self._hooks(HouseRule.after_last_draw)
        self.following = self._overriding(HouseRule.tails)

    def new_state(self, shuffle: Shuffle, hands: list[list[Card]]) -> RoundState:
        """A round with these hands, and as yet no piles."""
        return self.edition.state(rules=self.rules, book=self, shuffle=shuffle, hands=hands)

    def team_of(self, seat: int, players: int) -> tuple[int, ...]:
        """As `Rules.team_of`."""
        team: tuple[int, ...] = (seat,)
        for rule in self.house_rules:
            team += rule.partners(seat, players)
        return tuple(sorted(team))

    def effect_of_several(self, cards: Cards) -> Effect:
        """What these cards do when they are played together."""
        effect = self.effects[cards[-1]]
        for rule in self.following:
            effect = rule.effect_of_several(cards, effect)
        return effect

    def tails(self, hand: Cards, first: Card, answering: bool) -> tuple[Tail, ...]:
        """The ways to add cards to a playable one, on one's own turn and before drawing."""
        place = hand.index(first)
        others = hand[:place] + hand[place + 1 :]
        most = len(others) - self._must_keep_one(first)
        return tuple(
            replace(tail, most=most) if tail.most > most else tail
            for _, tail in self._offered(first, others, answering)
            if tail.cards and most
        )

    def why_not_several(self, hand: list[Card], cards: Cards, answering: bool) -> Code | None:
        """Why these cards cannot go together, on one's own turn and before drawing."""
        first, added = cards[0], cards[1:]
        if not (offered := self._offered(first, added, answering)):
            return Code.ONE_CARD_ONLY
        if not any(tail.allows(added) for _, tail in offered):
            meant, _ = max(offered, key=lambda offer: offer[1].allows(added[:1]))
            return meant.wrong_tail
        if not Counter(cards) <= Counter(hand):
            return Code.CARD_NOT_HELD
        empties = len(cards) == len(hand)
        return Code.FINISH_ON_NUMBER if empties and self._must_keep_one(first) else None

    def _offered(self, first: Card, held: Cards, answering: bool) -> list[tuple[HouseRule, Tail]]:
        if first in self._hand_movers:  # such a card always goes alone
            return []
        if self._hand_movers:
            held = tuple(card for card in held if card not in self._hand_movers)
        return [
            (rule, tail)
            for rule in self.following
            for tail in rule.tails(first, held, answering=answering) or ()
        ]

    def _must_keep_one(self, first: Card) -> bool:
        return not all(rule.may_go_out_on(first) for rule in self.house_rules)

    def _overriding(self, hook: Callable[..., object]) -> list[HouseRule]:
        return [rule for rule in self.house_rules if getattr(type(rule), hook.__name__) is not hook]

    def _hooks(self, hook: Callable[..., object]) -> list[Any]:
        return [getattr(rule, hook.__name__) for rule in self._overriding(hook)]

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.rules, "book")  # a copy of a round shares the one book
