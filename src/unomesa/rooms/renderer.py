"""Each viewer's state. Cards reach it only through that seat's view and its seen events."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from unomesa.engine import RoundResult, Rules
from unomesa.records.fair import commit
from unomesa.rooms import codes, permissions, schedule
from unomesa.rooms.awards import awards
from unomesa.rooms.lengths import lengths
from unomesa.rooms.log import LogEntry, play
from unomesa.rooms.pad_state import pad_of
from unomesa.rooms.prompts import prompt
from unomesa.rooms.roster import Member
from unomesa.rooms.rule_sets import problem_with
from unomesa.rooms.state import RoomState
from unomesa.rooms.views import Views

Json = dict[str, Any]


class Renderer:
    """Keeps the parts of a state that an ordinary move leaves alone."""

    __slots__ = ("_own", "_revision", "_room", "_table", "_told", "_views")

    def __init__(self, room: RoomState) -> None:
        self._room, self._revision, self._views = room, -1, Views()
        self._table: Json = {}
        self._own: dict[object, Json] = {}
        self._told: dict[tuple[int, str], Json] = {}

    def follow(self, entry: LogEntry) -> None:
        """Forget whatever this entry may have changed."""
        self._told.clear()
        if isinstance(entry, play.Moved):
            self._views.follow(entry.events)
        elif isinstance(entry, play.Dealt):
            self._views = Views()

    def state(
        self, player: int | None, lang: str, now: float, after: int | None, *, full: bool
    ) -> Json:
        """The table as everyone sees it, and this moment as the viewer does."""
        room, live = self._room, self._room.live
        if self._revision != room.revision:
            self._revision, self._table, self._own = room.revision, _table(room), {}
        recap = after is None or after > room.seq or not room.feed.reaches(after)
        state = {
            **self._table,
            **self._own_part(player),
            "seq": room.seq,
            "now": now,
            "recap": recap,
            "events": room.feed.told(player, lang, None if recap else after, self._told),
        }
        view = None
        if live is None:
            state["problem"] = problem_with(room.rules, len(room.to_deal), lang)
        elif not room.ended:
            seat = state["you"] and state["you"]["seat"]
            view, state["view"], state["why_not"] = self._views.of(
                live.round, seat, lang, full=full
            )
            if view.legal_moves and "move" in state["can"]:
                state["legal_moves"] = list(map(str, live.legal_moves(view, now)))
            timed = room.turn_seconds and room.running and room.on_turn
            if timed and "no_timer" not in timed.aids:
                state["deadline"] = schedule.stand_in_at(room, live)
        viewer = None if player is None else room.roster[player]
        state["prompt"] = prompt(room, view, lang, viewer, may_deal="deal" in state["can"])
        return state

    def _own_part(self, player: int | None) -> Json:
        """Who the viewer is, and what they may do. Moves change it only through the turn."""
        room, kept = self._room, self._own
        if player is None:
            return {"you": None, "can": {}}
        if (key := (player, room.live and room.live.round.turn)) not in kept:
            member = room.roster[player]
            if player not in kept:
                kept[player] = permissions.can(room, member, permissions.STEADY)
            can = kept[player] | permissions.can(room, member, permissions.TURN_BY_TURN)
            kept[key] = {"you": {"player": player, "seat": room.roster.seat_of(player)}, "can": can}
        return kept[key]


def _table(room: RoomState) -> Json:
    roster, live, status = room.roster, room.live, room.status
    results = live.match.results if live and not room.ended else []
    result = results[-1] if results and status != "playing" else None
    return {
        "code": room.code,
        "title": room.title,
        "status": status,
        "match": room.match,
        "round": live.number if live else len(room.rounds),
        "paused": bool(room.paused_by),
        "host": roster.acting_host,
        "lasting_host": roster.host,
        "shared": bool(room.share),
        "locked": bool(room.lock),
        "watch_code": room.lock and codes.watch_code(room.lock),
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
        **_rules(room.rules),
        "rules_name": room.rules_name,
        "turn_seconds": room.turn_seconds,
        "speed": room.speed,
        "length": _length(room) if status == "lobby" else None,
        "last_round": room.is_last_round and status != "finished",
        "hints": room.hints,
        "ranking": list(room.rules.ranking(room.scores)),
        "result": result and _score_sheet(result, room.rules) | room.seatings[-1].to_dict(),
        "winners": list(room.winners),
        "awards": _awards(room) if room.winners else [],
        "real_cards": room.real_cards,
        "pad": pad_of(room),
        "shuffle": {
            "next": commit(room.secret) if status in ("lobby", "between_rounds") else None,
            "current": live and live.fair and live.fair.commitment,
            "reveal": result and live and live.fair and live.fair.to_dict(),
        },
        # As they stand while no round is on show.
        "problem": None,
        "view": None,
        "legal_moves": [],
        "why_not": [],
        "deadline": None,
    }


@lru_cache(maxsize=256)
def _rules(rules: Rules) -> Json:
    return {"rules": rules.to_dict(), "preset": rules.nearest_preset()}


def _somebody(member: Member) -> Json:
    look = {"face": member.face, "color": member.color}
    return {"player": member.id, "name": member.name, "present": member.present, **look}


def _awards(room: RoomState) -> list[Json]:
    rounds = list(zip(room.rounds, room.seatings, strict=True))
    return awards(room.feats, room.rules, rounds, room.winners, room.roster.seats)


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
        "score": room.scores[seat],
        "out": out,
        "team": room.rules.team_of(dealt.index(member.id), len(dealt))[0] if paired else None,
    }


def _score_sheet(result: RoundResult, rules: Rules) -> Json:
    return {**result.to_dict(), "values": [list(map(rules.points, hand)) for hand in result.hands]}
