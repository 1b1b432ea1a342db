"""People drop out and come back, and others cover for them."""

from __future__ import annotations

from unomesa.rooms.changes.seats import offer_seat
from unomesa.rooms.gathering import Entry, Gathering
from unomesa.rooms.roster import Member


def attended(room: Gathering, entry: Entry) -> None:
    """Exactly these people are here."""
    for member in room.roster.people():
        if member.id in entry["present"] and not member.present:
            _arrive(room, member)
        elif member.id not in entry["present"] and member.present:
            member.away_since = entry["at"]


def connected(room: Gathering, entry: Entry) -> None:
    """A new socket takes over from any that this person had."""
    member = room.roster.members[entry["player"]]
    member.generation = entry["seq"]
    _arrive(room, member)


def host_changed(room: Gathering, entry: Entry) -> None:
    """The host has been away too long."""
    _make_host(room, room.roster.members[entry["player"]])


def stand_in_called(room: Gathering, entry: Entry) -> None:
    """A stand-in plays for someone without waiting."""
    member = room.roster.members[entry["player"]]
    member.called = True
    room.announce("stand_in", member)


def came_back(room: Gathering, entry: Entry) -> None:
    """Someone sends their stand-in away."""
    dismiss_stand_in(room, room.roster.members[entry["player"]])


def seat_code_issued(room: Gathering, entry: Entry) -> None:
    """It replaces any earlier code for that player."""
    member = room.roster.members[entry["player"]]
    member.seat_code, member.seat_code_until = entry["hash"], entry["until"]
    member.seat_code_for_absence = entry["by"] not in (member.id, None)
    if entry["by"] != member.id:
        room.announce("seat_code", member)


def claimed(room: Gathering, entry: Entry) -> None:
    """A seat code is spent, and the old token with it."""
    member = room.roster.members[entry["player"]]
    member.token, member.seat_code = entry["token"], None
    room.roster.part_devices(member)
    room.announce("claimed", member)
    _arrive(room, member)


def dismiss_stand_in(room: Gathering, member: Member) -> None:
    """This person plays for themselves again."""
    if member.called or member.covered:
        member.called = member.covered = False
        room.announce("back", member)


def settle_host(room: Gathering) -> None:
    """The owner is host whenever they are here, and someone inherits when they leave for good."""
    roster = room.roster
    regulars = [member.id for member in roster.regulars()]
    if roster.owner not in regulars:
        heir = roster.members[roster.host] if roster.host in regulars else roster.successor()
        roster.owner = heir.id if heir else None
    if roster.owner is None:
        roster.host = None
    elif roster.host not in regulars or roster.members[roster.owner].present:
        _make_host(room, roster.members[roster.owner])


def _make_host(room: Gathering, member: Member) -> None:
    if room.roster.host not in (member.id, None):
        room.announce("host", member)
    room.roster.host = member.id


def _arrive(room: Gathering, member: Member) -> None:
    member.away_since = None
    if member.seat_code_for_absence:
        member.seat_code = None
    offer_seat(room, member)
    dismiss_stand_in(room, member)
