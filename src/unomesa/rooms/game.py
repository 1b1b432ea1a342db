"""The round on the table: its pacing, its shuffles, and which decision each seq belongs to."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress

from unomesa import records
from unomesa.engine import IllegalMove, Move, RoundResult, Verb
from unomesa.engine.events import Played
from unomesa.records import Recorded, RecordedMatch, Step
from unomesa.records.fair import Fair
from unomesa.rooms.refusals import Refused
from unomesa.rooms.views import Views
from unomesa.table import Cue, Pace, Table
from unomesa.text import UserError


class _Clock:
    """The time of the call in hand."""

    now = 0.0

    def __call__(self) -> float:
        return self.now


class Game:
    """Each deal makes a new one, so that no round needs the moves of those before it."""

    def __init__(
        self,
        header: records.Header,
        deal: records.Deal,
        earlier: Sequence[RoundResult],
        *,
        pace: Pace,
        seed: int,
    ) -> None:
        self.number = deal.round
        self.fair = Fair.from_dict(deal.fair, len(header.players))
        self._clock = _Clock()
        recorded = RecordedMatch(header, dealer=deal.dealer, results=earlier)
        self.table = Table(recorded, pace=pace, clock=self._clock, seed=seed)
        self.views = Views()
        self.last_turn: Step | None = None
        self._shuffles = 0
        self._dealt = self._asked = self._asked_before = 0  # seqs
        self._jumped_in = False
        self._exposed: dict[int, int] = {}  # seat: the seq of its last play
        self._hold_shown = -math.inf

    def at(self, now: float) -> Table:
        """The table, with its clock set."""
        self._clock.now = now
        return self.table

    def note(self, outcome: Recorded, seq: int) -> None:
        """Keep up with a deal or a move that the table has made or redone."""
        entry = outcome.entry
        self.views.follow(outcome.events)
        if entry.shuffles:
            self._shuffles += len(entry.shuffles)
            self.table.recorded.shuffle = self.fair.shuffler(self._shuffles)
        if not isinstance(entry, Step):
            self._dealt = self._asked = self._asked_before = seq
        elif entry.move.is_turn_move:
            self._asked_before, self._asked, self.last_turn = self._asked, seq, entry
            first = outcome.events[0]
            self._jumped_in = isinstance(first, Played) and first.jumped_in
            if entry.move.cards:
                self._exposed[entry.seat] = seq

    def play(self, seat: int, move: Move, seen: int | None, now: float) -> Recorded:
        """A person's move, answering the state with seq `seen`. Raises Refused or Held."""
        if seen is not None and seen < self._open_since(move):
            raise self._too_late(seat, move, seen)
        try:
            return self.at(now).play(seat, move)
        except IllegalMove as error:
            raise Refused(error.code, error.refusal) from None
        except UserError as problem:
            raise Refused("too_soon", problem) from None

    def answer(self, cue: Cue, move: Move | None, now: float) -> Recorded | None:
        """A bot's or a stand-in's move; None if it declined, or its cue is void."""
        table = self.at(now)
        if cue.stand_in == bool(table.players[cue.seat].bot):
            return None  # the seat has changed hands
        if move or cue.kind != "turn":
            with suppress(IllegalMove):
                return table.answer(cue, move)
        # A faulty bot must not stop the table: it makes its first legal move, or off turn none.
        legal = table.round.legal_moves(cue.seat) if cue.kind == "turn" else []
        return table.answer(cue, next(iter(legal), None))

    @property
    def catch_opens_at(self) -> float | None:
        """When a catch becomes possible, until `catch_opened` says that everyone was told."""
        pace, held_until = self.table.pace, self.table.held_until
        if not pace.uno_grace or held_until in (-math.inf, self._hold_shown):
            return None
        # A hair later, so that rounding cannot put it before the table's own reckoning.
        return held_until - pace.uno_hold + pace.uno_grace + 0.001

    def catch_opened(self) -> None:
        """Everyone has a state that lists the catch."""
        self._hold_shown = self.table.held_until

    def _open_since(self, move: Move) -> int:
        if move.verb is Verb.CATCH and move.target in self._exposed:
            return self._exposed[move.target]
        # "Uno" may chase its own play, sent before that play's state came back.
        return self._asked if move.is_turn_move else self._dealt

    def _too_late(self, seat: int, move: Move, seen: int) -> Refused:
        last = self.last_turn
        if last and last.seat != seat and move.is_turn_move and seen >= self._asked_before:
            raced = self._jumped_in or (self.table.match.rules.jump_in and move.cards)
            if raced:
                return Refused("beaten", name=self.table.players[last.seat].name)
        return Refused("stale")
