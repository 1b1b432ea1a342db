"""People and bots come, go and change places."""

from __future__ import annotations

from unomesa.engine.rules import MAX_PLAYERS
from unomesa.records.fair import commit
from unomesa.rooms.log.entry import LogEntry
from unomesa.rooms.play.feed import Reaction
from unomesa.rooms.seating.roster import Member
from unomesa.rooms.state import RoomState

REACTIONS = 3  # at most, from one person, in
REACTION_SECONDS = 10.0

_HEIR = "normal"  # the bot that takes over a seat left during a match


def offer_seat(room: RoomState, member: Member) -> None:
    """In the lobby nobody needs to watch, while there is a seat."""
    seats = room.roster.seats
    free = room.status == "lobby" and len(seats) < MAX_PLAYERS and "join" not in room.venue.lacks
    willing = member.claims is None and not (member.sits_out and room.real_cards)
    if free and willing and member.id not in seats:
        seats.append(member.id)


class Joined(LogEntry):
    """A person arrives."""

    name: str
    token: str
    beside: int | None
    player: int | None = None  # who they were, if the table remembers them

    def change(self, room: RoomState) -> None:
        roster = room.roster
        member = roster.add(self.name) if self.player is None else roster.recall(self.player)
        member.name, member.token, member.beside = self.name, self.token, self.beside
        offer_seat(room, member)
        if member.id in roster.seats:
            room.announce("joined", member)
        elif room.pad:
            room.announce("watching", member, case=".pad")
        elif room.has_room_for(1):
            room.announce("watching", member, case=".may_ask")
        else:
            bots = room.has_next_round and any(one.bot for one in roster.seated())
            room.announce("watching", member, case=".bots" if bots else "")


class SeatWanted(LogEntry):
    """A watcher asks to be dealt in at the next round, or no longer does."""

    player: int
    wanted: bool
    by: int

    def change(self, room: RoomState) -> None:
        member = room.roster[self.player]
        member.wants_seat = self.wanted
        if self.wanted or self.by != self.player:
            room.announce("wants_seat" if self.wanted else "declined", member)


class Unseated(LogEntry):
    """These people are not in the match that begins."""

    players: list[int]

    def change(self, room: RoomState) -> None:
        for player in self.players:
            room.roster.unseat(room.roster[player])


class HostChosen(LogEntry):
    """The host hands the role over for good."""

    player: int

    def change(self, room: RoomState) -> None:
        room.roster.host = room.roster.acting_host = self.player
        room.give_host_time()
        room.announce("host", room.roster[self.player])


class Shared(LogEntry):
    """Other homes may come in, by a link that derives from this; or with None, no longer."""

    share: str | None = None

    def change(self, room: RoomState) -> None:
        room.share = self.share


class SentAway(LogEntry):
    """The host closes every screen that is nobody's."""

    player: int

    def change(self, room: RoomState) -> None:
        room.screens += 1
        room.lock = room.lock and commit(room.lock)
        room.announce("sent_away", room.roster[self.player])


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
        member = room.roster[self.player]
        before, member.name = member.name, self.name
        if room.status != "lobby":
            room.announce("renamed", member, before)


class FaceChosen(LogEntry):
    """A person changes their face, or its colour."""

    player: int
    face: int
    color: int

    def change(self, room: RoomState) -> None:
        member = room.roster[self.player]
        member.face, member.color = self.face, self.color


class Aided(LogEntry):
    """A person's aids change, in sight of all."""

    player: int
    aids: list[str]

    def change(self, room: RoomState) -> None:
        room.roster[self.player].aids = list(self.aids)
        room.announce("aids", room.roster[self.player])


class HeadStartGiven(LogEntry):
    """From the next deal on, someone is dealt so many cards fewer."""

    player: int
    cards: int

    def change(self, room: RoomState) -> None:
        member = room.roster[self.player]
        member.head_start = self.cards
        dealt = room.rules.hand_size - room.head_start(member)
        room.announce("head_start", member, str(dealt))


class Removed(LogEntry):
    """Someone leaves or is removed. Seats never vanish from a match, so a bot may take over."""

    player: int
    by: int
    heir: str | None  # the bot's name

    def change(self, room: RoomState) -> None:
        member = room.roster[self.player]
        heir = room.roster.add(self.heir, bot=_HEIR) if self.heir else None
        on_the_pad = room.sums.players if room.sums else ()
        if walks_out := heir is not None and room.status == "playing":
            seat, number = room.roster.seats.index(member.id), len(room.rounds) + 1
            room.walked_out = [*room.walked_out, [member.id, seat, number]]
        room.announce("left" if self.by == member.id else "removed", member)
        if not member.has_played and member.id != room.roster.host:  # the others may be back
            room.contributions.pop(member.id, None)
        room.lock = room.lock and commit(room.lock)  # they knew its watch code
        if room.pad and self.by == member.id:
            room.roster.take_device(member, room.at)  # they are still at the real table
        elif (
            room.title
            and self.by == member.id
            and (member.has_played or member.id == room.roster.host)
        ):
            member.has_played |= walks_out
            room.roster.take_device(member, room.at)  # their face is there for next time
            if room.status != "finished":
                room.roster.unseat(member, heir)
        elif room.status == "finished" and member.id in {*room.roster.seats, *on_the_pad}:
            room.roster.retire(member, room.at)
        else:
            member.has_played |= walks_out
            room.roster.drop(member, heir)
        if not room.roster.people():
            room.lock = None  # nobody is left who could unlock it
        if heir:
            room.announce("took_seat", heir, member.name)


class TookSeat(LogEntry):
    """A watcher takes a bot's seat, and with it its score."""

    player: int
    bot: int

    def change(self, room: RoomState) -> None:
        bot, member = room.roster[self.bot], room.roster[self.player]
        room.roster.drop(bot, member)
        member.wants_seat = False
        room.announce("took_seat", member, bot.name)


class Reacted(LogEntry):
    """Table talk."""

    player: int
    reaction: str

    def change(self, room: RoomState) -> None:
        member = room.roster[self.player]
        member.reacted = [*member.reacted, room.at][-REACTIONS:]
        room.tell(Reaction(self.reaction, member.id, member.name))
