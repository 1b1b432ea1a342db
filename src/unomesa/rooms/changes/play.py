"""The match goes from its lobby, through deals and moves, to its end and a rematch."""

from __future__ import annotations

from dataclasses import replace

from unomesa import records
from unomesa.engine import RoundResult, Rules, Verb
from unomesa.records import Recorded, Step
from unomesa.rooms import standings
from unomesa.rooms.changes.presence import dismiss_stand_in
from unomesa.rooms.changes.seats import offer_seat
from unomesa.rooms.game import Game
from unomesa.rooms.gathering import Entry, Gathering
from unomesa.rooms.roster import Member
from unomesa.table import NATURAL, StandIns


def configured(room: Gathering, entry: Entry) -> None:
    """The host changes the settings that the entry names."""
    if "rules" in entry:
        room.rules, room.rules_name = Rules.from_dict(entry["rules"]), None
        give_host_time(room, entry["at"])
    if "turn_seconds" in entry:
        room.turn_seconds = entry["turn_seconds"]
        carry_on(room, entry["at"])  # a new timer starts from now
    room.rules_name = entry.get("rules_name", room.rules_name) or None
    room.hints = entry.get("hints", room.hints)
    room.announce("rules", room.roster.members[entry["player"]])


def contributed(room: Gathering, entry: Entry) -> None:
    """A device adds its randomness to the next round."""
    room.contributions[entry["player"]] = entry["entropy"]


def host_overdue(room: Gathering, entry: Entry) -> None:
    """The host has not moved the table on, so now any seat may."""
    room.host_overdue = True


def dealt(room: Gathering, entry: Entry) -> None:
    """A round begins, and the next one gets its secret."""
    deal = records.entry_from_dict(entry["deal"])
    if not isinstance(deal, records.Deal):
        raise TypeError("not a deal")
    pace = NATURAL.scaled(room.timing.pace)
    game = room.game = Game(
        room.header(), deal, room.rounds, pace=pace, seed=room.seed + room.match
    )
    game.table.resume(room.resumed)
    outcome = game.table.redo(deal, entry["at"])
    game.note(outcome, room.seq)
    room.secret, room.contributions = entry["secret"], {}
    give_host_time(room, entry["at"])
    for event in outcome.events:
        room.tell(event)


def redo(room: Gathering, entry: Entry) -> None:
    """Make a move that the log holds."""
    step = records.entry_from_dict(entry["step"])
    moved(room, entry, _game(room).table.redo(step, entry["at"], stand_in="stand_in" in entry))


def moved(room: Gathering, entry: Entry, outcome: Recorded) -> None:
    """Keep up with a move that the table has just made or redone."""
    game, step = _game(room), outcome.entry
    if not isinstance(step, Step):
        raise TypeError("not a move")
    room.seq = entry["seq"]
    mover = room.roster.members[room.roster.seats[step.seat]]
    if "stand_in" in entry:
        _stand_in_moved(room, mover, game.last_turn)
    elif mover.called or mover.covered:
        dismiss_stand_in(room, mover)
        brief_table(room)
        room.shown.clear()
    game.note(outcome, room.seq)
    give_host_time(room, entry["at"])
    for event in outcome.events:
        room.tell(event)
    if step.score:
        _round_over(room, game.table.match.results[-1], entry["at"])


def catch_opened(room: Gathering, entry: Entry) -> None:
    """Nothing is announced; but `legal_moves` has changed, so everyone needs a new state."""
    _game(room).catch_opened()


def paused(room: Gathering, entry: Entry) -> None:
    """Moves, bots and timers stop."""
    member = room.roster.members[entry["player"]]
    room.paused_by = member.name
    room.announce("paused", member)


def resumed(room: Gathering, entry: Entry) -> None:
    """They start again."""
    room.paused_by = None
    carry_on(room, entry["at"])
    room.announce("resumed", room.roster.members[entry["player"]])


def ended(room: Gathering, entry: Entry) -> None:
    """The host ends the match with no winner."""
    room.ended, room.paused_by = True, None
    standings.close_match(room, entry["at"])
    give_host_time(room, entry["at"])
    room.announce("ended", room.roster.members[entry["player"]])


def rematched(room: Gathering, entry: Entry) -> None:
    """Back to the lobby. Whoever could call the rematch can deal it."""
    room.match += 1
    room.game, room.rounds, room.ended, room.idle_since = None, [], False, entry["at"]
    room.status = "lobby"
    for member in room.roster.seated():
        if member.gone:
            room.roster.drop(member)
    for member in room.roster.people():
        member.called = member.covered = False
        if member.present:
            offer_seat(room, member)
    room.announce("rematch", room.roster.members[entry["player"]])


def give_host_time(room: Gathering, at: float) -> None:
    """The wait before any seat may act for the host starts again."""
    if room.host_overdue:
        room.shown.clear()
    room.idle_since, room.host_overdue = at, False


def carry_on(room: Gathering, at: float) -> None:
    """Every wait starts afresh: time spent paused or with nobody here counts against no one."""
    room.resumed = at
    give_host_time(room, at)
    if room.game:
        room.game.table.resume(at)


def brief_table(room: Gathering) -> None:
    """Tell the table who is in each seat, who is away and who has help."""
    if room.game is None:
        return
    table, seats = room.game.table, list(enumerate(room.roster.seated()))
    table.recorded.players = room.header().players
    table.auto_uno = {seat for seat, member in seats if "auto_uno" in member.aids}
    table.stand_ins = StandIns(
        grace=room.timing.grace,
        turn_timer=room.turn_seconds or None,
        away={seat: member.away_since for seat, member in seats if member.away_since is not None},
        called={seat for seat, member in seats if member.called},
        untimed={seat for seat, member in seats if "no_timer" in member.aids},
    )


def _game(room: Gathering) -> Game:
    if room.game is None:
        raise ValueError("no round has been dealt")
    return room.game


def _stand_in_moved(room: Gathering, member: Member, before: Step | None) -> None:
    if member.called or member.covered:
        return
    if not member.present:
        member.covered = True
        room.shown.clear()
        room.announce("stand_in", member)
    elif not (
        before and before.move.verb is Verb.DRAW and room.roster.seats[before.seat] == member.id
    ):
        room.announce("timed_out", member)  # once a turn, not again after its draw


def _round_over(room: Gathering, result: RoundResult, at: float) -> None:
    room.rounds.append(replace(result, hands=(), counted=(), gained=()))
    standings.credit_round(room, result)
    if result.match_winners:
        standings.close_match(room, at)
    if result.match_winners or result.eliminated:
        room.tell(result)
    room.take_stock()
