"""A match with real cards: people are named, and rounds are entered, corrected and undone."""

from __future__ import annotations

from dataclasses import replace

from unomesa.rooms.log.entry import LogEntry
from unomesa.rooms.play.feed import Seating
from unomesa.rooms.results import filing
from unomesa.rooms.scorepad import Hand, Scorepad, Sheet
from unomesa.rooms.state import RoomState


class PlayerAdded(LogEntry):
    """Someone with no device of their own takes a chair."""

    name: str
    player: int | None = None  # who they were, if the table remembers them
    place: int | None = None

    def change(self, room: RoomState) -> None:
        roster = room.roster
        member = roster.add(self.name) if self.player is None else roster.recall(self.player)
        roster.take_device(member, room.at)
        Sat(member.id, True, self.place).change(room)


class Sat(LogEntry):
    """Someone takes a chair, or gets up from it and keeps their score."""

    player: int
    seated: bool
    place: int | None = None  # among the seats; older logs do not say

    def change(self, room: RoomState) -> None:
        member, seats = room.roster[self.player], room.roster.seats
        member.sits_out = not self.seated
        if self.seated:
            left = room.pad.chairs_left(seats) if room.pad else []
            seats.insert((*left, len(seats))[0] if self.place is None else self.place, member.id)
        else:
            room.roster.unseat(member)
            if pad := room.pad:
                pad.winner = None if pad.winner == member.id else pad.winner
                pad.hands = [hand for hand in pad.hands if hand["player"] != member.id]
        room.announce("joined" if self.seated else "sits_out", member)


class PadOpened(LogEntry):
    """The match begins, with a dealer drawn by lot."""

    dealer: int

    def change(self, room: RoomState) -> None:
        room.pad = Scorepad(self.dealer)
        filing.begin_match(room, (self.dealer, list(room.roster.seats)))


class FirstDealerChosen(LogEntry):
    """The host says who deals the first round."""

    player: int

    def change(self, room: RoomState) -> None:
        assert room.pad is not None
        room.pad.first_dealer = self.player


class ChairsChanged(LogEntry):
    """People sit in another order, with their scores. Whoever was to deal still does."""

    players: list[int]

    def change(self, room: RoomState) -> None:
        assert room.pad is not None
        room.roster.seats, room.pad.chairs = list(self.players), list(self.players)


class Cleared(LogEntry):
    """The round that was being entered has no winner after all, and these hands are dropped."""

    players: list[int]

    def change(self, room: RoomState) -> None:
        pad = room.pad
        assert pad is not None
        pad.winner = None
        pad.hands = [hand for hand in pad.hands if hand["player"] not in self.players]


class Entered(LogEntry):
    """Part of the round that is being entered, for every screen to see."""

    winner: int | None = None
    hand: Hand | None = None

    def change(self, room: RoomState) -> None:
        pad = room.pad
        assert pad is not None
        pad.winner = pad.winner if self.winner is None else self.winner
        if hand := self.hand:
            pad.hands = [*(one for one in pad.hands if one["player"] != hand["player"]), hand]


class Scored(LogEntry):
    """A round is added or corrected; or, with no sheet, undone."""

    player: int
    round: int
    sheet: Sheet | None = None
    seats: list[int] | None = None  # who plays on, if this reopens the match

    def change(self, room: RoomState) -> None:
        pad = room.pad
        assert pad is not None
        assert room.sums is not None
        unchanged = room.sums.counted_before(self.round)
        was_over, added = room.status == "finished", self.round > len(pad.sheets)
        pad.sheets[self.round - 1 : self.round] = [self.sheet] if self.sheet else []
        if added:
            pad.winner, pad.hands = None, []
            pad.chairs = pad.chairs and list(room.roster.seats)
        _add_up(room, unchanged, self.seats)
        for player in self.sheet["players"] if self.sheet else ():
            room.roster[player].has_played = True
        if was_over or room.status == "finished":
            filing.file_match(room)
        for member in room.roster.members.values() if room.status != "finished" else ():
            if member.gone:  # the match goes on after all, and they are in it
                room.roster.take_device(member, room.at)
        notice = "scored" if added else "corrected" if self.sheet else "undone"
        room.announce(notice, room.roster[self.player], str(self.round))
        if room.winners and not was_over:
            filing.announce_winners(room)
        room.give_host_time()


def _add_up(room: RoomState, unchanged: int, playing_on: list[int] | None) -> None:
    room.refresh()
    pad, sums, roster = room.pad, room.sums, room.roster
    assert pad is not None
    assert sums is not None
    room.rounds[unchanged:] = [
        replace(result, hands=(), gained=()) for result in sums.results[unchanged:]
    ]
    room.seatings[unchanged:] = [
        Seating(tuple(lineup), tuple(roster[player].name for player in lineup))
        for lineup in sums.lineups[unchanged:]
    ]
    crowned, room.crowned = room.crowned, []
    if room.winners:  # the podium has those who played the deciding round
        pad.seated_at_end = pad.seated_at_end or roster.seats
        roster.seats = list(sums.lineups[-1])
    else:
        pad.seated_at_end, roster.seats = None, list(playing_on or roster.seats)
    room.refresh()
    if crowned and room.rounds:
        room.crowned = list(room.winners or room.leaders)
