"""All that `hard`'s network is told of a moment, in whole numbers."""

from __future__ import annotations

from typing import NamedTuple

from unomesa.engine.base_rules import BaseRules
from unomesa.policy.bits import DRAW2, DRAW4, EACH_COLOR, REVERSE, SKIP
from unomesa.policy.clues import Rival

DRAW2_STACKS, DRAW4_STACKS, DRAW4_FREE, AT_WILL, UNTIL_PLAYABLE, COLOR_FIRST, DEAR_DRAW2 = (
    1 << bit for bit in range(7)
)


class Sight(NamedTuple):
    """Sets of cards are bits, as in bits.py."""

    after: Rival  # plays next
    beyond: Rival  # plays if `after` is skipped
    before: Rival  # plays if the direction flips
    held: int
    held_twice: int
    size: int
    wilds: int
    draw4s: int
    gone: int  # the discards
    gone_twice: int
    wilds_gone: int
    draw4s_gone: int
    color: int  # in force; for a +4 that can be challenged, the one before it
    drawn: int  # the card just drawn, in the play-or-pass step; otherwise -1
    penalty: int
    players: int
    fewest: int  # cards in another hand
    again: int  # see `plays_again`
    switch_bits: int  # see `switch_bits_of`
    can_bluff: int
    win_stake: int  # see stakes.py
    loss_stake: int


def plays_again(rules: BaseRules, players: int) -> int:
    """The plays that bring the turn straight back, unless they are answered."""
    ranks = 1 << SKIP | 1 << DRAW2 | rules.draw4_skips << DRAW4
    return EACH_COLOR * (ranks | rules.two_player_reverse_skips << REVERSE) if players == 2 else 0


def switch_bits_of(rules: BaseRules) -> int:
    """The switches that bear on a choice, as bits."""
    return (
        DRAW2_STACKS * (rules.stacking != "none")
        | DRAW4_STACKS * (rules.stacking not in ("none", "draw2"))
        | DRAW4_FREE * (rules.draw4 == "free")
        | AT_WILL * rules.draw_at_will
        | UNTIL_PLAYABLE * rules.draw_until_playable
        | COLOR_FIRST * rules.color_first
        | DEAR_DRAW2 * (rules.draw2_points == 20)
    )
