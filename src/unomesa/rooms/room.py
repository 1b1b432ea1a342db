"""A table as its host sees it. The host supplies the time, stores the log and delivers states."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import Any

from unomesa.engine import Move
from unomesa.rooms import schedule
from unomesa.rooms.attendance import Attendance
from unomesa.rooms.commands import handlers, permissions
from unomesa.rooms.commands.context import Context
from unomesa.rooms.entrance import Entrance
from unomesa.rooms.ledger import Ledger
from unomesa.rooms.log import LogEntry, Stored, bookkeeping, checkpoints, seats
from unomesa.rooms.log.alone import MadePrivate
from unomesa.rooms.past import Past
from unomesa.rooms.play.pace import Venue
from unomesa.rooms.refusals import CommandRefused, reading_log
from unomesa.rooms.rendering.shown import Shown
from unomesa.rooms.reports import Reports
from unomesa.rooms.rule_sets import read_rules
from unomesa.rooms.schedule import BotRequest
from unomesa.rooms.state import RoomState, Status, new_secret

_SYSTEM = random.SystemRandom()


class Room:
    """A call that changes it also queues entries: store `take_entries()` before showing a state.

    If they cannot be stored, drop the room and `load` it again. A refusal changes nothing.
    """

    __slots__ = ("_ledger", "_state", "attendance", "entrance", "past", "reports")

    def __init__(self, state: RoomState, chance: random.Random) -> None:
        self._state, self._ledger = state, Ledger(state, chance)
        self.entrance, self.attendance = Entrance(self._ledger), Attendance(self._ledger)
        self.reports, self.past = Reports(state), Past(self._ledger)

    @classmethod
    def create(
        cls,
        code: str,
        name: str,
        token_hash: str,
        now: float,
        venue: Venue,
        *,
        rules: Mapping[str, Any] | None = None,
        bots: Sequence[str] = (),
        alone: bool = False,
        chance: random.Random = _SYSTEM,
    ) -> Room:
        """Open a table. Its creator is player 0, in seat 0."""
        state = RoomState.opened(code, venue, read_rules(rules), chance)
        state.preset = rules.get("preset") if rules else None
        room = cls(state, chance)
        room._ledger.write(bookkeeping.Opened(checkpoints.write(state)), now)
        host = room.entrance.join(name, token_hash, now)
        if alone:
            room._ledger.write(MadePrivate(new_secret(chance)), now)
            if bots:
                room.run(host, "line_up", now, bots=bots, rules=rules)
            return room
        for level in bots:
            room.run(host, "add_bot", now, level=level)
        return room

    @classmethod
    def load(cls, log: Sequence[Stored], venue: Venue, chance: random.Random = _SYSTEM) -> Room:
        """Rebuild from a log that starts at any checkpoint. Raises DamagedLog or NewerLog."""
        with reading_log("no checkpoint to start from"):
            room = cls(checkpoints.read(log[0]["checkpoint"], log[0]["seq"] - 1, venue), chance)
        for stored in log:
            room.follow(stored)
        return room

    def follow(self, stored: Stored) -> None:
        """Do what a stored entry says. After DamagedLog or NewerLog, drop this room."""
        self._ledger.follow(stored)

    def take_entries(self) -> list[Stored]:
        """The entries written since the last call, to be stored together."""
        return self._ledger.take_entries()

    def write_bookkeeping(self, *, checkpoint: bool = False) -> None:
        """Write what an older log owes."""
        self._ledger.write_bookkeeping(checkpoint=checkpoint)

    @property
    def code(self) -> str:
        """The digits by which the table is found."""
        return self._state.code

    @property
    def seq(self) -> int:
        """The number of its last entry."""
        return self._state.seq

    @property
    def changed_at(self) -> float:
        """The time of its last entry."""
        return self._state.at

    @property
    def status(self) -> Status:
        """Where the match stands."""
        return self._state.status

    @property
    def title(self) -> str | None:
        """Its name, if it is kept."""
        return self._state.title

    @property
    def share(self) -> str | None:
        """While it is shared with other homes, what their link's key derives from."""
        return self._state.share

    @property
    def host(self) -> int | None:
        """The player whose table it is."""
        return self._state.roster.host

    @property
    def names(self) -> list[str]:
        """The players' names, by seat."""
        return list(self._state.seating.names)

    def player_of(self, token_hash: str) -> int | None:
        """None if the token is unknown or revoked."""
        return self._state.tokens.get(token_hash)

    def seat_of(self, player: int) -> int | None:
        """A player's seat, or None for a watcher."""
        return self._state.roster.seat_of(player)

    def clock_moved(self, by: float, now: float) -> None:
        """The clock jumped by so many seconds, or so many went by while the host slept."""
        self._ledger.write(bookkeeping.ClockMoved(by), now)

    def run(
        self,
        sender: int,
        command: str,
        now: float,
        /,
        player: int | None = None,
        arrived: float | None = None,
        **fields: Any,
    ) -> dict[str, Any] | None:
        """Carry out a command of docs/protocol.md, and return its reply if it has one.

        Raises CommandRefused; or Held, and then run it again at that time or the next change,
        with the time at which it first `arrived`.
        """
        state, by = self._state, self._state.roster.person(sender)
        if command == "move":
            handlers.read_move(fields["move"])  # nonsense is named first, whatever else is wrong
        about = by if player is None else state.roster.members.get(player)
        if command == "merge" and player is not None:  # they may have retired
            about = state.roster.anyone(player)
        if about is None:
            raise CommandRefused("no_such_player")
        permissions.check(state, command, by, about)
        if command == "seat_code":
            return self.entrance.issue_seat_code(about.id, by.id, now)
        if command == "deal" and (absent := sorted(set(state.roster.seats) - set(state.to_deal))):
            self._ledger.write(seats.Unseated(absent), now)
        given = Context(state, by, about, now, min(arrived or now, now), self._ledger.chance)
        if entry := handlers.HANDLERS[command](given, **fields):
            self._ledger.write(entry, now)
        return None

    def due_at(self) -> float | None:
        """When to call `advance`. Any change may move it."""
        due = schedule.next_due(self._state)
        return due[0] if due else None

    def advance(self, now: float) -> BotRequest | None:
        """Do what is due. If a bot must choose first, `answer` the request that comes back."""
        while (due := schedule.next_due(self._state)) and due[0] <= now:
            if not isinstance(due[1], LogEntry):
                return BotRequest.at(self._state, due[1])
            self._ledger.write(due[1], now)
        return None

    def answer(self, request: BotRequest, move: Move | None, now: float) -> None:
        """Make a bot's move, unless the decision that it was for has gone."""
        if entry := schedule.answer(self._state, request.chance, move, now):
            self._ledger.write(entry, now)

    def state(
        self, player: int | None, lang: str, now: float, after: int | None, *, full: bool = False
    ) -> dict[str, Any]:
        """What a player, or a spectator, may know and do. Its values are shared: change none."""
        return self._ledger.renderer.shown(player, lang, now, after, full=full).whole()

    def shown(
        self, player: int | None, lang: str, now: float, after: int | None, *, full: bool = False
    ) -> Shown:
        """The same in parts, which are quick to compare."""
        return self._ledger.renderer.shown(player, lang, now, after, full=full)
