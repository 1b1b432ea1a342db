"""Everything that a table's log adds up to."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from unomesa import records
from unomesa.coaching.following import BigMoment
from unomesa.engine import BadRules, RoundResult, Rules
from unomesa.engine.setup.dealing import FEWEST_DEALT
from unomesa.records.fair import Fair
from unomesa.rooms.alone import daily
from unomesa.rooms.play.awards import Feats
from unomesa.rooms.play.feed import Feed, News, Notice, Seating
from unomesa.rooms.play.live_round import LiveRound
from unomesa.rooms.play.pace import Pace, Venue, pace_of
from unomesa.rooms.scorepad import Scorepad, Sums
from unomesa.rooms.seating.roster import Member, Roster

Status = Literal["lobby", "playing", "between_rounds", "finished"]


def new_secret(chance: random.Random) -> str:
    """The secret of a round's shuffles, or of a link."""
    return chance.randbytes(32).hex()


@dataclass(slots=True, kw_only=True)
class RoomState:
    """Only the log's entries write to it, one at a time."""

    code: str
    venue: Venue
    seed: int  # of the bots' choices
    secret: str  # of the next round's shuffles
    rules: Rules
    seq: int = 0  # of the last entry
    at: float = 0.0  # and its time
    roster: Roster = field(default_factory=Roster)
    feed: Feed = field(default_factory=lambda: Feed(0))

    title: str | None = None  # a table that has one is kept
    marked_kept: bool = False  # the log has the entry by which a store finds kept tables
    struck: list[int] = field(default_factory=list)  # the matches that the league leaves out
    days: dict[int, str] = field(default_factory=dict)  # of the matches whose date was changed
    last_match: int = 0  # the number of the last that was played here
    last_added: int = 0  # the number of the last match that was added from elsewhere
    filed_seq: int = 0  # of the last entry that filed a result
    rules_name: str | None = None
    preset: str | None = None  # the one that the rules were built from, if it was named
    real_cards: bool = False  # the table only keeps score
    turn_seconds: int = 0
    speed: str = "normal"
    hints: bool = True
    timer_opt_out: bool = True  # guests may give themselves `no_timer`
    lock: str | None = None  # while the table is locked, the secret of its watch code
    share: str | None = None  # while other homes may come in, what their link's key derives from
    alone: bool = False  # one person's own table, always locked
    occasion: dict[str, Any] = field(default_factory=dict)  # there, a ladder's `step` or a `day`
    days_dealt: list[str] = field(default_factory=list)  # the latest daily deals to be tried
    solved: list[str] = field(default_factory=list)  # puzzles
    screens: int = 0  # the generation of the spectators: sending them away raises it

    match: int = 1
    live: LiveRound | None = None  # the round in play, or this match's last
    pad: Scorepad | None = None  # in its place, with real cards
    rounds: list[RoundResult] = field(default_factory=list)  # this match's, without their cards
    seatings: list[Seating] = field(default_factory=list)  # who finished each of those rounds
    feats: Feats = field(default_factory=dict)  # in those rounds
    walked_out: list[list[int]] = field(default_factory=list)  # a player, their seat and the round
    began: int = 1  # the seq of its first deal
    match_id: str = ""
    ended_at: float | None = None  # when it first ended,
    ended_after: int = 0  # and after how many rounds
    contributions: dict[int, str] = field(default_factory=dict)  # by player
    last_round: int = 0  # the round that the host has called the last, if any
    ended: bool = False  # by the host
    crowned: list[int] = field(default_factory=list)  # the seats that led, if the host said so
    paused_by: str | None = None
    waiting: bool = False  # for its one person to look back: unlike a pause, it bars no command

    resumed: float = 0.0  # when play last carried on, after a pause or an empty table
    idle_since: float = 0.0  # since when the host could have dealt, or called a stand-in
    host_overdue: bool = False  # so now any seat may

    unfiled: dict[int, dict[str, Any]] = field(default_factory=dict)  # the `Filed` that are owed
    since_checkpoint: int = 0  # entries, other than moves

    # These follow from the rest, and are kept because every move needs them.
    status: Status = "lobby"
    company: bool = False  # it is the table of more than one person
    awake: bool = False  # someone whose table it is, is here
    seating: Seating = field(default_factory=lambda: Seating((), ()))
    tokens: dict[str, int] = field(default_factory=dict)  # hash: player
    delay: float = 0.0  # of the slowest connection in a seat
    sums: Sums | None = None  # of the pad
    revision: int = 0  # counts the changes, other than ordinary moves

    @classmethod
    def opened(cls, code: str, venue: Venue, rules: Rules, chance: random.Random) -> RoomState:
        """A table with nobody at it yet."""
        seed, secret = chance.getrandbits(48), new_secret(chance)
        return cls(code=code, venue=venue, seed=seed, secret=secret, rules=rules)

    @property
    def running(self) -> LiveRound | None:
        """The round, if its bots and timers are going."""
        going = self.awake and not (self.paused_by or self.waiting) and self.status == "playing"
        return self.live if going else None

    @property
    def on_turn(self) -> Member | None:
        """Whoever owes a move."""
        seat = self.live.round.turn if self.live and not self.ended else None
        return None if seat is None else self.roster.in_seat(seat)

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat."""
        if self.sums:
            return self.sums.scores
        return self.live.match.scores if self.live else (0,) * len(self.roster.seats)

    @property
    def to_deal(self) -> list[int]:
        """The players in a deal made now. A kept table begins a match with those who are here."""
        everyone = not self.title or self.real_cards or self.alone or self.status != "lobby"
        return [member.id for member in self.roster.seated() if everyone or member.present]

    @property
    def winners(self) -> Sequence[int]:
        """The seats that have won this match."""
        return self.crowned or (self.rounds[-1].match_winners if self.rounds else ())

    @property
    def is_last_round(self) -> bool:
        """Whether the round in play, or else the next, ends the match unless there is a tie."""
        match = self.sums or (self.live.match if self.live else None)
        return match is not None and (self.last_round > 0 or match.is_last_round)

    @property
    def has_next_round(self) -> bool:
        """Whether this match can still be expected to deal again."""
        if self.status == "playing":
            return self.rules.target > 0 and not self.is_last_round
        return self.status == "between_rounds"

    @property
    def leaders(self) -> Sequence[int]:
        """The seats that would be crowned now."""
        if not self.pad:
            return self.match_before(len(self.rounds) + 1, 0).stop().winners
        out = [seat for seat, member in enumerate(self.roster.seated()) if self.is_out(member)]
        return self.rules.leaders(self.scores, out) if len(out) < len(self.scores) else ()

    @property
    def fixed_shuffles(self) -> Fair | None:
        """Those of the daily deal, if that is what is played."""
        return daily.shuffles(self.occasion["day"]) if "day" in self.occasion else None

    @property
    def pace(self) -> Pace:
        """This table's delays."""
        return pace_of(self.venue.pace, self.speed, self.delay)

    def is_out(self, member: Member) -> bool:
        """Whether they have been eliminated from this match."""
        if self.sums:
            return member.id in self.sums.out
        return self.live is not None and self.roster.seat_of(member.id) in self.live.match.out

    def head_start(self, member: Member) -> int:
        """How many cards fewer they are dealt, by these rules."""
        return 0 if self.real_cards else min(member.head_start, self.rules.hand_size - FEWEST_DEALT)

    def grace_ends(self, member: Member) -> float | None:
        """When the table stops waiting for someone absent."""
        if member.away_since is None:
            return None
        return max(member.away_since, self.resumed) + self.venue.grace

    def header(self) -> records.Header:
        """The rules and the players, as a record has them."""
        players = (records.Player(member.name, member.bot) for member in self.roster.seated())
        return records.Header(self.rules, tuple(players))

    def match_before(self, number: int, dealer: int) -> records.RecordedMatch:
        """The match as it stood before this round, without any latecomer that it deals in."""
        header, earlier = self.header(), self.rounds[: number - 1]
        if earlier:
            header = records.Header(self.rules, header.players[: len(earlier[-1].scores)])
        recorded = records.RecordedMatch(header, dealer=dealer, results=earlier)
        if 0 < self.last_round <= number:
            recorded.call_last_round()
        return recorded

    def has_room_for(self, latecomers: int) -> bool:
        """Whether this match could deal in so many more."""
        if not self.has_next_round or self.rules.teams or self.pad:
            return False
        try:
            self.rules.check_deal(len(self.roster.seats) + latecomers)
        except BadRules:
            return False
        return True

    def refresh(self) -> None:
        """Work out again what follows from the rest."""
        pad, seats = self.pad, self.roster.seats
        self.sums = Sums(pad, self.rules, seats, self.last_round, self.sums) if pad else None
        self.status = self._status()
        regulars = self.roster.people() if self.real_cards else self.roster.regulars()
        self.company, self.awake = len(regulars) > 1, any(one.present for one in regulars)
        self.waiting &= self.status == "playing" and not self.company
        names = tuple(member.name for member in self.roster.seated())
        self.seating = Seating(tuple(self.roster.seats), names)
        self.tokens = {one.token: one.id for one in self.roster.members.values() if one.token}
        self.delay = max((one.delay for one in self.roster.seated() if one.present), default=0.0)
        if self.live:
            self.live.pace = self.pace
        self.revision += 1

    def _status(self) -> Status:
        if self.pad:
            return "finished" if self.ended or self.winners else "between_rounds"
        if self.live is None:
            return "lobby"
        if self.ended or self.live.match.winners:
            return "finished"
        return "between_rounds" if self.live.round.turn is None else "playing"

    def tell(self, news: News, moment: BigMoment | None = None) -> None:
        """Put something in everyone's feed."""
        self.feed.add(self.seq, news, self.seating, moment)

    def announce(self, notice: str, about: Member, other: str = "", case: str = "") -> None:
        """Put a notice in everyone's feed."""
        self.tell(Notice(notice, about.id, about.name, other, case))

    def give_host_time(self) -> None:
        """The wait before any seat may act for the host starts again."""
        self.revision += self.host_overdue
        self.idle_since, self.host_overdue = self.at, False

    def restart_waits(self) -> None:
        """Time spent paused, or with nobody here, counts against no one."""
        self.resumed = self.at
        self.give_host_time()
        if self.live:
            self.live.resume(self.at)
