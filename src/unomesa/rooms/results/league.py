"""A table's league, from its book."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import permutations

from unomesa.rooms.data import Json
from unomesa.rooms.results.book import Book, Line, counts, listed, tally

LISTED = 50  # matches in one reply
# Everyone starts with so many wins out of as many expected, so one lucky match tops no league.
PRIOR_WINS = 2.0
RECORDS = ("stack", "longest")


def league(
    book: Book, filed: Iterable[Json], period: str, now: float, before: int | None = None
) -> Json:
    """`period` is `2026-12`, `2026`, or empty for all time. Bots are played, but not ranked."""
    matches = book.matches(filed)
    people = {player for player, one in book.people.items() if not one["bot"]}

    def within(prefix: str) -> list[Json]:
        return [match for match in matches if match["day"].startswith(prefix)]

    chosen = within(period)
    counted = list(filter(counts, chosen))
    last_month = (book.day(now).replace(day=1) - timedelta(1)).isoformat()[:7]
    winners = [one for one in _ranking(book, within(last_month)) if one["wins"]]
    numbers = [match["number"] for match in chosen]
    earlier = chosen[: numbers.index(before)] if before in numbers else chosen
    return {
        "period": period,
        "months": sorted({match["day"][:7] for match in matches}, reverse=True),
        "champions": [one["player"] for one in winners if one["rating"] == winners[0]["rating"]],
        "people": [
            one | {"retired": player in book.retired}
            for player, one in book.people.items()
            if player in people
        ],
        "players": _ranking(book, chosen),
        "head_to_head": _head_to_head(counted, people),
        "records": _records(counted, people),
        "matches": [
            listed(match) | {"rounds": len(match["rounds"])}
            for match in earlier[: -LISTED - 1 : -1]
        ],
        "more": len(earlier) > LISTED,
    }


def _ranking(book: Book, matches: Sequence[Json]) -> list[Json]:
    lines = tally(matches)
    rows = [
        one | {"retired": player in book.retired} | _figures(lines[player])
        for player, one in book.people.items()
        if lines[player].matches and not one["bot"]
    ]
    return sorted(rows, key=lambda row: (-row["rating"], -row["wins"], row["average_place"]))


def _figures(line: Line) -> Json:
    shown = ("matches", "wins", "rounds_won", "streak", "best_streak")
    return {key: getattr(line, key) for key in shown} | {
        "rating": round((line.wins + PRIOR_WINS) / (line.expected + PRIOR_WINS), 2),
        "average_points": round(line.points / line.matches, 1),
        "average_place": round(line.places / line.matches, 2),
    }


def _head_to_head(matches: Iterable[Json], people: set[int]) -> list[Json]:
    met, beat = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    for match in matches:
        won = {match["players"][index] for index in match["winners"]}
        pairs = list(permutations(people.intersection(match["players"]), 2))
        met.update(pairs)
        beat.update(pair for pair in pairs if pair[0] in won and pair[1] not in won)
    return [
        {"player": one, "other": other, "matches": count, "wins": beat[one, other]}
        for (one, other), count in sorted(met.items())
    ]


def _records(matches: Iterable[Json], people: set[int]) -> list[Json]:
    best: dict[str, Json] = {}
    for match in matches:
        for feat in RECORDS:
            for player, count in match["feats"].get(feat, {}).items():
                if int(player) in people and count > best.get(feat, {}).get("count", 0):
                    who = {"player": int(player), "match": match["number"]}
                    best[feat] = {"record": feat, "count": count, **who}
    return list(best.values())
