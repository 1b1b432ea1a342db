"""What the cards of the other editions are worth, beyond the classic card that each is like.

The unit is one card fewer in hand. Under the classic deck every gain here is 0.
"""

from __future__ import annotations

from collections.abc import Iterable

from unomesa.engine import Card, Color, Move, View


def gain(view: View, move: Move) -> float:
    """For any legal turn move."""
    card = move.card
    if card is None:
        return _for_roulette(view, move.color) if move.color and view.top.effect.roulette else 0.0
    effect, left = card.effect, view.left_after(move)
    if effect.buries:
        # Alone, it is better kept for when more of its colour has come.
        return len(view.hand) - left - 1 or -0.3
    if effect.again:
        follows = sum(held.color in (card.color, None) or held.effect.again for held in view.hand)
        return 1.0 if follows > 1 else -0.7
    if effect.flips:
        return gain_from_flipping(view)
    if effect.pools_hands and left:
        return left - share_of_pool(view)
    if effect.draws and effect.reverses and _comes_back(view, card):
        return -5.0 - view.penalty
    # The heaviest card is the one that answers everything, so it goes last.
    heavy = max(effect.draws - 4, 0) if view.rules.stacking == "upwards" else 0
    return -0.1 * heavy


def gain_from_flipping(view: View) -> float:
    """The backs on show are the hands to come: weak ones are good news, most of all the next."""
    assert view.seat is not None
    backs = view.backs[view.next_seat(view.seat)]
    return (0.6 - _strength(backs)) * 2 / (1 + len(backs))


def share_of_pool(view: View) -> int:
    """The cards that a seat gets from shuffling the hands. It is dealt to last."""
    return (sum(view.counts) - 1) // (view.players - len(view.out))


def _strength(cards: Iterable[Card]) -> float:
    return sum(card.is_wild + 0.5 * card.effect.stops_next for card in cards)


def _for_roulette(view: View, color: Color) -> float:
    """The colour of which fewest have been seen should come soonest."""
    return -1.0 * sum(card.color is color for card in view.hand + view.discards)


def _comes_back(view: View, card: Card) -> bool:
    """Between two, the card falls on its own player, which is good only with an answer in hand."""
    rules = view.rules
    if view.players - len(view.out) > 2 or not rules.two_player_reverse_skips:
        return False
    others = list(view.hand)
    others.remove(card)
    heavy = (held for held in others if held.effect.draws >= 4 and not held.effect.reverses)
    return bool(others) and not (rules.stacking == "upwards" and any(heavy))
