"""A hint: the move that `hard` would make, and a true reason for it, from one seat's view."""

from __future__ import annotations

from dataclasses import dataclass, replace

from unomesa.bots.base import with_uno
from unomesa.bots.forced_win import forced_wins
from unomesa.bots.hard import options, scores
from unomesa.bots.memory import Memory
from unomesa.coaching.reasons import Reason, reason_for
from unomesa.engine import Move, Side, Verb, View
from unomesa.engine.moves import UNO


@dataclass(frozen=True, slots=True)
class Advice:
    """What to do, and why."""

    move: Move
    reason: Reason
    side: Side | None = None  # which names the colours


@dataclass(frozen=True, slots=True)
class Judgement:
    """What `hard` makes of a choice. None is letting a jump-in go by."""

    worth: dict[Move | None, float]  # in rounds won
    winning: list[Move]  # whatever the others hold
    best: Move | None

    def runner_up(self) -> Move | None:
        """The best of the other plays, if any."""
        others = [move for move in self.worth if move and move.cards and move != self.best]
        return max(others, key=self.worth.__getitem__, default=None)


def judge(view: View, memory: Memory, also: Move | None = None) -> Judgement:
    """`also` is weighed too, though `hard` may never consider it."""
    considered = options(view)
    moves = [*considered, also] if also and also not in considered else considered
    worth = scores(view, memory, moves)
    winning = forced_wins(view, [move for move in moves if move], memory.known)
    return Judgement(worth, winning, max(winning or considered, key=worth.__getitem__))


def advise(view: View) -> Advice | None:
    """None when there is nothing to decide. It never points out a catch: noticing is the game."""
    if UNO in view.legal_moves:
        return Advice(UNO, Reason("say_uno"))
    view = replace(view, legal_moves=tuple(m for m in view.legal_moves if m.verb is not Verb.CATCH))
    if not view.legal_moves:
        return None
    judged = judge(view, memory := Memory(view))
    if (move := judged.best) is None:
        return None
    reason = reason_for(view, memory, move, judged.runner_up(), wins=move in judged.winning)
    return Advice(with_uno(view, move), reason, view.side)
