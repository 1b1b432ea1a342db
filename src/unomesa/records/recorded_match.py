"""A match that gives an entry for everything that happens, and can be rebuilt from them."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from unomesa.engine import (
    BadRules,
    Card,
    Cards,
    Event,
    IllegalMove,
    Match,
    Move,
    RoundResult,
    Shuffle,
)
from unomesa.engine.cards import in_order, notation
from unomesa.engine.errors import quoted
from unomesa.engine.setup.dealing import FEWEST_DEALT
from unomesa.engine.shuffling import system_shuffle
from unomesa.records.entries import Call, Deal, Header, Player, RecordEntry, Score, Step
from unomesa.records.errors import WrongRecord


class Recorded(NamedTuple):
    """What to store, and what to tell. The events are the whole truth."""

    entry: RecordEntry
    events: Sequence[Event]


class _Shuffles:
    """The engine's `shuffle`: it notes each one made, or plays back those of an entry.

    It is not a method of the match, which would make a reference cycle for the collector to free.
    """

    def __init__(self, shuffle: Shuffle) -> None:
        self.shuffle = shuffle
        self.made: list[Cards] = []
        self.to_redo: list[Cards] | None = None

    def __call__(self, cards: list[Card]) -> None:
        if self.to_redo is None:
            self.shuffle(cards)
        elif not self.to_redo:
            raise WrongRecord("shuffle_missing")
        else:
            stored = self.to_redo.pop(0)
            if in_order(stored) != in_order(cards):
                missing, extra = _beyond(cards, stored), _beyond(stored, cards)
                raise WrongRecord("shuffle_wrong", missing=missing, extra=extra)
            cards[:] = stored
        self.made.append(tuple(cards))

    def check_all_used(self) -> None:
        if self.to_redo:
            raise WrongRecord("shuffle_extra")


class RecordedMatch:
    """It keeps no entries itself, so its size does not grow with the moves made."""

    def __init__(
        self,
        header: Header,
        *,
        dealer: int | None = None,
        shuffle: Shuffle = system_shuffle,
        results: Sequence[RoundResult] = (),
    ) -> None:
        """`dealer` and `results` are as for `Match`. `shuffle` can be replaced at any time."""
        self.players = header.players
        self._shuffles = _Shuffles(shuffle)
        self.match = Match(header.rules, len(self.players), dealer, self._shuffles, results=results)

    @property
    def shuffle(self) -> Shuffle:
        """What makes the next shuffle."""
        return self._shuffles.shuffle

    @shuffle.setter
    def shuffle(self, shuffle: Shuffle) -> None:
        self._shuffles.shuffle = shuffle

    def deal(
        self,
        players: Sequence[Player] | None = None,
        joined: Sequence[int] = (),
        head_starts: Sequence[int] = (),
    ) -> Recorded:
        """Deal the next round, to other `players` if a seat has changed hands or been added."""
        for score in joined:
            self.match.add_seat(score)
        changed = tuple(players) if players and tuple(players) != self.players else None
        self._shuffles.made.clear()
        round_ = self.match.deal(head_starts)
        self.players = changed or self.players
        number, shuffles = len(self.match.results) + 1, tuple(self._shuffles.made)
        dealer, fewer = self.match.dealer, self.match.head_starts
        deal = Deal(number, dealer, shuffles, changed, joined=tuple(joined), head_starts=fewer)
        return Recorded(deal, round_.events)

    def apply(self, seat: int, move: Move) -> Recorded:
        """Make a move, or raise IllegalMove."""
        self._shuffles.made.clear()
        events = self.match.apply(seat, move)
        score = None
        if self.match.turn is None:
            result = self.match.results[-1]
            score = Score(result.winner, result.points, result.scores)
        return Recorded(Step(seat, move, tuple(self._shuffles.made), score), events)

    def call_last_round(self) -> Call:
        """As `Match.call_last_round`."""
        self.match.call_last_round()
        return Call("last_round")

    def stop(self) -> Call:
        """As `Match.stop`."""
        self.match.stop()
        return Call("stop", self.match.winners)

    def redo(self, entry: RecordEntry) -> Recorded:
        """Do what a stored entry says. After a WrongRecord this match is of no further use."""
        if isinstance(entry, Call):
            self._redo_call(entry)
            return Recorded(entry, ())
        self._shuffles.to_redo = list(entry.shuffles)
        try:
            events = self._redo_deal(entry) if isinstance(entry, Deal) else self._redo_step(entry)
        finally:
            self._shuffles.to_redo = None
        return Recorded(entry, events)

    def _redo_call(self, call: Call) -> None:
        try:
            done = self.stop() if call.call == "stop" else self.call_last_round()
        except ValueError:
            raise WrongRecord("call_after_match" if self.match.winners else "early_stop") from None
        if done != call:
            raise WrongRecord("wrong_winners", expected=list(done.winners))

    def _redo_deal(self, deal: Deal) -> Sequence[Event]:
        match = self.match
        if match.winners or match.turn is not None:
            raise WrongRecord("deal_after_match" if match.winners else "deal_in_round")
        if deal.round != (number := len(match.results) + 1):
            raise WrongRecord("wrong_round", expected=number, found=quoted(deal.round))
        if number == 1 and deal.dealer in range(match.players):
            match.dealer = deal.dealer  # drawn by lot, so any seat will do
        if deal.dealer != match.dealer:
            expected = match.dealer if number > 1 else f"0..{match.players - 1}"
            raise WrongRecord("wrong_dealer", expected=expected, found=quoted(deal.dealer))
        if len(deal.players or self.players) != (seats := match.players + len(deal.joined)):
            raise WrongRecord("wrong_players", expected=seats)
        if deal.joined and (number == 1 or set(deal.joined) != {match.starting_score}):
            raise WrongRecord("wrong_start", expected=match.starting_score)
        fewer, most = deal.head_starts, match.rules.hand_size - FEWEST_DEALT
        if fewer and not (len(fewer) == seats and 0 <= min(fewer) <= max(fewer) <= most):
            raise WrongRecord("wrong_head_starts", seats=seats, most=most)
        try:
            events = self.deal(deal.players, deal.joined, fewer).events
        except BadRules:
            raise WrongRecord("wrong_players", expected=match.players) from None
        self._shuffles.check_all_used()
        return events

    def _redo_step(self, step: Step) -> Sequence[Event]:
        try:
            done, events = self.apply(step.seat, step.move)
        except IllegalMove as error:
            details = {"seat": quoted(step.seat), "move": step.move, "code": error.code}
            raise WrongRecord("illegal_move", **details) from None
        self._shuffles.check_all_used()
        assert isinstance(done, Step)
        if done.score != step.score:
            raise WrongRecord("score_wrong", expected=_shown(done.score), found=_shown(step.score))
        return events


def _beyond(cards: Sequence[Card], others: Sequence[Card]) -> str:
    return " ".join(notation((Counter(cards) - Counter(others)).elements())[:8]) or "-"


def _shown(score: Score | None) -> str:
    return json.dumps(score and score.to_dict())[:250]
