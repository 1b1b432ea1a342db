"""From a match's rounds to who played it, who won, and in what place. Nothing else decides that."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from unomesa.engine import RoundResult, Rules
from unomesa.rooms.data import Json

Rounds = Sequence[tuple[RoundResult, Sequence[int]]]  # each with the players who finished it


@dataclass(slots=True)
class _Run:
    """How one player's match went."""

    score: int = 0
    last: int = -1  # the last round that they finished
    out: float = inf  # the round that eliminated them
    ending: tuple[float, ...] = ()  # of that last round: the lower, the better
    borrowed: bool = False  # they took over a seat, and have added nothing to its score


def earners(rules: Rules, rounds: Rounds, seats: Iterable[int]) -> list[int]:
    """Whose scores these seats have: a seat changes hands, but not what was won in it."""

    def earner(seat: int) -> int:
        held = [(result, players[seat]) for result, players in rounds if seat < len(players)]
        gains = [one for result, one in held if seat in _winners(rules, result)]
        return gains[-1] if gains and not rules.book.lowest_leads else held[-1][1]

    return [earner(seat) for seat in seats if seat < len(rounds[-1][1])]


def leaders(rules: Rules, rounds: Rounds) -> list[int]:
    """Who would be crowned on a scorepad, where people get up and keep their scores."""
    result, players = rounds[-1]
    if rules.teams:
        return [players[seat] for seat in rules.leaders(result.scores, result.eliminated)]
    runs = _runs(rules, rounds, by_seat=False)
    # Where the lowest score leads, leaving early earns nothing.
    eligible = players if rules.book.lowest_leads else list(runs)
    scores = [runs[one].score for one in eligible]
    out = [place for place, one in enumerate(eligible) if runs[one].out < inf]
    leading = rules.leaders(scores, out if len(out) < len(scores) else ())
    return [eligible[place] for place in leading]


def settle(
    rules: Rules,
    rounds: Rounds,
    winners: Sequence[int],
    *,
    by_seat: bool,
    walked_out: Iterable[Sequence[int]] = (),
) -> Json:
    """`players`, with the last round's first, and their `scores`, `places` and `winners`.

    With `by_seat`, a score stays with its seat. `walked_out` has the player, the seat and the round
    of each who left a round for another to finish.
    """
    runs = _runs(rules, rounds, by_seat=by_seat)
    for player, seat, number in walked_out:
        if number <= len(rounds) and player not in runs:
            before = rounds[number - 2][0].scores if number > 1 else ()
            runs[player] = _Run(before[seat] if seat < len(before) else 0)
    players = list(dict.fromkeys([*(rounds[-1][1] if rounds else ()), *runs]))

    def standing(run: _Run) -> tuple[Any, ...]:
        if rules.book.lowest_leads:
            return -min(run.out, run.last + 0.5), run.score, run.ending
        return run.borrowed, -run.score, -run.last, run.ending

    keys = [() if one in winners else standing(runs[one]) for one in players]
    return {
        "players": players,
        "scores": [runs[one].score for one in players],
        "places": ranked(keys),
        "winners": [place for place, one in enumerate(players) if one in winners],
    }


def ranked(keys: Sequence[Any]) -> list[int]:
    """Places from 1, the lowest key first. Equals share one, and none is skipped."""
    places = {key: place for place, key in enumerate(sorted(set(keys)), 1)}
    return [places[key] for key in keys]


def round_by_round(rules: Rules, rounds: Rounds, players: Sequence[int]) -> list[Json]:
    """As they are filed. A round names its players only if they are not the match's."""
    return [
        {"winners": _winners(rules, result), "scores": list(result.scores)}
        | ({"hands": list(result.counted)} if result.counted else {})
        | ({"players": list(seated)} if list(seated) != list(players) else {})
        for result, seated in rounds
    ]


def _winners(rules: Rules, result: RoundResult) -> list[int]:
    return list(rules.team_of(result.winner, len(result.scores)))


def _runs(rules: Rules, rounds: Rounds, *, by_seat: bool) -> dict[int, _Run]:
    runs: dict[int, _Run] = {}
    before: Sequence[int] = ()
    for number, (result, players) in enumerate(rounds):
        winners = _winners(rules, result)
        for seat, player in enumerate(players):
            if player not in runs:
                inherits = by_seat and seat < len(before) and before[seat] > 0
                runs[player] = _Run(borrowed=inherits)
            run = runs[player]
            if run.out == inf:
                run.score, run.last = result.scores[seat], number
                run.borrowed &= seat not in winners
                run.ending = _ending(result, rules.team_of(seat, len(players)))
                run.out = number if seat in result.eliminated else inf
        before = result.scores
    return runs


def _ending(result: RoundResult, team: Sequence[int]) -> tuple[float, ...]:
    """Going out sooner is better, then being knocked out later, then holding less."""
    gone, knocked = result.finished, result.knocked_out
    return (
        min((gone.index(seat) for seat in team if seat in gone), default=inf),
        min(len(knocked) - knocked.index(seat) if seat in knocked else 0 for seat in team),
        sum(result.counted[seat] for seat in team) if result.counted else 0,
    )
