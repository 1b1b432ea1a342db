"""Which of a player's decisions mattered most, judged from the views they had and nothing else.

A move is worth the share of imagined rounds that it wins: the hidden cards are dealt again in a way
that fits what the player had seen, and `normal` bots play on. Rival moves meet the same deals.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import Any, Literal

from unomesa.bots.base import turn_moves, with_uno
from unomesa.bots.beliefs import Beliefs
from unomesa.bots.hard import scores
from unomesa.bots.normal import NormalBot
from unomesa.engine import Move, Round, View

EFFORT = 240_000  # imagined moves for a whole review: a count, so that a seed reproduces it
MOMENTS = 3
MOST_DECISIONS = 40  # of a longer round, the last ones
_RIVALS = 3
_MOST_DEALS = 1_200
_LONGEST = 500  # moves: an imagined round that is still going goes to the smallest hand
_SETTING_UP = 12  # what laying out a position costs, in moves
_Z95 = 1.96


@dataclass(frozen=True, slots=True)
class Decision:
    """What a seat saw and what it did. `step` is its place in the round."""

    step: int
    view: View
    move: Move


@dataclass(frozen=True, slots=True)
class Moment:
    """A decision beside its best rival. Chances are of winning the round, in whole percent."""

    decision: Decision
    rival: Move
    chance: int
    rival_chance: int
    margin: int  # half of the 95% interval of the difference between the two
    deals: int

    @property
    def verdict(self) -> Literal["good", "costly", "close"]:
        """`close` whenever the interval leaves room for either move to be the better."""
        gain = self.chance - self.rival_chance
        return "close" if abs(gain) <= self.margin else "good" if gain > 0 else "costly"


def is_choice(view: View) -> bool:
    """Whether the seat on turn has more than one thing it could do."""
    open_ = view.seat == view.turn and not view.finished  # or else the round is already won
    return open_ and (len(turn_moves(view)) > 1 or any(view.followers))


def review(decisions: Sequence[Decision], seed: int = 0, effort: int = EFFORT) -> list[Moment]:
    """The few decisions where the choice changed the chances most, in the order of play."""
    chance = random.Random(seed)
    trials = [_Trial(decision, chance) for decision in decisions[-MOST_DECISIONS:]]
    for share, kept in ((0.3, 2 * MOMENTS), (0.2, MOMENTS)):
        for trial in trials:
            trial.run(share * effort / len(trials))
        trials = sorted(trials, key=lambda trial: -trial.stake())[:kept]
    moments = [trial.settle(0.5 * effort / len(trials)) for trial in trials]
    return sorted(moments, key=lambda moment: moment.decision.step)


class _Trial:
    """One decision's imagined rounds: for each move, whether it won each deal."""

    def __init__(self, decision: Decision, chance: random.Random) -> None:
        self._decision, self._chance = decision, chance
        self._beliefs = Beliefs(decision.view)
        self._made = replace(decision.move, uno=False)
        liking = {move: worth for move, worth in scores(decision.view).items() if move}
        liked = [*sorted(liking, key=lambda move: -liking[move]), *turn_moves(decision.view)]
        rivals = dict.fromkeys(replace(move, uno=False) for move in liked)
        rivals.pop(self._made, None)
        self._wins: dict[Move, list[bool]] = {m: [] for m in [self._made, *list(rivals)[:_RIVALS]]}

    def run(self, effort: float) -> None:
        view, spent = self._decision.view, 0
        for _ in range(_MOST_DEALS):
            position, luck = self._beliefs.sample(self._chance), self._chance.getrandbits(32)
            for move, wins in self._wins.items():
                won, cost = _play_out(view, position, move, luck)
                wins.append(won)
                spent += cost
            if spent >= effort:
                break

    def stake(self) -> float:
        made, rival = self._wins[self._made], self._wins[self._best_rival()]
        return abs(sum(made) - sum(rival)) / len(made)

    def settle(self, effort: float) -> Moment:
        # On new deals: the ones that singled this decision out would exaggerate it.
        rival = self._best_rival()
        self._wins = {self._made: [], rival: []}
        self.run(effort)
        made, other = self._wins.values()
        deals = len(made)
        chances = round(100 * sum(made) / deals), round(100 * sum(other) / deals)
        return Moment(self._decision, rival, *chances, ceil(100 * margin(made, other)), deals)

    def _best_rival(self) -> Move:
        return max(list(self._wins)[1:], key=lambda move: sum(self._wins[move]))


def margin(one: Sequence[bool], other: Sequence[bool]) -> float:
    """Half of a 95% interval for the difference of two win rates over the same deals.

    Two made-up deals, one won by each side alone, keep it wide when there are few real ones.
    """
    deals = len(one) + 2
    differing = sum(a != b for a, b in zip(one, other, strict=True)) + 2
    return _Z95 * sqrt(differing - (sum(one) - sum(other)) ** 2 / deals) / deals


def _play_out(view: View, position: dict[str, Any], move: Move, luck: int) -> tuple[bool, int]:
    assert view.seat is not None  # a spectator decides nothing
    round_ = Round.from_position(view.rules, position, random.Random(luck).shuffle)
    bot, moves = NormalBot(luck), _SETTING_UP
    round_.apply(view.seat, with_uno(view, move))
    while (turn := round_.turn) is not None and moves < _LONGEST and not round_.finished:
        round_.apply(*_next_move(round_, turn, bot))
        moves += 1
    seats = [seat for seat in range(view.players) if seat not in view.out]
    seats = [seat for seat in seats if seat not in round_.knocked_out]
    winner = round_.finished[0] if round_.finished else min(seats, key=round_.counts.__getitem__)
    # Asking every seat whether it jumps in makes each move cost more.
    cost = moves * (1 + view.players // 4 if view.rules.book.off_turn else 1)
    return winner in (view.seat, view.partner), cost


def _next_move(round_: Round, turn: int, bot: NormalBot) -> tuple[int, Move]:
    for seat in round_.off_turn_seats():
        if move := bot.choose(round_.view(seat, history=False)):
            return seat, move
    legal = round_.legal_moves(turn)
    # Most moves are forced, and a view costs more than the move does.
    if len(legal) == 1 and not round_.rules.book.following:
        return turn, legal[0].saying_uno() if _may_leave_one(round_, turn, legal[0]) else legal[0]
    return turn, bot.choose(round_.view(turn, history=False)) or legal[0]


def _may_leave_one(round_: Round, seat: int, move: Move) -> bool:
    return round_.counts[seat] == 2 or bool(move.card and move.card.effect.buries)
