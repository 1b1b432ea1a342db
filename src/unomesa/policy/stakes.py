"""What a round's points mean for the match, beside winning the round.

`win_stake` is the worth of the rivals' points to a winner, and `loss_stake` the cost of a loser's
own. Each is in ONEs of a won round, for each TYPICAL points in a hand, and 0 in a single round.
"""

from __future__ import annotations

ONE = 120  # a trait's full value; small hand sizes divide it evenly
TYPICAL = 35  # points in a loser's hand


def win_stake_for(players: int, needed: int) -> int:
    """Points matter less to a seat that needs few more."""
    plenty = 2 * TYPICAL * (players - 1)
    return ONE * (players - 1) * max(0, min(needed, plenty)) // (players * plenty)


def loss_stake_for(players: int, rival_needs: int) -> int:
    """Where the winner scores them, a loser's points go to only one of its rivals."""
    return win_stake_for(players, rival_needs) // (players - 1) ** 2


def payoff(won: bool, points: float, win_stake: int, loss_stake: int) -> float:
    """`points` are a loser's own, or for a winner the average of the others'."""
    more = (points - TYPICAL) / (TYPICAL * ONE)
    return 1 + win_stake * more if won else -loss_stake * more
