"""What a group has won, over all its matches at one table."""

from __future__ import annotations

from typing import Any

from unomesa.engine import RoundResult
from unomesa.rooms.state import RoomState

MATCHES_KEPT = 30


def credit_round(room: RoomState, result: RoundResult) -> None:
    """Count a round for its winner, and any partner."""
    seated = room.roster.seated()
    for seat in _winners(room, result):
        seated[seat].rounds_won += 1


def close_match(room: RoomState) -> None:
    """Count a match that was won or ended, unless not one round of it was finished."""
    if not room.rounds:
        return
    for seat, member in enumerate(room.roster.seated()):
        member.matches += 1
        member.matches_won += seat in room.rounds[-1].match_winners
    room.past = [*room.past, _summary(room, room.at)][-MATCHES_KEPT:]


def standings(room: RoomState) -> dict[str, Any]:
    """The totals, best first, and the scores of the latest matches round by round."""
    players = [
        {
            "player": member.id,
            "name": member.name,
            "bot": member.bot,
            "matches": member.matches,
            "matches_won": member.matches_won,
            "rounds_won": member.rounds_won,
        }
        for member in sorted(room.roster.seated(), key=lambda m: (-m.matches_won, -m.rounds_won))
    ]
    going_on = [_summary(room, None)] if room.rounds and room.status != "finished" else []
    return {"players": players, "matches": room.past + going_on}


def _winners(room: RoomState, result: RoundResult) -> list[int]:
    return list(room.rules.team_of(result.winner, len(room.roster.seats)))


def _summary(room: RoomState, ended_at: float | None) -> dict[str, Any]:
    return {
        "number": room.match,
        "ended_at": ended_at,
        "target": room.rules.target,
        "scoring": room.rules.scoring,
        "players": list(room.seating.players),
        "names": list(room.seating.names),
        "winners": list(room.rounds[-1].match_winners),
        "rounds": [
            {"winners": _winners(room, result), "scores": list(result.scores)}
            for result in room.rounds
        ],
    }
