"""From a command that is allowed to the entry that records it.

Each takes the room, the sender, the player that the command is about, and the command's fields.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from unomesa import bots, records
from unomesa.engine import Move
from unomesa.engine.errors import quoted
from unomesa.engine.rules import MAX_PLAYERS
from unomesa.records.fair import Fair, commit
from unomesa.rooms.log import LogEntry, play, presence, seats
from unomesa.rooms.refusals import CommandRefused, refusing
from unomesa.rooms.roster import MAX_WATCHERS, Member
from unomesa.rooms.rule_sets import read_rules, read_rules_name
from unomesa.rooms.state import RoomState
from unomesa.text import clean_name


class Context(NamedTuple):
    """What every handler is given, before the command's own fields."""

    room: RoomState
    sender: Member
    about: Member  # the sender, unless the command names a player
    now: float
    chance: random.Random


def join(room: RoomState, name: str, token_hash: str, beside: int | None) -> LogEntry:
    """A seat in the lobby, or else a place to watch from."""
    name, roster = _read_name(name), room.roster
    if room.status == "lobby" and len(roster.seats) >= MAX_PLAYERS:
        raise CommandRefused("table_full")
    if room.status != "lobby" and len(roster.watchers()) >= MAX_WATCHERS:
        raise CommandRefused("table_full")
    sharer = None if beside is None else roster.members.get(beside)
    device = None if sharer is None else sharer.id if sharer.beside is None else sharer.beside
    return seats.Joined(roster.free_name(name), token_hash, device)


def new_secret(chance: random.Random) -> str:
    """The secret of a round's shuffles."""
    return chance.randbytes(32).hex()


@lru_cache(maxsize=1024)
def read_move(text: str) -> Move:
    """A move in the notation."""
    try:
        return Move.parse(text)
    except ValueError:
        raise CommandRefused("bad_move", move=quoted(text)) from None


def _move(context: Context, move: str, seq: int | None = None) -> LogEntry:
    """`seq` is the state that the move answers."""
    room, made = context.room, read_move(move)
    live, seat = room.live, room.roster.seats.index(context.sender.id)
    assert live is not None
    if seq is not None:
        if seq > room.seq:
            raise CommandRefused("stale")
        live.check_fresh(seat, made, seq, room.seating.names)
    if "auto_uno" in context.sender.aids and live.round.counts[seat] - len(made.cards) == 1:
        made = made.saying_uno()
    step, events = live.play(seat, made, context.now)
    return play.Moved(step, events=events)


def _deal(context: Context) -> LogEntry:
    """From the committed secret and whatever has been contributed: it waits for nobody."""
    room, chance, players = context.room, context.chance, context.room.roster.seats
    recorded = room.next_round(
        room.live.match.dealer if room.live else chance.randrange(len(players))
    )
    fair = None
    if room.shuffle is None:
        fair = Fair.of(room.secret, [room.contributions.get(player) for player in players])
        recorded.shuffle = fair.shuffler()
    deal = recorded.deal().entry
    assert isinstance(deal, records.Deal)
    deal = replace(deal, fair=fair.to_dict() if fair else None)
    return play.Dealt(room.checkpoint(), deal, new_secret(chance), recorded)


def _configure(
    context: Context,
    rules: Mapping[str, Any] | None = None,
    rules_name: str | None = None,
    turn_seconds: int | None = None,
    hints: bool | None = None,
) -> LogEntry:
    room = context.room
    if rules is not None and room.status != "lobby":
        raise CommandRefused("lobby_only")
    return play.Configured(
        context.sender.id,
        rules=None if rules is None else read_rules(rules),
        rules_name=rules_name and read_rules_name(rules_name),
        turn_seconds=None if turn_seconds == room.turn_seconds else turn_seconds,
        hints=hints,
    )


def _add_bot(context: Context, level: str = "normal") -> LogEntry:
    return seats.BotAdded(_read_level(level), context.room.roster.bot_name())


def _order(context: Context, players: Sequence[int]) -> LogEntry:
    if sorted(players) != sorted(context.room.roster.seats):
        raise CommandRefused("stale")  # someone came or went since the host looked
    return seats.Ordered(list(players))


def _rename(context: Context, name: str) -> LogEntry:
    sender = context.sender
    return seats.Renamed(sender.id, context.room.roster.free_name(_read_name(name), sender))


def _remove(context: Context) -> LogEntry:
    room, about = context.room, context.about
    keeps_seat = room.status in ("playing", "between_rounds") and about.id in room.roster.seats
    return seats.Removed(
        about.id, context.sender.id, room.roster.bot_name() if keeps_seat else None
    )


def _contribute(context: Context, commitment: str, entropy: str) -> LogEntry:
    if commitment.lower() != commit(context.room.secret):
        raise CommandRefused("stale")
    return play.Contributed(context.sender.id, entropy.lower())


def _react(context: Context, reaction: str) -> LogEntry:
    recent = [at for at in context.sender.reacted if context.now - at < seats.REACTION_SECONDS]
    if len(recent) >= seats.REACTIONS:
        raise CommandRefused("slow_down")
    return seats.Reacted(context.sender.id, reaction)


def _read_name(name: str) -> str:
    with refusing("bad_name"):
        return clean_name(name)


def _read_level(level: str) -> str:
    if (known := level.strip().lower()) not in bots.LEVELS:
        raise CommandRefused("bad_bot", name=quoted(level), known=", ".join(bots.LEVELS))
    return known


HANDLERS: dict[str, Callable[..., LogEntry]] = {
    "move": _move,
    "deal": _deal,
    "configure": _configure,
    "add_bot": _add_bot,
    "order": _order,
    "rename": _rename,
    "remove": _remove,
    "leave": _remove,
    "contribute": _contribute,
    "react": _react,
    "set_bot": lambda context, level: seats.BotSet(context.about.id, _read_level(level)),
    "aids": lambda context, aids: seats.Aided(context.about.id, sorted(set(aids))),
    "take_seat": lambda context: seats.TookSeat(context.sender.id, context.about.id),
    "stand_in": lambda context: presence.StandInCalled(context.about.id),
    "back": lambda context: presence.CameBack(context.sender.id),
    "pause": lambda context: play.Paused(context.sender.id),
    "resume": lambda context: play.Resumed(context.sender.id),
    "end": lambda context: play.Ended(context.sender.id),
    "rematch": lambda context: play.Rematched(context.sender.id),
}
