"""One viewer's state. Cards reach it only through that seat's view and its seen events."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from unomesa.engine import RoundResult, Rules
from unomesa.protocol.state import Seated, Shuffles, You
from unomesa.records.fair import commit
from unomesa.rooms import permissions
from unomesa.rooms.gathering import Gathering
from unomesa.rooms.pieces import members
from unomesa.rooms.prompts import prompt
from unomesa.rooms.roster import Member
from unomesa.rooms.rule_sets import problem_with


class _Own(NamedTuple):
    """Who the viewer is, and what they may do."""

    seat: int | None
    can: dict[str, bool | list[int]]
    json: bytes


_SPECTATOR = _Own(None, {}, members({"you": None, "can": {}}))
_NO_CARDS = members({"view": None, "why_not": []})


def state_json(
    room: Gathering, player: int | None, lang: str, now: float, after: int | None, full: bool
) -> bytes:
    """The table as everyone sees it, and this moment as the viewer does, as JSON members."""
    recap = after is None or after > room.seq or not room.feed.reaches(after)
    seat, can, own = _own(room, player)
    moment: dict[str, Any] = {
        "seq": room.seq,
        "now": now,
        "recap": recap,
        "events": room.feed.told(player, lang, None if recap else after),
        "problem": None,
        "legal_moves": (),
        "deadline": None,
    }
    view, cards = None, _NO_CARDS
    if room.game is None:
        moment["problem"] = problem_with(room.rules, len(room.roster.seats), lang)
    elif not room.ended:
        table = room.game.at(now)
        view, cards = room.game.views.of(table.round, seat, lang, full=full)
        if view.legal_moves and "move" in can:
            moment["legal_moves"] = list(map(str, table.legal_moves(view)))
        if room.turn_seconds and room.running and view.turn not in table.stand_ins.untimed:
            moment["deadline"] = table.stand_in_at
    moment["prompt"] = prompt(room, view, lang, may_deal="deal" in can)
    if "table" not in room.shown:  # an ordinary move leaves it alone
        room.shown["table"] = members(_table(room))
    return b",".join((room.shown["table"], own, cards, members(moment)))


def _table(room: Gathering) -> dict[str, Any]:
    roster, status = room.roster, room.status
    results = room.game.table.match.results if room.game and not room.ended else []
    result = results[-1] if results and status != "playing" else None
    return {
        "code": room.code,
        "status": status,
        "match": room.match,
        "round": room.game.number if room.game else 0,
        "paused": bool(room.paused_by),
        "host": roster.host,
        "seats": [_seat(room, seat, member) for seat, member in enumerate(roster.seated())],
        "watchers": [
            {"player": member.id, "name": member.name, "present": member.present}
            for member in roster.watchers()
        ],
        **_rules(room.rules),
        "rules_name": room.rules_name,
        "turn_seconds": room.turn_seconds,
        "hints": room.hints,
        "result": result and _score_sheet(result, room.rules),
        "winners": list(result.match_winners) if result else [],
        "shuffle": _shuffles(room, revealed=result is not None),
    }


@lru_cache(maxsize=256)
def _rules(rules: Rules) -> dict[str, Any]:
    return {"rules": rules.to_dict(), "preset": rules.nearest_preset()}


def _seat(room: Gathering, seat: int, member: Member) -> Seated:
    standing_in, out = member.called or member.covered, room.is_out(member)
    paired = room.rules.teams and not permissions.deal_problem(room)
    return {
        "player": member.id,
        "name": member.name,
        "bot": member.bot,
        "present": member.present,
        "stand_in": standing_in,
        "stand_in_at": None if standing_in or out or not room.running else room.grace_ends(member),
        "beside": member.beside,
        "aids": member.aids,
        "score": room.rounds[-1].scores[seat] if room.rounds else 0,
        "out": out,
        "team": room.rules.team_of(seat, len(room.roster.seats))[0] if paired else None,
    }


def _score_sheet(result: RoundResult, rules: Rules) -> dict[str, Any]:
    return {**result.to_dict(), "values": [list(map(rules.points, hand)) for hand in result.hands]}


def _shuffles(room: Gathering, *, revealed: bool) -> Shuffles:
    fair = room.game and room.game.fair
    return {
        "next": commit(room.secret) if room.status in ("lobby", "between_rounds") else None,
        "current": fair.commitment if fair else None,
        "reveal": fair.to_dict() if fair and revealed else None,
    }


def _own(room: Gathering, player: int | None) -> _Own:
    """Between two changes to the table, it depends only on the turn."""
    if player is None:
        return _SPECTATOR
    shown, key = room.shown, (player, room.game and room.game.table.match.turn)
    if key not in shown:
        member, seat = room.roster.members[player], room.roster.seat_of(player)
        if player not in shown:
            shown[player] = permissions.can(room, member, permissions.STEADY)
        can = shown[player] | permissions.can(room, member, permissions.TURN_BY_TURN)
        shown[key] = _Own(seat, can, members({"you": You(player=player, seat=seat), "can": can}))
    own: _Own = shown[key]
    return own
