"""The host keeps the book of results right, and adds matches that were played elsewhere."""

from __future__ import annotations

from typing import Any

from unomesa.rooms.log.entry import LogEntry
from unomesa.rooms.seating.roster import Member
from unomesa.rooms.state import RoomState


class Struck(LogEntry):
    """The host leaves a match out of the league, or puts it back."""

    match: int
    struck: bool

    def change(self, room: RoomState) -> None:
        room.struck = [one for one in room.struck if one != self.match] + [self.match] * self.struck


class Dated(LogEntry):
    """The host says on what day a match was played."""

    match: int
    day: str

    def change(self, room: RoomState) -> None:
        room.days[self.match] = self.day


class Merged(LogEntry):
    """Two people become one, on whichever of their devices is in use."""

    player: int
    into: int

    def change(self, room: RoomState) -> None:
        roster = room.roster
        twin, person = roster.anyone(self.player), roster.anyone(self.into)
        if twin.token and (twin.id == roster.host or not (person.token and person.present)):
            self._move_device(room, twin, person)
        roster.alias(twin.id, person.id)
        person.has_played |= twin.has_played
        person.head_start = person.head_start or twin.head_start
        if twin.id not in roster.members:
            roster.former.remove(twin)
        elif room.status == "finished":  # the score sheet has their seat until the rematch
            roster.retire(twin, room.at)
        else:
            roster.drop(twin)
        room.announce("merged", person, twin.name)

    def _move_device(self, room: RoomState, twin: Member, person: Member) -> None:
        roster = room.roster
        if person.token and not twin.has_device:
            return
        roster.recall(person.id)
        roster.drop_claims(person)
        roster.part_devices(person)
        person.token, person.seat_code, person.generation = twin.token, None, twin.generation
        person.away_since = twin.away_since
        person.beside = None if twin.beside == person.id else twin.beside
        for other in roster.members.values():
            other.beside = person.id if other.beside == twin.id else other.beside
        roster.host = person.id if roster.host == twin.id else roster.host
        roster.acting_host = person.id if roster.acting_host == twin.id else roster.acting_host


class Recorded(LogEntry):
    """The record of a match from another copy of this table. It is nothing until that is filed."""

    record: str


class Added(LogEntry):
    """Matches from elsewhere are filed after this, up to the number `last`."""

    people: list[dict[str, Any]]  # who are new here: each one's `name`, and maybe `bot` and a face
    count: int
    last: int
    struck: list[int]

    def change(self, room: RoomState) -> None:
        for one in self.people:
            room.roster.add_absent(**one)
        room.last_added, room.struck = self.last, room.struck + self.struck
        if (host := room.roster.host) is not None:
            room.announce("added", room.roster[host], str(self.count))
