"""A match being played: pacing, the moment to catch, timers and stand-ins."""

from __future__ import annotations

import hashlib
import math
import secrets
import time
from collections.abc import Callable, Iterator, Sequence

from unomesa.engine import Match, Move, Round, Verb, View
from unomesa.engine.events import Played
from unomesa.records import Deal, Player, Recorded, RecordedMatch, RecordEntry
from unomesa.table import stand_ins
from unomesa.table.cues import Cue, CueKind
from unomesa.table.pace import NATURAL, Pace
from unomesa.text import UserError

_NEVER = -math.inf


class Held(Exception):
    """A legal turn move must wait, until `until` or until the call or the catch. Play it then."""

    def __init__(self, until: float) -> None:
        super().__init__(until)
        self.until = until


class Table:
    """It has no I/O and starts no timer: ask `next_cue`, wait, and `answer` it.

    Every deadline follows from the entries and their times, so `redo` rebuilds the same table.
    """

    def __init__(
        self,
        recorded: RecordedMatch,
        *,
        pace: Pace = NATURAL,
        clock: Callable[[], float] = time.monotonic,
        seed: int | None = None,
    ) -> None:
        """`seed` decides what the bots choose."""
        self.recorded = recorded
        self.pace = pace
        self.clock = clock
        self.stand_ins = stand_ins.StandIns()
        self.auto_uno: set[int] = set()
        self._seed = secrets.randbits(64) if seed is None else seed
        self._moves = 0  # in this round
        self._moved_at = self._resumed_at = _NEVER
        self._asked_at = _NEVER  # when the decision now owed began
        self._bot_wait = 0.0  # how long a bot takes over it
        self._lapse: tuple[int, float] | None = None  # the last to forget "Uno", and when
        self._stand_in_drew = False
        self._declined: set[tuple[int, CueKind]] = set()

    @property
    def match(self) -> Match:
        """The match. Change it only through the table."""
        return self.recorded.match

    @property
    def players(self) -> tuple[Player, ...]:
        """Who sits where."""
        return self.recorded.players

    @property
    def round(self) -> Round:
        """The round in play, or the last one."""
        if self.match.round is None:
            raise ValueError("no round has been dealt")
        return self.match.round

    def deal(self, players: Sequence[Player] | None = None) -> Recorded:
        """Deal the next round, to other `players` if a seat has changed hands."""
        return self._note(self.recorded.deal(players), self.clock())

    def play(self, seat: int, move: Move, *, stand_in: bool = False) -> Recorded:
        """Make a move. Raises IllegalMove, a UserError for a catch that is too early, or Held."""
        now = self.clock()
        if self.match.round:
            self.round.check(seat, move)
            if move.is_turn_move and now < self.held_until:
                raise Held(self.held_until)
            if self._too_early(move, now):
                raise UserError("catch_too_early")
            if seat in self.auto_uno and self.round.counts[seat] - len(move.cards) == 1:
                move = move.saying_uno()
        return self._note(self.recorded.apply(seat, move), now, stand_in=stand_in)

    def redo(self, entry: RecordEntry, at: float, *, stand_in: bool = False) -> Recorded:
        """Do what a stored entry says, as of the time it was made. Raises WrongRecord."""
        return self._note(self.recorded.redo(entry), at, stand_in=stand_in)

    def resume(self, at: float) -> None:
        """Play carries on after a pause or an empty table: every wait starts afresh."""
        self._resumed_at = at
        if self._lapse and self._lapse[1] == self._asked_at:
            self._lapse = self._lapse[0], at

    def legal_moves(self, view: View) -> Sequence[Move]:
        """What would be accepted from this view's seat now. A turn move may have to wait."""
        if not view.exposed:
            return view.legal_moves
        now = self.clock()
        return [move for move in view.legal_moves if not self._too_early(move, now)]

    @property
    def held_until(self) -> float:
        """Turn moves wait until then, so that a quick neighbour cannot cancel a penalty."""
        return self._lapse[1] + self.pace.uno_hold if self._lapse else _NEVER

    @property
    def stand_in_at(self) -> float | None:
        """When a stand-in will take the decision that a person owes, if ever."""
        seat = self.match.turn
        if seat is None or self.players[seat].bot:
            return None
        if self._stand_in_drew:
            return self._asked_at  # it finishes the turn that it began
        return self.stand_ins.due(seat, asked=self._asked_at, resumed=self._resumed_at)

    def next_cue(self) -> Cue | None:
        """The next thing that a bot or stand-in will do, unless someone acts first."""
        chance = min(self._chances(), key=lambda chance: chance[0], default=None)
        if chance is None:
            return None
        at, seat, kind = chance
        bot = self.players[seat].bot
        digest = hashlib.sha256(f"{self._seed} {self._moment} {seat}".encode()).digest()
        seed = int.from_bytes(digest[:7])
        return Cue(at, seat, kind, self._moment, bot or stand_ins.LEVEL, seed, stand_in=not bot)

    def answer(self, cue: Cue, move: Move | None) -> Recorded | None:
        """Make the move that the cue's bot chose. None if it declined, or the cue is void."""
        current = self.next_cue()
        if current is None or (current.moment, current.seat) != (cue.moment, cue.seat):
            return None
        if current.kind != cue.kind or self.clock() < current.at:
            return None
        if move is None or (cue.kind == "call" and move.is_turn_move):
            self._declined.add((cue.seat, cue.kind))
            return None
        return self.play(cue.seat, move, stand_in=cue.stand_in)

    def follow(self, cue: Cue) -> Recorded | None:
        """Ask the cue's bot here and now, and `answer` with its choice."""
        return self.answer(cue, cue.bot().choose(self.round.view(cue.seat)))

    @property
    def _moment(self) -> tuple[int, int]:
        return len(self.match.results) + 1, self._moves

    def _too_early(self, move: Move, now: float) -> bool:
        if move.verb is not Verb.CATCH or self._lapse is None:
            return False
        return move.target == self._lapse[0] and now < self._lapse[1] + self.pace.uno_grace

    def _chances(self) -> Iterator[tuple[float, int, CueKind]]:
        """In the order that settles a tie."""
        turn = self.match.turn
        if turn is None:
            return
        pace, asked = self.pace, max(self._asked_at, self._resumed_at)
        # After a call or a catch, people get a moment to see it.
        ready = max(self.held_until, self._moved_at + pace.after_draw)
        if self.round.exposed or self.match.rules.jump_in:
            noticed = self._lapse[1] + pace.bot_catch if self._lapse else ready
            for seat in (*range(turn + 1, len(self.players)), *range(turn + 1)):
                if not self.players[seat].bot:
                    continue
                if self.round.exposed and (seat, "call") not in self._declined:
                    yield noticed, seat, "call"
                if seat != turn and self._may_jump_in(seat):
                    yield max(ready, asked + pace.bot_jump_in), seat, "jump_in"
        due = _NEVER if self.players[turn].bot else self.stand_in_at
        if due is not None:
            yield max(due, ready, asked + self._bot_wait), turn, "turn"

    def _may_jump_in(self, seat: int) -> bool:
        willing = (seat, "jump_in") not in self._declined
        return willing and any(move.cards for move in self.round.legal_moves(seat))

    def _note(self, outcome: Recorded, at: float, *, stand_in: bool = False) -> Recorded:
        entry, exposed = outcome.entry, self.round.exposed
        self._moved_at = at
        self._declined.clear()
        self._moves = 0 if isinstance(entry, Deal) else self._moves + 1
        if isinstance(entry, Deal):
            self._asked_at, self._bot_wait, self._lapse = at, self.pace.first_move, None
            self._stand_in_drew = False
        elif entry.move.is_turn_move:
            drew = entry.move.verb is Verb.DRAW and self.match.turn == entry.seat
            self._asked_at, self._stand_in_drew = at, drew and stand_in
            self._bot_wait = self.pace.after_draw if drew else self._wait_after(outcome)
            self._lapse = (entry.seat, at) if entry.move.cards and entry.seat in exposed else None
        elif self._lapse and self._lapse[0] not in exposed:
            self._lapse = None
        return outcome

    def _wait_after(self, outcome: Recorded) -> float:
        first = outcome.events[0]
        open_to_jump_in = isinstance(first, Played) and not first.cards[-1].is_wild
        if self.match.rules.jump_in and open_to_jump_in:
            return self.pace.jump_in_hold
        return self.pace.think
