"""A sensible person's habits."""

from __future__ import annotations

from collections import Counter

from unomesa.bots import new_cards
from unomesa.bots.base import Seeded, longest, turn_moves, uno_or_catch, with_uno
from unomesa.engine import Card, Color, Effect, Move, Verb, View

CLOSE_TO_OUT = 2  # cards


class NormalBot(Seeded):
    """Stays in its longest colour, saves Wilds, and attacks whoever is about to go out."""

    def choose(self, view: View) -> Move | None:
        """The move that its habits like best."""
        if call := uno_or_catch(view):
            return call
        moves = turn_moves(view)
        if view.seat is None or not moves:
            return None
        habits = _Habits(view, view.seat)
        move = max(moves, key=lambda move: habits.liking(move) + self._random.random())
        return with_uno(view, longest(view, move, lambda card: habits.colors[card.color]))


class _Habits:
    def __init__(self, view: View, seat: int) -> None:
        self.view = view
        self.seat = seat
        self.colors: Counter[Color | None] = Counter(c.color for c in view.hand if c.color)

    def liking(self, move: Move) -> float:
        if move.card:
            liking = 20 + self._card(move.card) + self._hands_moving(move) + self._color(move)
            return liking + 4 * new_cards.gain(self.view, move)
        if move.color and self.view.top.effect.roulette:
            return 4 * new_cards.gain(self.view, move)
        if move.verb is Verb.CHALLENGE:
            # A big hand nearly always had the colour, but most people do not bluff.
            accused = self.view.next_seat(self.seat, -self.view.direction)
            return 1 if self.view.counts[accused] >= 8 else -2
        return self._color(move)

    def _color(self, move: Move) -> float:
        if move.color:
            return 1.5 * (self.colors[move.color] - max(self.colors.values(), default=0))
        return min(self.colors[move.card.color], 5) if move.card else 0

    def _card(self, card: Card) -> float:
        view, effect = self.view, self.view.rules.effect(card)
        liking = 0.0
        if view.would_bluff(card):
            liking -= 6  # a bluff, or at best a waste
        if effect.stops_next or effect.reverses:
            liking += self._attacking(effect)
        if view.rules.finish_on_number and len(view.hand) <= 3 and not card.is_number:
            liking += 12
        return liking - 5 * card.is_wild + 2 * len(view.followers[view.hand.index(card)])

    def _attacking(self, effect: Effect) -> float:
        """Stop a seat that is nearly out, and do not hand the turn to one with a single card."""
        view = self.view
        after = view.next_seat(self.seat)
        victim = view.next_seat(self.seat, -view.direction) if effect.reverses else after
        if effect.again:
            follower = self.seat
        elif effect.reverses:
            follower = view.next_seat(victim, -view.direction) if effect.draws else victim
        else:
            follower = view.next_seat(after)
        threat = view.counts[after]
        if follower not in (self.seat, after) and view.counts[follower] == 1:
            if follower == view.partner:
                return 16
            if threat > 1 or not effect.draws:
                return -12 * (threat > 1)
        return 16 if threat == 1 else 8 if threat == CLOSE_TO_OUT else 0

    def _hands_moving(self, move: Move) -> float:
        """What counts is the smallest hand that its team is left with."""
        view, effect = self.view, self.view.rules.effect(move.cards[0])
        if not (effect.passes_hands or move.target is not None):
            return 0
        team = view.rules.team_of(self.seat, view.players)
        counts = [count - (seat == self.seat) for seat, count in enumerate(view.counts)]
        givers = {seat: view.next_seat(seat, -view.direction) for seat in team}
        if move.target is not None:
            givers = {self.seat: move.target, move.target: self.seat}
        before = min(counts[seat] for seat in team)
        after = min(counts[givers.get(seat, seat)] for seat in team)
        if move.target is not None and move.target == view.partner:
            return -12 * (counts[move.target] < counts[self.seat])  # theirs would go out sooner
        if move.target is not None and after == before:  # its partner's hand is the smallest
            return max(min(counts[self.seat] - counts[move.target], 3), -3)
        return max(2 * (before - after) - 8 * (before == 1 < after), -15)
