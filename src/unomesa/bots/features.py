"""A view as the numbers that `hard` reads. kernel/hard.py gets the same from the kernel's state."""

from __future__ import annotations

from collections.abc import Sequence

from unomesa.bots.memory import Memory, color_before
from unomesa.engine import Card, Move, Verb, View
from unomesa.engine.cards import buried_by
from unomesa.policy import bits
from unomesa.policy.bits import NUMBER_OF, color_number, move_number
from unomesa.policy.clues import LONG_AGO, Rival
from unomesa.policy.sight import Sight, plays_again, switch_bits_of
from unomesa.policy.stakes import loss_stake_for, win_stake_for

_NO_THREAT = Rival(size=20)


def sight_of(view: View, memory: Memory) -> Sight:
    """A card of another edition counts as the nearest classic one, and a partner as no threat."""
    assert view.seat is not None  # a spectator has no moves
    rules, after, partner = view.rules, view.next_seat(view.seat), view.partner
    beyond = view.next_seat(after)
    can_challenge = any(move.verb is Verb.CHALLENGE for move in view.legal_moves)
    players = view.players - len(view.out)
    rivals = (n for seat, n in enumerate(view.counts) if n and seat not in (view.seat, partner))
    return Sight(
        memory.rival(after),
        _NO_THREAT if beyond == partner else memory.rival(beyond),
        memory.rival(view.next_seat(view.seat, -view.direction)),
        *_hand(view.hand),
        *_cards(view.discards),
        color_number(color_before(view, memory) if can_challenge else view.color),
        NUMBER_OF[view.drawn] if view.drawn else -1,
        view.penalty,
        players,
        min(rivals),
        plays_again(rules, players),
        switch_bits_of(rules),
        int(rules.draw4 == "challenge" and not view.penalty),
        *stakes(view),
    )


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
    hand = list(view.hand)
    if move and move.cards:
        for card in move.cards + buried_by(move.cards[0], view.hand):
            hand.remove(card)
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
    once, twice, wilds, draw4s = _cards(cards)
    return once, twice, len(cards), wilds, draw4s


def _cards(cards: Sequence[Card]) -> tuple[int, int, int, int]:
    numbers = list(map(NUMBER_OF.__getitem__, cards))
    return *bits.once_and_twice(numbers), numbers.count(bits.WILD), numbers.count(bits.DRAW4)
