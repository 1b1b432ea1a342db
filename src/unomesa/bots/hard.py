"""A policy learnt by self-play: small networks score each move by its traits. Pure Python."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter

from unomesa.bots import house
from unomesa.bots.base import uno_or_catch, whole_moves, with_uno
from unomesa.bots.features import as_one_card, sight_of
from unomesa.bots.forced_win import forced_wins
from unomesa.bots.memory import Memory
from unomesa.engine import Move, View
from unomesa.kernel import is_base_round
from unomesa.policy.traits import SCENE, TRAITS, Scene, Traits, describe, describe_scene
from unomesa.policy.weights import SCORE_ONE, name_for, network

FEW_CARDS, LONG_ROUND = 4, 300  # with more cards or events than these, it never holds a card back

_SCENE, _TRAITS = attrgetter(*SCENE), attrgetter(*TRAITS)


class HardBot:
    """Makes the move with the best score. It needs no chance, so the seed changes nothing."""

    recalls = False  # whether it weighs the very cards that it has seen go into another hand

    def __init__(self, seed: int | None = None) -> None:
        self._memory: Memory | None = None  # it only saves reading a history again

    def choose(self, view: View) -> Move | None:
        """The best move; off turn, a call or a jump-in that is worth making."""
        if call := uno_or_catch(view):
            return call
        if not view.legal_moves:
            return None
        if len(moves := options(view)) == 1:
            return moves[0] and with_uno(view, moves[0])
        memory = self._remember(view)
        worth = scores(view, memory, moves, recall=self.recalls)
        winning = forced_wins(view, [move for move in worth if move], memory.known)
        best = max(winning or worth, key=worth.__getitem__)
        return best and with_uno(view, best)

    def _remember(self, view: View) -> Memory:
        self._memory = self._memory.follow(view) if self._memory else Memory(view)
        return self._memory


def options(view: View) -> list[Move | None]:
    """What there is to choose from. None lets a jump-in go by."""
    moves = list(whole_moves(view))
    # Where hands move, hoarding cards to hand to someone can pay, and a round need never end.
    stalling = len(view.hand) > FEW_CARDS or len(view.history) > LONG_ROUND
    if stalling and not (view.penalty or is_base_round(view.rules)):
        moves = [move for move in moves if move.cards] or moves
    if any(move.cards and move.target is None for move in moves):
        moves = [move for move in moves if not _is_needless_swap(view, move)]
    return [*moves, *[None] * (view.seat != view.turn)]


def _is_needless_swap(view: View, move: Move) -> bool:
    """A swap for a larger hand, or a partner's smaller one. Training sees too few to learn it."""
    if move.target is None:
        return False
    smaller = view.left_after(move) - view.counts[move.target]
    return smaller < 0 or (smaller > 0 and move.target == view.partner)


def scores(
    view: View,
    memory: Memory | None = None,
    moves: Sequence[Move | None] = (),
    *,
    recall: bool = False,
) -> dict[Move | None, float]:
    """Each option, or else each of `moves`, and its worth in rounds won. Only the gaps count."""
    memory = memory or Memory(view)
    sight, scene, moves = sight_of(view, memory), Scene(), moves or options(view)
    lacks, rows = describe_scene(sight, scene), []
    for move in moves:
        seen, number = as_one_card(view, sight, move)
        describe(seen, lacks, number, traits := Traits())
        rows.append(_TRAITS(traits))
    base = network(name_for(sight.players))
    shared = base.sums(_SCENE(scene))
    worths = [base.score(shared + base.sums(row, len(SCENE))) / SCORE_ONE for row in rows]
    if not is_base_round(view.rules):
        extra = network("house")
        shared = extra.sums(_SCENE(scene))
        more = house.rows(view, memory, moves, worths, recall=recall)
        for place, (row, rest) in enumerate(zip(rows, more, strict=True)):
            worths[place] += extra.score(shared + extra.sums(row + rest, len(SCENE))) / SCORE_ONE
    return dict(zip(moves, worths, strict=True))
