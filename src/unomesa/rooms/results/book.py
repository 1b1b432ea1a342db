"""A table's book of results, which every screen and file reads."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo

from unomesa.rooms.data import Json
from unomesa.rooms.results import filing
from unomesa.rooms.state import RoomState

RECENT_MATCHES = 30  # whose scores the standings list

_SHOWN = (
    *("number", "ended_at", "day", "struck", "real_cards", "target", "scoring"),
    *("players", "names", "bots", "scores", "places", "winners", "head_starts"),
)


class Book:
    """A result is filed as it was played. This reads it with today's people, dates and strikes.

    It holds nothing that a later change at the table could touch. With no `zone`, days are this
    machine's.
    """

    def __init__(self, room: RoomState, zone: tzinfo | None = UTC) -> None:
        roster = room.roster
        self.people: dict[int, Json] = {
            one.id: {
                "player": one.id,
                "name": one.name,
                "bot": one.bot,
                "face": max(one.face, 0),
                "color": max(one.color, 0),
            }
            for one in roster.everyone()
        }
        self.retired = {one.id for one in roster.everyone() if one.gone and not one.awaited}
        self.scoring, self.solved, self.days_dealt = (
            room.rules.scoring,
            room.solved,
            room.days_dealt,
        )
        self.zone, self.filed_seq, self.next_player = zone, room.filed_seq, roster.next_id
        self._merged, self._seats = dict(roster.merged), list(roster.seats)
        self._struck, self._days = set(room.struck), dict(room.days)
        going_on = room.rounds and room.status != "finished"
        self.going_on = [self.read(filing.result_of(room))] if going_on else []

    def person(self, player: int) -> int:
        """Who a player is today."""
        return self._merged.get(player, player)

    def day(self, at: float) -> date:
        """By the clocks of that day, and not today's."""
        return datetime.fromtimestamp(at, self.zone).date()

    def read(self, summary: Json) -> Json:
        """One result. `dated` is its day if someone named that."""
        match = filing.renumbered(filing.upgraded(summary), self.person)
        number, players = match["number"], match["players"]
        dated = self._days.get(number) or match.get("dated")
        names = [
            self.people[player]["name"] if player in self.people else name
            for player, name in zip(players, match["names"], strict=True)
        ]
        return match | {
            "names": names,
            "dated": dated,
            "day": dated or (match["ended_at"] and self.day(match["ended_at"]).isoformat()),
            "struck": number in self._struck,
            "rounds": [{"players": players} | one for one in match["rounds"] or ()],
        }

    def matches(self, filed: Iterable[Json]) -> list[Json]:
        """In the order in which they were played."""
        read = map(self.read, filed)
        return sorted(read, key=lambda match: (match["day"], match["ended_at"], match["number"]))

    def standings(self, filed: Iterable[Json]) -> Json:
        """The totals, best first, and the scores of the latest matches and of the one going on."""
        past = self.matches(filed)
        # A match is struck only from the league.
        lines = tally(match | {"struck": False} for match in (*past, *self.going_on))
        seated = map(self.person, self._seats)
        players = [
            self.people[player]
            | {"matches": line.matches, "matches_won": line.wins, "rounds_won": line.rounds_won}
            for player in dict.fromkeys([*seated, *lines])
            if player in self.people
            for line in [lines[player]]
        ]
        players.sort(key=lambda one: (-one["matches_won"], -one["rounds_won"]))
        latest = [*past[-RECENT_MATCHES:], *self.going_on]
        matches = [listed(match) | {"rounds": _named_rounds(match)} for match in latest]
        return {"players": players, "matches": matches}


@dataclass(slots=True)
class Line:
    """One player's totals."""

    matches: int = 0
    wins: int = 0
    expected: float = 0.0  # the wins that pure luck would have given them
    points: int = 0
    places: int = 0
    rounds_won: int = 0
    streak: int = 0
    best_streak: int = 0


def counts(match: Json) -> bool:
    """Whether a match counts towards wins and losses."""
    return bool(match["winners"]) and not _left_out(match)


def _left_out(match: Json) -> bool:
    return bool(match["struck"] or match.get("occasion", {}).get("retry"))


def tally(matches: Iterable[Json]) -> defaultdict[int, Line]:
    """Everyone's totals, from matches that a book has read."""
    lines: defaultdict[int, Line] = defaultdict(Line)
    for match in matches:
        for one in () if _left_out(match) else match["rounds"]:
            for seat, player in enumerate(one["players"]):
                lines[player].rounds_won += seat in one["winners"]
        if not counts(match):
            continue
        seats = max((len(one["players"]) for one in match["rounds"]), default=0)
        for index, player in enumerate(match["players"]):
            line, won = lines[player], index in match["winners"]
            line.matches += 1
            line.wins += won
            line.expected += len(match["winners"]) / (seats or len(match["players"]))
            line.points += match["scores"][index]
            line.places += match["places"][index]
            line.streak = line.streak + 1 if won else 0
            line.best_streak = max(line.best_streak, line.streak)
    return lines


def has_record(match: Json) -> bool:
    """Whether its deals and moves are in this table's log."""
    return not match.get("real_cards") and match.get("recorded", True)


def listed(match: Json) -> Json:
    """What a reply says of any match. `kept` says how much more there is to see of it."""
    kept = "pad" if "pad" in match else "record" if has_record(match) else None
    return {key: match[key] for key in _SHOWN if key in match} | {"kept": kept}


def _named_rounds(match: Json) -> list[Json]:
    names = dict(zip(match["players"], match["names"], strict=True))
    return [one | {"names": [names[p] for p in one["players"]]} for one in match["rounds"]]
