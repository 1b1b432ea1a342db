"""A table on the server, with no I/O and no clock of its own."""

from __future__ import annotations

import hmac
import random
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from unomesa.engine import Move, View
from unomesa.engine.errors import quoted
from unomesa.protocol.commands import Command, Deal, MakeMove, NewTable
from unomesa.protocol.state import Status
from unomesa.records import Recorded
from unomesa.rooms import changes, codes, decisions, permissions, showing
from unomesa.rooms.gathering import Entry, Gathering, Timing
from unomesa.rooms.refusals import DamagedLog, Refused
from unomesa.rooms.roster import Member
from unomesa.rooms.rule_sets import read_rules, rule_set
from unomesa.rooms.schedule import Errand, next_due
from unomesa.rooms.standings import standings
from unomesa.table import Cue

_SYSTEM = random.SystemRandom()
_read_move = lru_cache(maxsize=1024)(Move.parse)


class Room:
    """A call that changes it also queues entries: store `take_entries()` before showing a state.

    If they cannot be stored, drop the room and `load` it again. A refusal changes nothing.
    """

    __slots__ = ("_chance", "_room", "_unsaved")

    def __init__(self, room: Gathering, chance: random.Random) -> None:
        self._room = room
        self._chance = chance
        self._unsaved: list[Entry] = []

    @classmethod
    def create(
        cls,
        code: str,
        body: NewTable,
        token_hash: str,
        now: float,
        timing: Timing,
        chance: random.Random = _SYSTEM,
    ) -> Room:
        """Open a table. Its creator is player 0, in seat 0."""
        seed, secret = chance.getrandbits(48), decisions.new_secret(chance)
        room = Gathering(
            code=code, timing=timing, seed=seed, secret=secret, rules=read_rules(body.rules)
        )
        self = cls(room, chance)
        self._write({"type": "opened", "checkpoint": room.checkpoint()}, now)
        self.join(body.name, token_hash, now)
        for level in body.bots or ():
            self._write(decisions.add_bot(room, level), now)
        return self

    @classmethod
    def load(cls, log: Sequence[Entry], timing: Timing, chance: random.Random = _SYSTEM) -> Room:
        """Rebuild from a log that starts at any entry with a checkpoint. Raises DamagedLog."""
        try:
            self = cls(Gathering.before(log[0], timing), chance)
        except Exception as error:
            raise DamagedLog(f"no checkpoint to start from ({type(error).__name__})") from None
        for entry in log:
            self.apply(entry)
        return self

    def apply(self, entry: Entry) -> None:
        """Follow a stored entry. After DamagedLog, this room is of no further use."""
        seq = self.seq + 1
        try:
            if entry["seq"] != seq:
                raise LookupError
            changes.apply(self._room, entry)
        except Exception as error:
            cause = getattr(error, "code", type(error).__name__)
            raise DamagedLog(f"entry {seq} is missing or wrong ({cause})") from None

    def take_entries(self) -> list[Entry]:
        """The entries written since the last call, to be stored together."""
        entries, self._unsaved = self._unsaved, []
        return entries

    @property
    def code(self) -> str:
        """The table's name."""
        return self._room.code

    @property
    def seq(self) -> int:
        """The number of its last entry."""
        return self._room.seq

    @property
    def status(self) -> Status:
        """Where the match stands."""
        return self._room.status

    @property
    def names(self) -> list[str]:
        """By seat."""
        return list(self._room.seating.names)

    @property
    def present(self) -> set[int]:
        """The people who are here, as far as the log knows."""
        return {member.id for member in self._room.roster.people() if member.present}

    def player_of(self, token_hash: str) -> int | None:
        """None if the token is unknown or revoked."""
        return self._room.tokens.get(token_hash)

    def seat_of(self, player: int) -> int | None:
        """None for a watcher."""
        return self._room.roster.seat_of(player)

    def generation(self, player: int) -> int | None:
        """What `connect` last returned for this player; None once they have left."""
        member = self._room.roster.members.get(player)
        return member.generation if member else None

    def join(self, name: str, token_hash: str, now: float, beside: int | None = None) -> int:
        """Let a person in, perhaps on the device of player `beside`. Returns their player."""
        self._write(decisions.join(self._room, name, token_hash, beside), now)
        return self._room.roster.next_id - 1

    def claim(self, seat_code: str, token_hash: str, now: float) -> int:
        """Spend a seat code: its player has this token from now on."""
        offered = codes.hash_seat_code(self.code, seat_code)
        for member in self._room.roster.people():
            if (
                hmac.compare_digest(member.seat_code or "", offered)
                and now < member.seat_code_until
            ):
                self._write({"type": "claimed", "player": member.id, "token": token_hash}, now)
                return member.id
        raise Refused("bad_seat_code")

    def rescue(self, now: float) -> dict[str, Any]:
        """A seat code for the host, asked for by whoever runs the server."""
        if self._room.roster.owner is None:
            raise Refused("no_such_player")
        return self._issue_seat_code(self._room.roster.owner, None, now)

    def attend(self, present: Iterable[int], now: float) -> None:
        """Exactly these people are here. If that is no news, nothing is written."""
        here = {member.id for member in self._room.roster.people()}.intersection(present)
        if here != self.present:
            self._write({"type": "attended", "present": sorted(here)}, now)

    def connect(self, player: int, now: float) -> int:
        """A socket says hello. Returns its generation: older ones are to be closed."""
        self._write({"type": "connected", "player": self._sender(player).id}, now)
        return self.seq

    def run(self, player: int, command: Command, now: float) -> dict[str, Any] | None:
        """Carry out a command, and return its reply if it has one.

        Raises Refused; or Held, and then it is to be run again at that time or the next change.
        """
        room, sender = self._room, self._sender(player)
        if isinstance(command, MakeMove):
            self._move(sender, command, now)
            return None
        named = getattr(command, "player", None)
        about = sender if named is None else room.roster.members.get(named)
        if about is None:
            raise Refused("no_such_player")
        permissions.check(room, command.type, sender, about)
        if command.type == "seat_code":
            return self._issue_seat_code(about.id, sender.id, now)
        if isinstance(command, Deal):
            self._write(decisions.deal(room, self._chance), now)
        else:
            self._write(decisions.decide(room, sender, about, command, now), now)
        return None

    def due_at(self) -> float | None:
        """When to call `advance`. Any change may move it."""
        due = next_due(self._room)
        return due[0] if due else None

    def advance(self, now: float) -> Errand | None:
        """Do what is due. If a bot must choose first, `answer` the errand that comes back."""
        room = self._room
        while (due := next_due(room)) and due[0] <= now:
            owed = due[1]
            if not isinstance(owed, Cue):
                self._write(owed, now)
            elif room.game:
                return Errand(room.match, owed, room.game.table.round.view(owed.seat))
        return None

    def answer(self, errand: Errand, move: Move | None, now: float) -> None:
        """Make a bot's move, unless the decision that it was for has gone."""
        game, cue = self._room.running, errand.cue
        if game and errand.match == self._room.match and (outcome := game.answer(cue, move, now)):
            self._write_move(outcome, now, stand_in=cue.stand_in)

    def state_json(
        self, player: int | None, lang: str, now: float, after: int | None, full: bool
    ) -> bytes:
        """What a player, or a spectator, may know and do: a `State` as JSON members."""
        return showing.state_json(self._room, player, lang, now, after, full)

    def hint_view(self, player: int) -> View:
        """The view to base a hint on. Raises Refused unless this player may have one now."""
        room, sender = self._room, self._sender(player)
        permissions.check(room, "hint", sender, sender)
        assert room.game is not None
        return room.game.table.round.view(self.seat_of(player))

    def rule_set(self, lang: str) -> dict[str, Any]:
        """The rules in force, with their page."""
        room = self._room
        return rule_set(room.rules, room.rules_name, len(room.roster.seats), lang)

    def standings(self) -> dict[str, Any]:
        """What the group has won at this table."""
        return standings(self._room)

    def _sender(self, player: int) -> Member:
        if (member := self._room.roster.members.get(player)) and member.token:
            return member
        raise Refused("bad_token")

    def _move(self, sender: Member, command: MakeMove, now: float) -> None:
        try:
            move = _read_move(command.move)
        except ValueError:
            raise Refused("bad_move", move=quoted(command.move)) from None
        permissions.check(self._room, "move", sender, sender)
        if command.seq is not None and command.seq > self.seq:
            raise Refused("stale")
        game, seat = self._room.game, self._room.roster.seats.index(sender.id)
        assert game is not None
        self._write_move(game.play(seat, move, command.seq, now), now)

    def _issue_seat_code(self, player: int, by: int | None, now: float) -> dict[str, Any]:
        digits, until = codes.new_seat_code(self._chance), now + codes.SEAT_CODE_SECONDS
        issued = {"player": player, "by": by, "hash": codes.hash_seat_code(self.code, digits)}
        self._write({"type": "seat_code_issued", **issued, "until": until}, now)
        return {"seat_code": digits, "path": f"/t/{self.code}#claim={digits}", "expires_at": until}

    def _write(self, change: Entry, now: float) -> None:
        entry = {"seq": self.seq + 1, "at": now, **change}
        changes.apply(self._room, entry)
        self._unsaved.append(entry)

    def _write_move(self, outcome: Recorded, now: float, *, stand_in: bool = False) -> None:
        entry = {"seq": self.seq + 1, "at": now, "type": "moved", "step": outcome.entry.to_dict()}
        if stand_in:
            entry["stand_in"] = True
        changes.moved(self._room, entry, outcome)
        self._unsaved.append(entry)
