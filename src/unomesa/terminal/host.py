"""A table on this computer: `hosting`, with a record file and one keyboard."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import count
from typing import cast

from unomesa.engine import Move, View
from unomesa.hosting.callers import Caller
from unomesa.hosting.commands import COMMANDS
from unomesa.hosting.connection import Connection
from unomesa.hosting.platform import Platform
from unomesa.hosting.runner import Runner
from unomesa.protocol import Refused, State
from unomesa.records import SaveFailed
from unomesa.rooms import BotRequest, Json, Venue
from unomesa.rooms.play.pace import Pace
from unomesa.terminal.client.messages import Answer, Message
from unomesa.terminal.clock import Clock
from unomesa.terminal.saved_match import CODE, SavedMatch
from unomesa.terminal.scene import News
from unomesa.terminal.sentences import Sentences
from unomesa.terminal.steps import Steps, Until

# One keyboard has no lobby to manage: it plays, and goes on to the next round or match.
LACKS = frozenset({"join", *COMMANDS} - {"move", "deal", "rematch"})
SHEET_SECONDS = 7.0  # how long a demonstration shows the scores
RECAP = 6  # events told again on resuming

Think = Callable[[str, View, int], Future[Move | None]]
"""Starts a bot, by its level and seed, on a decision."""


class RoomHost:
    """Each person has a connection. Where there are several, so has a spectator."""

    online = True

    def __init__(
        self, saved: SavedMatch, clock: Clock, say: Sentences, think: Think | None = None
    ) -> None:
        self.saved, self._clock, self._steps = saved, clock, Steps(clock)
        search = think and partial(_search, think)
        runner = Runner(Platform(saved, clock, Venue(lacks=LACKS), self._steps, search))
        self._table, self._first = runner.table(CODE), saved.people[0]
        self._outbox: list[Message] = []
        self._ids, self._unanswered = count(), dict[str, tuple[str, Json]]()
        self._states: dict[int | None, State] = {}
        self._connections: dict[int | None, Connection] = {}
        for player in saved.people if len(saved.people) == 1 else [None, *saved.people]:
            hello = {"type": "hello", "token": None if player is None else str(player)}
            caller, hear = Caller(runner=runner, lang=say.lang), partial(self._hear, player)
            self._connections[player] = Connection(caller, CODE, hello, hear, self._end)
        self._steps.spawn(self._enter())
        self._steps.run()
        if saved.torn_line:
            self._outbox.append(News(say("save.torn", line=saved.torn_line)))

    @property
    def failure(self) -> SaveFailed | None:
        """Why the match is not being saved."""
        return self.saved.failure

    def send(self, player: int | None, command: str, fields: Json) -> None:
        self._unanswered[id_ := str(next(self._ids))] = command, fields
        self._connections[player].hear({"type": command, "id": id_, **fields})
        self._steps.run()

    def received(self) -> Iterator[Message]:
        """Makes at most one bot's move, so that a front end can stop between any two."""
        told = len(self._outbox)
        self._steps.run()
        while len(self._outbox) == told and self._steps.ring():
            self._steps.run()
        if self._table.stalled:
            self._end("fault")
        messages, self._outbox = self._outbox, []
        return iter(messages)

    def hold(self, held: bool) -> None:
        self._clock.hold(held)

    def skip_ahead(self) -> None:
        """Move the clock on to whatever is due next."""
        if (due := self._steps.due_at) is not None:
            self._clock.skip_to(due)

    def take_a_moment(self) -> None:
        """Move the clock past the instant in which a catch would be too quick."""
        self._clock.skip_to(self.saved.moved_at + Pace().uno_grace)

    async def _enter(self) -> None:
        """Everyone is then shown the same first state, with the last few things that happened."""
        hearing, self._connections = self._connections, {}
        for connection in hearing.values():
            await connection.enter()
        self._connections, room = hearing, await self._table.read()
        self._states.clear()
        for connection in hearing.values():
            connection.viewer.seq = self.saved.round_began
            connection.viewer.show(room, self._clock())
        for states in self._outbox:
            for state in cast(list[State], states):
                state["events"] = state["events"][-RECAP:]

    def _hear(self, player: int | None, message: Json) -> None:
        if message["type"] == "state":
            self._states[player] = message["state"]
            if self._states.keys() == self._connections.keys():
                states, self._states = self._states, {}
                self._take([states[one] for one in self._connections])
        elif asked := self._unanswered.pop(message["id"], None):
            refused = message["type"] == "refused"
            result = Refused(message["code"], message["message"]) if refused else None
            self._outbox.append(Answer(*asked, result))

    def _take(self, states: list[State]) -> None:
        state = states[0]
        if state["status"] == "lobby":
            return self._deal(state)
        demonstration = all(seat["bot"] for seat in state["seats"])
        if demonstration and state["status"] == "between_rounds":
            self._steps.call_later(SHEET_SECONDS, partial(self._deal, state))
        return self._outbox.append(states)

    def _deal(self, after: State) -> None:
        """Its id is the round's, so that it counts once however often it is sent."""
        id_ = f"deal {after['match']} {after['round']}"
        self._connections[self._first].hear({"type": "deal", "id": id_})

    def _end(self, why: str) -> None:
        raise RuntimeError(f"the table has stopped: {why}")


async def _search(think: Think, request: BotRequest) -> Move | None:
    decision = think(request.level, request.view, request.seed)
    await Until(decision.done)
    return decision.result()
