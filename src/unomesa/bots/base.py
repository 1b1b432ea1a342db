"""What a bot is, and the steps that all of ours share."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from typing import Protocol

from unomesa.engine import Card, Move, Verb, View
from unomesa.policy.bits import move_number


class Bot(Protocol):
    """Anything with this one method can take a seat."""

    def choose(self, view: View) -> Move | None:
        """One of `view.legal_moves`, perhaps with "Uno" or more cards. Off turn, None declines."""


class Seeded:
    """A bot that chooses partly by chance. The same seed and views give the same moves."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)


def turn_moves(view: View) -> list[Move]:
    """The legal moves other than `uno` and `catch`. Off turn, these are jump-ins."""
    return [move for move in view.legal_moves if move.is_turn_move]


def whole_moves(view: View) -> list[Move]:
    """The turn moves in the kernel's order, so that both break a tie alike, with longer plays."""
    moves = turn_moves(view)
    if len(moves) > 1:
        moves.sort(key=move_number)
    if not any(view.followers):
        return moves
    return [whole for move in moves for whole in (move, *_longer_plays(view, move))]


def _longer_plays(view: View, move: Move) -> Iterator[Move]:
    for tail in view.tails(move.card) if move.card else ():
        longer = []
        for place, last in enumerate(tail.cards):
            others = tail.cards[:place] + (() if tail.ordered else tail.cards[place + 1 :])
            longer.append((*others[: tail.most - 1], last))
            if not last.is_number:  # two of them may do what three do not
                longer.append((last,))
        yield from (move.followed_by(*c) for c in dict.fromkeys(longer) if tail.allows(c))


def with_uno(view: View, move: Move) -> Move:
    """The move, saying "Uno" if it leaves one card."""
    return move.saying_uno() if view.left_after(move) == 1 else move


def longest(view: View, move: Move, order: Callable[[Card], float] | None = None) -> Move:
    """The play with as many more cards as can go, sorted where they may come in any order."""
    tails = view.tails(move.card) if move.card else ()
    if not tails:
        return move
    tail = max(tails, key=lambda tail: tail.most)
    cards = tail.cards if tail.ordered or order is None else sorted(tail.cards, key=order)
    return move.followed_by(*cards[: tail.most])


def uno_or_catch(view: View) -> Move | None:
    """Say a forgotten "Uno" first; otherwise catch anyone but a partner."""
    if not view.exposed:
        return None
    calls = [move for move in view.legal_moves if move.verb is Verb.UNO]
    calls += [m for m in view.legal_moves if m.verb is Verb.CATCH and m.target != view.partner]
    return calls[0] if calls else None
