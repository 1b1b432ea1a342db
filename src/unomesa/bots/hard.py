"""A policy tuned by self-play: it scores each move by its traits. Pure Python."""

from __future__ import annotations

from collections.abc import Iterator
from operator import attrgetter, mul

from unomesa.bots import house
from unomesa.bots.base import turn_moves, uno_or_catch, with_uno
from unomesa.bots.memory import Memory
from unomesa.engine import Move, Verb, View
from unomesa.engine.cards import buried_by
from unomesa.kernel.bits import NUMBER_OF, color_number, move_number, once_and_twice
from unomesa.kernel.traits import TRAITS, Sight, Traits, describe, plays_again
from unomesa.kernel.weights import SCORE_ONE, weights_for

_VALUES = attrgetter(*TRAITS)


class HardBot:
    """Makes the move with the best score. It needs no chance, so the seed changes nothing."""

    def __init__(self, seed: int | None = None) -> None:
        pass

    def choose(self, view: View) -> Move | None:
        """The best move; off turn, a call or a jump-in that is worth making."""
        if call := uno_or_catch(view):
            return call
        moves = turn_moves(view)
        if view.seat != view.turn:
            moves = [move for move in moves if house.is_worth_jumping_in(view, move)]
        if not moves:
            return None
        if len(moves) == 1 and not any(view.followers):
            return with_uno(view, moves[0])
        worth = scores(view)
        wanted = (move for move in worth if view.seat == view.turn or move in moves)
        return with_uno(view, max(wanted, key=worth.__getitem__))


def scores(view: View) -> dict[Move, float]:
    """Each legal turn move, several-card plays too, and its worth. Only the gaps mean anything."""
    if view.seat is None:
        return {}
    memory = Memory(view)
    sight = _look(view, view.seat, memory)
    weights = weights_for(view.players - len(view.out))
    worth = {}
    for move in _candidates(view):
        traits = Traits()
        describe(*_as_one_card(view, sight, move), traits)
        learnt = sum(map(mul, _VALUES(traits), weights)) / SCORE_ONE
        worth[move] = learnt + house.bonus(view, memory, move)
    return worth


def _candidates(view: View) -> Iterator[Move]:
    """In the kernel's order, so that both break a tie alike."""
    for move in sorted(turn_moves(view), key=move_number):
        yield move
        for tail in view.tails(move.card) if move.card else ():
            for place, last in enumerate(tail.cards):
                others = tail.cards[:place] + (() if tail.ordered else tail.cards[place + 1 :])
                if tail.allows(added := (*others[: tail.most - 1], last)):
                    yield move.followed_by(*added)


def _as_one_card(view: View, sight: Sight, move: Move) -> tuple[Sight, int]:
    """Several cards are judged as the last of them, played from the hand that the others leave."""
    under = move.cards[:-1] or (buried_by(move.card, view.hand) if move.card else ())
    if not under:
        return sight, move_number(move)
    hand = list(view.hand)
    for card in under:
        hand.remove(card)
    held, twice = once_and_twice(hand)
    return sight._replace(held=held, held_twice=twice, size=len(hand)), NUMBER_OF[move.cards[-1]]


def _look(view: View, seat: int, memory: Memory) -> Sight:
    rules, after = view.rules, view.next_seat(seat)
    can_challenge = any(move.verb is Verb.CHALLENGE for move in view.legal_moves)
    players = view.players - len(view.out)
    return Sight(
        *once_and_twice(view.hand),
        len(view.hand),
        *once_and_twice(view.discards),
        color=color_number(memory.color_before if can_challenge else view.color),
        drawn=NUMBER_OF[view.drawn] if view.drawn else 0,
        penalty=view.penalty,
        again=plays_again(players, rules.two_player_reverse_skips, rules.draw4_skips),
        can_bluff=rules.draw4 == "challenge" and not view.penalty,
        after=memory.rival(after),
        beyond=house.as_opponent(view, memory, view.next_seat(after)),
        before=memory.rival(view.next_seat(seat, -view.direction)),
    )
