"""The match also ends after so many rounds, unless the best score is shared."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from unomesa.engine.house_rules.base import HouseRule
from unomesa.engine.results import RoundResult


class Rounds(HouseRule):
    values = range(51)
    changes_round = False

    def score(self, result: RoundResult, out: Collection[int]) -> RoundResult:
        return self.as_last(result, out) if result.number >= self.rules.rounds else result

    def as_last(self, result: RoundResult, out: Collection[int]) -> RoundResult:
        """The score sheet of a round that ends the match if one player, or one team, leads."""
        leaders = self.rules.leaders(result.scores, (*out, *result.eliminated))
        tied = leaders != self.rules.team_of(leaders[0], len(result.scores))
        return result if result.match_winners or tied else replace(result, match_winners=leaders)
