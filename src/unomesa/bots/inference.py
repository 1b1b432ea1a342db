"""What a seat's history says about the other hands.

A hand is followed as groups: cards that came into it together, oldest first. Each group has a
likelihood for every face, which the holder's moves shrink or raise: a seat that had to draw on a
red 5 held no red, no 5 and no Wild, but the cards it takes afterwards could be anything.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import mul

from unomesa.bots import evidence
from unomesa.bots.memory import goes_on_after, move_with_hands
from unomesa.engine import Card, Cards, Color, View, events
from unomesa.engine.setup.hypothetical import Situation

REMEMBERED = 400  # events: older ones say next to nothing, and a decision's cost stays bounded
_TINY = 1e-9  # nothing is quite impossible, so that no history leaves a card without a place


@dataclass(slots=True)
class CardGroup:
    """Cards of which the same is known. `count` is an expectation, so it may be fractional."""

    count: float
    likelihood: list[float]  # for each face of the edition


def is_known(likelihood: list[float]) -> bool:
    """Whether a group can only be one face."""
    return sum(likelihood) < 1.001 * max(likelihood)


def read_hands(view: View) -> list[list[CardGroup]]:
    """Each seat's groups, oldest first; none for the view's own seat."""
    return _Reader(view).read()


class _Reader:
    """Goes through the history once."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.edition = view.rules.book.edition
        deck = Counter(self.edition.sides[view.side])
        self.copies = [deck[face] + _TINY * (face not in deck) for face in self.edition.faces]
        self.hands: list[list[CardGroup]] = [[] for _ in view.counts]
        self.own: list[Card] = []  # as far as the history tells
        self.discards: list[Card] = []
        self.color: Color | None = None
        self.color_before: Color | None = None
        self.penalty_card: Card | None = None  # the last draw card
        self.penalty = self.just_drew = False

    def read(self) -> list[list[CardGroup]]:
        for event in self.view.history[-REMEMBERED:]:
            self._note(event)
        for seat, groups in enumerate(self.hands):
            # Cards from before the history began are those of which nothing is known.
            missing = self.view.counts[seat] - sum(group.count for group in groups)
            if seat == self.view.seat:
                groups.clear()
            elif missing > 1e-6:
                groups.insert(0, self._fresh(missing))
            elif missing < -1e-6:  # a view put together by hand, whose history does not add up
                groups[:] = [self._fresh(self.view.counts[seat])]
        return self.hands

    def _note(self, event: events.Event) -> None:
        match event:
            case events.Dealt() | events.HandsShuffled() | events.Flipped():
                self._start_afresh(event)
            case events.TurnedUp(returned=False):
                self._discard((event.card,), event.card.color)
            case events.ColorNamed():
                self.color = event.color
                if not (self.discards and self.discards[-1].effect.roulette):
                    self._weigh(event.seat, evidence.naming(self.view.rules, event.color))
            case events.Played():
                self._played(event)
            case events.Drew():
                self._drew(event)
            case events.Passed():
                self._infer(event.seat, evidence.passing, newest_only=True)
                self.just_drew = False
            case events.PenaltyFaced():
                self.penalty = True
            case events.Challenged():
                self._challenged(event)
            case events.HandsSwapped() | events.HandsPassed():
                self.hands[self.view.seat or 0] = self._known(self.own)
                move_with_hands(self.hands, event)
                self._see_own(event.hands)
            case events.KnockedOut():
                self.hands[event.seat], self.just_drew = [], False
            case events.Reshuffled():
                self._reshuffled()

    def _start_afresh(self, event: events.Dealt | events.HandsShuffled | events.Flipped) -> None:
        """What was known of a face says nothing of the one behind it, since we never pair them."""
        self.hands = [[self._fresh(count)] if count else [] for count in event.counts]
        self._see_own(event.hands)
        if isinstance(event, events.Flipped):
            self.discards, self.color = [event.top], event.top.color

    def _see_own(self, hands: events.Hands) -> None:
        self.own = list(hands[self.view.seat or 0] or ())

    def _played(self, event: events.Played) -> None:
        for card in event.cards:
            if event.seat == self.view.seat:
                self.own = list((Counter(self.own) - Counter([card])).elements())
            else:
                drawn = self.just_drew and card is event.cards[-1]
                self._take_out(self.hands[event.seat], card, drawn)
        first = event.cards[-1 if event.cards[-1].effect.buries else 0]
        if not (self.just_drew or self.penalty or event.jumped_in):
            self._infer(event.seat, lambda table: evidence.choosing(table, first))
        if event.color and first.effect.names_color:
            self._weigh(event.seat, evidence.naming(self.view.rules, event.color))
        elif event.color and first.effect.buries:
            self._weigh(event.seat, evidence.lacking(self.view.rules, event.color))
        self._discard(event.cards, event.color)
        self.penalty = self.just_drew = False

    def _discard(self, cards: Cards, color: Color | None) -> None:
        self.discards += cards
        self.color_before, self.color = self.color, color
        if self.view.rules.effect(cards[-1]).draws:
            self.penalty_card = cards[-1]

    def _challenged(self, event: events.Challenged) -> None:
        if event.hand is not None:
            since = sum(group.count for group in self.hands[event.accused]) - len(event.hand)
            drawn_since = [self._fresh(since)] if since > 0.5 else []
            self.hands[event.accused] = self._known(event.hand) + drawn_since
        elif self.color_before and not event.bluff:
            self._weigh(event.accused, evidence.lacking(self.view.rules, self.color_before))

    def _drew(self, event: events.Drew) -> None:
        groups, count = self.hands[event.seat], event.count
        if event.seat == self.view.seat:
            self.own += event.cards or ()
        if event.reason == "turn":
            if count > 1:  # only the last can have been playable
                groups.append(self._fresh(count - 1))
            self._infer(event.seat, evidence.drawing)
            count = min(count, 1)
        elif event.reason == "penalty" and self.penalty and self.penalty_card:
            self._infer(event.seat, evidence.drawing)
        if event.reason == "roulette":  # face up
            groups += self._known(event.cards or ())
        elif count:
            groups.append(self._fresh(count))
        if event.reason != "caught":
            self.penalty, self.just_drew = False, goes_on_after(self.view.rules, event)

    def _reshuffled(self) -> None:
        """What is already in a hand is not one of the cards that have just become the pile."""
        gone, decks = Counter(self.discards[:-1]), self.edition.decks_for(self.view.players)
        kinds = self.edition.kinds.items()
        factors = [max(0, 1 - gone[card] / (decks * kind.copies)) for card, kind in kinds]
        for seat in range(self.view.players):
            self._weigh(seat, factors)
        del self.discards[:-1]

    def _infer(
        self,
        seat: int,
        factors_of: Callable[[Situation], evidence.Factors],
        newest_only: bool = False,
    ) -> None:
        if self.discards and self.color and seat != self.view.seat:
            faced = self.penalty_card if self.penalty else None
            situation = Situation(self.view.rules, self.discards[-1], self.color, faced)
            self._weigh(seat, factors_of(situation), newest_only)

    def _weigh(self, seat: int, factors: Sequence[float], newest_only: bool = False) -> None:
        for group in self.hands[seat][-1 if newest_only else 0 :]:
            if not is_known(group.likelihood):
                weighed = list(map(mul, group.likelihood, factors))
                most = max(*weighed, _TINY)
                group.likelihood = [value / most + _TINY for value in weighed]

    def _fresh(self, count: float) -> CardGroup:
        return CardGroup(count, [1.0] * len(self.copies))

    def _known(self, cards: Iterable[Card]) -> list[CardGroup]:
        faces = self.edition.faces
        return [CardGroup(1, [1.0 if face is card else _TINY for face in faces]) for card in cards]

    def _take_out(self, groups: list[CardGroup], card: Card, just_drew: bool) -> None:
        """Remove one card, from each group in proportion to the chance that it came from there."""
        owed, left = 1.0, groups[-1:] if just_drew else groups.copy()
        place = self.edition.places[card]
        while left and owed > 1e-9:
            chances = [
                group.count * group.likelihood[place] / sum(map(mul, group.likelihood, self.copies))
                for group in left
            ]
            total, taken = sum(chances), 0.0
            for group, chance in zip(left, chances, strict=True):
                part = min(group.count, owed * (chance / total))
                group.count -= part
                taken += part
            owed -= taken
            left = [group for group in left if group.count > 1e-9]
        groups[:] = [group for group in groups if group.count > 1e-9]
