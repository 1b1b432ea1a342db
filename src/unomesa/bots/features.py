"""A view as the numbers that `hard` reads. kernel/hard.py gets the same from the kernel's state."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from unomesa.bots.memory import Memory, color_before, tally
from unomesa.engine import Card, Cards, Move, View
from unomesa.engine.moves import CHALLENGE
from unomesa.engine.rulebook import Rulebook
from unomesa.policy import bits
from unomesa.policy.bits import NUMBER_OF, color_number, move_number
from unomesa.policy.clues import LONG_AGO, Rival
from unomesa.policy.sight import Sight, plays_again, switch_bits_of
from unomesa.policy.stakes import loss_stake_for, win_stake_for

_NO_THREAT = Rival(size=20)


class Seats(NamedTuple):
    """The table from one seat."""

    order: tuple[int, ...]  # those in play, in playing order from this one
    partner: int | None
    rivals: tuple[int, ...]


def seats_of(view: View) -> Seats:
    """Who sits where."""
    assert view.seat is not None  # a spectator has no moves
    return _seats(view.rules.book, view.seat, len(view.counts), view.direction, view.out)


@lru_cache(maxsize=1024)
def _seats(book: Rulebook, seat: int, players: int, direction: int, out: tuple[int, ...]) -> Seats:
    around = ((seat + step * direction) % players for step in range(players))
    order, team = tuple(other for other in around if other not in out), book.team_of(seat, players)
    partner = next((other for other in team if other != seat), None)
    return Seats(order, partner, tuple(other for other in order if other not in team))


def sight_of(view: View, memory: Memory) -> Sight:
    """A card of another edition counts as the nearest classic one, and a partner as no threat."""
    rules, (order, partner, rivals) = view.rules, seats_of(view)
    players = len(order)
    after, beyond = memory.rival(order[1]), order[2 % players]
    can_challenge = view.penalty and CHALLENGE in view.legal_moves
    return Sight(
        after,
        _NO_THREAT if beyond == partner else memory.rival(beyond),
        after if players == 2 else memory.rival(order[-1]),
        *_hand(view.hand),
        *memory.gone(view.discards),
        color_number(color_before(view, memory) if can_challenge else view.color),
        NUMBER_OF[view.drawn] if view.drawn else -1,
        view.penalty,
        players,
        min(map(view.counts.__getitem__, rivals)),
        *_rule_bits(rules.book, players),
        int(rules.draw4 == "challenge" and not view.penalty),
        *stakes(view),
    )


@lru_cache(maxsize=256)
def _rule_bits(book: Rulebook, players: int) -> tuple[int, int]:
    return plays_again(book.rules, players), switch_bits_of(book.rules)


def stakes(view: View) -> tuple[int, int]:
    """The seat's `win_stake` and `loss_stake`: see policy/stakes.py."""
    rules, match = view.rules, view.match
    if not (match and rules.target and view.seat is not None):
        return 0, 0
    players = view.players - len(view.out) + len(view.finished + view.knocked_out)
    if rules.book.lowest_leads:
        return (win_stake_for(players, LONG_AGO * players),) * 2
    own, team = match.scores[view.seat], rules.team_of(view.seat, view.players)
    best = max(score for seat, score in enumerate(match.scores) if seat not in team)
    goal, rivals_goal = (best + 1, own + 1) if match.last else (rules.target, rules.target)
    return win_stake_for(players, goal - own), loss_stake_for(players, rivals_goal - best)


def left_by(view: View, move: Move | None) -> list[Card]:
    """The hand that a move leaves, before any draw and before hands move."""
    return hand_without(view, move.cards if move else ())


def hand_without(view: View, cards: Cards) -> list[Card]:
    """The hand, less these cards and any that they take with them."""
    hand = list(view.hand)
    for card in cards:
        hand.remove(card)
    if cards and cards[0].effect.buries:
        return [card for card in hand if card.color is not cards[0].color]
    return hand


def as_one_card(view: View, sight: Sight, move: Move | None) -> tuple[Sight, int]:
    """Several cards are judged as the last of them, played from the hand that the others leave."""
    if move is None or (view.color_ends_turn and view.top.effect.roulette):
        return sight, bits.DRAW  # the base rules have nothing like these
    if not move.cards or (len(move.cards) == 1 and not move.cards[0].effect.buries):
        return sight, move_number(move)
    last = move.cards[-1]
    return Sight(*sight[:3], *_hand([*left_by(view, move), last]), *sight[8:]), NUMBER_OF[last]


def _hand(cards: Sequence[Card]) -> tuple[int, int, int, int, int]:
    once, twice, wilds, draw4s = tally(cards)
    return once, twice, len(cards), wilds, draw4s
