"""A round as a strict sequence of single choices, which is what a learner needs."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from unomesa.engine import Cards, Event, Move, Round, Rules
from unomesa.lab.actions import actions_of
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
        self._observer, self._actions = Observer(players, rules.edition), actions_of(rules.edition)
        self._two_sided = self.round.side is not None
        self.picked: Cards = ()
        self._several, self._players, self._chance = bool(rules.book.following), players, chance
        self._jumpers: list[int] = []
        self._after(self.round.events)

    def take(self, action: int) -> None:
        """Carry out one of `choices`."""
        move = self.choices[action]
        if move is None:
            self._ask_next()
        elif (
            self._several
            and action != self._actions.decline
            and (followers := self._may_follow(move))
        ):
            self._ask_for_more(move, followers)
        else:
            self.picked = ()
            self._after(self.round.apply(self.seat, self._actions.saying_uno(action, move)))

    def row(self, seat: int) -> bytearray:
        """The seat's observation. Another seat's half-made choice does not show in it."""
        acting = seat == self.seat and bool(self.choices)
        row = self._observer.row(seat, self.round.glance(seat), acting, self.picked)
        if self._two_sided:
            return self._observer.with_sides(row, self.round.view(seat, history=False))
        return row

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
        self.choices = self._actions.by_action(self.round.legal_moves(seat), seat, self._players)
        if seat != turn:
            self.choices[self._actions.decline] = None

    def _may_follow(self, move: Move) -> Cards:
        return (
            self.round.view(self.seat, history=False).may_follow(move.cards) if move.cards else ()
        )

    def _ask_for_more(self, move: Move, followers: Cards) -> None:
        self.picked = move.cards
        self.choices = {self._actions.of_card[card]: move.followed_by(card) for card in followers}
        self.choices[self._actions.decline] = move
