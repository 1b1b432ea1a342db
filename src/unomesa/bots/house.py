"""What `hard` adds for the house rules, which the kernel cannot tune. The units are its scores'."""

from __future__ import annotations

from unomesa.bots import new_cards
from unomesa.bots.memory import Memory
from unomesa.engine import Move, View
from unomesa.kernel.clues import NO_CLUE, NO_COLOR
from unomesa.kernel.traits import Rival

CARD = 6.0  # what one card fewer is worth
NEW_CARD = 25.0  # the same for the other decks' cards, which must outweigh the tuned traits
GOING_OUT = 1000.0
NO_THREAT = Rival(size=20, doubt=NO_CLUE, liked=NO_COLOR)


def bonus(view: View, memory: Memory, move: Move) -> float:
    """Under the base rules, nothing but that going out beats everything."""
    if not move.cards:
        return NEW_CARD * new_cards.gain(view, move)
    if not view.left_after(move):
        return GOING_OUT
    worth = CARD * (len(move.cards) - 1 + _gain_from_moving_hands(view, move))
    worth += NEW_CARD * new_cards.gain(view, move)
    if view.rules.finish_on_number:
        worth += _for_finishing(view, move)
    if view.partner is not None:
        worth += _for_partner(view, memory, view.partner, move)
    return worth


def as_opponent(view: View, memory: Memory, seat: int) -> Rival:
    """A partner who is about to go out is no danger, and nobody to put on a colour they lack."""
    return NO_THREAT if seat == view.partner else memory.rival(seat)


def is_worth_jumping_in(view: View, move: Move) -> bool:
    """Always, unless it brings a bigger hand or takes the turn of a partner who may go out."""
    if not view.left_after(move):
        return True
    partner_may_win = view.turn is not None and view.turn == view.partner and not view.penalty
    if partner_may_win and view.counts[view.turn or 0] == 1:
        return False
    return _gain_from_moving_hands(view, move) > -1


def _gain_from_moving_hands(view: View, move: Move) -> float:
    """How much better a swap, or passing the hands on, leaves the team, in cards."""
    effect = view.rules.effect(move.cards[0])
    if not (effect.names_seat or effect.passes_hands) or view.seat is None:
        return 0.0
    before = list(view.counts)
    before[view.seat] -= 1
    after = before.copy()
    if move.target is None:
        for giver in set(range(view.players)) - set(view.out):
            after[view.next_seat(giver)] = before[giver]
    else:
        after[view.seat], after[move.target] = before[move.target], before[view.seat]
    team = view.rules.team_of(view.seat, view.players)
    return 2.0 * (min(before[seat] for seat in team) - min(after[seat] for seat in team))


def _for_finishing(view: View, move: Move) -> float:
    """Only a number goes out, so the last one is kept and the other cards go in time."""
    numbers = sum(card.is_number for card in view.hand) - sum(c.is_number for c in move.cards)
    others = len(view.hand) - len(move.cards) - numbers
    stranded = 10 * CARD * (numbers == 0)
    return -stranded - 8 * CARD * others / len(view.hand) ** 2


def _for_partner(view: View, memory: Memory, partner: int, move: Move) -> float:
    """Hand the turn, and a colour they can follow, to a partner who is close to going out."""
    assert view.seat is not None
    top, closeness = move.cards[-1], 1 / view.counts[partner]
    skipped_to = view.next_seat(view.next_seat(view.seat))
    hands_over = view.rules.effect(top).stops_next and skipped_to == partner
    color = move.color or top.color
    strands = color is not None and memory.lacks(partner, color)
    return CARD * closeness * (hands_over - strands)
