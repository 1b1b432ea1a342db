"""From a command that is allowed to the entry that records it.

Each takes the room, the sender, the player that the command is about, and the command's fields.
A command that would change nothing gets no entry.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from unomesa import records
from unomesa.engine import Move
from unomesa.engine.errors import quoted
from unomesa.engine.rules import MAX_PLAYERS
from unomesa.records.fair import Fair, commit
from unomesa.rooms.alone import daily
from unomesa.rooms.commands import alone_commands, scoring_commands
from unomesa.rooms.commands.alone_commands import read_day, read_level
from unomesa.rooms.commands.context import Context
from unomesa.rooms.log import LogEntry, checkpoints, play, presence, results, scoring, seats
from unomesa.rooms.play.live_round import Held
from unomesa.rooms.refusals import CommandRefused, refusing
from unomesa.rooms.rule_sets import read_rules, read_rules_name
from unomesa.rooms.seating import faces
from unomesa.rooms.seating.roster import MAX_WATCHERS
from unomesa.rooms.state import RoomState, new_secret
from unomesa.text import clean_name


def join(
    room: RoomState, name: str, token_hash: str, beside: int | None, *, invited: bool
) -> LogEntry:
    """A seat in the lobby, or else a place to watch from.

    Whoever left gets their results back. If they are not `invited`, anyone could be asking: a kept
    table asks its host, and another takes them for someone new.
    """
    name, roster = _read_name(name), room.roster
    before = roster.remembered(name) if invited else None
    if room.lock:
        raise CommandRefused("locked")
    if room.status == "lobby" and len(roster.seats) >= MAX_PLAYERS:
        raise CommandRefused("table_full")
    if room.status != "lobby" and len(roster.watchers()) >= MAX_WATCHERS:
        raise CommandRefused("table_full")
    if not invited and room.title and (claimed := roster.remembered(name)):
        return _claim(room, claimed.id, token_hash, invited=False)
    sharer = None if beside is None else roster.members.get(beside)
    device = None if sharer is None else sharer.id if sharer.beside is None else sharer.beside
    player = before.id if before else None
    return seats.Joined(roster.free_name(name, before), token_hash, device, player)


def come_back_as(room: RoomState, player: int, token_hash: str, *, invited: bool) -> LogEntry:
    """ "That is me", from someone with no token. A hand in play, or a stranger, needs the host."""
    member = room.roster.members.get(player)
    if room.lock:
        raise CommandRefused("locked")
    if member is None or not member.token or member.claims is not None:
        raise CommandRefused("no_such_player")
    if member.present:
        raise CommandRefused("not_away", name=member.name)
    if player == room.roster.host:
        raise CommandRefused("ask_owner")
    if invited and (room.status != "playing" or player not in room.roster.seats):
        return presence.Claimed(player, token_hash)
    return _claim(room, player, token_hash, invited=invited)


def _claim(room: RoomState, player: int, token_hash: str, *, invited: bool) -> LogEntry:
    if len(room.roster.watchers()) >= MAX_WATCHERS:
        raise CommandRefused("table_full")
    return presence.ClaimMade(player, token_hash, from_afar=not invited)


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
    # In a race to the pile, a quick connection waits as long as the slowest one's card travels.
    if live.round.jump_in_open and made.is_turn_move:
        even_at = context.arrived + (room.delay - context.sender.delay) * room.venue.pace
        if context.now < even_at:
            raise Held(even_at)
    if made.cards and (made.uno or "auto_uno" in context.sender.aids):
        view = live.round.view(seat, history=False)
        made = replace(made, uno=made.card in view.hand and view.left_after(made) == 1)
    step, events = live.play(seat, made, context.now)
    return play.Moved(step, events=events)


def _deal(context: Context) -> LogEntry:
    """From the committed secret and whatever has been contributed: it waits for nobody."""
    room, chance, roster = context.room, context.chance, context.room.roster
    if room.real_cards:
        return scoring.PadOpened(chance.choice(roster.seats))
    dealer = room.live.match.dealer if room.live else chance.randrange(len(roster.seats))
    day = room.occasion.get("day")
    recorded = room.match_before(len(room.rounds) + 1, daily.dealer(day) if day else dealer)
    waiting = [one for one in roster.watchers() if one.wants_seat and one.present]
    late = [one for count, one in enumerate(waiting, 1) if room.has_room_for(count)]
    fair = Fair.of(room.secret, [room.contributions.get(one.id) for one in roster.seated() + late])
    recorded.shuffle = (room.fixed_shuffles or fair).shuffler()
    players = (*recorded.players, *(records.Player(one.name) for one in late))
    fewer = [room.head_start(one) for one in roster.seated() + late]
    deal = recorded.deal(players, [recorded.match.starting_score] * len(late), fewer).entry
    assert isinstance(deal, records.Deal)
    deal, secret = replace(deal, fair=None if day else fair.to_dict()), new_secret(chance)
    return play.Dealt(checkpoints.write(room), deal, secret, [one.id for one in late], recorded)


def _configure(
    context: Context,
    rules: Mapping[str, Any] | None = None,
    rules_name: str | None = None,
    locked: bool | None = None,
    title: str | None = None,
    **settings: Any,
) -> LogEntry | None:
    room = context.room
    if (rules, settings.get("real_cards")) != (None, None) and room.status != "lobby":
        raise CommandRefused("lobby_only")
    if room.alone and (rules, settings.get("real_cards"), locked) != (None, None, None):
        raise CommandRefused("not_now")
    changes = {
        name: value for name, value in settings.items() if value not in (None, getattr(room, name))
    }
    # New rules lose the old ones' name, unless they come with one.
    name = read_rules_name(rules_name or "")
    if rules is not None and (read := read_rules(rules)) != room.rules:
        changes |= {"rules": read, "rules_name": name or None, "preset": rules.get("preset")}
    elif (rules, rules_name) != (None, None) and name != (room.rules_name or ""):
        changes["rules_name"] = name
    if title is not None and (title := _read_name(title)) != room.title:
        changes["title"] = title
    if locked not in (None, bool(room.lock)):
        changes["lock"] = new_secret(context.chance) if locked else ""
    return play.Configured(context.sender.id, **changes) if changes else None


def _set_bot(context: Context, level: str) -> LogEntry | None:
    bot, level = context.about, read_level(level)
    return None if level == bot.bot else seats.BotSet(bot.id, level)


def _set_aids(context: Context, aids: Sequence[str]) -> LogEntry | None:
    room, about, aids = context.room, context.about, sorted(set(aids))
    opts_out = "no_timer" in aids and "no_timer" not in about.aids
    if opts_out and not room.timer_opt_out and context.sender.id != room.roster.host:
        raise CommandRefused("timer_for_all")
    return None if aids == about.aids else seats.Aided(about.id, aids)


def _give_head_start(context: Context, cards: int) -> LogEntry | None:
    about = context.about
    return None if cards == about.head_start else seats.HeadStartGiven(about.id, cards)


def _ask_seat(context: Context, wanted: bool = True) -> LogEntry | None:
    sender = context.sender
    return None if wanted == sender.wants_seat else seats.SeatWanted(sender.id, wanted, sender.id)


def _decline(context: Context) -> LogEntry:
    if context.about.claims is not None:
        return _remove(context)
    return seats.SeatWanted(context.about.id, False, context.sender.id)


def _add_bot(context: Context, level: str = "normal") -> LogEntry:
    return seats.BotAdded(read_level(level), context.room.roster.bot_name())


def _order(context: Context, players: Sequence[int]) -> LogEntry | None:
    if sorted(players) != sorted(context.room.roster.seats):
        raise CommandRefused("stale")  # someone came or went since the host looked
    if list(players) == context.room.roster.seats:
        return None
    if context.room.pad:
        return scoring_commands.change_chairs(context.room, players)
    return seats.Ordered(list(players))


def _rename(context: Context, name: str) -> LogEntry | None:
    about = context.about
    name = context.room.roster.free_name(_read_name(name), about)
    return None if name == about.name else seats.Renamed(about.id, name)


def _strike(context: Context, match: int, struck: bool = True) -> LogEntry | None:
    _check_filed(context.room, match)
    return None if struck == (match in context.room.struck) else results.Struck(match, struck)


def _date(context: Context, match: int, day: str) -> LogEntry | None:
    _check_filed(context.room, match)
    day = read_day(day).isoformat()
    return None if day == context.room.days.get(match) else results.Dated(match, day)


def _check_filed(room: RoomState, match: int) -> None:
    going_on = match == room.match and room.status != "finished"
    if going_on or not 1 <= match <= max(room.match, room.last_added):
        raise CommandRefused("no_record")


def _merge(context: Context, into: int) -> LogEntry:
    people = {one.id for one in context.room.roster.everyone() if not one.bot}
    if len(people & {context.about.id, into}) < 2:
        raise CommandRefused("no_such_player")
    return results.Merged(context.about.id, into)


def _choose_face(context: Context, face: int, color: int) -> LogEntry | None:
    sender = context.sender
    taken = context.room.roster.looks_of_others(sender)
    if (face, color) == (sender.face, sender.color):
        return None
    if (face, color) in taken or not (face == sender.face or faces.is_free((face, color), taken)):
        raise CommandRefused("face_taken")
    return seats.FaceChosen(sender.id, face, color)


def _crown(context: Context) -> LogEntry:
    return play.Called(context.sender.id, records.Call("stop", tuple(context.room.leaders)))


def _remove(context: Context) -> LogEntry:
    room, about = context.room, context.about
    if about.claims is not None:
        return presence.ClaimDropped(about.id, context.sender.id)
    keeps_seat = room.live and room.status != "finished" and about.id in room.roster.seats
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


def _wait(context: Context, waiting: bool = True) -> LogEntry | None:
    return None if waiting == context.room.waiting else play.Waited(waiting)


HANDLERS: dict[str, Callable[..., LogEntry | None]] = {
    "move": _move,
    "deal": _deal,
    "configure": _configure,
    "add_bot": _add_bot,
    "order": _order,
    "rename": _rename,
    "face": _choose_face,
    "add_player": scoring_commands.add_player,
    "sit": scoring_commands.sit,
    "first_dealer": scoring_commands.first_dealer,
    "enter": scoring_commands.enter,
    "score": scoring_commands.score,
    "undo": scoring_commands.undo,
    "line_up": alone_commands.line_up,
    "solved": alone_commands.solved,
    "strike": _strike,
    "date": _date,
    "merge": _merge,
    "crown": _crown,
    "last_round": lambda context: play.Called(context.sender.id, records.Call("last_round")),
    "remove": _remove,
    "leave": _remove,
    "contribute": _contribute,
    "react": _react,
    "set_bot": _set_bot,
    "aids": _set_aids,
    "head_start": _give_head_start,
    "ask_seat": _ask_seat,
    "decline": _decline,
    "confirm": lambda context: presence.Recognised(context.about.id),
    "make_host": lambda context: seats.HostChosen(context.about.id),
    "send_away": lambda context: seats.SentAway(context.sender.id),
    "take_seat": lambda context: seats.TookSeat(context.sender.id, context.about.id),
    "stand_in": lambda context: presence.StandInCalled(context.about.id),
    "back": lambda context: presence.CameBack(context.sender.id),
    "wait": _wait,
    "pause": lambda context: play.Paused(context.sender.id),
    "resume": lambda context: play.Resumed(context.sender.id),
    "end": lambda context: play.Ended(context.sender.id),
    "rematch": lambda context: play.Rematched(context.sender.id),
}
