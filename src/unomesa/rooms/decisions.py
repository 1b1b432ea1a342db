"""From a command that is allowed to the entry that records it. Nothing here changes the room."""

from __future__ import annotations

import random
from dataclasses import replace
from typing import Any

from unomesa import bots
from unomesa.engine.errors import quoted
from unomesa.engine.rules import MAX_PLAYERS
from unomesa.protocol import commands
from unomesa.records import RecordedMatch
from unomesa.records.fair import Fair, commit
from unomesa.rooms.changes.seats import REACTION_SECONDS, REACTIONS
from unomesa.rooms.gathering import Entry, Gathering
from unomesa.rooms.refusals import Refused, refusing
from unomesa.rooms.roster import MAX_WATCHERS, Member
from unomesa.rooms.rule_sets import read_rules, read_rules_name
from unomesa.text import clean_name

# The commands whose entry needs no more than its type and the player that it is about.
_SIMPLE = {
    "rematch": "rematched",
    "back": "came_back",
    "pause": "paused",
    "resume": "resumed",
    "end": "ended",
    "stand_in": "stand_in_called",
}


def decide(
    room: Gathering, sender: Member, about: Member, command: commands.Command, now: float
) -> Entry:
    """The entry for any command but a deal, a move or a seat code. Raises Refused."""
    match command:
        case commands.Configure():
            return _configure(room, sender, command)
        case commands.AddBot():
            return add_bot(room, command.level)
        case commands.SetBot():
            return {"type": "bot_set", "player": about.id, "level": read_level(command.level)}
        case commands.Order():
            if sorted(command.players) != sorted(room.roster.seats):
                raise Refused("stale")  # someone came or went since the host looked
            return {"type": "ordered", "players": command.players}
        case commands.Rename():
            name = room.roster.free_name(read_name(command.name), sender)
            return {"type": "renamed", "player": sender.id, "name": name}
        case commands.SetAids():
            return {"type": "aided", "player": about.id, "aids": sorted(set(command.aids))}
        case commands.Contribute():
            return _contribute(room, sender, command)
        case commands.React():
            return _react(sender, command, now)
    if command.type == "take_seat":
        return {"type": "took_seat", "player": sender.id, "bot": about.id}
    if command.type in ("leave", "remove"):
        keeps_seat = room.status in ("playing", "between_rounds") and about.id in room.roster.seats
        heir = room.roster.bot_name() if keeps_seat else None
        return {"type": "removed", "player": about.id, "by": sender.id, "heir": heir}
    return {"type": _SIMPLE[command.type], "player": about.id}


def join(room: Gathering, name: str, token_hash: str, beside: int | None) -> Entry:
    """A newcomer's entry: a seat in the lobby, or else a place to watch from."""
    name, roster = read_name(name), room.roster
    if room.status == "lobby" and len(roster.seats) >= MAX_PLAYERS:
        raise Refused("table_full")
    if room.status != "lobby" and len(roster.watchers()) >= MAX_WATCHERS:
        raise Refused("table_full")
    sharer = None if beside is None else roster.members.get(beside)
    device = sharer and (sharer.id if sharer.beside is None else sharer.beside)
    return {"type": "joined", "name": roster.free_name(name), "token": token_hash, "beside": device}


def add_bot(room: Gathering, level: str) -> Entry:
    """A new bot's entry."""
    return {"type": "bot_added", "level": read_level(level), "name": room.roster.bot_name()}


def deal(room: Gathering, chance: random.Random) -> Entry:
    """A deal from the committed secret and whatever has been contributed: it waits for nobody."""
    seats = room.roster.seats
    fair = Fair.of(room.secret, [room.contributions.get(player) for player in seats])
    dealer = room.game.table.match.dealer if room.game else chance.randrange(len(seats))
    match = RecordedMatch(
        room.header(), dealer=dealer, shuffle=fair.shuffler(), results=room.rounds
    )
    dealt: Any = match.deal().entry
    return {
        "type": "dealt",
        "checkpoint": room.checkpoint(),
        "deal": replace(dealt, fair=fair.to_dict()).to_dict(),
        "secret": new_secret(chance),
    }


def new_secret(chance: random.Random) -> str:
    """The secret of a round's shuffles."""
    return chance.randbytes(32).hex()


def read_name(name: str) -> str:
    """A name as it will be shown."""
    with refusing("bad_name"):
        return clean_name(name)


def read_level(level: str) -> str:
    """One of the bots that can be seated."""
    if (known := level.strip().lower()) not in bots.LEVELS:
        raise Refused("bad_bot", name=quoted(level), known=", ".join(bots.LEVELS))
    return known


def _configure(room: Gathering, sender: Member, command: commands.Configure) -> Entry:
    entry: Entry = {"type": "configured", "player": sender.id}
    if command.rules is not None:
        if room.status != "lobby":
            raise Refused("lobby_only")
        entry["rules"] = read_rules(command.rules).to_dict()
    if command.rules_name is not None:
        entry["rules_name"] = read_rules_name(command.rules_name)
    if command.turn_seconds not in (None, room.turn_seconds):
        entry["turn_seconds"] = command.turn_seconds
    if command.hints is not None:
        entry["hints"] = command.hints
    return entry


def _contribute(room: Gathering, sender: Member, command: commands.Contribute) -> Entry:
    if command.commitment.lower() != commit(room.secret):
        raise Refused("stale")
    return {"type": "contributed", "player": sender.id, "entropy": command.entropy.lower()}


def _react(sender: Member, command: commands.React, now: float) -> Entry:
    if len(sender.reacted) == REACTIONS and now - sender.reacted[0] < REACTION_SECONDS:
        raise Refused("slow_down")
    return {"type": "reacted", "player": sender.id, "reaction": command.reaction}
