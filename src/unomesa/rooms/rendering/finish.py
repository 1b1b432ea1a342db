"""What a state says of how a round or a match ended, from the result that is filed."""

from __future__ import annotations

from unomesa.engine import RoundResult
from unomesa.rooms.data import Json
from unomesa.rooms.play.awards import awards
from unomesa.rooms.results import filing
from unomesa.rooms.state import RoomState


def finish_of(room: RoomState, sheet: RoundResult | None) -> Json:
    """`ranking`, `places`, `result`, `winners` and `awards`. `sheet` is the round on show."""
    ranking = room.rules.ranking(room.scores)
    if not room.rounds or not (sheet or room.status == "finished"):
        return {"ranking": ranking, "places": [], "result": None, "winners": [], "awards": []}
    played = filing.result_of(room)
    result = filing.renumbered(played, lambda player: room.roster.today(player).id)
    seated = room.roster.seats if room.pad else room.seatings[-1].players
    seats = {room.roster.today(player).id: seat for seat, player in enumerate(seated)}
    won = {result["players"][index] for index in result["winners"]}
    places: list[Json] = [
        {"player": one.id, "name": one.name, "bot": one.bot, "face": one.face, "color": one.color}
        | {"seat": seats.get(one.id), "place": place, "score": score, "won": one.id in won}
        for one, place, score in zip(
            map(room.roster.anyone, result["players"]),
            result["places"],
            result["scores"],
            strict=True,
        )
    ]
    places.sort(key=lambda one: one["place"])
    winners = list(room.winners)
    if room.pad:  # whoever got up with the best score has no seat
        winners = sorted(seats[player] for player in won if player in seats)
    placed = [one["seat"] for one in places if one["seat"] is not None]
    return {
        "ranking": list(dict.fromkeys([*winners, *placed, *ranking])) if winners else ranking,
        "places": places,
        "result": sheet and _score_sheet(room, sheet),
        "winners": winners,
        "awards": _awards(room, played, seats) if room.winners else [],
    }


def _score_sheet(room: RoomState, sheet: RoundResult) -> Json:
    people = list(map(room.roster.today, room.seatings[-1].players))
    return sheet.to_dict() | {
        "values": [list(map(room.rules.points, hand)) for hand in sheet.hands],
        "players": [one.id for one in people],
        "names": [one.name for one in people],
    }


def _awards(room: RoomState, result: Json, seats: dict[int, int]) -> list[Json]:
    rounds, players = list(zip(room.rounds, room.seatings, strict=True)), result["players"]
    given = awards(room.feats, room.rules, rounds, result["winners"], players)
    for award in given:
        earners = dict.fromkeys(room.roster.today(players[index]).id for index in award["seats"])
        award |= {"players": list(earners), "seats": [seats[p] for p in earners if p in seats]}
    return given
