"""People drop out and come back, and others cover for them."""

from __future__ import annotations

from unomesa.rooms.log.entry import LogEntry
from unomesa.rooms.log.seats import offer_seat
from unomesa.rooms.seating.roster import Member
from unomesa.rooms.state import RoomState


def dismiss_stand_in(room: RoomState, member: Member) -> None:
    """This person plays for themselves again."""
    if member.has_stand_in:
        member.called = member.covered = False
        room.revision += 1
        room.announce("back", member)


def _arrive(room: RoomState, member: Member) -> None:
    member.away_since, room.waiting = None, False
    if member.seat_code_for_absence:
        member.seat_code = None
    room.roster.drop_claims(member)
    offer_seat(room, member)
    dismiss_stand_in(room, member)


class Attended(LogEntry):
    """Exactly these people are here."""

    present: list[int]

    def change(self, room: RoomState) -> None:
        for member in room.roster.people():
            if member.id in self.present and not member.present:
                _arrive(room, member)
            elif member.id not in self.present and member.present:
                member.away_since = room.at


class Connected(LogEntry):
    """A new socket takes over from any that this person had."""

    player: int

    def change(self, room: RoomState) -> None:
        room.roster[self.player].generation = room.seq
        _arrive(room, room.roster[self.player])


class Measured(LogEntry):
    """Someone's connection has become poor, or poorer, or good again."""

    player: int
    delay: float

    def change(self, room: RoomState) -> None:
        room.roster[self.player].delay = self.delay


class HostChanged(LogEntry):
    """The host has been away too long, so someone acts for them."""

    player: int

    def change(self, room: RoomState) -> None:
        room.roster.acting_host = self.player
        room.announce("host", room.roster[self.player])


class StandInCalled(LogEntry):
    """A stand-in plays for someone without waiting."""

    player: int

    def change(self, room: RoomState) -> None:
        room.roster[self.player].called = True
        room.announce("stand_in", room.roster[self.player])


class CameBack(LogEntry):
    """Someone sends their stand-in away."""

    player: int

    def change(self, room: RoomState) -> None:
        dismiss_stand_in(room, room.roster[self.player])


class SeatCodeIssued(LogEntry):
    """It replaces any earlier code for that player."""

    player: int
    by: int | None  # None for whoever runs the server
    hash: str
    until: float

    def change(self, room: RoomState) -> None:
        member = room.roster[self.player]
        member.seat_code, member.seat_code_until = self.hash, self.until
        member.seat_code_for_absence = self.by not in (member.id, None)
        if self.by != member.id:
            room.announce("seat_code", member)


class Claimed(LogEntry):
    """A seat goes to a new token, and any seat code and the old token are spent."""

    player: int
    token: str

    def change(self, room: RoomState) -> None:
        member = room.roster[self.player]
        member.token, member.seat_code = self.token, None
        room.roster.part_devices(member)
        room.announce("claimed", member)
        _arrive(room, member)


class ClaimMade(LogEntry):
    """Someone says that they are an absent player, and waits for the host's word."""

    player: int
    token: str
    from_afar: bool = False

    def change(self, room: RoomState) -> None:
        claimant = room.roster.add_claimant(room.roster.anyone(self.player), self.token)
        claimant.from_afar = self.from_afar
        room.announce("claim_made", claimant)


class Recognised(LogEntry):
    """A claimant becomes the player that they said they were, on the same token and socket."""

    claimant: int

    def change(self, room: RoomState) -> None:
        claimant = room.roster[self.claimant]
        assert claimant.claims is not None
        assert claimant.token is not None
        room.roster.recall(claimant.claims).generation = claimant.generation
        Claimed(claimant.claims, claimant.token).change(room)


class ClaimDropped(LogEntry):
    """A claimant gives up, or the host says no."""

    claimant: int
    by: int

    def change(self, room: RoomState) -> None:
        if self.by != self.claimant:
            room.announce("declined", room.roster[self.claimant], case=".claim")
        room.roster.drop(room.roster[self.claimant])
