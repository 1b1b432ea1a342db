"""The coach: a player's costliest move of a round, and their best, from their views alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from unomesa.bots.base import turn_moves
from unomesa.bots.memory import Memory
from unomesa.coaching.hints import Advice, judge
from unomesa.coaching.reasons import Reason, reason_against
from unomesa.engine import Move, View

MOST_DECISIONS = 80  # of a longer round, the last ones
MISTAKE, PRAISE = 0.06, 0.12  # the least gaps worth a word, as shares of an even chance to win
_CERTAIN = 10.0  # more than any gap


@dataclass(frozen=True, slots=True)
class Decision:
    """What a seat saw and what it did. `step` is its place in the round."""

    step: int
    view: View
    move: Move


@dataclass(frozen=True, slots=True)
class Moment:
    """A decision beside its rival: the better move, or the tempting one that was not made."""

    decision: Decision
    verdict: Literal["good", "costly"]
    rival: Move
    advice: Advice  # for the better of the two
    gap: float

    @property
    def certain(self) -> bool:
        """Whether the better move wins whatever the others hold."""
        return self.gap == _CERTAIN


def is_choice(view: View) -> bool:
    """Whether the seat on turn has more than one thing it could do."""
    open_ = view.seat == view.turn and not view.finished  # or else the round is already won
    return open_ and (len(turn_moves(view)) > 1 or any(view.followers))


def review(decisions: Iterable[Decision]) -> list[Moment]:
    """The costliest move and then the best one, each only if there is a reason to give for it."""
    moments = sorted(_moments(decisions), key=lambda moment: -moment.gap)
    firsts = (next((m for m in moments if m.verdict == v), None) for v in ("costly", "good"))
    return [moment for moment in firsts if moment]


def _moments(decisions: Iterable[Decision]) -> Iterator[Moment]:
    memory = None
    for decision in decisions:
        memory = memory.follow(decision.view) if memory else Memory(decision.view)
        if moment := _moment(decision, memory):
            yield moment


def _moment(decision: Decision, memory: Memory) -> Moment | None:
    view, made = decision.view, replace(decision.move, uno=False)
    judged = judge(view, memory, made)
    good = made == judged.best or made in judged.winning
    better, worse = (made, judged.runner_up()) if good else (judged.best, made)
    if better is None or worse is None or worse in judged.winning:
        return None
    if judged.winning:
        if good and not view.left_after(made):
            return None  # anyone plays their last card
        gap, reason = _CERTAIN, Reason("certain_win" if view.left_after(better) else "go_out")
    else:
        gap = judged.worth[better] - judged.worth[worse]
        if gap * (view.players - len(view.out)) < (PRAISE if good else MISTAKE):
            return None
        if (found := reason_against(view, memory, better, worse)) is None:
            return None
        reason = found
    advice = Advice(better, reason, view.side)
    if good:
        return Moment(decision, "good", worse, advice, gap)
    return Moment(decision, "costly", better, advice, gap)
