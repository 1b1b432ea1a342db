"""People and bots come, go and change places."""

from __future__ import annotations

from unomesa.engine.rules import MAX_PLAYERS
from unomesa.rooms.feed import Reaction
from unomesa.rooms.gathering import Entry, Gathering
from unomesa.rooms.roster import Member

REACTIONS = 3  # at most, from one person, in
REACTION_SECONDS = 10.0

_HEIR = "normal"  # the bot that takes over a seat left during a match


def offer_seat(room: Gathering, member: Member) -> None:
    """In the lobby nobody needs to watch, while there is a seat."""
    seats = room.roster.seats
    if room.status == "lobby" and member.id not in seats and len(seats) < MAX_PLAYERS:
        seats.append(member.id)


def joined(room: Gathering, entry: Entry) -> None:
    """A person arrives."""
    member = room.roster.add(entry["name"], token=entry["token"])
    member.beside = entry["beside"]
    offer_seat(room, member)
    room.announce("joined" if member.id in room.roster.seats else "watching", member)


def bot_added(room: Gathering, entry: Entry) -> None:
    """A bot takes the next seat."""
    bot = room.roster.add(entry["name"], bot=entry["level"])
    offer_seat(room, bot)
    room.announce("joined", bot)


def bot_set(room: Gathering, entry: Entry) -> None:
    """A bot changes level."""
    room.roster.members[entry["player"]].bot = entry["level"]


def ordered(room: Gathering, entry: Entry) -> None:
    """The seats are put in another order."""
    room.roster.seats = list(entry["players"])


def renamed(room: Gathering, entry: Entry) -> None:
    """A person changes name."""
    room.roster.members[entry["player"]].name = entry["name"]


def aided(room: Gathering, entry: Entry) -> None:
    """A person's aids change, in sight of all."""
    member = room.roster.members[entry["player"]]
    member.aids = list(entry["aids"])
    room.announce("aids", member)


def removed(room: Gathering, entry: Entry) -> None:
    """Someone leaves or is removed. Seats never vanish from a match, so a bot may take over."""
    member = room.roster.members[entry["player"]]
    heir = room.roster.add(entry["heir"], bot=_HEIR) if entry["heir"] else None
    room.announce("left" if entry["by"] == member.id else "removed", member)
    room.contributions.pop(member.id, None)
    if room.status == "finished" and member.id in room.roster.seats:
        member.token, member.away_since = None, entry["at"]
    else:
        room.roster.drop(member, heir)
    if heir:
        room.announce("took_seat", heir, member.name)


def took_seat(room: Gathering, entry: Entry) -> None:
    """A watcher takes a bot's seat, and with it its score."""
    bot, member = room.roster.members[entry["bot"]], room.roster.members[entry["player"]]
    room.roster.drop(bot, member)
    room.announce("took_seat", member, bot.name)


def reacted(room: Gathering, entry: Entry) -> None:
    """Table talk."""
    member = room.roster.members[entry["player"]]
    member.reacted = [*member.reacted, entry["at"]][-REACTIONS:]
    room.tell(Reaction(entry["reaction"], member.id, member.name))
