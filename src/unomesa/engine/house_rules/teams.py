"""Each seat shares its score with the seat opposite."""

from __future__ import annotations

from unomesa.engine.errors import BadRules
from unomesa.engine.house_rules.base import HouseRule


class Teams(HouseRule):
    def check_seats(self, players: int) -> None:
        if players < 4 or players % 2:
            message = f"teams need an even number of players, four or more, not {players}"
            raise BadRules(message, "teams_need_pairs", players=players)

    def partners(self, seat: int, players: int) -> tuple[int, ...]:
        half = players // 2
        return (seat + half if seat < half else seat % half,)
