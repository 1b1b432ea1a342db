"""Everyone adds their own hand. At the target the lowest wins, or whoever reached it leaves."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from unomesa.engine.house_rules.base import HouseRule, TeamsBySeat
from unomesa.engine.results import RoundResult


class Scoring(HouseRule):
    values = ("winner", "lowest", "elimination")
    changes_round = False
    lowest_leads = True

    def score(self, result: RoundResult, out: Collection[int], teams: TeamsBySeat) -> RoundResult:
        seats, target = range(len(result.scores)), self.rules.target
        gained = tuple(sum(result.counted[mate] for mate in team) for team in teams)
        scores = tuple(result.scores[seat] - result.gained[seat] + gained[seat] for seat in seats)
        result = replace(result, gained=gained, scores=scores)
        if target == 0:  # the one round's winner wins
            return result
        if self.value == "lowest":
            left = tuple(seat for seat in seats if scores[seat] == min(scores))
        else:
            left = tuple(seat for seat in seats if scores[seat] < target)
            leaving = tuple(seat for seat in seats if seat not in (*left, *out))
            result = replace(result, eliminated=leaving)
        settled = max(scores) >= target and left == teams[left[0]]
        return replace(result, match_winners=left if settled else ())
