"""People and bots come, go and change places."""

from __future__ import annotations

from unomesa.engine.rules import MAX_PLAYERS
from unomesa.rooms.feed import Reaction
from unomesa.rooms.log.entry import LogEntry
from unomesa.rooms.roster import Member
from unomesa.rooms.state import RoomState

REACTIONS = 3  # at most, from one person, in
REACTION_SECONDS = 10.0

_HEIR = "normal"  # the bot that takes over a seat left during a match


def offer_seat(room: RoomState, member: Member) -> None:
    """In the lobby nobody needs to watch, while there is a seat."""
    seats = room.roster.seats
    if room.status == "lobby" and member.id not in seats and len(seats) < MAX_PLAYERS:
        seats.append(member.id)


class Joined(LogEntry):
    """A person arrives."""

    name: str
    token: str
    beside: int | None

    def change(self, room: RoomState) -> None:
        member = room.roster.add(self.name, token=self.token)
        member.beside = self.beside
        offer_seat(room, member)
        room.announce("joined" if member.id in room.roster.seats else "watching", member)


class BotAdded(LogEntry):
    """A bot takes the next seat."""

    level: str
    name: str

    def change(self, room: RoomState) -> None:
        bot = room.roster.add(self.name, bot=self.level)
        offer_seat(room, bot)
        room.announce("joined", bot)


class BotSet(LogEntry):
    """A bot changes level."""

    player: int
    level: str

    def change(self, room: RoomState) -> None:
        room.roster[self.player].bot = self.level


class Ordered(LogEntry):
    """The seats are put in another order."""

    players: list[int]

    def change(self, room: RoomState) -> None:
        room.roster.seats = list(self.players)


class Renamed(LogEntry):
    """A person changes name."""

    player: int
    name: str

    def change(self, room: RoomState) -> None:
        room.roster[self.player].name = self.name


class Aided(LogEntry):
    """A person's aids change, in sight of all."""

    player: int
    aids: list[str]

    def change(self, room: RoomState) -> None:
        room.roster[self.player].aids = list(self.aids)
        room.announce("aids", room.roster[self.player])


class Removed(LogEntry):
    """Someone leaves or is removed. Seats never vanish from a match, so a bot may take over."""

    player: int
    by: int
    heir: str | None  # the bot's name

    def change(self, room: RoomState) -> None:
        member = room.roster[self.player]
        heir = room.roster.add(self.heir, bot=_HEIR) if self.heir else None
        room.announce("left" if self.by == member.id else "removed", member)
        room.contributions.pop(member.id, None)
        if room.status == "finished" and member.id in room.roster.seats:
            member.token, member.away_since = None, room.at
        else:
            room.roster.drop(member, heir)
        if heir:
            room.announce("took_seat", heir, member.name)


class TookSeat(LogEntry):
    """A watcher takes a bot's seat, and with it its score."""

    player: int
    bot: int

    def change(self, room: RoomState) -> None:
        bot, member = room.roster[self.bot], room.roster[self.player]
        room.roster.drop(bot, member)
        room.announce("took_seat", member, bot.name)


class Reacted(LogEntry):
    """Table talk."""

    player: int
    reaction: str

    def change(self, room: RoomState) -> None:
        member = room.roster[self.player]
        member.reacted = [*member.reacted, room.at][-REACTIONS:]
        room.tell(Reaction(self.reaction, member.id, member.name))
