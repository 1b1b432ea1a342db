"""What `hard` notices: the scene, and the traits of each move. A network makes a score of them."""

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

_STOPS = EACH_COLOR * (1 << SKIP | 1 << REVERSE)
_DRAW2S = EACH_COLOR << DRAW2
_ONES, _TWOS, _FOURS, _EIGHTS = (
    EACH_COLOR * sum(1 << digit for digit in range(10) if digit & bit) for bit in (1, 2, 4, 8)
)


class Voids(NamedTuple):
    """For each neighbour, the chance that it holds none of each colour, 16 bits apiece."""

    after: int
    beyond: int
    before: int


@dataclass(slots=True)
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


@dataclass(slots=True)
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


def part(parts: int) -> int:
    """ONE, divided. Compiled code looks it up, since dividing is slow."""
    return ONE // parts


def describe_scene(sight: Sight, scene: Scene) -> Voids:
    """Fill in the whole scene. What it returns is for `describe`."""
    after, beyond, before, switch_bits = sight.after, sight.beyond, sight.before, sight.switch_bits
    wilds = max(0, 4 - sight.wilds - sight.wilds_gone)
    draw4s = max(0, 4 - sight.draw4s - sight.draw4s_gone)
    scene.always = ONE
    scene.late = part(sight.size)
    scene.size = ONE // 8 * min(sight.size, 14)
    scene.two_left = ONE * (sight.size == 2)
    scene.after_danger = part(after.size)
    scene.after_size = ONE // 8 * min(after.size, 14)
    scene.after_has_one = ONE * (after.size == 1)
    scene.after_fresh = ONE - part(1 + min(after.fresh, after.size))
    scene.beyond_danger = part(beyond.size)
    scene.beyond_size = ONE // 8 * min(beyond.size, 14)
    scene.before_danger = part(before.size)
    scene.before_size = ONE // 8 * min(before.size, 14)
    scene.most_danger = part(sight.fewest)
    scene.few_players = 2 * part(min(sight.players, 6))
    scene.penalty = ONE // 4 * min(sight.penalty, 8)
    scene.has_drawn = ONE * (sight.drawn >= 0)
    scene.unseen_wilds = ONE // 4 * wilds
    scene.unseen_draw4s = ONE // 4 * draw4s
    scene.unseen_draw2s = ONE // 8 * unseen(sight, _DRAW2S)
    scene.win_stake = sight.win_stake
    scene.loss_stake = sight.loss_stake
    scene.draw2_stacks = ONE * (switch_bits & DRAW2_STACKS != 0)
    scene.draw4_stacks = ONE * (switch_bits & DRAW4_STACKS != 0)
    scene.draw4_free = ONE * (switch_bits & DRAW4_FREE != 0)
    scene.can_bluff = ONE * sight.can_bluff
    scene.at_will = ONE * (switch_bits & AT_WILL != 0)
    scene.until_playable = ONE * (switch_bits & UNTIL_PLAYABLE != 0)
    scene.color_first = ONE * (switch_bits & COLOR_FIRST != 0)

    suits = 0
    for color in range(4):
        suits |= unseen(sight, suit(color)) << 16 * color
    next_voids = voids(after, suits, wilds + draw4s)
    if sight.players == 2:
        return Voids(next_voids, 0, next_voids)
    return Voids(
        next_voids, voids(beyond, suits, wilds + draw4s), voids(before, suits, wilds + draw4s)
    )


def voids(rival: Rival, suits: int, wilds: int) -> int:
    """Each card, from the newest, is any unseen one of the colours that it could have."""
    red = green = blue = yellow = 1 << 12
    for card in range(min(rival.size, 8)):
        reds = (suits & 255) * (of_color(rival.doubt, 0) > card)
        greens = (suits >> 16 & 255) * (of_color(rival.doubt, 1) > card)
        blues = (suits >> 32 & 255) * (of_color(rival.doubt, 2) > card)
        yellows = (suits >> 48) * (of_color(rival.doubt, 3) > card)
        each = fine_part(1 + reds + greens + blues + yellows + wilds * (rival.fresh > card))
        red -= red * reds * each >> 16
        green -= green * greens * each >> 16
        blue -= blue * blues * each >> 16
        yellow -= yellow * yellows * each >> 16
    return red | green << 16 | blue << 32 | yellow << 48


def fine_part(parts: int) -> int:
    """65,536, divided. Compiled code looks this up too."""
    return (1 << 16) // parts


def describe(sight: Sight, lacks: Voids, move: int, traits: Traits) -> None:
    """Fill in the traits of a legal move. They must all be 0 beforehand."""
    rank = move & 15
    bit = (rank < WILD) << move
    left = (sight.held & ~bit | sight.held_twice & bit) & COLORED
    twice = sight.held_twice & ~bit & COLORED
    color = sight.color if rank == DRAW else move >> 4
    describe_hand(sight, rank, left, twice, traits)
    describe_colors(sight, lacks, color, left, twice, traits)
    if rank == DRAW:
        describe_no_card(sight, lacks, move, traits)
    else:
        describe_card(sight, move, left, traits)
    describe_followers(sight, lacks, rank, color, left, traits)


def describe_card(sight: Sight, move: int, left: int, traits: Traits) -> None:
    """The kind of card, the moment, and what could follow it at once."""
    rank, danger, late = move & 15, part(sight.after.size), part(sight.size)
    traits.skip = ONE * (rank == SKIP)
    traits.reverse = ONE * (rank == REVERSE)
    traits.draw2 = ONE * (rank == DRAW2)
    traits.wild = ONE * (rank == WILD)
    traits.draw4 = ONE * (rank == DRAW4)
    traits.stop_in_danger = danger * ((rank == SKIP) | (rank == REVERSE))
    traits.draw2_in_danger = danger * (rank == DRAW2)
    traits.wild_in_danger = danger * (rank == WILD)
    traits.draw4_in_danger = danger * (rank == DRAW4)
    traits.action_late = 2 * late * ((rank >= SKIP) & (rank < WILD))
    traits.wild_late = 2 * late * (rank == WILD)
    traits.draw4_late = 2 * late * (rank == DRAW4)
    traits.digit = ONE // 10 * rank * (rank < SKIP)
    points = 50 if rank >= WILD else points_of(sight, 1 << move)
    traits.sheds_points = points * sight.loss_stake * part(sight.fewest) >> 10
    has_color = sight.held & suit(sight.color) != 0
    traits.bluffs = ONE * sight.can_bluff * (has_color & (rank == DRAW4))

    ours, same_rank = suit(move >> 4), left & EACH_COLOR << rank
    traits.twin = ONE * (same_rank & ours != 0)
    traits.rank_mates = ONE // 2 * count(same_rank & ~ours)
    traits.changes_color = ONE * (move >> 4 != sight.color)
    traits.unseen_rank = ONE // 4 * unseen(sight, COLORED & EACH_COLOR << rank & ~ours)
    if sight.again >> move & 1:
        follows = left & ours | same_rank
        chain = follows & sight.again
        reach = follows | left & (ranks_of(chain) * EACH_COLOR | colors_of(chain) * ONE_COLOR)
        traits.again = ONE
        traits.again_stuck = ONE * (follows == 0)
        traits.again_follows = ONE * (follows & ~sight.again != 0)
        traits.again_chains = ONE * (chain != 0)
        traits.again_reach = ONE // 2 * count(colors_of(reach & ~sight.again))


def describe_hand(sight: Sight, rank: int, left: int, twice: int, traits: Traits) -> None:
    """The kinds of card that the move leaves."""
    wilds, draw4s = sight.wilds - (rank == WILD), sight.draw4s - (rank == DRAW4)
    draw2s = count(left & _DRAW2S) + count(twice & _DRAW2S)
    stops = count(left & _STOPS) + count(twice & _STOPS)
    plain = count(left) + count(twice) - draw2s - stops
    traits.wilds = ONE // 2 * max(0, min(wilds, 4))
    traits.draw4s = ONE // 2 * max(0, min(draw4s, 4))
    traits.draw2s = ONE // 2 * min(draw2s, 4)
    traits.any_draw2 = ONE * (draw2s > 0)
    traits.any_wild = ONE * (wilds + draw4s > 0)
    traits.stops = ONE // 2 * min(stops, 5)
    traits.plain = ONE // 4 * min(plain, 10)
    traits.few_plain = part(1 + plain)
    traits.only_wilds = ONE * (left == 0)
    points = points_of(sight, left) + points_of(sight, twice) + 50 * (wilds + draw4s)
    traits.points = min(points, 250) * sight.loss_stake >> 6


def describe_colors(
    sight: Sight, lacks: Voids, color: int, left: int, twice: int, traits: Traits
) -> None:
    """How the cards that are left are spread, and what they could go on."""
    ours, late = suit(color), part(sight.size)
    length, longest, shortest, stranded = count(left & ours) + count(twice & ours), 0, 99, 0
    for step in range(1, 4):
        other = color + step & 3
        held = count(left & suit(other)) + count(twice & suit(other))
        longest, shortest = max(longest, held), min(shortest, held)
        stranded += held * of_color(lacks.before, other)
    colors, ranks = colors_of(left), ranks_of(left)
    traits.suit_length = ONE // 3 * min(length, 6)
    traits.suit_share = late * length
    traits.suit_empty = ONE * (length == 0)
    traits.suit_stops = ONE // 2 * count(left & ours & _STOPS)
    traits.suit_draw2s = ONE * count(left & ours & _DRAW2S)
    traits.suit_links = ONE // 2 * min(count(ranks_of(left & ours) & ranks_of(left & ~ours)), 3)
    traits.longest_other = ONE // 3 * min(longest, 6)
    traits.shortest_other = ONE // 2 * min(shortest, 3)
    traits.colors = ONE // 2 * count(colors)
    traits.colors_late = late * count(colors)
    traits.number_colors = ONE // 2 * count(colors_of(left & ~_STOPS & ~_DRAW2S))
    traits.ranks = ONE // 4 * min(count(ranks), 9)
    traits.links = ONE // 2 * min(count(left) - count(ranks), 4)
    cover = unseen(sight, colors * ONE_COLOR | ranks * EACH_COLOR)
    cover = 2 * ONE * cover * fine_part(1 + unseen(sight, COLORED)) >> 16
    traits.cover = cover
    traits.cover_late = cover * late >> 6
    traits.outs = late * unseen(sight, ranks * EACH_COLOR) >> 3
    traits.holds_after_liked = ONE * holds(left, sight.after.liked)
    traits.holds_before_liked = ONE * holds(left, sight.before.liked)
    traits.holds_before_void = stranded * late >> 11


def describe_followers(
    sight: Sight, lacks: Voids, rank: int, color: int, left: int, traits: Traits
) -> None:
    """How likely the seats that play next are to follow the colour."""
    after, beyond = void(lacks.after, color), void(lacks.beyond, color)
    before = void(lacks.before, color)
    traits.after_void, traits.beyond_void, traits.before_void = after, beyond, before
    traits.unseen_suit = ONE // 12 * unseen(sight, suit(color))
    follower, second, last = sight.after, sight.beyond, sight.before
    if rank == REVERSE:
        follower, last, after, before = last, follower, before, after
    elif sight.players > 2 and ((rank == SKIP) | (rank == DRAW2) | (rank == DRAW4)):
        follower, second, after, beyond = second, last, beyond, before
    danger, likes = part(follower.size), follower.liked == color
    traits.follower_danger = danger
    traits.follower_short = part(1 + min(follower.size, of_color(follower.doubt, color)))
    traits.follower_void = after
    traits.follower_void_in_danger = after * danger >> 6
    traits.follower_likes = likes * part(1 + min(follower.liked_age, 9))
    traits.follower_likes_in_danger = danger * likes
    traits.follower_named = likes * follower.named * part(1 + min(follower.liked_age, 9))
    traits.follower_left = ONE * (follower.left == color) * (not likes)
    traits.follower_played = of_color(follower.played, color)
    traits.follower_drew_lately = part(1 + min(of_color(follower.ages, color), ONE))
    traits.follower_missed_rank = danger * (follower.missed >> rank & 1) * (rank < WILD)
    traits.squeeze = after * min(count(left & suit(color)), 3) >> 1
    if sight.players > 2:
        traits.second_danger = part(second.size)
        traits.second_void_in_danger = beyond * part(second.size) >> 6
        traits.second_likes_in_danger = part(second.size) * (second.liked == color)
        traits.last_void_in_danger = before * part(last.size) >> 6
        traits.last_likes = part(last.size) * (last.liked == color)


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
    return of_color(chances, color) * ONE >> 12


def holds(cards: int, color: int) -> bool:
    """Whether there is a colour, and the cards have it."""
    return (color >= 0) & (cards & suit(color & 3) != 0)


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


def unseen(sight: Sight, cards: int) -> int:
    """How many of these coloured cards are neither held nor discarded. A colour has one 0."""
    once = sight.held | sight.gone
    twice = sight.held & sight.gone | sight.held_twice | sight.gone_twice
    return count(cards & ~once) + count(cards & ~twice & ~EACH_COLOR)
