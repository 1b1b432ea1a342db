"""The match goes from its lobby, through deals and moves, to its end and a rematch."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from unomesa import records
from unomesa.engine import Event, Rules, Verb
from unomesa.records import Call, Deal, RecordedMatch, Step
from unomesa.rooms.log.entry import LogEntry, Stored
from unomesa.rooms.log.presence import dismiss_stand_in
from unomesa.rooms.log.seats import offer_seat
from unomesa.rooms.play import awards, reactions
from unomesa.rooms.play.feed import Reaction
from unomesa.rooms.play.live_round import LiveRound
from unomesa.rooms.refusals import stored_rules
from unomesa.rooms.results import filing
from unomesa.rooms.seating.roster import Member
from unomesa.rooms.state import RoomState

DAYS_KEPT = 30  # of the daily deals tried: results tell of the rest


class Configured(LogEntry):
    """The host changes the settings that are named."""

    player: int
    title: str | None = None
    rules: Rules | None = None
    rules_name: str | None = None
    preset: str | None = None  # goes with `rules`
    real_cards: bool | None = None
    turn_seconds: int | None = None
    speed: str | None = None
    hints: bool | None = None
    timer_opt_out: bool | None = None
    lock: str | None = None  # a new secret, or empty to unlock

    def change(self, room: RoomState) -> None:
        if self.rules is not None:
            room.rules, room.rules_name, room.preset = self.rules, None, self.preset
            room.give_host_time()
        if self.rules_name is not None:
            room.rules_name = self.rules_name or None
        if self.real_cards is not None:
            room.real_cards = self.real_cards
            for bot in [one for one in room.roster.seated() if one.bot]:
                room.roster.drop(bot)
        self._set_times(room)
        if self.hints is not None:
            room.hints = self.hints
        if self.lock is not None:
            room.lock = self.lock or None
            room.announce("locked" if self.lock else "unlocked", room.roster[self.player])
        if self.title is not None:
            room.title = self.title
            room.announce("kept", room.roster[self.player], self.title)
        if self != Configured(self.player, title=self.title, lock=self.lock):
            room.announce("rules", room.roster[self.player])

    def _set_times(self, room: RoomState) -> None:
        if self.turn_seconds is not None:
            room.turn_seconds = self.turn_seconds
            room.restart_waits()  # a new timer starts from now
        if self.speed is not None:
            room.speed = self.speed
        if self.timer_opt_out is not None:
            room.timer_opt_out = self.timer_opt_out
        if self.timer_opt_out is False:
            for member in room.roster.people():
                member.aids = [aid for aid in member.aids if aid != "no_timer"]
            room.restart_waits()

    def write(self) -> Stored:
        return super().write() | ({"rules": self.rules.to_dict()} if self.rules else {})

    @classmethod
    def read(cls, rules: Any = None, **stored: Any) -> Self:
        return cls(rules=rules and stored_rules(rules), **stored)


class Contributed(LogEntry):
    """A device adds its randomness to the next round."""

    player: int
    entropy: str

    def change(self, room: RoomState) -> None:
        room.contributions[self.player] = self.entropy


class HostOverdue(LogEntry):
    """The host has not moved the table on, so now any seat may."""

    def change(self, room: RoomState) -> None:
        room.host_overdue = True


class Dealt(LogEntry):
    """A round begins, and the next one gets its secret."""

    checkpoint: dict[str, Any]
    deal: Deal
    secret: str
    latecomers: Sequence[int] = ()  # the watchers who are dealt in
    made: RecordedMatch | None = None  # the deal just made; one from the log is redone

    def change(self, room: RoomState) -> None:
        for player, score in zip(self.latecomers, self.deal.joined, strict=False):
            room.roster.seats.append(player)
            room.roster[player].wants_seat = False
            room.announce("dealt_in", room.roster[player], str(score))
        if (recorded := self.made) is None:
            recorded = room.match_before(len(room.rounds) + 1, self.deal.dealer)
            recorded.redo(self.deal)
        room.live = LiveRound(
            recorded, self.deal, room.pace, room.seq, room.at, room.fixed_shuffles
        )
        room.secret, room.contributions, room.since_checkpoint = self.secret, {}, 0
        if not room.rounds:
            filing.begin_match(room, room.live.fair and room.live.fair.commitment)
        if day := room.occasion.get("day"):
            room.occasion = {"day": day, "retry": day in room.days_dealt}
            room.days_dealt = [*(one for one in room.days_dealt if one != day), day][-DAYS_KEPT:]
        room.refresh()  # so that a latecomer is told their own cards
        room.give_host_time()
        for event in room.live.round.events:
            room.tell(event)

    def write(self) -> Stored:
        stored = {"checkpoint": self.checkpoint, "deal": self.deal.to_dict(), "secret": self.secret}
        return stored | ({"latecomers": list(self.latecomers)} if self.latecomers else {})

    @classmethod
    def read(cls, deal: Any = None, **stored: Any) -> Self:
        line = records.entry_from_dict(deal)
        assert isinstance(line, Deal)
        return cls(deal=line, **stored)


class Moved(LogEntry):
    """Any move, by a person, a bot or a stand-in."""

    step: Step
    stand_in: bool = False
    events: Sequence[Event] = ()  # of the move just made; one from the log is redone

    def apply(self, room: RoomState) -> None:
        """An ordinary move changes nothing but the round, so nothing else is worked out again."""
        live, step = room.live, self.step
        assert live is not None
        self.events = self.events or live.redo(step)
        mover = room.roster.in_seat(step.seat)
        if self.stand_in:
            self._announce_stand_in(room, mover, live.last_turn)
        else:
            dismiss_stand_in(room, mover)
        live.note(step, self.events, room.seq, room.at, stand_in=self.stand_in)
        room.give_host_time()
        for event in self.events:
            room.tell(event, live.moment)
        if live.moment:
            self._let_a_bot_react(room)
        if step.score:
            _finish_round(room, live)

    def _let_a_bot_react(self, room: RoomState) -> None:
        bots = [seat for seat, member in enumerate(room.roster.seated()) if member.bot]
        if not bots:
            return
        chance = random.Random(room.seed + room.seq)
        if said := reactions.bot_reaction(self.events, self.step.seat, bots, chance):
            bot = room.roster.in_seat(said[0])
            room.tell(Reaction(said[1], bot.id, bot.name))

    def _announce_stand_in(self, room: RoomState, member: Member, before: Step | None) -> None:
        if member.has_stand_in:
            return
        if not member.present:
            member.covered = True
            room.revision += 1
            room.announce("stand_in", member)
        elif not (before and before.move.verb is Verb.DRAW and before.seat == self.step.seat):
            room.announce("timed_out", member)  # once a turn, not again after its draw

    def write(self) -> Stored:
        return {"step": self.step.to_dict()} | ({"stand_in": True} if self.stand_in else {})

    @classmethod
    def read(cls, step: Any = None, **stored: Any) -> Self:
        line = records.entry_from_dict(step)
        assert isinstance(line, Step)
        return cls(step=line, **stored)


def _finish_round(room: RoomState, live: LiveRound) -> None:
    result, happened = live.match.results[-1], live.round.events
    room.feats = awards.count_round(room.feats, happened, len(live.steps), room.roster.seats)
    room.rounds.append(replace(result, hands=(), gained=()))
    filing.credit_round(room)
    room.refresh()
    if result.eliminated:
        room.tell(replace(result, match_winners=()))
    if result.match_winners:
        filing.file_match(room)
        filing.announce_winners(room)


class CatchOpened(LogEntry):
    """Nothing is announced; but `legal_moves` has changed, so everyone needs a new state."""

    def change(self, room: RoomState) -> None:
        assert room.live is not None
        room.live.catch_shown = True


class Paused(LogEntry):
    """Moves, bots and timers stop."""

    player: int

    def change(self, room: RoomState) -> None:
        room.paused_by = room.roster[self.player].name
        room.announce("paused", room.roster[self.player])


class Resumed(LogEntry):
    """They start again."""

    player: int

    def change(self, room: RoomState) -> None:
        room.paused_by = None
        room.restart_waits()
        room.announce("resumed", room.roster[self.player])


class Waited(LogEntry):
    """The one person at the table looks away from it, or back."""

    waiting: bool

    def change(self, room: RoomState) -> None:
        room.waiting = self.waiting
        room.restart_waits()


class Called(LogEntry):
    """The host calls the last round, or stops the match and crowns whoever leads."""

    player: int
    call: Call

    def change(self, room: RoomState) -> None:
        if self.call.winners:
            room.crowned = list(self.call.winners)
            Ended(self.player).change(room)
            filing.announce_winners(room)
            return
        room.last_round = len(room.rounds) + 1
        if room.live and room.status == "playing":
            room.live.match.call_last_round()
        case = "" if room.status == "playing" else ".next"
        room.announce("last_round", room.roster[self.player], case=case)

    def write(self) -> Stored:
        return {"player": self.player, "call": self.call.to_dict()}

    @classmethod
    def read(cls, call: Any = None, **stored: Any) -> Self:
        line = records.entry_from_dict(call)
        assert isinstance(line, Call)
        return cls(call=line, **stored)


class Ended(LogEntry):
    """The host ends the match with no winner."""

    player: int

    def change(self, room: RoomState) -> None:
        room.ended, room.paused_by = True, None
        room.refresh()
        filing.file_match(room)
        room.give_host_time()
        room.announce("ended", room.roster[self.player])


class Rematched(LogEntry):
    """Back to the lobby. Whoever could call the rematch can deal it."""

    player: int

    def change(self, room: RoomState) -> None:
        room.last_match, room.match = room.match, max(room.match, room.last_added) + 1
        room.walked_out, room.ended_at, room.ended_after = [], None, 0
        room.live, room.rounds, room.ended, room.idle_since = None, [], False, room.at
        room.status, room.seatings, room.feats = "lobby", [], {}
        room.last_round, room.crowned, room.pad = 0, [], None
        for member in list(room.roster.members.values()):
            if member.gone or member.id in room.roster.merged:
                room.roster.drop(member)
        for member in room.roster.people():
            member.called = member.covered = member.wants_seat = False
            if member.present:
                offer_seat(room, member)
        room.announce("rematch", room.roster[self.player])
