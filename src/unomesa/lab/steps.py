"""A round as a strict sequence of single choices, which is what a learner needs."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from unomesa.engine import Cards, Event, Move, Round, Rules
from unomesa.lab.actions import DECLINE, by_action, saying_uno
from unomesa.lab.observation import Observer


class SteppedRound:
    """`seat` must `take` one of its `choices`.

    Every play says "Uno", so nobody is ever caught. A seat that could jump in is asked before the
    seat on turn. Several cards are picked one at a time, and played together.
    """

    seat: int
    choices: dict[int, Move | None]  # what each action would make of the move; None declines

    def __init__(self, rules: Rules, players: int, chance: np.random.Generator) -> None:
        self.round = Round.deal(rules, players, int(chance.random() * players), chance.shuffle)
        self._observer = Observer(players)
        self.picked: Cards = ()
        self._several, self._players, self._chance = bool(rules.book.following), players, chance
        self._followers: Cards = ()
        self._jumpers: list[int] = []
        self._after(self.round.events)

    def take(self, action: int) -> None:
        """Carry out one of `choices`."""
        move = self.choices[action]
        if move is None:
            self._ask_next()
        elif self._several and action != DECLINE and (followers := self._may_follow(move)):
            self._ask_for_more(move, followers)
        else:
            self.picked = ()
            self._after(self.round.apply(self.seat, saying_uno(action, move)))

    def row(self, seat: int) -> bytearray:
        """The seat's observation. Another seat's half-made choice does not show in it."""
        acting = seat == self.seat and bool(self.choices)
        return self._observer.row(seat, self.round.glance(seat), acting, self.picked)

    def _after(self, events: Iterable[Event]) -> None:
        self._observer.watch(events)
        self._jumpers = self.round.off_turn_seats()
        if self._jumpers:
            self._chance.shuffle(self._jumpers)
        self._ask_next()

    def _ask_next(self) -> None:
        turn = self.round.turn
        if turn is None:
            self.choices = {}
            return
        seat = self.seat = self._jumpers.pop() if self._jumpers else turn
        self.choices = by_action(self.round.legal_moves(seat), seat, self._players)
        if seat != turn:
            self.choices[DECLINE] = None

    def _may_follow(self, move: Move) -> Cards:
        if not move.cards:
            return ()
        if not self.picked:
            view = self.round.view(self.seat, history=False)
            return view.followers[view.hand.index(move.cards[0])]
        place = self._followers.index(move.cards[-1])
        return self._followers[:place] + self._followers[place + 1 :]

    def _ask_for_more(self, move: Move, followers: Cards) -> None:
        self.picked, self._followers = move.cards, followers
        self.choices = {card.index: move.followed_by(card) for card in followers}
        self.choices[DECLINE] = move
