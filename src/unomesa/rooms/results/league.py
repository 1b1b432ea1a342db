"""A table's league, from the summaries of its matches."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import permutations
from typing import Any

from unomesa.text import name_key
from unomesa.text.bot_names import BOT_NAMES

Json = dict[str, Any]

LISTED = 50  # matches in one reply
# Everyone starts with so many wins out of as many expected, so one lucky match tops no league.
PRIOR_WINS = 2.0
RECORDS = ("stack", "longest")


@dataclass(slots=True)
class _Line:
    matches: int = 0
    wins: int = 0
    expected: float = 0.0  # the wins that pure luck would have given them
    rounds_won: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def rating(self) -> float:
        return round((self.wins + PRIOR_WINS) / (self.expected + PRIOR_WINS), 2)


@dataclass(slots=True)
class League:
    """`people` are those whom the table knows, each with a `player` and a `name`. No bot is."""

    people: Sequence[Json]
    struck: Collection[int]
    utc_offset: int = 0  # in minutes: it says where one month ends

    def report(
        self, matches: Sequence[Json], period: str, now: float, before: int | None = None
    ) -> Json:
        """`period` is `2026-12`, `2026`, or empty for all time."""
        months = [self._day(match["ended_at"]).isoformat()[:7] for match in matches]

        def within(prefix: str) -> list[Json]:
            return [one for one, at in zip(matches, months, strict=True) if at.startswith(prefix)]

        chosen = within(period)
        last_month = (self._day(now).replace(day=1) - timedelta(1)).isoformat()[:7]
        last = self._lines(within(last_month))
        best = max((line.rating for line in last.values() if line.wins), default=None)
        played = (match for match in chosen if match["rounds"])
        earlier = [match for match in played if before is None or match["number"] < before]
        return {
            "period": period,
            "months": sorted(set(months), reverse=True),
            "champions": [one for one, line in last.items() if line.wins and line.rating == best],
            "players": self._players(self._lines(chosen)),
            "head_to_head": self._head_to_head(chosen),
            "records": self._records(chosen),
            "matches": [self._listed(match) for match in earlier[: -LISTED - 1 : -1]],
            "more": len(earlier) > LISTED,
        }

    def _day(self, at: float) -> date:
        return datetime.fromtimestamp(at + 60 * self.utc_offset, UTC).date()

    def _counted(self, matches: Iterable[Json]) -> Iterator[tuple[Json, dict[int, int]]]:
        """The matches that count, each with the person that each of its players is."""
        known = {one["player"] for one in self.people}
        named = {name_key(one["name"]): one["player"] for one in self.people}
        for name in BOT_NAMES:
            named.pop(name_key(name), None)
        for match in matches:
            if match["winners"] and match["number"] not in self.struck:
                # In the first release, whoever left and came back got a new number.
                people = {
                    player: player if player in known else named.get(name_key(name))
                    for player, name in zip(match["players"], match["names"], strict=True)
                }
                yield match, {player: one for player, one in people.items() if one is not None}

    def _lines(self, matches: Iterable[Json]) -> dict[int, _Line]:
        lines: dict[int, _Line] = defaultdict(_Line)
        for match, people in self._counted(matches):
            won = [match["players"][seat] for seat in match["winners"]]
            for player, person in people.items():
                line = lines[person]
                line.matches += 1
                line.wins += player in won
                line.expected += len(won) / len(match["players"])
                line.streak = line.streak + 1 if player in won else 0
                line.best_streak = max(line.best_streak, line.streak)
            for round_ in match["rounds"]:
                players = round_.get("players", match["players"])
                for seat in round_["winners"]:
                    if players[seat] in people:
                        lines[people[players[seat]]].rounds_won += 1
        return lines

    def _players(self, lines: dict[int, _Line]) -> list[Json]:
        shown = ("rating", "matches", "wins", "rounds_won", "streak", "best_streak")
        rows = [
            one | {key: getattr(lines[one["player"]], key) for key in shown}
            for one in self.people
            if one["player"] in lines
        ]
        return sorted(rows, key=lambda row: (-row["rating"], -row["wins"], -row["rounds_won"]))

    def _head_to_head(self, matches: Iterable[Json]) -> list[Json]:
        met, beat = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
        for match, people in self._counted(matches):
            won = {people.get(match["players"][seat]) for seat in match["winners"]}
            pairs = list(permutations(people.values(), 2))
            met.update(pairs)
            beat.update(pair for pair in pairs if pair[0] in won and pair[1] not in won)
        return [
            {"player": one, "other": other, "matches": count, "wins": beat[one, other]}
            for (one, other), count in sorted(met.items())
        ]

    def _records(self, matches: Iterable[Json]) -> list[Json]:
        best: dict[str, Json] = {}
        for match, people in self._counted(matches):
            for feat in RECORDS:
                for player, count in match.get("feats", {}).get(feat, {}).items():
                    if int(player) in people and count > best.get(feat, {}).get("count", 0):
                        who = {"player": people[int(player)], "match": match["number"]}
                        best[feat] = {"record": feat, "count": count, **who}
        return list(best.values())

    def _listed(self, match: Json) -> Json:
        return {
            **{key: match[key] for key in ("number", "ended_at", "players", "names", "winners")},
            "rounds": len(match["rounds"]),
            "scores": _last_scores(match),
            "real_cards": match.get("real_cards", False),
            "struck": match["number"] in self.struck,
        }


def _last_scores(match: Json) -> list[int | None]:
    last = match["rounds"][-1]
    scores = dict(zip(last.get("players", match["players"]), last["scores"], strict=True))
    return [scores.get(player) for player in match["players"]]
