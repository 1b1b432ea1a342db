"""The terminal as a room's host: it supplies the clock, the record file and the bots' thinking."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any, cast

from unomesa import bots
from unomesa.engine import Move, View
from unomesa.protocol import Refused, State
from unomesa.records import SaveFailed
from unomesa.rooms import BotRequest, CommandRefused, Held, record_line
from unomesa.rooms.play.pace import Pace
from unomesa.terminal.client import Answer, Message
from unomesa.terminal.clock import Clock
from unomesa.terminal.saved_match import SavedMatch
from unomesa.terminal.scene import News
from unomesa.terminal.sentences import Sentences

SHEET_SECONDS = 7.0  # how long a demonstration shows the scores
RECAP = 6  # events told again on resuming

Think = Callable[[str, View, int], Future[Move | None]]
"""Starts a bot, by its level and seed, on a decision."""


def think_at_once(level: str, view: View, seed: int) -> Future[Move | None]:
    """Decide before returning."""
    decided: Future[Move | None] = Future()
    decided.set_result(bots.create(level, seed).choose(view))
    return decided


class RoomHost:
    """Every move is saved before it is delivered."""

    online = True

    def __init__(
        self, saved: SavedMatch, clock: Clock, say: Sentences, think: Think = think_at_once
    ) -> None:
        self._clock, self._lang, self._think = clock, say.lang, think
        self._outbox: list[Message] = []
        self._open(saved)
        if saved.torn_line:
            self._outbox.append(News(say("save.torn", line=saved.torn_line)))

    def _open(self, saved: SavedMatch) -> None:
        self.saved, self._room, self._moved_at = saved, saved.room, self._clock()
        self._people = sorted(self._room.present)
        self._demonstration = self._room.seat_of(self._people[0]) is None
        self._held: tuple[float, int, dict[str, Any]] | None = None  # until when, whose, what
        self._thinking: tuple[BotRequest, Future[Move | None]] | None = None
        self._shown = saved.round_began
        if self._room.status == "lobby":
            self._deal()
        else:
            self._deliver(RECAP)

    @property
    def failure(self) -> SaveFailed | None:
        """Why the match is not being saved."""
        return self.saved.failure

    def send(self, player: int | None, command: str, fields: dict[str, Any]) -> None:
        assert player is not None
        refusal = None
        try:
            if command == "rematch" and self._room.status == "finished":
                self._open(self.saved.again())
            else:
                self._room.run(player, command, self._clock(), **fields)
        except Held as held:
            if self._held:  # a change of mind replaces the move that was waiting
                self._outbox.append(Answer("move", self._held[2], None))
            self._held = held.until, player, fields
            return
        except CommandRefused as refused:
            refusal = Refused(refused.code, refused.message(self._lang))
        self._deliver()
        self._outbox.append(Answer(command, fields, refusal))

    def received(self) -> Iterator[Message]:
        """Makes at most one bot's move, so that a front end can stop between any two."""
        due = self._due()
        if due and due[0] <= self._clock():
            due[1]()
        messages, self._outbox = self._outbox, []
        return iter(messages)

    def hold(self, held: bool) -> None:
        self._clock.hold(held)

    def skip_ahead(self) -> None:
        """Move the clock on to whatever is due next."""
        if due := self._due():
            self._clock.skip_to(due[0])

    def take_a_moment(self) -> None:
        """Move the clock past the instant in which a catch would be too quick."""
        self._clock.skip_to(self._moved_at + Pace().uno_grace)

    def _due(self) -> tuple[float, Callable[[], None]] | None:
        due = [(self._held[0], self._play_held)] if self._held else []
        if (at := self._room.due_at()) is not None:
            due.append((at, self._advance))
        if self._demonstration and self._room.status == "between_rounds":
            due.append((self._moved_at + SHEET_SECONDS, self._deal))
        return min(due, key=lambda item: item[0], default=None)

    def _play_held(self) -> None:
        held, self._held = self._held, None
        if held:
            self.send(held[1], "move", held[2])

    def _advance(self) -> None:
        if request := self._room.advance(self._clock()):
            if self._thinking is None or self._thinking[0].chance != request.chance:
                self._thinking = request, self._think(request.level, request.view, request.seed)
            if (decision := self._thinking[1]).done():
                self._thinking = None
                self._room.answer(request, decision.result(), self._clock())
        self._deliver()

    def _deal(self) -> None:
        self._room.run(self._people[0], "deal", self._clock())
        self._deliver()

    def _deliver(self, most_events: int = 0) -> None:
        now = self._clock()
        for line in filter(None, map(record_line, self._room.take_entries())):
            self.saved.save(line)
            self._moved_at = now
            self._held = self._held and (now, *self._held[1:])  # the wait may be over
        if self._shown != self._room.seq:
            viewers = self._people if len(self._people) == 1 else [None, *self._people]
            self._outbox.append([self._state(viewer, most_events) for viewer in viewers])
            self._shown = self._room.seq

    def _state(self, player: int | None, most_events: int) -> State:
        """One keyboard has no lobby to manage: it can only go on to the next round or match."""
        state = self._room.state(player, self._lang, self._clock(), self._shown)
        offered = ("rematch",) if self._demonstration else ("deal", "rematch")
        state["can"] = {command: True for command in offered if command in state["can"]}
        state["prompt"] = state["prompt"] if state["status"] == "playing" else ""
        state["events"] = state["events"][-most_events:]
        return cast(State, state)
