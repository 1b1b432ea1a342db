"""What a group has won at one table. A win belongs for good to whoever made it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from unomesa.engine import RoundResult
from unomesa.rooms.state import RoomState

Json = dict[str, Any]


def credit_round(room: RoomState, result: RoundResult) -> None:
    """Count a round for those who finished it, and a win for its winner and any partner."""
    room.seatings.append(room.seating)
    for seat, member in enumerate(room.roster.seated()):
        member.rounds += 1
        member.rounds_won += seat in _winners(room, result)


def close_match(room: RoomState) -> None:
    """Count a match that was won or ended, if any round of it was finished."""
    for seat, member in enumerate(room.roster.seated() if room.rounds else ()):
        member.matches += 1
        member.matches_won += seat in room.winners
    room.unfiled.append({"summary": _summary(room, room.at), "span": [room.began, room.seq]})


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
        "rounds": [
            {"winners": _winners(room, result), "scores": list(result.scores)}
            | (seating.to_dict() if seating != room.seating else {})
            for result, seating in zip(room.rounds, room.seatings, strict=True)
        ],
    }


def _spelt_out(match: Json) -> Json:
    seating = {"players": match["players"], "names": match["names"]}
    return match | {"rounds": [seating | round_ for round_ in match["rounds"]]}
