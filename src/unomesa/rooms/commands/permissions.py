"""Who may send which command now. Refusals and the state's `can` both come from here."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from unomesa.engine import BadRules
from unomesa.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from unomesa.rooms.refusals import CommandRefused
from unomesa.rooms.seating.roster import Member
from unomesa.rooms.state import RoomState
from unomesa.text import UserError

# Given the room, the sender and the player that the command is about: None, or a refusal's code.
Condition = Callable[[RoomState, Member, Member], str | None]


def _only(*allowed: str, **otherwise: str) -> Condition:
    """Only in these statuses; `otherwise` has the refusal for the others, or for `any` of them."""

    def condition(room: RoomState, sender: Member, about: Member) -> str | None:
        status = room.status
        return None if status in allowed else otherwise.get(status) or otherwise["any"]

    return condition


def _unless(code: str, holds: Callable[[RoomState, Member, Member], object]) -> Condition:
    return lambda room, sender, about: None if holds(room, sender, about) else code


def _may_act_as_host(room: RoomState, sender: Member, about: Member) -> bool:
    return sender.id == room.roster.acting_host or (
        room.host_overdue and sender.id in room.roster.seats
    )


def _in_play(room: RoomState, sender: Member, about: Member) -> bool:
    return about.id in room.roster.seats and not room.is_out(about)


def _owes_a_move(room: RoomState, sender: Member, about: Member) -> bool:
    return about is room.on_turn


def _seat_to_spare(room: RoomState, sender: Member, about: Member) -> bool:
    asking = sum(one.wants_seat for one in room.roster.watchers())
    return sender.wants_seat or room.has_room_for(asking + 1)


def _off_the_pad(room: RoomState, sender: Member, about: Member) -> bool:
    on_it = room.sums and (about.id in room.sums.players or about.id in room.roster.seats)
    return not on_it or room.status == "finished"


def _self_or_host(room: RoomState, sender: Member, about: Member) -> str | None:
    return None if sender is about or sender.id == room.roster.host else "not_host"


_LOBBY = _only("lobby", any="lobby_only")
_ROUND = _only("playing", lobby="not_started", between_rounds="no_round", finished="match_over")
_NO_ROUND = _only("lobby", "between_rounds", playing="round_in_play", finished="match_over")
_MATCH = _only("playing", "between_rounds", lobby="not_started", finished="match_over")
# Whoever acts for an absent host keeps the game going, but can do nothing that lasts.
_ACTING_HOST = _unless("not_host", lambda room, sender, _: sender.id == room.roster.acting_host)
_HOST = _unless("not_host", lambda room, sender, _: sender.id == room.roster.host)
_WATCHING = _unless("not_now", lambda room, sender, _: sender.id not in room.roster.seats)
_SEATED = _unless("not_seated", lambda room, sender, _: sender.id in room.roster.seats)
_UNPAUSED = _unless("paused", lambda room, *_: not room.paused_by)
_A_BOT = _unless("not_now", lambda _room, _sender, about: about.bot)
_A_PERSON = _unless("not_now", lambda _room, _sender, about: about.token and about.claims is None)

_REAL_CARDS = _unless("not_now", lambda room, *_: room.real_cards)
_DEALT_HERE = _unless("not_now", lambda room, *_: not room.real_cards)
_ALONE = _unless("not_now", lambda room, *_: room.alone)
_A_PAD = _unless("not_now", lambda room, *_: room.pad)
_NOT_OVER = _only("lobby", "between_rounds", any="match_over")

_CONDITIONS: dict[str, tuple[Condition, ...]] = {
    "move": (_SEATED, _ROUND, _UNPAUSED),
    "deal": (
        _NO_ROUND,
        _unless("not_now", lambda room, *_: not room.pad),
        _unless("not_host", _may_act_as_host),
        _unless("cannot_deal", lambda room, *_: not deal_problem(room)),
    ),
    "rematch": (_only("finished", any="match_not_over"), _unless("not_host", _may_act_as_host)),
    "configure": (_HOST,),
    "add_bot": (
        _ACTING_HOST,
        _LOBBY,
        _DEALT_HERE,
        _unless("table_full", lambda room, *_: len(room.roster.seats) < MAX_PLAYERS),
    ),
    "set_bot": (_ACTING_HOST, _LOBBY, _A_BOT),
    "order": (_ACTING_HOST, lambda room, *who: (_NOT_OVER if room.pad else _LOBBY)(room, *who)),
    "remove": (
        _ACTING_HOST,
        _unless("not_host", lambda room, sender, about: about.bot or sender.id == room.roster.host),
        _unless("not_now", lambda _, sender, about: about is not sender and not about.gone),
        _unless("lobby_only", lambda room, _, about: not about.bot or room.status == "lobby"),
        _unless("lobby_only", _off_the_pad),
    ),
    "leave": (),
    "make_host": (
        _HOST,
        _unless(
            "not_now",
            lambda room, sender, about: about is not sender and about in room.roster.regulars(),
        ),
    ),
    "send_away": (_HOST,),
    "ask_seat": (_WATCHING, _MATCH, _unless("no_new_seats", _seat_to_spare)),
    "confirm": (_HOST, _unless("not_now", lambda _room, _sender, about: about.claims is not None)),
    "decline": (
        _HOST,
        _unless(
            "not_now", lambda _room, _sender, about: about.wants_seat or about.claims is not None
        ),
    ),
    "take_seat": (
        _WATCHING,
        _NO_ROUND,
        _A_BOT,
        _unless("not_now", _in_play),
    ),
    "rename": (_self_or_host, _A_PERSON),
    "strike": (_HOST,),
    "date": (_HOST,),
    "merge": (_HOST, _only("lobby", "finished", any="match_not_over")),
    "face": (),
    "aids": (_self_or_host, _A_PERSON),
    "head_start": (
        _HOST,
        _LOBBY,
        _DEALT_HERE,
        _unless("not_now", lambda _room, _sender, about: about.claims is None),
    ),
    "stand_in": (
        _unless(
            "not_host",
            lambda room, sender, about: about is sender or _may_act_as_host(room, sender, about),
        ),
        _ROUND,
        _A_PERSON,
        _unless("not_now", _in_play),
        _unless("not_now", lambda _room, _sender, about: not about.has_stand_in),
        _unless("not_now", lambda room, sender, about: about in (sender, room.on_turn)),
    ),
    "back": (_unless("not_now", lambda _room, sender, _: sender.called),),
    "wait": (_SEATED, _ROUND, _unless("not_now", lambda room, *_: not room.company)),
    "pause": (_SEATED, _ROUND, _UNPAUSED),
    "resume": (
        _unless("not_seated", lambda room, sender, _: sender in room.roster.regulars()),
        _unless("not_now", lambda room, *_: room.paused_by),
    ),
    "end": (_HOST, _MATCH),
    "last_round": (
        _HOST,
        _MATCH,
        _unless("not_now", lambda room, *_: room.rules.target and not room.is_last_round),
    ),
    "crown": (
        _HOST,
        _MATCH,
        _unless("not_now", lambda room, *_: room.rounds and (room.live or room.leaders)),
    ),
    "seat_code": (
        _self_or_host,
        _A_PERSON,
        _unless("not_now", lambda _, sender, about: about is sender or not about.present),
    ),
    "add_player": (_ACTING_HOST, _REAL_CARDS, _NOT_OVER),
    "sit": (
        _unless(
            "not_host", lambda room, sender, about: sender.id in (about.id, room.roster.acting_host)
        ),
        _REAL_CARDS,
        _NOT_OVER,
        _A_PERSON,
    ),
    "first_dealer": (
        _A_PAD,
        _ACTING_HOST,
        _NOT_OVER,
        _unless("not_now", lambda room, *_: room.pad and not room.pad.sheets),
        _unless("not_now", _in_play),
    ),
    "enter": (
        _A_PAD,
        _NOT_OVER,
        _unless("pad_full", lambda room, *_: room.pad and not room.pad.is_full),
        _unless(
            "not_seated",
            lambda room, sender, _: sender.id in (*room.roster.seats, room.roster.acting_host),
        ),
    ),
    "score": (
        _A_PAD,
        _ACTING_HOST,
        lambda room, *who: _HOST(room, *who) if room.status == "finished" else None,
    ),
    "undo": (
        _A_PAD,
        _HOST,
        _unless("not_now", lambda room, *_: room.pad and room.pad.sheets),
    ),
    "contribute": (
        _DEALT_HERE,
        lambda room, sender, about: None if sender.wants_seat else _SEATED(room, sender, about),
        _NO_ROUND,
        _unless("not_now", lambda room, sender, _: sender.id not in room.contributions),
    ),
    "react": (),
    "line_up": (_ALONE,),
    "solved": (_ALONE,),
    "hint": (
        _SEATED,
        _unless("hints_off", lambda room, *_: room.hints),
        _unless("hints_off.seat", lambda _room, sender, _: "hints" in sender.aids),
        _ROUND,
        _UNPAUSED,
        _unless("not_now", _owes_a_move),
    ),
}
_ABOUT_A_PLAYER = {
    "set_bot",
    "remove",
    "take_seat",
    "aids",
    "head_start",
    "stand_in",
    "seat_code",
    "make_host",
    "confirm",
    "decline",
    "sit",
    "first_dealer",
    "rename",
}
# At a lone player's table `line_up` sets the seats, and a match is played out or given up.
_NEED_COMPANY = {
    *("add_bot", "set_bot", "order", "remove", "head_start"),
    *("leave", "send_away", "stand_in", "last_round", "crown", "merge"),
}

TURN_BY_TURN = ("stand_in", "hint")
"""The commands that depend on whose turn it is; an ordinary move changes no others."""
STEADY = tuple(command for command in _CONDITIONS if command not in TURN_BY_TURN)


def check(room: RoomState, command: str, sender: Member, about: Member) -> None:
    """Raise CommandRefused unless the sender may send this command now."""
    if code := _why_not(room, command, sender, about):
        raise CommandRefused(code, deal_problem(room) if code == "cannot_deal" else None)


def can(room: RoomState, sender: Member, commands: Iterable[str]) -> dict[str, bool | list[int]]:
    """Which of these commands would be accepted, and about whom."""
    allowed: dict[str, bool | list[int]] = {}
    for command in commands:
        if command not in _ABOUT_A_PLAYER:
            if not _why_not(room, command, sender, sender):
                allowed[command] = True
        elif players := [
            about.id
            for about in room.roster.members.values()
            if not _why_not(room, command, sender, about)
        ]:
            allowed[command] = players
    return allowed


def deal_problem(room: RoomState) -> BadRules | UserError | None:
    """Why these rules cannot be dealt to these seats, or to those of them who are here."""
    here, seats = len(room.to_deal), len(room.roster.seats)
    problem = _unfit(room, here)
    if problem and here < seats and not _unfit(room, seats):
        return UserError("players_away")
    return problem and (_unfit(room, seats) if here < MIN_PLAYERS else problem)


def _unfit(room: RoomState, players: int) -> BadRules | None:
    try:
        room.rules.check_deal(players)
    except BadRules as problem:
        return problem
    return None


def _why_not(room: RoomState, command: str, sender: Member, about: Member) -> str | None:
    if command in room.venue.lacks:
        return "needs_server"
    if room.alone and command in _NEED_COMPANY:
        return "not_now"
    if sender.claims is not None and command != "leave":
        return "not_now"
    for condition in _CONDITIONS[command]:
        if code := condition(room, sender, about):
            return code
    return None
