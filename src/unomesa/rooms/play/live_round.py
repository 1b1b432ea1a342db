"""The round on the table, with when each thing happened in it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from hashlib import sha256

from unomesa.coaching.following import BigMoment, last_moves, moment_of
from unomesa.engine import Event, IllegalMove, Move, Verb, View
from unomesa.engine.events import Played
from unomesa.records import Deal, RecordedMatch, Step
from unomesa.records.fair import Fair
from unomesa.rooms.play.pace import Pace
from unomesa.rooms.refusals import CommandRefused
from unomesa.text import UserError

NEVER = -math.inf


def bot_seed(base: int, round_: int, moves: int, seat: int) -> int:
    """For one choice, after so many moves of a round."""
    return int.from_bytes(sha256(f"{base} {round_, moves} {seat}".encode()).digest()[:7])


class Held(Exception):
    """A legal turn move must wait, until `until` or until the call or the catch. Play it then."""

    def __init__(self, until: float) -> None:
        super().__init__(until)
        self.until = until


class LiveRound:
    """Each deal makes a new one, so that no round needs the moves of those before it."""

    def __init__(
        self,
        recorded: RecordedMatch,
        deal: Deal,
        pace: Pace,
        seq: int,
        at: float,
        fixed: Fair | None = None,
    ) -> None:
        """`fixed` gives the shuffles of a round that makes no claim to be checked."""
        assert recorded.match.round is not None
        self.match, self.round = recorded.match, recorded.match.round
        self.deal, self.number, self.pace = deal, deal.round, pace
        self.fair = None if deal.fair is None else Fair.from_dict(deal.fair, self.match.players)
        self.steps: list[
            tuple[int, Step, bool]
        ] = []  # each with its seq, and whether by a stand-in
        self.moved_at = self.asked_at = at  # the last move; the start of the decision now owed
        self.moment: BigMoment | None = None  # of the last move
        self.last_moves: list[str | None] = [None] * self.round.players  # by seat
        self.last_turn: Step | None = None
        self.stand_in_drew = False
        self.declined: set[tuple[int, str]] = set()  # the chances that bots have let go by
        self.forgetful: int | None = None  # the seat that has just played without "Uno"
        self.forgot_at = NEVER
        self.catch_shown = False  # everyone has a state that lists the catch
        self._recorded, self._source, self._shuffles = recorded, fixed or self.fair, 0
        self.dealt_seq = self._asked_seq = self._earlier_seq = seq
        self._play_seqs: dict[int, int] = {}  # each seat's last play
        self._jumped_in = self._drew = False
        self._count_shuffles(deal)

    @property
    def bot_wait(self) -> float:
        """How long a bot takes over the decision that is owed."""
        if self.last_turn is None:
            return self.pace.first_move
        if self.round.jump_in_open:
            return self.pace.jump_in_hold
        return self.pace.after_draw if self._drew else self.pace.think

    @property
    def held_until(self) -> float:
        """Turn moves wait until then, so that a quick neighbour cannot cancel a penalty."""
        return self.forgot_at + self.pace.uno_hold

    @property
    def catch_opens_at(self) -> float:
        """Until then, whoever forgot "Uno" cannot be caught."""
        return self.forgot_at + self.pace.uno_grace

    def legal_moves(self, view: View, now: float) -> Sequence[Move]:
        """What would be accepted from this view's seat now. A turn move may have to wait."""
        if now >= self.catch_opens_at:
            return view.legal_moves
        return [move for move in view.legal_moves if not self._too_soon(move, now)]

    def play(self, seat: int, move: Move, now: float) -> tuple[Step, Sequence[Event]]:
        """Make a move, which `note` must then be told of. Raises CommandRefused or Held."""
        held = move.is_turn_move and now < self.held_until
        try:
            if not (held or self._too_soon(move, now)):
                step, events = self._recorded.apply(seat, move)
                assert isinstance(step, Step)
                return step, events
            self.round.check(seat, move)  # an illegal move is refused at once, and never held
        except IllegalMove as error:
            raise CommandRefused(error.code, error.refusal) from None
        if held:
            raise Held(self.held_until)
        raise CommandRefused("too_soon", UserError("catch_too_early"))

    def redo(self, step: Step) -> Sequence[Event]:
        """Make a move that the log holds. Raises WrongRecord."""
        return self._recorded.redo(step).events

    def note(
        self, step: Step, events: Sequence[Event], seq: int, at: float, *, stand_in: bool
    ) -> None:
        """Keep up with a move that was made or redone."""
        self.steps.append((seq, step, stand_in))
        self.moved_at, self.moment = at, moment_of(events)
        self.last_moves = last_moves(self.last_moves, events)
        self.declined.clear()
        if step.shuffles:
            self._count_shuffles(step)
        if step.move.is_turn_move:
            drew = self._drew = step.move.verb is Verb.DRAW and self.round.turn == step.seat
            self.asked_at, self.last_turn, self.stand_in_drew = at, step, drew and stand_in
            self._earlier_seq, self._asked_seq = self._asked_seq, seq
            self._jumped_in = isinstance(events[0], Played) and events[0].jumped_in
            self.forgetful = step.seat if step.move.cards else None
            self.forgot_at, self.catch_shown = at, False
            if step.move.cards:
                self._play_seqs[step.seat] = seq
        if self.forgetful not in self.round.exposed:
            self.forgetful, self.forgot_at = None, NEVER

    def resume(self, at: float) -> None:
        """Play carries on after a pause, which must not use up the moment to catch."""
        if self.forgot_at == self.asked_at != at:
            self.forgot_at, self.catch_shown = at, False

    def check_fresh(self, seat: int, move: Move, seen: int, names: Sequence[str]) -> None:
        """Refuse a move that answers the state `seen`, if its decision has gone by."""
        # "Uno" may chase its own play, sent before that play's state came back.
        since = self._asked_seq if move.is_turn_move else self.dealt_seq
        if move.verb is Verb.CATCH and move.target in self._play_seqs:
            since = self._play_seqs[move.target]
        if seen >= since:
            return
        last = self.last_turn
        raced = self._jumped_in or (self.match.rules.book.off_turn and move.cards)
        if raced and last and last.seat != seat and move.is_turn_move and seen >= self._earlier_seq:
            raise CommandRefused("beaten", name=names[last.seat])
        raise CommandRefused("stale")

    def _too_soon(self, move: Move, now: float) -> bool:
        return (
            move.verb is Verb.CATCH and move.target == self.forgetful and now < self.catch_opens_at
        )

    def _count_shuffles(self, line: Deal | Step) -> None:
        self._shuffles += len(line.shuffles)
        if self._source:
            self._recorded.shuffle = self._source.shuffler(self._shuffles)
