"""What `hard` notices: the scene, and the traits of each move. A network makes a score of them.

A new `Scene` or `Traits` is empty, so `vars` gives just the traits that have been set.
"""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import NamedTuple

from unomesa.policy.bits import (
    CHALLENGE,
    COLORED,
    DRAW,
    DRAW2,
    DRAW4,
    EACH_COLOR,
    ONE_COLOR,
    PASS,
    REVERSE,
    SKIP,
    WILD,
    WILDS,
    count,
    suit,
)
from unomesa.policy.clues import Rival, of_color
from unomesa.policy.sight import (
    AT_WILL,
    COLOR_FIRST,
    DEAR_DRAW2,
    DRAW2_STACKS,
    DRAW4_FREE,
    DRAW4_STACKS,
    UNTIL_PLAYABLE,
    Sight,
)
from unomesa.policy.stakes import ONE

ONWARD = 0  # see `turn_after`

_STOPS = EACH_COLOR * (1 << SKIP | 1 << REVERSE)
_DRAW2S = EACH_COLOR << DRAW2
_NUMBERS = COLORED & ~_STOPS & ~_DRAW2S
_ONES, _TWOS, _FOURS, _EIGHTS = (
    EACH_COLOR * sum(1 << digit for digit in range(10) if digit & bit) for bit in (1, 2, 4, 8)
)


Copies = tuple[int, int]  # two sets of bits, so that a card may be there twice


class Voids(NamedTuple):
    """For each neighbour, the chance that it holds none of each colour, 16 bits apiece."""

    after: int
    beyond: int
    before: int


@dataclass(init=False)
class Scene:
    """What all moves share. `danger` is a seat's closeness to going out; `late` is one's own."""

    always: int = 0
    late: int = 0
    size: int = 0
    two_left: int = 0
    after_danger: int = 0
    after_size: int = 0
    after_has_one: int = 0
    after_fresh: int = 0
    beyond_danger: int = 0
    beyond_size: int = 0
    before_danger: int = 0
    before_size: int = 0
    most_danger: int = 0
    few_players: int = 0
    penalty: int = 0
    has_drawn: int = 0
    unseen_wilds: int = 0
    unseen_draw4s: int = 0
    unseen_draw2s: int = 0
    win_stake: int = 0
    loss_stake: int = 0
    # The rules.
    draw2_stacks: int = 0
    draw4_stacks: int = 0
    draw4_free: int = 0
    can_bluff: int = 0
    at_will: int = 0
    until_playable: int = 0
    color_first: int = 0


@dataclass(init=False)
class Traits:
    """One move. Its `suit` is the colour that it leaves in force."""

    # The kind of card, against a number card.
    skip: int = 0
    reverse: int = 0
    draw2: int = 0
    wild: int = 0
    draw4: int = 0
    stop_in_danger: int = 0
    draw2_in_danger: int = 0
    wild_in_danger: int = 0
    draw4_in_danger: int = 0
    action_late: int = 0
    wild_late: int = 0
    draw4_late: int = 0
    digit: int = 0
    sheds_points: int = 0
    bluffs: int = 0
    # The hand that is left.
    suit_length: int = 0
    suit_share: int = 0
    suit_empty: int = 0
    suit_stops: int = 0
    suit_draw2s: int = 0
    suit_links: int = 0
    longest_other: int = 0
    shortest_other: int = 0
    colors: int = 0
    colors_late: int = 0
    number_colors: int = 0
    ranks: int = 0
    links: int = 0
    twin: int = 0
    rank_mates: int = 0
    wilds: int = 0
    draw4s: int = 0
    draw2s: int = 0
    any_draw2: int = 0
    any_wild: int = 0
    stops: int = 0
    plain: int = 0
    few_plain: int = 0
    only_wilds: int = 0
    points: int = 0
    cover: int = 0
    cover_late: int = 0
    outs: int = 0
    holds_after_liked: int = 0
    holds_before_liked: int = 0
    holds_before_void: int = 0
    # Playing again at once, with two players.
    again: int = 0
    again_stuck: int = 0
    again_follows: int = 0
    again_chains: int = 0
    again_reach: int = 0
    # The seat that must follow the card, and the other neighbours.
    changes_color: int = 0
    unseen_suit: int = 0
    unseen_rank: int = 0
    follower_danger: int = 0
    follower_short: int = 0
    follower_void: int = 0
    follower_void_in_danger: int = 0
    follower_likes: int = 0
    follower_likes_in_danger: int = 0
    follower_named: int = 0
    follower_left: int = 0
    follower_played: int = 0
    follower_drew_lately: int = 0
    follower_missed_rank: int = 0
    squeeze: int = 0
    after_void: int = 0
    beyond_void: int = 0
    before_void: int = 0
    second_danger: int = 0
    second_void_in_danger: int = 0
    second_likes_in_danger: int = 0
    last_void_in_danger: int = 0
    last_likes: int = 0
    # Playing nothing, and the challenge.
    keeps_number: int = 0
    keeps_action: int = 0
    keeps_wild: int = 0
    draws_at_will: int = 0
    takes_penalty: int = 0
    challenges: int = 0
    challenges_void: int = 0


SCENE = tuple(field.name for field in fields(Scene))
TRAITS = tuple(field.name for field in fields(Traits))


def at_most(value: int, most: int) -> int:
    """`min` of two, which in Python takes half as long as the builtin."""
    return value if value < most else most


def part(parts: int) -> int:
    """ONE, divided. Compiled code looks it up, since dividing is slow."""
    return ONE // parts


def describe_scene(sight: Sight, scene: Scene) -> Voids:
    """Fill in the whole scene. What it returns is for `describe`."""
    after, beyond, before, switch_bits = sight.after, sight.beyond, sight.before, sight.switch_bits
    wilds = 4 - at_most(sight.wilds + sight.wilds_gone, 4)
    draw4s = 4 - at_most(sight.draw4s + sight.draw4s_gone, 4)
    unseen = unseen_by(sight)
    scene.always = ONE
    scene.late = part(sight.size)
    scene.size = ONE // 8 * at_most(sight.size, 14)
    scene.two_left = ONE * (sight.size == 2)
    scene.after_danger = part(after.size)
    scene.after_size = ONE // 8 * at_most(after.size, 14)
    scene.after_has_one = ONE * (after.size == 1)
    scene.after_fresh = ONE - part(1 + at_most(after.fresh, after.size))
    scene.beyond_danger = part(beyond.size)
    scene.beyond_size = ONE // 8 * at_most(beyond.size, 14)
    scene.before_danger = part(before.size)
    scene.before_size = ONE // 8 * at_most(before.size, 14)
    scene.most_danger = part(sight.fewest)
    scene.few_players = 2 * part(at_most(sight.players, 6))
    scene.penalty = ONE // 4 * at_most(sight.penalty, 8)
    scene.has_drawn = ONE * (sight.drawn >= 0)
    scene.unseen_wilds = ONE // 4 * wilds
    scene.unseen_draw4s = ONE // 4 * draw4s
    scene.unseen_draw2s = ONE // 8 * copies(unseen, _DRAW2S)
    scene.win_stake = sight.win_stake
    scene.loss_stake = sight.loss_stake
    scene.draw2_stacks = ONE * (switch_bits & DRAW2_STACKS != 0)
    scene.draw4_stacks = ONE * (switch_bits & DRAW4_STACKS != 0)
    scene.draw4_free = ONE * (switch_bits & DRAW4_FREE != 0)
    scene.can_bluff = ONE * sight.can_bluff
    scene.at_will = ONE * (switch_bits & AT_WILL != 0)
    scene.until_playable = ONE * (switch_bits & UNTIL_PLAYABLE != 0)
    scene.color_first = ONE * (switch_bits & COLOR_FIRST != 0)

    suits = (
        copies(unseen, suit(0)),
        copies(unseen, suit(1)),
        copies(unseen, suit(2)),
        copies(unseen, suit(3)),
    )
    next_voids = voids(after, suits, wilds + draw4s)
    if sight.players == 2:
        return Voids(next_voids, 0, next_voids)
    return Voids(
        next_voids, voids(beyond, suits, wilds + draw4s), voids(before, suits, wilds + draw4s)
    )


def voids(rival: Rival, suits: tuple[int, int, int, int], wilds: int) -> int:
    """Each card, from the newest, is any unseen one of the colours that it could have."""
    red = green = blue = yellow = 1 << 12
    doubt, fresh = rival.doubt, rival.fresh
    reds, greens, blues, yellows = suits
    maybe_red, maybe_green = of_color(doubt, 0), of_color(doubt, 1)
    maybe_blue, maybe_yellow = of_color(doubt, 2), of_color(doubt, 3)
    for card in range(at_most(rival.size, 8)):
        reds = reds if card < maybe_red else 0
        greens = greens if card < maybe_green else 0
        blues = blues if card < maybe_blue else 0
        yellows = yellows if card < maybe_yellow else 0
        wilds = wilds if card < fresh else 0
        each = fine_part(1 + reds + greens + blues + yellows + wilds)
        red -= red * reds * each >> 16
        green -= green * greens * each >> 16
        blue -= blue * blues * each >> 16
        yellow -= yellow * yellows * each >> 16
    return red | green << 16 | blue << 32 | yellow << 48


def fine_part(parts: int) -> int:
    """65,536, divided. Compiled code looks this up too."""
    return (1 << 16) // parts


def describe(sight: Sight, lacks: Voids, move: int, traits: Traits) -> None:
    """Fill in the traits of a legal move. They must all be 0 beforehand.

    They come in three parts, so that Python can work out once what several moves share.
    """
    color, turn = color_after(sight, move), turn_after(sight, move)
    describe_card(sight, move, turn, traits)
    describe_color(sight, lacks, color, turn, traits)
    describe_play(sight, lacks, move, color, turn, traits)


def describe_card(sight: Sight, move: int, turn: int, traits: Traits) -> None:
    """The traits that are the same whichever colour a Wild names."""
    rank, unseen = move & 15, unseen_by(sight)
    left, twice = left_after(sight, move)
    describe_kinds_left(sight, rank, left, twice, traits)
    describe_spread(sight, left, unseen, traits)
    if rank != DRAW:
        describe_kind(sight, move, traits)
    if rank < WILD:
        mates = EACH_COLOR << rank ^ 1 << move  # its rank in the other colours
        traits.twin = ONE * (left >> move & 1)
        traits.rank_mates = ONE // 2 * count(left & mates)
        traits.unseen_rank = ONE // 4 * copies(unseen, mates)
        follower = sight.after if turn == ONWARD else sight.beyond if turn == SKIP else sight.before
        traits.follower_missed_rank = part(follower.size) * (follower.missed >> rank & 1)


def describe_color(sight: Sight, lacks: Voids, color: int, turn: int, traits: Traits) -> None:
    """The traits that are the same whichever card leaves this colour, and turns play this way."""
    traits.changes_color = ONE * (color != sight.color)
    traits.unseen_suit = ONE // 12 * copies(unseen_by(sight), suit(color))
    describe_other_suits(sight, lacks, color, traits)
    describe_followers(sight, lacks, color, turn, traits)


def describe_play(
    sight: Sight, lacks: Voids, move: int, color: int, turn: int, traits: Traits
) -> None:
    """The traits that turn on both the card and the colour."""
    left, twice = left_after(sight, move)
    ours = left & suit(color)
    if ours:
        length = count(ours) + count(twice & ours)
        follower = lacks.after if turn == ONWARD else lacks.beyond if turn == SKIP else lacks.before
        traits.suit_length = ONE // 3 * at_most(length, 6)
        traits.suit_share = part(sight.size) * length
        traits.suit_stops = ONE // 2 * count(ours & _STOPS)
        traits.suit_draw2s = ONE * count(ours & _DRAW2S)
        traits.suit_links = ONE // 2 * at_most(count(ours >> 16 * color & ranks_of(left ^ ours)), 3)
        traits.squeeze = void(follower, color) * at_most(count(ours), 3) >> 1
    else:
        traits.suit_empty = ONE
    if move & 15 == DRAW:
        describe_no_card(sight, lacks, move, traits)
    elif sight.again >> move & 1:
        describe_again(sight, move, left, traits)


def color_after(sight: Sight, move: int) -> int:
    """The colour that a move leaves in force."""
    return sight.color if move & 15 == DRAW else move >> 4


def turn_after(sight: Sight, move: int) -> int:
    """SKIP or REVERSE if the move changes who must follow it, and otherwise ONWARD."""
    rank = move & 15
    if (sight.players == 2) | (rank < SKIP) | (rank == WILD) | (rank == DRAW):
        return ONWARD
    return REVERSE if rank == REVERSE else SKIP


def left_after(sight: Sight, move: int) -> tuple[int, int]:
    """The coloured cards that a move leaves, and those of which it leaves two."""
    left, twice = sight.held & COLORED, sight.held_twice & COLORED
    if move & 15 >= WILD:
        return left, twice
    bit = 1 << move
    return (left, twice ^ bit) if twice & bit else (left ^ bit, twice)


def describe_kind(sight: Sight, move: int, traits: Traits) -> None:
    """The kind of card, and the moment."""
    rank, danger, late = move & 15, part(sight.after.size), part(sight.size)
    if rank < SKIP:
        traits.digit = ONE // 10 * rank
    elif rank < WILD:
        traits.skip = ONE * (rank == SKIP)
        traits.reverse = ONE * (rank == REVERSE)
        traits.draw2 = ONE * (rank == DRAW2)
        traits.stop_in_danger = danger * (rank != DRAW2)
        traits.draw2_in_danger = danger * (rank == DRAW2)
        traits.action_late = 2 * late
    elif rank == WILD:
        traits.wild, traits.wild_in_danger, traits.wild_late = ONE, danger, 2 * late
    else:
        traits.draw4, traits.draw4_in_danger, traits.draw4_late = ONE, danger, 2 * late
        traits.bluffs = ONE * sight.can_bluff * (sight.held & suit(sight.color) != 0)
    if sight.loss_stake:
        points = 50 if rank >= WILD else points_of(sight, 1 << move)
        traits.sheds_points = points * sight.loss_stake * part(sight.fewest) >> 10


def describe_again(sight: Sight, move: int, left: int, traits: Traits) -> None:
    """What could follow a card that brings the turn straight back."""
    follows = left & (suit(move >> 4) | EACH_COLOR << (move & 15))
    chain = follows & sight.again
    reach = follows | left & (ranks_of(chain) * EACH_COLOR | colors_of(chain) * ONE_COLOR)
    traits.again = ONE
    traits.again_stuck = ONE * (follows == 0)
    traits.again_follows = ONE * (follows & ~sight.again != 0)
    traits.again_chains = ONE * (chain != 0)
    traits.again_reach = ONE // 2 * count(colors_of(reach & ~sight.again))


def describe_kinds_left(sight: Sight, rank: int, left: int, twice: int, traits: Traits) -> None:
    """The kinds of card that the move leaves."""
    wilds, draw4s = sight.wilds - (rank == WILD), sight.draw4s - (rank == DRAW4)
    draw2s = count(left & _DRAW2S) + count(twice & _DRAW2S)
    stops = count(left & _STOPS) + count(twice & _STOPS)
    plain = count(left) + count(twice) - draw2s - stops
    if wilds + draw4s > 0:
        traits.any_wild = ONE
    if wilds > 0:
        traits.wilds = ONE // 2 * at_most(wilds, 4)
    if draw4s:
        traits.draw4s = ONE // 2 * at_most(draw4s, 4)
    if draw2s:
        traits.draw2s, traits.any_draw2 = ONE // 2 * at_most(draw2s, 4), ONE
    traits.stops = ONE // 2 * at_most(stops, 5)
    traits.plain = ONE // 4 * at_most(plain, 10)
    traits.few_plain = part(1 + plain)
    traits.only_wilds = ONE * (left == 0)
    if sight.loss_stake:
        points = points_of(sight, left) + points_of(sight, twice) + 50 * (wilds + draw4s)
        traits.points = at_most(points, 250) * sight.loss_stake >> 6


def describe_spread(sight: Sight, left: int, unseen: Copies, traits: Traits) -> None:
    """How the cards that are left are spread, and what they could go on."""
    colors, ranks, late = colors_of(left), ranks_of(left), part(sight.size)
    traits.colors = ONE // 2 * count(colors)
    traits.colors_late = late * count(colors)
    traits.number_colors = ONE // 2 * count(colors_of(left & _NUMBERS))
    traits.ranks = ONE // 4 * at_most(count(ranks), 9)
    traits.links = ONE // 2 * at_most(count(left) - count(ranks), 4)
    cover = copies(unseen, colors * ONE_COLOR | ranks * EACH_COLOR)
    cover = 2 * ONE * cover * fine_part(1 + copies(unseen, COLORED)) >> 16
    traits.cover = cover
    traits.cover_late = cover * late >> 6
    traits.outs = late * copies(unseen, ranks * EACH_COLOR) >> 3
    traits.holds_after_liked = ONE * holds(left, sight.after.liked)
    traits.holds_before_liked = ONE * holds(left, sight.before.liked)


def describe_other_suits(sight: Sight, lacks: Voids, color: int, traits: Traits) -> None:
    """The held cards of the other colours."""
    longest, shortest, stranded = 0, 99, 0
    for step in range(1, 4):
        other = color + step & 3
        cards = sight.held & suit(other)
        held = count(cards) + count(sight.held_twice & cards)
        longest = held if held > longest else longest
        shortest = held if held < shortest else shortest
        stranded += held * of_color(lacks.before, other)
    traits.longest_other = ONE // 3 * at_most(longest, 6)
    traits.shortest_other = ONE // 2 * at_most(shortest, 3)
    traits.holds_before_void = stranded * part(sight.size) >> 11


def describe_followers(sight: Sight, lacks: Voids, color: int, turn: int, traits: Traits) -> None:
    """How likely the seats that play next are to follow the colour."""
    after, beyond = void(lacks.after, color), void(lacks.beyond, color)
    before = void(lacks.before, color)
    traits.after_void, traits.beyond_void, traits.before_void = after, beyond, before
    follower, second, last = sight.after, sight.beyond, sight.before
    if turn == REVERSE:
        follower, last, after, before = last, follower, before, after
    elif turn == SKIP:
        follower, second, after, beyond = second, last, beyond, before
    danger = part(follower.size)
    traits.follower_danger = danger
    traits.follower_short = part(1 + at_most(follower.size, of_color(follower.doubt, color)))
    traits.follower_void = after
    traits.follower_void_in_danger = after * danger >> 6
    if follower.liked == color:
        traits.follower_likes = part(1 + at_most(follower.liked_age, 9))
        traits.follower_likes_in_danger = danger
        traits.follower_named = follower.named * traits.follower_likes
    else:
        traits.follower_left = ONE * (follower.left == color)
    traits.follower_played = of_color(follower.played, color)
    traits.follower_drew_lately = part(1 + at_most(of_color(follower.ages, color), ONE))
    if sight.players > 2:
        second_danger, last_danger = part(second.size), part(last.size)
        traits.second_danger = second_danger
        traits.second_void_in_danger = beyond * second_danger >> 6
        traits.second_likes_in_danger = second_danger * (second.liked == color)
        traits.last_void_in_danger = before * last_danger >> 6
        traits.last_likes = last_danger * (last.liked == color)


def describe_no_card(sight: Sight, lacks: Voids, move: int, traits: Traits) -> None:
    """Drawing, passing or challenging."""
    if sight.penalty:
        # A challenge shares this trait, so that its own weights measure it against drawing.
        traits.takes_penalty = ONE
        if move == CHALLENGE:
            traits.challenges = ONE
            traits.challenges_void = void(lacks.before, sight.color)
    else:
        kept = sight.drawn & 15
        traits.keeps_number = ONE * ((move == PASS) & (kept < SKIP))
        traits.keeps_action = ONE * ((move == PASS) & (SKIP <= kept < WILD))
        traits.keeps_wild = ONE * ((move == PASS) & (kept >= WILD))
        traits.draws_at_will = ONE * (move == DRAW)


def void(chances: int, color: int) -> int:
    """One colour's chance of `Voids`, as a trait."""
    return (chances >> 16 * color & 0xFFFF) * ONE >> 12


def holds(cards: int, color: int) -> bool:
    """Whether there is a colour, and the cards have it."""
    return color >= 0 and cards & suit(color) != 0


def colors_of(cards: int) -> int:
    """The lowest bit of each colour that has any of these coloured cards."""
    # Adding a full colour carries into the Wild's bit just where that colour has a card.
    return (cards + COLORED & WILDS) >> WILD


def ranks_of(cards: int) -> int:
    """A bit for each rank among these coloured cards."""
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & ONE_COLOR


def points_of(sight: Sight, cards: int) -> int:
    """What these coloured cards count for, at one of each."""
    digits = count(cards & _ONES) + 2 * count(cards & _TWOS) + 4 * count(cards & _FOURS)
    draw2s = count(cards & _DRAW2S) * (20 if sight.switch_bits & DEAR_DRAW2 else 10)
    return digits + 8 * count(cards & _EIGHTS) + 20 * count(cards & _STOPS) + draw2s


def unseen_by(sight: Sight) -> Copies:
    """The coloured cards that are neither held nor discarded. A colour has one 0."""
    once = sight.held | sight.gone
    twice = sight.held & sight.gone | sight.held_twice | sight.gone_twice
    return COLORED & ~(twice | EACH_COLOR), COLORED & ~once


def copies(cards: Copies, faces: int) -> int:
    """How many of the cards have these faces."""
    return count(cards[0] & faces) + count(cards[1] & faces)
