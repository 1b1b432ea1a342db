"""What a contest came to."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from unomesa.lab.arena import plots
from unomesa.lab.arena.contest import Contest, Game
from unomesa.lab.arena.referee import BotFailed
from unomesa.lab.arena.tally import Estimate, Tally, mean, paired_share, share


@dataclass(frozen=True, slots=True)
class Result:
    """The same seed gives the same result on any number of workers, but for `seconds`."""

    contest: Contest
    tally: Tally
    seconds: float  # play alone, without start-up or compiling
    games: list[Game] = field(default_factory=list, repr=False)  # if they were kept
    first_by_place: dict[int, BotFailed] = field(default_factory=dict, repr=False)

    @property
    def faults(self) -> list[int]:
        """How many games each bot lost by a fault, as they were lined up."""
        return self.tally.faults

    @property
    def first_faults(self) -> list[BotFailed]:
        """The first of each bot that had any."""
        return [fault for _, fault in sorted(self.first_by_place.items())]

    @property
    def win_rates(self) -> list[Estimate]:
        """As the bots were lined up. Partners each count their team's wins."""
        if self.contest.balanced:
            sums = zip(self.tally.wins, self.tally.wins_squared, strict=True)
            return [paired_share(*won, self.contest.deals, self.contest.turns) for won in sums]
        return [share(wins, self.tally.games) for wins in self.tally.wins]

    @property
    def round_length(self) -> Estimate:
        """Turn moves in a round."""
        tally = self.tally
        return self._widened(mean(tally.decisions, tally.decisions_squared, tally.rounds))

    @property
    def first_seat_advantage(self) -> Estimate:
        """The share of rounds that the seat after the dealer wins, less an even share."""
        even = float(self.tally.first_seat_due / self.tally.rounds)
        value, low, high = share(self.tally.first_seat_wins, self.tally.rounds)
        return self._widened(Estimate(value - even, low - even, high - even))

    def _widened(self, estimate: Estimate) -> Estimate:
        """The games of one deal resemble each other, so they count as one."""
        if not self.contest.balanced:
            return estimate
        (value, low, high), wider = estimate, self.contest.turns**0.5
        return Estimate(value, value - wider * (value - low), value + wider * (high - value))

    def rows(self) -> list[dict[str, Any]]:
        """A row for each game, as `pandas.DataFrame` takes them."""
        if not self.contest.keeps_games:
            raise ValueError("the games were not kept: run the contest with rows=True")
        names, timed = self.contest.names, self.contest.time_limit is not None
        return [
            {
                "game": game.number,
                "deal": game.deal,
                "dealer": game.deal % len(names),
                **{f"seat_{seat}": names[bot] for seat, bot in enumerate(game.seating)},
                "winner": names[game.winners[0]],
                "winner_seat": game.seating.index(game.winners[0]),
                "rounds": game.rounds,
                "decisions": game.decisions,
                **({"fault": "" if game.fault is None else names[game.fault]} if timed else {}),
            }
            for game in self.games
        ]

    def plot(self, path: str | Path | None = None) -> Any:
        """A Matplotlib figure of the win rates, saved if there is a path. It needs `plot`."""
        rates = [Estimate(*(100 * part for part in rate)) for rate in self.win_rates]
        even = sum(rate.value for rate in rates) / len(rates)
        return plots.intervals(list(zip(self.contest.names, rates, strict=True)), "%", even, path)

    def to_dict(self) -> dict[str, Any]:
        """What `uno arena --json` prints."""
        contest, tally = self.contest, self.tally
        seats = zip(contest.names, tally.wins, self.win_rates, self.faults, strict=True)
        return {
            "rounds": tally.rounds,
            "matches": tally.games if contest.matches else None,
            "decisions": tally.decisions,
            "seconds": self.seconds,
            "results": [
                {
                    "bot": bot,
                    "wins": wins,
                    "win_rate": rate.value,
                    "ci95": [rate.low, rate.high],
                    "faults": faults,
                }
                for bot, wins, rate, faults in seats
            ],
            "round_length": _written(self.round_length),
            "first_seat_advantage": _written(self.first_seat_advantage),
            "blocked": tally.blocked,
            "balanced": contest.balanced,
            "seed": contest.seed,
            "engine": "kernel" if contest.compiled else "reference",
            "rules": contest.rules.to_dict(),
        }


def _written(estimate: Estimate) -> dict[str, Any]:
    return {"value": estimate.value, "ci95": [estimate.low, estimate.high]}
