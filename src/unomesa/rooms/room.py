"""A table as its host sees it. The host supplies the time, stores the log and delivers states."""

from __future__ import annotations

import hmac
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from unomesa.engine import Move, View
from unomesa.rooms import schedule
from unomesa.rooms.commands import handlers, permissions
from unomesa.rooms.commands.context import Context
from unomesa.rooms.log import LogEntry, Stored, bookkeeping, checkpoints, presence, seats
from unomesa.rooms.play.pace import Timing
from unomesa.rooms.refusals import CommandRefused, reading_log
from unomesa.rooms.rendering.renderer import Renderer
from unomesa.rooms.rendering.shown import Shown
from unomesa.rooms.results.league import League
from unomesa.rooms.results.standings import standings
from unomesa.rooms.rule_sets import read_rules, rule_set
from unomesa.rooms.schedule import BotRequest
from unomesa.rooms.seating import codes
from unomesa.rooms.seating.roster import Member
from unomesa.rooms.state import RoomState, Status, new_secret
from unomesa.text import Narrator

CHECKPOINT_EVERY = 200  # entries other than moves
POOR_SECONDS = 0.2  # a round trip from which a connection counts as poor
MOST_DELAY = 1.0  # that the table makes allowance for

_SYSTEM = random.SystemRandom()


class Room:
    """A call that changes it also queues entries: store `take_entries()` before showing a state.

    If they cannot be stored, drop the room and `load` it again. A refusal changes nothing.
    """

    __slots__ = ("_chance", "_renderer", "_state", "_unsaved")

    def __init__(self, state: RoomState, chance: random.Random) -> None:
        self._state, self._chance = state, chance
        self._renderer = Renderer(state)
        self._unsaved: list[Stored] = []

    @classmethod
    def create(
        cls,
        code: str,
        name: str,
        token_hash: str,
        now: float,
        timing: Timing,
        *,
        rules: Mapping[str, Any] | None = None,
        bots: Iterable[str] = (),
        chance: random.Random = _SYSTEM,
    ) -> Room:
        """Open a table. Its creator is player 0, in seat 0."""
        state = RoomState.opened(code, timing, read_rules(rules), chance)
        state.preset = rules.get("preset") if rules else None
        room = cls(state, chance)
        room._write(bookkeeping.Opened(checkpoints.write(state)), now)
        host = room.join(name, token_hash, now)
        for level in bots:
            room.run(host, "add_bot", now, level=level)
        return room

    @classmethod
    def load(cls, log: Sequence[Stored], timing: Timing, chance: random.Random = _SYSTEM) -> Room:
        """Rebuild from a log that starts at any checkpoint. Raises DamagedLog or NewerLog."""
        with reading_log("no checkpoint to start from"):
            room = cls(checkpoints.read(log[0]["checkpoint"], log[0]["seq"] - 1, timing), chance)
        for stored in log:
            room.follow(stored)
        return room

    def follow(self, stored: Stored) -> None:
        """Do what a stored entry says. After DamagedLog or NewerLog, drop this room."""
        with reading_log(f"entry {self.seq + 1} is missing or wrong"):
            if stored["seq"] != self.seq + 1:
                raise LookupError
            self._apply(LogEntry.from_stored(stored), stored["at"])

    def take_entries(self) -> list[Stored]:
        """The entries written since the last call, to be stored together."""
        entries, self._unsaved = self._unsaved, []
        return entries

    @property
    def code(self) -> str:
        """The table's name."""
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
        """By seat."""
        return list(self._state.seating.names)

    @property
    def present(self) -> set[int]:
        """The people who are here, as far as the log knows."""
        return {member.id for member in self._state.roster.people() if member.present}

    def player_of(self, token_hash: str) -> int | None:
        """None if the token is unknown or revoked."""
        return self._state.tokens.get(token_hash)

    def seat_of(self, player: int) -> int | None:
        """None for a watcher."""
        return self._state.roster.seat_of(player)

    def generation(self, player: int | None) -> int:
        """What `connect` last returned for this player; or how often spectators were sent away."""
        return self._state.screens if player is None else self._state.roster[player].generation

    def join(
        self,
        name: str,
        token_hash: str,
        now: float,
        beside: int | None = None,
        *,
        invited: bool = True,
    ) -> int:
        """Let a person in, perhaps on the device of player `beside`. Returns their player."""
        self._write(handlers.join(self._state, name, token_hash, beside, invited=invited), now)
        return self._state.tokens[token_hash]

    def claim(self, seat_code: str, token_hash: str, now: float) -> int:
        """Spend a seat code: its player has this token from now on."""
        offered = codes.hash_seat_code(self.code, seat_code)
        for member in self._state.roster.people():
            if now < member.seat_code_until and hmac.compare_digest(
                member.seat_code or "", offered
            ):
                self._write(presence.Claimed(member.id, token_hash), now)
                return member.id
        raise CommandRefused("bad_seat_code")

    def come_back_as(
        self, player: int, token_hash: str, now: float, *, invited: bool = True
    ) -> None:
        """Give an absent player's place to this token: at once, or when the host confirms it."""
        self._write(handlers.come_back_as(self._state, player, token_hash, invited=invited), now)

    def rescue(self, now: float, player: int | None = None) -> dict[str, Any]:
        """A seat code for the host, or for another person, asked for by the server's owner."""
        roster = self._state.roster
        player = roster.host if player is None else player
        if player not in [one.id for one in roster.people() if one.claims is None]:
            raise CommandRefused("no_such_player")
        return self._issue_seat_code(player, None, now)

    def set_shared(self, shared: bool, now: float) -> None:
        """Let other homes in, or no longer."""
        if shared != bool(self.share):
            self._write(seats.Shared(new_secret(self._chance) if shared else None), now)

    def delay_has_changed(self, player: int, round_trip: float) -> bool:
        """Whether this measure of a connection differs enough from the last to be written."""
        known, delay = self._state.roster[player].delay, min(round_trip, MOST_DELAY)
        if known and delay < POOR_SECONDS / 2:
            return True
        return delay >= POOR_SECONDS and abs(delay - known) >= POOR_SECONDS / 2

    def measure(self, player: int, round_trip: float, now: float) -> None:
        """Note how long a message takes to reach this player and come back."""
        if self.delay_has_changed(player, round_trip):
            delay = round(min(round_trip, MOST_DELAY), 2) if round_trip >= POOR_SECONDS else 0.0
            self._write(presence.Measured(player, delay), now)

    def lets_watch(self, watch_code: str | None) -> bool:
        """Whether someone with no token, and this code if any, may look."""
        lock, offered = self._state.lock, codes.read_code(watch_code or "") or ""
        return not lock or hmac.compare_digest(codes.watch_code(lock), offered)

    def clock_moved(self, by: float, now: float) -> None:
        """The clock jumped by so many seconds, or so many went by while the host slept."""
        self._write(bookkeeping.ClockMoved(by), now)

    def write_bookkeeping(self, *, checkpoint: bool = False) -> None:
        """Write the bookkeeping that is owed. Every change does so; an older log may owe some."""
        state = self._state
        for match in list(state.unfiled):
            self._append(bookkeeping.Filed(**match), state.at)
        if state.title and not state.marked_kept:
            self._append(bookkeeping.Kept(), state.at)
        # A checkpoint holds the round's moves, so a long round waits longer for one.
        moves = len(state.live.steps) if state.live else 0
        if checkpoint or state.since_checkpoint >= CHECKPOINT_EVERY + moves:
            self._append(
                bookkeeping.Checkpointed(checkpoints.write(state, with_round=True)), state.at
            )

    def attend(self, present: Iterable[int], now: float) -> None:
        """Exactly these people are here. If that is no news, nothing is written."""
        here = {member.id for member in self._state.roster.people()}.intersection(present)
        if here != self.present:
            self._write(presence.Attended(sorted(here)), now)

    def connect(self, player: int, now: float) -> int:
        """A socket says hello. Returns its generation: older ones are to be closed."""
        self._write(presence.Connected(self._person(player).id), now)
        return self.generation(player)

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
        state, by = self._state, self._person(sender)
        if command == "move":
            handlers.read_move(fields["move"])  # nonsense is named first, whatever else is wrong
        if (about := by if player is None else state.roster.members.get(player)) is None:
            raise CommandRefused("no_such_player")
        permissions.check(state, command, by, about)
        if command == "seat_code":
            return self._issue_seat_code(about.id, by.id, now)
        if command == "deal" and (absent := sorted(set(state.roster.seats) - set(state.to_deal))):
            self._write(seats.Unseated(absent), now)
        given = Context(state, by, about, now, min(arrived or now, now), self._chance)
        if entry := handlers.HANDLERS[command](given, **fields):
            self._write(entry, now)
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
            self._write(due[1], now)
        return None

    def answer(self, request: BotRequest, move: Move | None, now: float) -> None:
        """Make a bot's move, unless the decision that it was for has gone."""
        if entry := schedule.answer(self._state, request.chance, move, now):
            self._write(entry, now)

    def state(
        self, player: int | None, lang: str, now: float, after: int | None, *, full: bool = False
    ) -> dict[str, Any]:
        """What a player, or a spectator, may know and do. Its values are shared: change none."""
        return self._renderer.shown(player, lang, now, after, full=full).whole()

    def shown(
        self, player: int | None, lang: str, now: float, after: int | None, *, full: bool = False
    ) -> Shown:
        """The same in parts, which are quick to compare."""
        return self._renderer.shown(player, lang, now, after, full=full)

    def says_uno_for(self, player: int) -> bool:
        """Whether this player has the automatic "Uno"."""
        return "auto_uno" in self._person(player).aids

    def hint_view(self, player: int) -> View:
        """The view to base a hint on, if this player may have one now."""
        state, sender = self._state, self._person(player)
        permissions.check(state, "hint", sender, sender)
        assert state.live is not None
        return state.live.round.view(self.seat_of(player))

    def moves(self, player: int | None, lang: str) -> list[str]:
        """The latest round's moves in words, as this player saw them."""
        state = self._state
        if state.live is None:
            return []
        players, names = state.seating
        seat = players.index(player) if player in players else None
        return Narrator(lang, names, seat).moves(state.live.round.view(seat).history)

    def rule_set(self, lang: str) -> dict[str, Any]:
        """The rules in force, with their page."""
        state = self._state
        return rule_set(state.rules, state.preset, state.rules_name, len(state.roster.seats), lang)

    def standings(self, past: Iterable[dict[str, Any]] = ()) -> dict[str, Any]:
        """What the group has won at this table, with these summaries from its log."""
        return standings(self._state, past)

    def league(self, utc_offset: int) -> League:
        """Its league, which holds nothing that a later change here could touch."""
        roster = self._state.roster
        people = [
            {"player": one.id, "name": one.name, "face": max(one.face, 0)}
            | {"color": max(one.color, 0), "retired": not one.token}
            for one in (*roster.members.values(), *roster.former)
            if not one.bot and one.claims is None
        ]
        return League(people, set(self._state.struck), utc_offset)

    def settled(self) -> tuple[int, str]:
        """The last seq before any round in play, and the one secret up to there still in use."""
        live = self._state.live
        if live and live.fair and self.status == "playing":
            return live.dealt_seq - 1, live.fair.secret
        return self.seq, self._state.secret

    def latest_match(self) -> tuple[int, list[int] | None]:
        """The number of the last match dealt and, until a rematch, the seqs that it spans."""
        state = self._state
        return (state.match, [state.began, state.seq]) if state.live else (state.match - 1, None)

    def _person(self, player: int) -> Member:
        if (member := self._state.roster.members.get(player)) and member.token:
            return member
        raise CommandRefused("bad_token")

    def _issue_seat_code(self, player: int, by: int | None, now: float) -> dict[str, Any]:
        digits, until = codes.new_seat_code(self._chance), now + codes.SEAT_CODE_SECONDS
        hashed = codes.hash_seat_code(self.code, digits)
        self._write(presence.SeatCodeIssued(player, by, hashed, until), now)
        return {"seat_code": digits, "path": f"/t/{self.code}#claim={digits}", "expires_at": until}

    def _write(self, entry: LogEntry, now: float) -> None:
        self._append(entry, now)
        self.write_bookkeeping()

    def _append(self, entry: LogEntry, now: float) -> None:
        self._apply(entry, now)
        self._unsaved.append(entry.stored(self.seq, now))

    def _apply(self, entry: LogEntry, at: float) -> None:
        self._state.seq, self._state.at = self.seq + 1, at
        entry.apply(self._state)
        self._renderer.follow(entry)
