"""A round robin: every pair of bots plays a balanced contest, and the results become ratings."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unomesa.lab.arena import plots
from unomesa.lab.arena.referee import BotFailed
from unomesa.lab.arena.results import Result
from unomesa.lab.arena.tally import Z95, Estimate, paired_share

ELO = 400 / math.log(10)  # points for each unit of log-odds


@dataclass(frozen=True)
class RoundRobin:
    """`results` has a contest for each pair of places in `names`. The two take alternate seats."""

    names: tuple[str, ...]
    results: dict[tuple[int, int], Result]
    seed: int

    def share(self, pair: tuple[int, int]) -> Estimate:
        """How often the first of the pair won."""
        result = self.results[pair]
        by_deal = Counter(game.deal for game in result.games if game.winners[0] % 2 == 0)
        squares, players = sum(n * n for n in by_deal.values()), len(result.contest.entrants)
        return paired_share(by_deal.total(), squares, result.contest.deals, players)

    @property
    def ratings(self) -> dict[str, Estimate]:
        """On Elo's scale, with an average of 0, the best first.

        They are the least-squares fit to each pair's log-odds, weighted by how sure those are.
        """
        size = len(self.names)
        information, pull = [[1 / size] * size for _ in range(size)], [0.0] * size
        for (one, other), result in self.results.items():
            margin = 0.5 / result.tally.games  # keeps a clean sweep's odds finite
            _, low, high = (_log_odds(rate, margin) for rate in self.share((one, other)))
            weight = (2 * Z95 / max(high - low, 1e-6)) ** 2
            lead = _log_odds(self.share((one, other)).value, margin)
            for row, column, sign in ((one, other, 1), (other, one, -1)):
                information[row][row] += weight
                information[row][column] -= weight
                pull[row] += sign * weight * lead
        rated = {}
        for place, line in enumerate(_inverse(information)):
            rating = ELO * math.fsum(a * b for a, b in zip(line, pull, strict=True))
            reach = ELO * Z95 * math.sqrt(max(line[place] - 1 / size, 0))
            rated[self.names[place]] = Estimate(rating, rating - reach, rating + reach)
        return dict(sorted(rated.items(), key=lambda item: -item[1].value))

    @property
    def faults(self) -> dict[str, int]:
        """How many games each bot lost by a fault."""
        faults = dict.fromkeys(self.names, 0)
        for pair, result in self.results.items():
            for place, count in enumerate(result.faults):
                faults[self.names[pair[place % 2]]] += count
        return faults

    @property
    def first_faults(self) -> list[BotFailed]:
        """The first of each bot that had any."""
        first: dict[int, BotFailed] = {}
        for pair, result in self.results.items():
            in_order = sorted(result.first_by_place.items(), key=lambda item: item[1].game)
            for place, fault in in_order:
                first.setdefault(pair[place % 2], fault)
        return [fault for _, fault in sorted(first.items())]

    def rows(self) -> list[dict[str, Any]]:
        """A row for each game, as `pandas.DataFrame` takes them."""
        pairs = enumerate(self.results.values())
        return [{"pair": pair, **row} for pair, result in pairs for row in result.rows()]

    def plot(self, path: str | Path | None = None) -> Any:
        """A Matplotlib figure of the ratings, saved if there is a path. It needs `plot`."""
        return plots.intervals(list(self.ratings.items()), "Elo", 0, path)

    def to_dict(self) -> dict[str, Any]:
        """What `uno arena --round-robin --json` prints."""
        played, faults = self.results.values(), self.faults
        return {
            "rounds": sum(result.tally.rounds for result in played),
            "decisions": sum(result.tally.decisions for result in played),
            "seconds": sum(result.seconds for result in played),
            "ratings": [
                {
                    "bot": bot,
                    "rating": rating.value,
                    "ci95": [rating.low, rating.high],
                    "faults": faults[bot],
                }
                for bot, rating in self.ratings.items()
            ],
            "pairs": [
                {"bots": [self.names[n] for n in pair], "win_rate": rate, "ci95": interval}
                for pair in self.results
                for rate, *interval in [self.share(pair)]
            ],
            "seed": self.seed,
            "rules": next(iter(played)).contest.rules.to_dict(),
        }


def _log_odds(rate: float, margin: float) -> float:
    rate = min(max(rate, margin), 1 - margin)
    return math.log(rate / (1 - rate))


def _inverse(matrix: list[list[float]]) -> list[list[float]]:
    """By Gauss-Jordan elimination, since the arena runs without NumPy."""
    size = len(matrix)
    rows = [[*row, *(float(n == place) for n in range(size))] for place, row in enumerate(matrix)]
    for place in range(size):
        pivot = [value / rows[place][place] for value in rows[place]]
        rows = [[a - row[place] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    return [row[size:] for row in rows]
