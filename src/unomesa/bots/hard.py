"""A policy learnt by self-play: small networks score each move by its traits. Pure Python."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from unomesa.bots import house
from unomesa.bots.base import uno_or_catch, whole_moves, with_uno
from unomesa.bots.features import as_one_card, sight_of
from unomesa.bots.forced_win import each_forced_win
from unomesa.bots.memory import Memory
from unomesa.engine import Move, Rules, View
from unomesa.engine.rulebook import Rulebook
from unomesa.kernel import is_base_round
from unomesa.policy.bits import card_of
from unomesa.policy.sight import Sight
from unomesa.policy.traits import (
    Scene,
    Traits,
    color_after,
    describe,
    describe_card,
    describe_color,
    describe_play,
    describe_scene,
    turn_after,
)
from unomesa.policy.weights import Networks, name_for, networks

FEW_CARDS, LONG_ROUND = 4, 300  # with more cards or events than these, it never holds a card back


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
        moves = options(view)
        if len(view.hand) == 1 and len(plays := [m for m in moves if m and m.cards]) == 1:
            return plays[0]  # it goes out
        if len(moves) == 1:
            return moves[0] and with_uno(view, moves[0])
        memory = self._remember(view)
        worths = _worths(view, memory, moves, self.recalls)
        places = sorted(range(len(moves)), key=worths.__getitem__, reverse=True)
        ranked = [moves[place] for place in places]
        best = next(each_forced_win(view, list(filter(None, ranked)), memory.known), ranked[0])
        return best and with_uno(view, best)

    def _remember(self, view: View) -> Memory:
        self._memory = self._memory.follow(view) if self._memory else Memory(view)
        return self._memory


def options(view: View) -> list[Move | None]:
    """What there is to choose from. None lets a jump-in go by."""
    moves = whole_moves(view)
    if len(moves) > 1:
        moves = _sensible(view, moves)
    return [*moves] if view.seat == view.turn else [*moves, None]


def _sensible(view: View, moves: list[Move]) -> list[Move]:
    if _has_base_rules(view.rules.book):
        return moves
    plays = [move for move in moves if move.cards]
    # Where hands move, hoarding cards to hand to someone can pay, and a round need never end.
    stalling = len(view.hand) > FEW_CARDS or len(view.history) > LONG_ROUND
    if stalling and plays and not view.penalty:
        moves = plays
    swaps = [move for move in plays if move.target is not None]
    if 0 < len(swaps) < len(plays):
        moves = [move for move in moves if not _is_needless_swap(view, move)]
    return moves


@lru_cache(maxsize=256)
def _has_base_rules(book: Rulebook) -> bool:
    """A rulebook is much quicker to look up than its rules."""
    return is_base_round(cast(Rules, book.rules))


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
    moves = moves or options(view)
    return dict(zip(moves, _worths(view, memory or Memory(view), moves, recall), strict=True))


def _worths(view: View, memory: Memory, moves: Sequence[Move | None], recall: bool) -> list[float]:
    sight = sight_of(view, memory)
    if _has_base_rules(view.rules.book):
        nets = networks(name_for(sight.players))
        return [nets.score(sums) for sums in _base_sums(nets, view, sight, moves)]
    nets, table = networks("house", name_for(sight.players)), house.Table(view, memory, recall)
    moment = nets.sums(vars(table.moment))
    sums = _base_sums(nets, view, sight, moves)
    worths = [nets.score(each, 1) for each in sums]
    return [
        worth + nets.score(each + nets.sums(traits, moment))
        for worth, each, traits in zip(worths, sums, table.describe(moves, worths), strict=True)
    ]


def _base_sums(nets: Networks, view: View, sight: Sight, moves: Sequence[Move | None]) -> list[int]:
    """What each move's traits in policy/traits.py add to the units. Moves share all they can."""
    lacks = describe_scene(sight, scene := Scene())
    shared, sums = nets.sums(vars(scene)), []
    by_card: dict[int, int] = {}
    by_color: dict[tuple[int, int], int] = {}
    by_number: dict[int, int] = {}
    for move in moves:
        seen, number = as_one_card(view, sight, move)
        if seen is not sight:  # several cards, so the hand is unlike any other move's
            describe(seen, lacks, number, traits := Traits())
            sums.append(nets.sums(vars(traits), shared))
            continue
        if number not in by_number:
            card = card_of(number)
            color, turn = color_after(sight, number), turn_after(sight, number)
            if card not in by_card:
                describe_card(sight, number, turn, traits := Traits())
                by_card[card] = nets.sums(vars(traits), shared)
            if (color, turn) not in by_color:
                describe_color(sight, lacks, color, turn, traits := Traits())
                by_color[color, turn] = nets.sums(vars(traits))
            describe_play(sight, lacks, number, color, turn, traits := Traits())
            by_number[number] = nets.sums(vars(traits), by_card[card] + by_color[color, turn])
        sums.append(by_number[number])
    return sums
