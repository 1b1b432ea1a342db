"""What a contest came to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from unomesa.lab.contest import Contest
from unomesa.lab.tally import Estimate, Tally, mean, share


@dataclass(frozen=True, slots=True)
class Result:
    """The same seed gives the same result on any number of workers, but for `seconds`."""

    contest: Contest
    tally: Tally
    seconds: float  # play alone, without start-up or compiling

    @property
    def win_rates(self) -> list[Estimate]:
        """By seat. Partners each count their team's wins."""
        return [share(wins, self.tally.games) for wins in self.tally.wins]

    @property
    def round_length(self) -> Estimate:
        """Turn moves in a round."""
        return mean(self.tally.decisions, self.tally.decisions_squared, self.tally.rounds)

    @property
    def first_seat_advantage(self) -> Estimate:
        """The share of rounds that the seat after the dealer wins, less an even share."""
        even = float(self.tally.first_seat_due / self.tally.rounds)
        value, low, high = share(self.tally.first_seat_wins, self.tally.rounds)
        return Estimate(value - even, low - even, high - even)

    def to_dict(self) -> dict[str, Any]:
        """What `uno arena --json` prints."""
        contest, tally = self.contest, self.tally
        seats = zip(contest.names, tally.wins, self.win_rates, strict=True)
        return {
            "rounds": tally.rounds,
            "matches": tally.games if contest.matches else None,
            "decisions": tally.decisions,
            "seconds": self.seconds,
            "results": [
                {"bot": bot, "wins": wins, "win_rate": rate.value, "ci95": [rate.low, rate.high]}
                for bot, wins, rate in seats
            ],
            "round_length": _written(self.round_length),
            "first_seat_advantage": _written(self.first_seat_advantage),
            "blocked": tally.blocked,
            "seed": contest.seed,
            "engine": "kernel" if contest.compiled else "reference",
            "rules": contest.rules.to_dict(),
        }


def _written(estimate: Estimate) -> dict[str, Any]:
    return {"value": estimate.value, "ci95": [estimate.low, estimate.high]}
