"""What a group has won at one table. A win belongs for good to whoever made it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from unomesa.engine import RoundResult
from unomesa.rooms.state import RoomState

Json = dict[str, Any]

RECENT_MATCHES = 30  # whose scores the standings list


def credit_round(room: RoomState, result: RoundResult) -> None:
    """Count a round for those who finished it, and a win for its winner and any partner."""
    room.seatings.append(room.seating)
    _count_round(room, result, room.seating.players, 1)


def close_match(room: RoomState) -> None:
    """Count a match that was won or ended, and file it."""
    _count_end(room, 1)
    file_match(room)


def count_match(room: RoomState, times: int, after: int = 0) -> None:
    """Count this match `after` so many rounds; or, with -1, take that back before a correction."""
    for result, seating in zip(room.rounds[after:], room.seatings[after:], strict=True):
        _count_round(room, result, seating.players, times)
    if room.status == "finished":
        _count_end(room, times)


def file_match(room: RoomState, *, reopened: bool = False) -> None:
    """Owe the log this match's summary. That of a match that goes on after all is empty."""
    summary = _summary(room, room.at)
    if reopened:
        summary["rounds"] = []
    room.unfiled.append({"summary": summary, "span": [room.began, room.seq]})


def _count_round(room: RoomState, result: RoundResult, players: Iterable[int], times: int) -> None:
    for seat, player in enumerate(players):
        room.roster[player].rounds += times
        room.roster[player].rounds_won += times * (seat in _winners(room, result))


def _count_end(room: RoomState, times: int) -> None:
    for seat, member in enumerate(room.roster.seated() if room.rounds else ()):
        member.matches += times
        member.matches_won += times * (seat in room.winners)


def standings(room: RoomState, past: Iterable[Json]) -> Json:
    """The totals, best first, and the scores of these matches and of the one going on."""
    roster = room.roster
    others = [one for one in (*roster.watchers(), *roster.former) if one.has_played]
    players = [
        {
            "player": member.id,
            "name": member.name,
            "bot": member.bot,
            "face": max(member.face, 0),
            "color": max(member.color, 0),
            "matches": member.matches,
            "matches_won": member.matches_won,
            "rounds_won": member.rounds_won,
        }
        for member in sorted(
            roster.seated() + others, key=lambda m: (-m.matches_won, -m.rounds_won)
        )
    ]
    going_on = [_summary(room, None)] if room.rounds and room.status != "finished" else []
    return {"players": players, "matches": [*map(_spelt_out, (*past, *going_on))]}


def _winners(room: RoomState, result: RoundResult) -> list[int]:
    return list(room.rules.team_of(result.winner, len(result.scores)))


def _summary(room: RoomState, ended_at: float | None) -> Json:
    """A round names its players only if they are not those who ended the match."""
    return {
        "number": room.match,
        "ended_at": ended_at,
        "target": room.rules.target,
        "scoring": room.rules.scoring,
        **room.seating.to_dict(),
        "winners": list(room.winners),
        "feats": room.feats,
        "real_cards": room.real_cards,
        "rounds": [
            {"winners": _winners(room, result), "scores": list(result.scores)}
            | (seating.to_dict() if seating != room.seating else {})
            for result, seating in zip(room.rounds, room.seatings, strict=True)
        ],
    }


def _spelt_out(match: Json) -> Json:
    seating = {"players": match["players"], "names": match["names"]}
    return match | {"rounds": [seating | round_ for round_ in match["rounds"]]}
