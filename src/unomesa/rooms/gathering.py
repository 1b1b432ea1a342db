"""Everything that a table's log adds up to."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from unomesa import records
from unomesa.engine import RoundResult, Rules
from unomesa.protocol.state import Status
from unomesa.rooms.feed import Feed, News, Notice, Seating
from unomesa.rooms.game import Game
from unomesa.rooms.roster import Member, Roster

Entry = dict[str, Any]

_AS_THEY_ARE = ("code", "seed", "secret", "rules_name", "turn_seconds", "hints", "match", "resumed")


@dataclass(frozen=True, slots=True)
class Timing:
    """The operator's choices: seconds of grace, and a factor on every delay of the game."""

    grace: float = 60.0
    pace: float = 1.0


@dataclass(slots=True, kw_only=True)
class Gathering:
    """Only `changes` writes to it, one entry at a time."""

    code: str
    timing: Timing
    seed: int  # of the bots' choices
    secret: str  # of the next round's shuffles
    rules: Rules
    seq: int = 0
    roster: Roster = field(default_factory=Roster)
    feed: Feed = field(default_factory=lambda: Feed(0))

    rules_name: str | None = None
    turn_seconds: int = 0
    hints: bool = True

    match: int = 1
    game: Game | None = None
    rounds: list[RoundResult] = field(default_factory=list)  # this match's, without their cards
    past: list[dict[str, Any]] = field(default_factory=list)  # finished matches, as standings
    contributions: dict[int, str] = field(default_factory=dict)  # by player
    ended: bool = False  # by the host, with no winner
    paused_by: str | None = None

    resumed: float = 0.0  # when play last carried on, after a pause or an empty table
    idle_since: float = 0.0  # since when the host could have dealt, or called a stand-in
    host_overdue: bool = False  # so now any seat may

    # These follow from the rest, and are kept because every move needs them.
    status: Status = "lobby"
    company: bool = False  # it is the table of more than one person
    awake: bool = False  # someone whose table it is, is here
    seating: Seating = field(default_factory=lambda: Seating((), ()))
    tokens: dict[str, int] = field(default_factory=dict)  # hash: player
    shown: dict[object, Any] = field(default_factory=dict)  # the parts of a state that moves leave

    @property
    def running(self) -> Game | None:
        """The round, if its bots and timers are going."""
        going = self.awake and not self.paused_by and self.status == "playing"
        return self.game if going else None

    @property
    def on_turn(self) -> Member | None:
        """Whoever owes a move."""
        seat = self.game.table.match.turn if self.game and not self.ended else None
        return None if seat is None else self.roster.members[self.roster.seats[seat]]

    def is_out(self, member: Member) -> bool:
        """Whether they have been eliminated from this match."""
        return self.game is not None and self.roster.seat_of(member.id) in self.game.table.match.out

    def grace_ends(self, member: Member) -> float | None:
        """When the table stops waiting for someone absent."""
        if member.away_since is None:
            return None
        return max(member.away_since, self.resumed) + self.timing.grace

    def header(self) -> records.Header:
        """The rules and the players, as a record has them."""
        players = (records.Player(member.name, member.bot) for member in self.roster.seated())
        return records.Header(self.rules, tuple(players))

    def take_stock(self) -> None:
        """Work out again what follows from the rest."""
        self.status, regulars = self._status(), self.roster.regulars()
        self.company, self.awake = len(regulars) > 1, any(one.present for one in regulars)
        names = tuple(member.name for member in self.roster.seated())
        self.seating = Seating(tuple(self.roster.seats), names)
        self.tokens = {one.token: one.id for one in self.roster.members.values() if one.token}
        self.shown.clear()

    def _status(self) -> Status:
        if self.game is None:
            return "lobby"
        match = self.game.table.match
        if self.ended or match.winners:
            return "finished"
        return "between_rounds" if match.turn is None else "playing"

    def tell(self, news: News) -> None:
        """Put something in everyone's feed."""
        self.feed.add(self.seq, news, self.seating)

    def announce(self, notice: str, about: Member, other: str = "") -> None:
        """Put a notice in everyone's feed."""
        self.tell(Notice(notice, about.id, about.name, other))

    def checkpoint(self) -> dict[str, Any]:
        """All that the next deal does not set afresh: a room loads from its latest deal."""
        return {
            **{name: getattr(self, name) for name in _AS_THEY_ARE},
            "rules": self.rules.to_dict(),
            "roster": self.roster.to_dict(),
            "rounds": [result.to_dict() for result in self.rounds],
            "past": list(self.past),
        }

    @classmethod
    def before(cls, entry: Entry, timing: Timing) -> Gathering:
        """As it stood just before an entry that carries a checkpoint."""
        data, seq = entry["checkpoint"], entry["seq"] - 1
        room = cls(
            **{name: data[name] for name in _AS_THEY_ARE},
            timing=timing,
            seq=seq,
            feed=Feed(seq),
            rules=Rules.from_dict(data["rules"]),
            roster=Roster.from_dict(data["roster"]),
            rounds=list(map(RoundResult.from_dict, data["rounds"])),
            past=list(data["past"]),
        )
        room.take_stock()
        return room
