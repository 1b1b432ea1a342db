"""Each viewer's state. Cards reach it only through that seat's view and its seen events."""

from __future__ import annotations

from functools import lru_cache
from random import Random

from unomesa.bots import expert
from unomesa.coaching.obvious import forced_move, uno_is_near
from unomesa.engine import Rules, View
from unomesa.records.fair import commit
from unomesa.rooms import schedule
from unomesa.rooms.commands import permissions
from unomesa.rooms.data import Json
from unomesa.rooms.log import LogEntry, play
from unomesa.rooms.play.head_starts import suggested_head_start
from unomesa.rooms.play.lengths import lengths
from unomesa.rooms.play.live_round import LiveRound
from unomesa.rooms.play.pace import Pace
from unomesa.rooms.refusals import CommandRefused
from unomesa.rooms.rendering.finish import finish_of
from unomesa.rooms.rendering.pad_state import pad_of
from unomesa.rooms.rendering.prompts import prompt
from unomesa.rooms.rendering.shown import Shown
from unomesa.rooms.rendering.views import Views
from unomesa.rooms.rule_sets import base_preset
from unomesa.rooms.seating import codes
from unomesa.rooms.seating.roster import Member
from unomesa.rooms.state import RoomState
from unomesa.text import card_kinds

_NONE: list[str] = []
_FORCED_SOONEST, _FORCED_SPREAD = 0.45, 1.05  # seconds


class Renderer:
    """Keeps the parts of a state that an ordinary move leaves alone."""

    __slots__ = ("_can", "_prompts", "_revision", "_room", "_tables", "_told", "_views")

    def __init__(self, room: RoomState) -> None:
        self._room, self._revision, self._views = room, -1, Views()
        self._tables: dict[int | None, Json] = {}
        self._can: dict[object, Json] = {}
        self._told: dict[tuple[int, str], Json] = {}
        self._prompts: dict[tuple[str, int], str] = {}  # for all who wait, by language and turn

    def follow(self, entry: LogEntry) -> None:
        """Forget whatever this entry may have changed."""
        self._told.clear()
        if isinstance(entry, play.Moved):
            self._views.follow(entry.events)
        elif isinstance(entry, play.Dealt):
            self._views = Views()

    def shown(
        self, player: int | None, lang: str, now: float, after: int | None, *, full: bool
    ) -> Shown:
        """The table as everyone sees it, and this moment as the viewer does."""
        room, live = self._room, self._room.live
        if self._revision != room.revision:
            self._revision, self._tables = room.revision, {None: _table(room)}
            self._can, self._prompts = {}, {}
        table = self._tables.get(player) or self._table_for(player)
        recap = after is None or after > room.seq or not room.feed.reaches(after)
        moment = {
            "seq": room.seq,
            "now": now,
            "recap": recap,
            "events": room.feed.told(player, lang, None if recap else after, self._told),
            "problem": None if live else _problem(room, lang),
            "legal_moves": _NONE,
            "why_not": _NONE,
            "deadline": None,
            "forced": None,
            "uno_near": False,
            "last_moves": live.last_moves if live and not room.ended else _NONE,
        }
        if live is None or room.ended:
            can = self._can_of(player, None)
            moment["prompt"] = self._prompt(None, lang, player, can)
            return Shown(table, can, moment, None, {})
        seat = table["you"] and table["you"]["seat"]
        view, common, hand, moment["why_not"] = self._views.of(live.round, seat, lang, full=full)
        turn = common.data["turn"]
        moment["uno_near"] = turn is not None and uno_is_near(hand)
        can = self._can.get((player, turn)) or self._can_of(player, turn)
        if view or (player is not None and room.roster[player].claims is not None):
            moment["prompt"] = self._prompt(view or _onlooker(live), lang, player, can)
            if view and view.legal_moves and "move" in can:
                moment["legal_moves"] = list(map(str, live.legal_moves(view, now)))
                if seat == turn and "back" not in can and not room.waiting:
                    moment["forced"] = _forced(room, live, view)
        else:
            if (lang, turn) not in self._prompts:
                self._prompts[lang, turn] = self._prompt(_onlooker(live), lang, player, can)
            moment["prompt"] = self._prompts[lang, turn]
        timed = room.turn_seconds and room.running and room.on_turn
        if timed and "no_timer" not in timed.aids:
            moment["deadline"] = schedule.stand_in_at(room, live)
        return Shown(table, can, moment, common, hand)

    def _table_for(self, player: int | None) -> Json:
        assert player is not None
        you = {"player": player, "seat": self._room.roster.seat_of(player)}
        self._tables[player] = self._tables[None] | {"you": you}
        if self._room.roster[player].claims is not None:  # the host may yet turn them away
            self._tables[player]["watch_code"] = None
        return self._tables[player]

    def _can_of(self, player: int | None, turn: int | None) -> Json:
        """What the viewer may do. Moves change it only through the turn."""
        if player is None:
            return {}
        room, kept, member = self._room, self._can, self._room.roster[player]
        if player not in kept:
            kept[player] = permissions.can(room, member, permissions.STEADY)
        kept[player, turn] = kept[player] | permissions.can(room, member, permissions.TURN_BY_TURN)
        return kept[player, turn]

    def _prompt(self, view: View | None, lang: str, player: int | None, can: Json) -> str:
        viewer = None if player is None else self._room.roster[player]
        return prompt(self._room, view, lang, viewer, may_deal="deal" in can)


def _problem(room: RoomState, lang: str) -> Json | None:
    cause = permissions.deal_problem(room)
    return CommandRefused("cannot_deal", cause).body(lang) if cause else None


def _onlooker(live: LiveRound) -> View:
    return live.round.view(None, history=False)


def _forced(room: RoomState, live: LiveRound, view: View) -> Json | None:
    """The delay is mostly short and sometimes long, like a person's. Nobody can foretell it."""
    if (move := forced_move(view)) is None:
        return None
    luck = Random(f"{room.secret} {len(live.steps)}").random()
    seconds = _FORCED_SOONEST + _FORCED_SPREAD * luck**2
    seconds += Pace().jump_in_hold if view.jump_in_open else 0
    return {"move": str(move), "seconds": round(seconds, 2)}


def _expert_is_wasted(room: RoomState) -> bool:
    seated = any(member.bot == "expert" for member in room.roster.seated())
    return seated and not expert.outplays_hard(room.rules)


def _table(room: RoomState) -> Json:
    roster, live, status = room.roster, room.live, room.status
    results = live.match.results if live and not room.ended else []
    result = results[-1] if results and status != "playing" else None
    return {
        "code": room.code,
        "title": room.title,
        **({"alone": True, "occasion": room.occasion} if room.alone else {}),
        "status": status,
        "match": room.match,
        "round": live.number if live else len(room.rounds),
        "paused": bool(room.paused_by),
        "host": roster.acting_host,
        "lasting_host": roster.host,
        "shared": bool(room.share),
        "locked": bool(room.lock),
        "watch_code": room.lock and codes.watch_code(room.lock),
        "next_round": room.has_next_round,
        "starting_score": live.match.starting_score if live and room.has_room_for(1) else None,
        "timer_opt_out": room.timer_opt_out,
        "seats": [_seat(room, seat, member) for seat, member in enumerate(roster.seated())],
        "watchers": [
            {
                **_somebody(member),
                "wants_seat": member.wants_seat,
                "claims": member.claims,
            }
            for member in roster.watchers()
        ],
        **_rules(room.rules, room.preset),
        "rules_name": room.rules_name,
        "turn_seconds": room.turn_seconds,
        "speed": room.speed,
        "length": _length(room) if status == "lobby" else None,
        "suggested_head_start": (
            suggested_head_start(room.rules, len(room.to_deal)) if status == "lobby" else None
        ),
        **({"expert_as_hard": True} if status == "lobby" and _expert_is_wasted(room) else {}),
        "last_round": room.is_last_round and status != "finished",
        "hints": room.hints,
        **finish_of(room, result),
        "real_cards": room.real_cards,
        "pad": pad_of(room),
        "shuffle": {
            "next": commit(room.secret) if status in ("lobby", "between_rounds") else None,
            "current": live and live.fair and live.fair.commitment,
            "reveal": result and live and live.fair and live.fair.to_dict(),
        },
        "you": None,
    }


@lru_cache(maxsize=256)
def _rules(rules: Rules, built_from: str | None) -> Json:
    return {
        "rules": rules.to_dict(),
        "preset": base_preset(rules, built_from),
        "new_cards": any(kind["new"] for kind in card_kinds(rules, "en")),
    }


def _somebody(member: Member) -> Json:
    look = {"face": member.face, "color": member.color} | ({"gone": True} if member.gone else {})
    return {"player": member.id, "name": member.name, "present": member.present, **look}


def _length(room: RoomState) -> Json:
    bots = sum(bool(member.bot) for member in room.roster.seated())
    return lengths(room.rules, len(room.to_deal) - bots, bots, room.speed)


def _seat(room: RoomState, seat: int, member: Member) -> Json:
    out = room.is_out(member)
    waited_for = room.running and not out and not member.has_stand_in
    dealt = room.to_deal
    paired = room.rules.teams and member.id in dealt and not permissions.deal_problem(room)
    return {
        **_somebody(member),
        "bot": member.bot,
        "stand_in": member.has_stand_in,
        "stand_in_at": room.grace_ends(member) if waited_for else None,
        "delay": member.delay,
        "beside": member.beside,
        "aids": member.aids,
        "head_start": room.head_start(member),
        "score": room.scores[seat],
        "out": out,
        "team": room.rules.team_of(dealt.index(member.id), len(dealt))[0] if paired else None,
    }
