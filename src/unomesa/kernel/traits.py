"""What `hard` notices about a move. Its score is the sum of these traits, each times its weight.

This is pure Python, and the kernel compiles the same functions, so the bot in the arena is the
bot at the table. Whole numbers keep the two exactly equal.
"""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import NamedTuple

from unomesa.kernel.bits import (
    CHALLENGE,
    COLORED,
    DRAW,
    DRAW2,
    DRAW4,
    DRAW4S,
    EACH_COLOR,
    PASS,
    REVERSE,
    SKIP,
    WILD,
    WILDS,
    bits_of,
    card_of,
    count,
    suit,
)
from unomesa.kernel.clues import could_hold

ONE = 120  # a trait's full value; small hand sizes divide it evenly
_ACTIONS = EACH_COLOR * (1 << SKIP | 1 << REVERSE | 1 << DRAW2)
_DRAW2S = EACH_COLOR << DRAW2


class Rival(NamedTuple):
    """Another seat, as everyone sees it."""

    size: int
    doubt: int  # see clues.py
    liked: int  # the colour it last chose to change to, or NO_COLOR


class Sight(NamedTuple):
    """All that the policy reads. Sets of cards are bits, as in bits.py."""

    held: int
    held_twice: int
    size: int
    gone: int  # the discards
    gone_twice: int
    color: int  # in force; for a +4 that can be challenged, the one before it
    drawn: int  # the card just drawn, in the play-or-pass step
    penalty: int
    again: int  # the plays after which this seat plays again
    can_bluff: bool
    after: Rival  # plays next
    beyond: Rival  # plays if `after` is skipped
    before: Rival  # plays if the direction flips


@dataclass(slots=True)
class Traits:
    """`danger` is the next seat's closeness to going out, and `late` is one's own."""

    # The kind of card, against a number card.
    skip: int = 0
    reverse: int = 0
    draw2: int = 0
    wild: int = 0
    draw4: int = 0
    skip_in_danger: int = 0
    reverse_in_danger: int = 0
    draw2_in_danger: int = 0
    wild_in_danger: int = 0
    draw4_in_danger: int = 0
    skip_late: int = 0
    reverse_late: int = 0
    draw2_late: int = 0
    wild_late: int = 0
    draw4_late: int = 0
    digit: int = 0
    # The hand that is left.
    suit_length: int = 0
    suit_share: int = 0
    suit_empty: int = 0
    suit_actions: int = 0
    colors: int = 0
    colors_late: int = 0
    last_of_rank: int = 0
    twin: int = 0
    rank_mates: int = 0
    spare_draw2: int = 0
    last_draw2: int = 0
    only_wilds: int = 0
    wild_and_one: int = 0
    # Playing again at once, with two players.
    again_stuck: int = 0
    again_follows: int = 0
    again_chains: int = 0
    # The seat that must follow the card.
    changes_color: int = 0
    unseen_suit: int = 0
    unseen_rank: int = 0
    follower_lacks: int = 0
    follower_short: int = 0
    follower_short_in_danger: int = 0
    follower_likes: int = 0
    follower_likes_in_danger: int = 0
    follower_danger: int = 0
    squeeze: int = 0
    before_short: int = 0
    # Playing nothing, and the challenge.
    keeps_number: int = 0
    keeps_action: int = 0
    keeps_wild: int = 0
    draws_at_will: int = 0
    holds_back_late: int = 0
    holds_back_in_danger: int = 0
    takes_penalty: int = 0
    bluffs: int = 0
    challenges: int = 0
    challenges_short: int = 0


TRAITS = tuple(field.name for field in fields(Traits))


def part(parts: int) -> int:
    """ONE, divided. Compiled code looks it up, since dividing is slow."""
    return ONE // parts


def plays_again(players: int, reverse_skips: bool, draw4_skips: bool) -> int:
    """The plays that bring the turn straight back, unless they are answered."""
    ranks = 1 << SKIP | 1 << DRAW2 | reverse_skips << REVERSE | draw4_skips << DRAW4
    return EACH_COLOR * ranks if players == 2 else 0


def describe(sight: Sight, move: int, traits: Traits) -> None:
    """Fill in the traits of a legal move. They must all be 0 beforehand."""
    if move & 15 == DRAW:
        describe_no_card(sight, move, traits)
        return
    bits = bits_of(card_of(move))
    left, left_twice = sight.held & ~bits | sight.held_twice & bits, sight.held_twice & ~bits
    describe_card(sight, move, traits)
    describe_hand(sight, move, left, left_twice, traits)
    describe_follower(sight, move, left, traits)


def describe_card(sight: Sight, move: int, traits: Traits) -> None:
    """The kind of card, and the moment."""
    rank, danger, late = move & 15, part(sight.after.size), part(sight.size)
    traits.skip = ONE * (rank == SKIP)
    traits.reverse = ONE * (rank == REVERSE)
    traits.draw2 = ONE * (rank == DRAW2)
    traits.wild = ONE * (rank == WILD)
    traits.draw4 = ONE * (rank == DRAW4)
    traits.skip_in_danger = danger * (rank == SKIP)
    traits.reverse_in_danger = danger * (rank == REVERSE)
    traits.draw2_in_danger = danger * (rank == DRAW2)
    traits.wild_in_danger = danger * (rank == WILD)
    traits.draw4_in_danger = danger * (rank == DRAW4)
    traits.skip_late = late * (rank == SKIP)
    traits.reverse_late = late * (rank == REVERSE)
    traits.draw2_late = late * (rank == DRAW2)
    traits.wild_late = late * (rank == WILD)
    traits.draw4_late = late * (rank == DRAW4)
    traits.digit = ONE // 10 * rank * (rank < SKIP)
    has_color = sight.held & suit(sight.color) != 0
    traits.bluffs = ONE * (sight.can_bluff & has_color & (rank == DRAW4))


def describe_hand(sight: Sight, move: int, left: int, left_twice: int, traits: Traits) -> None:
    """The shape of the hand that the play leaves."""
    rank, ours, late = move & 15, suit(move >> 4), part(sight.size)
    length = count(left & ours) + count(left_twice & ours)
    colored = left & COLORED
    # Adding a full colour carries into the Wild's bit just where that colour has a card.
    colors = count(colored + COLORED & WILDS)
    same_rank = colored & EACH_COLOR << rank
    traits.suit_length = ONE // 4 * min(length, 4)
    traits.suit_share = late * length
    traits.suit_empty = ONE * (length == 0)
    traits.suit_actions = ONE // 2 * count(left & ours & _ACTIONS)
    traits.colors = ONE // 2 * colors
    traits.colors_late = late * colors
    traits.last_of_rank = ONE * ((rank < SKIP) & (same_rank == 0))
    traits.twin = ONE * (same_rank & ours != 0)
    traits.rank_mates = ONE * (same_rank & ~ours != 0)
    traits.spare_draw2 = ONE * ((rank == DRAW2) & (same_rank != 0))
    traits.last_draw2 = ONE // 8 * unseen(sight, _DRAW2S) * ((rank == DRAW2) & (same_rank == 0))
    traits.only_wilds = ONE * (colored == 0)
    traits.wild_and_one = ONE * ((count(colored) == 1) & (left != colored))

    again = sight.again >> move & 1
    follows = left & ours | same_rank
    traits.again_stuck = ONE * again * (follows | left & (WILDS | DRAW4S) == 0)
    traits.again_follows = ONE * again * (follows != 0)
    traits.again_chains = ONE * again * (follows & sight.again != 0)


def describe_follower(sight: Sight, move: int, left: int, traits: Traits) -> None:
    """How likely the seat that plays next is to follow the card."""
    rank, color = move & 15, move >> 4
    skips = (rank == SKIP) | (rank == DRAW2) | (rank == DRAW4)
    follower = sight.beyond if skips else sight.before if rank == REVERSE else sight.after
    danger, short = part(follower.size), shortage(follower, color)
    lacks, likes = short == ONE, follower.liked == color
    traits.changes_color = ONE * (color != sight.color)
    traits.unseen_suit = ONE // 8 * unseen(sight, suit(color))
    traits.unseen_rank = ONE // 4 * unseen(sight, EACH_COLOR << rank) * (rank < SKIP)
    traits.follower_lacks = ONE * lacks
    traits.follower_short = short
    traits.follower_short_in_danger = short * danger // ONE
    traits.follower_likes = ONE * likes
    traits.follower_likes_in_danger = danger * likes
    traits.follower_danger = danger
    traits.squeeze = short * min(count(left & suit(color)), 3) // 2
    traits.before_short = shortage(sight.before, color)


def describe_no_card(sight: Sight, move: int, traits: Traits) -> None:
    """Drawing, passing or challenging."""
    if sight.penalty:
        # A challenge shares this trait, so that its own weights measure it against drawing.
        traits.takes_penalty = ONE
        if move == CHALLENGE:
            traits.challenges = ONE
            traits.challenges_short = shortage(sight.before, sight.color)
    else:
        kept = sight.drawn & 15
        traits.keeps_number = ONE * ((move == PASS) & (kept < SKIP))
        traits.keeps_action = ONE * ((move == PASS) & (SKIP <= kept < WILD))
        traits.keeps_wild = ONE * ((move == PASS) & (kept >= WILD))
        traits.draws_at_will = ONE * (move == DRAW)
        traits.holds_back_late = part(sight.size)
        traits.holds_back_in_danger = part(sight.after.size)


def shortage(rival: Rival, color: int) -> int:
    """Full when the seat has shown that it lacks the colour, and less for each card in doubt."""
    return part(1 + min(rival.size, could_hold(rival.doubt, color)))


def unseen(sight: Sight, cards: int) -> int:
    """How many of these coloured cards are neither held nor discarded, at two of each."""
    once = sight.held | sight.gone
    twice = sight.held & sight.gone | sight.held_twice | sight.gone_twice
    return count(cards & ~once) + count(cards & ~twice)
