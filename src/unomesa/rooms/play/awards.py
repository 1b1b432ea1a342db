"""What people did in a match besides scoring, counted from its finished rounds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from unomesa.engine import Event, RoundResult, Rules, events
from unomesa.rooms.play.feed import Seating

Feats = dict[str, dict[str, int]]
"""Each feat's count for each player, whose number is text because this is stored as JSON."""

_AWARDED = ("swallowed", "stack", "catches")
_BEST_ONLY = ("stack", "longest")  # the others add up


def count_round(
    feats: Feats, happened: Sequence[Event], moves: int, players: Sequence[int]
) -> Feats:
    """`feats` with one more round. The winner is credited with its length, as `longest`."""
    counted = {feat: Counter(counts) for feat, counts in feats.items()}
    for feat, seat, count in _feats(happened, moves):
        counts, player = counted.setdefault(feat, Counter()), str(players[seat])
        so_far = counts[player]
        counts[player] = max(so_far, count) if feat in _BEST_ONLY else so_far + count
    return {feat: dict(counts) for feat, counts in counted.items()}


def awards(
    feats: Feats,
    rules: Rules,
    rounds: Sequence[tuple[RoundResult, Seating]],
    winners: Sequence[int],
    players: Sequence[int],
) -> list[dict[str, Any]]:
    """Each award that one of these players has earned, with their places in that list."""
    given = []
    for feat in _AWARDED:
        counts = feats.get(feat, {})
        best = max(counts.values(), default=0)
        seats = [seat for seat, player in enumerate(players) if counts.get(str(player)) == best]
        if best and seats:
            given.append({"award": feat, "seats": seats, "count": best})
    behind = {seat: _furthest_behind(players[seat], rules, rounds) for seat in winners}
    if most := max(behind.values(), default=0):
        seats = [seat for seat in winners if behind[seat] == most]
        given.append({"award": "comeback", "seats": seats, "count": most})
    return given


def _feats(happened: Sequence[Event], moves: int) -> Iterator[tuple[str, int, int]]:
    last_player, pending = None, 0
    for event in happened:
        match event:
            case events.Played(seat=seat):
                last_player = seat
            case events.PenaltyFaced(penalty=penalty):
                if 0 < pending < penalty and last_player is not None:
                    yield "stack", last_player, penalty
                pending = penalty
            case events.Drew(seat=seat, count=count, reason=reason) if reason != "turn":
                yield "swallowed", seat, count
                pending = pending if reason == "caught" else 0
            case events.Caught(by=by):
                yield "catches", by, 1
            case events.RoundEnded(winner=winner):
                yield "longest", winner, moves


def _furthest_behind(
    player: int, rules: Rules, rounds: Sequence[tuple[RoundResult, Seating]]
) -> int:
    gaps = (
        result.scores[rules.ranking(result.scores)[0]]
        - result.scores[seating.players.index(player)]
        for result, seating in rounds
        if player in seating.players
    )
    return max(map(abs, gaps), default=0)
