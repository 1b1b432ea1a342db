"""What a lone player has done, read from their table's book of results."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date

from unomesa.bots import LEVELS
from unomesa.engine.editions import EDITIONS
from unomesa.rooms.alone import daily, ladder
from unomesa.rooms.data import Json
from unomesa.rooms.results.book import Book, Line, counts, tally
from unomesa.rooms.seating.faces import COLORS

CHARTED = 100  # matches


def progress(book: Book, filed: Iterable[Json], player: int, today: date) -> Json:
    """`today` is by the player's own clock."""
    mine = [match for match in book.matches(filed) if counts(match) and player in match["players"]]
    matches, days = [], dict[str, Json]()
    for match in sorted(mine, key=lambda match: match["ended_at"] or 0):
        # Two copies of a table may each have had a first try.
        day = match.get("occasion", {}).get("day")
        if day is None or days.setdefault(day, match) is match:
            matches.append(match)
    passed = {match.get("occasion", {}).get("step") for match in matches if _won(match, player)}
    line = tally(matches)[player]
    return {
        **_totals(line),
        "streak": line.streak,
        "best_streak": line.best_streak,
        "by_level": _by(_level, LEVELS, matches, player),
        "by_box": _by(_box, EDITIONS, matches, player),
        "latest": [_totals(tally([match])[player]) for match in matches[-CHARTED:]],
        "ladder": [_step(place, step, passed) for place, step in enumerate(ladder.STEPS)],
        "daily": _daily(book, days, player, today),
        "solved": book.solved,
    }


def _won(match: Json, player: int) -> bool:
    return match["players"].index(player) in match["winners"]


def _level(match: Json) -> str | None:
    """The level of a match's strongest bot."""
    return max(filter(None, match["bots"]), key=LEVELS.index, default=None)


def _box(match: Json) -> str | None:
    return str(match["rules"]["edition"]) if match["rules"] else None


def _totals(line: Line) -> Json:
    return {"matches": line.matches, "wins": line.wins, "expected": round(line.expected, 2)}


def _by(
    kind: Callable[[Json], str | None], kinds: Iterable[str], matches: Sequence[Json], player: int
) -> list[Json]:
    groups = defaultdict(list)
    for match in matches:
        groups[kind(match)].append(match)
    return [{"name": one} | _totals(tally(groups[one])[player]) for one in kinds if one in groups]


def _step(place: int, step: ladder.Step, passed: Collection[str]) -> Json:
    return {
        **{key: getattr(step, key) for key in ("id", "name", "rounds", "head_start", "reward")},
        "brings": step.brings,
        "bot": step.bots[0],
        "face": place,
        "color": place % COLORS,
        "opponents": len(step.bots),
        "passed": step.id in passed,
    }


def _daily(book: Book, days: dict[str, Json], player: int, today: date) -> Json:
    """Days that have not come yet were played under a wrong clock, and break nothing."""
    runs: dict[int, int] = {}
    for number in sorted(date.fromisoformat(day).toordinal() for day in days):
        runs[number] = runs.get(number - 1, 0) + 1
    first = days.get(day := today.isoformat())
    return {
        "day": day,
        "tried": bool(first) or day in book.days_dealt,
        "result": first and daily.outcome(_won(first, player), first["rounds"][0]["hands"]),
        "hard": first and daily.by_hard(day),
        "streak": runs.get(today.toordinal()) or runs.get(today.toordinal() - 1, 0),
        "best_streak": max(runs.values(), default=0),
    }
