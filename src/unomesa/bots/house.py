"""What `hard` notices of house rules and of the other decks, beside the traits in policy/traits.py.

Nothing here says what is good. The `house` network learns that on the engine, and its score is
added to the base one. Each trait asks a card for its `Effect`, so a new card needs none of its own.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from operator import attrgetter

from unomesa.bots.features import left_by, stakes
from unomesa.bots.memory import Memory
from unomesa.engine import Card, Color, Effect, Move, View
from unomesa.engine.cards import DARK, NO_EFFECT
from unomesa.policy.bits import color_number
from unomesa.policy.clues import of_color
from unomesa.policy.stakes import ONE


@dataclass(slots=True)
class House:
    """One option. A seat's `danger` is its closeness to going out, once hands have moved."""

    # The moment and the rules.
    recalls: int = 0
    off_turn: int = 0
    hands_move: int = 0
    two_sided: int = 0
    dark: int = 0
    mercy: int = 0
    partner_danger: int = 0
    several: int = 0
    # The base network's opinion.
    base_gap: int = 0
    base_gap_moving: int = 0
    declines: int = 0
    # What the cards do.
    sheds: int = 0
    sheds_late: int = 0
    true_points: int = 0
    draws: int = 0
    goes_again: int = 0
    again_with_card: int = 0
    again_nearly_out: int = 0
    buries: int = 0
    spins: int = 0
    until_color: int = 0
    comes_back: int = 0
    comes_back_answered: int = 0
    presses: int = 0
    knocks_out: int = 0
    answers: int = 0
    holds_twin: int = 0
    holds_twin_late: int = 0
    twin_unseen: int = 0
    roulette_seen: int = 0
    # Hands that move.
    swaps: int = 0
    passes: int = 0
    pools: int = 0
    twin_moves_again: int = 0
    cards_gained: int = 0
    cards_lost: int = 0
    danger_gained: int = 0
    danger_lost: int = 0
    rival_danger_change: int = 0
    next_danger_change: int = 0
    gives_to_next: int = 0
    gives_to_last: int = 0
    gives_movers: int = 0
    gives_wilds: int = 0
    takes_fresh: int = 0
    # The hand that is kept.
    swaps_kept: int = 0
    passes_kept: int = 0
    movers_kept_behind: int = 0
    movers_kept_ahead: int = 0
    movers_in_suit: int = 0
    wild_movers_kept: int = 0
    heaviest_kept: int = 0
    draw_cards_kept: int = 0
    agains_kept: int = 0
    buriable: int = 0
    flips_kept: int = 0
    sets_kept: int = 0
    no_number_kept: int = 0
    actions_to_clear: int = 0
    # Two-sided cards.
    flips: int = 0
    flips_in_danger: int = 0
    flips_late: int = 0
    flips_own_strength: int = 0
    flips_next_strength: int = 0
    flips_leader_strength: int = 0
    draws_strong_back: int = 0
    # A partner.
    partner_follows: int = 0
    partner_follows_in_danger: int = 0
    partner_lacks: int = 0
    partner_likes: int = 0
    partner_loses_turn: int = 0
    team_danger_change: int = 0
    partner_danger_change: int = 0
    swaps_with_partner: int = 0
    # Cards that it knows to be in another hand: the hand that it is giving away, or any it recalls.
    next_fits: int = 0
    next_stuck: int = 0
    next_stuck_in_danger: int = 0
    next_goes_out: int = 0
    next_moves_hands: int = 0
    next_moves_hands_late: int = 0
    next_answers: int = 0
    next_attacks: int = 0
    second_stuck: int = 0
    second_goes_out: int = 0
    others_go_out: int = 0
    others_move_hands: int = 0
    twin_known: int = 0
    takes_known: int = 0
    takes_fitting: int = 0
    takes_wilds: int = 0
    takes_movers: int = 0


HOUSE = tuple(field.name for field in fields(House))
_VALUES = attrgetter(*HOUSE)


def rows(
    view: View,
    memory: Memory,
    moves: Sequence[Move | None],
    worths: Sequence[float],
    *,
    recall: bool,
) -> list[tuple[int, ...]]:
    """The traits of each option, given the base network's score for each."""
    table, best = _Table(view, memory, recall and view.rules.seven_zero), max(worths)
    return [
        _VALUES(table.describe(move, int(4 * ONE * max(worth - best, -0.5))))
        for move, worth in zip(moves, worths, strict=True)
    ]


def _strength(cards: Sequence[Card]) -> int:
    """How good the cards are, on average."""
    good = sum(2 * card.is_wild + card.effect.stops_next for card in cards)
    return ONE * good // max(len(cards), 1)


def _fitting(cards: Sequence[Card], top: Card, color: Color | None) -> list[Card]:
    return [card for card in cards if card.color is color or card.is_wild or card.rank == top.rank]


class _Table:
    def __init__(self, view: View, memory: Memory, recall: bool) -> None:
        assert view.seat is not None  # a spectator has no moves
        rules, book = view.rules, view.rules.book
        self.view, self.memory, self.seat, self.partner = view, memory, view.seat, view.partner
        self.effects, self.loss_stake = book.effects, stakes(view)[1]
        self.order = [view.seat]  # the seats in play, in playing order from this one
        while (seat := view.next_seat(self.order[-1])) != view.seat:
            self.order.append(seat)
        self.rivals = [seat for seat in self.order[1:] if seat != self.partner]
        self.known: list[list[Card]] = [
            cards if recall and len(cards) <= count else []
            for cards, count in zip(memory.known, view.counts, strict=True)
        ]
        self.moment = (
            ONE * recall,
            ONE * (view.seat != view.turn),
            ONE * rules.seven_zero,
            ONE * (view.side is not None),
            ONE * (view.side == DARK),
            book.most_cards and ONE * (len(view.hand) + view.penalty) // book.most_cards,
            0 if self.partner is None else ONE // view.counts[self.partner],
            ONE * bool(book.following),
        )

    def describe(self, move: Move | None, base_gap: int) -> House:
        view, traits = self.view, House(*self.moment, base_gap)
        left = left_by(view, move)
        color = (move and (move.color or (move.cards and move.cards[-1].color))) or view.color
        if move is None or not move.cards:
            self._no_card(move, traits)
            self._kept(left, color, traits)
            return traits
        top = move.cards[-1]
        several = len(move.cards) > 1
        effect = view.rules.book.effect_of_several(move.cards) if several else self.effects[top]
        counts, known = list(view.counts), self.known.copy()
        counts[self.seat], known[self.seat] = len(left), left
        if effect.moves_hands and left:
            counts, known = self._moving(move, effect, counts, known, color, traits)
        elif not effect.flips:
            self._kept(left, color, traits)
        order = self._turns_after(effect)
        self._card(top, effect, left, counts[order[0]], traits)
        if effect.flips:
            self._flipping(left, traits)
        elif left:
            self._following(top, color, order, counts, known, traits)
        if self.partner is not None:
            self._partner(self.partner, color, order, counts, traits)
        return traits

    def _turns_after(self, effect: Effect) -> list[int]:
        """The seats in the order that they will be asked, a penalty's victim first."""
        order = self.order[:0:-1] if effect.reverses else self.order[1:]
        skips = min(effect.skips, len(order))
        if effect.again or (len(order) == 1 and effect.reverses and self._reverse_skips):
            skips = len(order)
        return [*order[skips:], self.seat, *order[:skips]]

    @property
    def _reverse_skips(self) -> bool:
        return self.view.rules.two_player_reverse_skips

    def _no_card(self, move: Move | None, traits: House) -> None:
        view = self.view
        if move is None:
            traits.declines = ONE
            if view.turn is not None and view.turn == self.partner:
                traits.partner_follows, traits.partner_follows_in_danger = ONE, self.moment[6]
        elif move.color and view.top.effect.roulette:
            seen = Counter(card.color for card in view.hand + view.discards)
            traits.roulette_seen = ONE * (4 * seen[move.color] + seen[None] - seen.total()) // 16
        elif view.pile_back and not (view.penalty or view.drawn):
            traits.draws_strong_back = _strength([view.pile_back]) // 2

    def _card(
        self, top: Card, effect: Effect, left: list[Card], victim: int, traits: House
    ) -> None:
        view, late = self.view, ONE // max(len(left), 1)
        more, most = len(view.hand) - len(left) - 1, view.rules.book.most_cards
        traits.sheds = ONE // 2 * min(more, 6)
        traits.sheds_late = 2 * (late - ONE // max(len(view.hand) - 1, 1))
        traits.true_points = self.loss_stake * view.rules.points(top) // 50
        traits.draws = ONE * effect.draws // 5
        traits.buries = ONE * effect.buries
        traits.spins = ONE * effect.roulette
        traits.until_color = ONE * effect.until_color
        traits.answers = ONE // 4 * min(view.penalty, 12)
        if effect.again:
            follows = bool(_fitting(left, top, top.color))
            traits.goes_again, traits.again_with_card = ONE, ONE * follows
            traits.again_nearly_out = 2 * late * follows
        if effect.draws and effect.reverses and len(self.order) == 2 and self._reverse_skips:
            answers = (c.effect.draws >= effect.draws and not c.effect.reverses for c in left)
            traits.comes_back, traits.comes_back_answered = ONE, ONE * any(answers)
        elif effect.draws and most:
            after = victim + view.penalty + effect.draws
            traits.presses, traits.knocks_out = (
                ONE * min(after, most) // most,
                ONE * (after >= most),
            )
        if view.rules.book.off_turn and not top.is_wild:
            twin = top in left and not effect.moves_hands
            traits.holds_twin, traits.holds_twin_late = ONE * twin, 2 * late * twin
            traits.twin_moves_again = ONE * (top in left and effect.moves_hands)
            traits.twin_unseen = ONE * (top not in left and top not in view.discards)

    def _moving(
        self,
        move: Move,
        effect: Effect,
        before: list[int],
        known: list[list[Card]],
        color: Color | None,
        traits: House,
    ) -> tuple[list[int], list[list[Card]]]:
        """Each seat's count and known cards once the hands have moved."""
        seat, order, left = self.seat, self.order, known[self.seat]
        givers = dict(zip(order, order[-1:] + order[:-1], strict=True))
        if move.target is not None:
            givers = {seat: move.target, move.target: seat}
        counts = [before[givers.get(taker, taker)] for taker in range(len(before))]
        known = [known[givers.get(taker, taker)] for taker in range(len(before))]
        if effect.pools_hands:
            traits.pools, known = ONE, [[] for _ in known]
            for place, taker in enumerate([*order[1:], seat]):
                counts[taker] = (sum(before) + len(order) - 1 - place) // len(order)
        else:
            taken, giver = known[seat], self.memory.rival(givers[seat])
            traits.swaps, traits.passes = ONE * effect.names_seat, ONE * effect.passes_hands
            traits.gives_to_next = ONE * (move.target == order[1])
            traits.gives_to_last = ONE * (move.target == order[-1])
            traits.gives_movers = ONE // 2 * min(self._movers(left), 3)
            traits.gives_wilds = ONE // 2 * min(sum(card.is_wild for card in left), 3)
            traits.takes_fresh = ONE - ONE // (1 + min(giver.fresh, giver.size))
            traits.takes_known = ONE * len(taken) // counts[seat]
            traits.takes_fitting = ONE * sum(card.color is color for card in taken) // counts[seat]
            traits.takes_wilds = ONE * sum(card.is_wild for card in taken) // counts[seat]
            traits.takes_movers = ONE // 2 * min(self._movers(taken), 3)
        change, danger = before[seat] - counts[seat], ONE // counts[seat] - ONE // before[seat]
        traits.base_gap_moving = traits.base_gap
        traits.cards_gained = ONE // 4 * min(max(change, 0), 12)
        traits.cards_lost = ONE // 4 * min(max(-change, 0), 12)
        traits.danger_gained, traits.danger_lost = 2 * max(danger, 0), 2 * max(-danger, 0)
        was, now = (min(sizes[rival] for rival in self.rivals) for sizes in (before, counts))
        traits.rival_danger_change = 2 * (ONE // now - ONE // was)
        traits.next_danger_change = 2 * (ONE // counts[order[1]] - ONE // before[order[1]])
        if self.partner is not None:
            was, now = (min(sizes[seat], sizes[self.partner]) for sizes in (before, counts))
            traits.team_danger_change = 2 * (ONE // now - ONE // was)
            was, now = before[self.partner], counts[self.partner]
            traits.partner_danger_change = 2 * (ONE // now - ONE // was)
            traits.swaps_with_partner = ONE * (move.target == self.partner)
        return counts, known

    def _movers(self, cards: Sequence[Card]) -> int:
        return sum(self.effects[card].moves_hands for card in cards)

    def _kept(self, left: list[Card], color: Color | None, traits: House) -> None:
        size, numbers, draw_cards = max(len(left), 1), 0, 0
        for card in left:
            if (effect := self.effects[card]) is NO_EFFECT:
                numbers += 1
            elif effect.moves_hands:
                numbers += card.is_number
                traits.swaps_kept = min(traits.swaps_kept + ONE // 2 * effect.names_seat, 2 * ONE)
                traits.passes_kept = ONE * effect.passes_hands or traits.passes_kept
                traits.movers_in_suit = ONE * (card.color is color) or traits.movers_in_suit
                traits.wild_movers_kept = ONE * card.is_wild or traits.wild_movers_kept
                behind = size - min(self.view.counts[rival] for rival in self.rivals)
                traits.movers_kept_behind = ONE // 4 * min(max(behind, 0), 10)
                traits.movers_kept_ahead = 2 * ONE // size * (behind <= 0) * (size > 1)
            elif effect.draws:
                draw_cards += 1
                traits.heaviest_kept = max(traits.heaviest_kept, ONE * effect.draws // 6)
            elif effect.buries:
                under = sum(other.color is card.color for other in left) - 1
                traits.buriable = max(traits.buriable, ONE // 3 * min(under, 6))
            else:
                traits.agains_kept = min(traits.agains_kept + ONE // 2 * effect.again, 2 * ONE)
                traits.flips_kept = ONE * effect.flips or traits.flips_kept
        traits.draw_cards_kept = ONE // 3 * min(draw_cards, 6)
        if self.view.rules.book.following:
            traits.sets_kept = ONE // 2 * min(len(left) - len({card.rank for card in left}), 5)
        if self.view.rules.book.forbidding and left:
            traits.no_number_kept = ONE * (not numbers)
            traits.actions_to_clear = 2 * ONE * (len(left) - numbers) // size**2

    def _flipping(self, left: list[Card], traits: House) -> None:
        view = self.view
        leader = min(self.rivals, key=view.counts.__getitem__)
        traits.flips, traits.flips_in_danger = ONE, ONE // view.counts[leader]
        traits.flips_late = ONE // max(len(left), 1)
        traits.flips_own_strength = _strength(left)
        traits.flips_next_strength = _strength(view.backs[self.order[1]])
        traits.flips_leader_strength = _strength(view.backs[leader]) // view.counts[leader]

    def _following(
        self,
        top: Card,
        color: Color | None,
        order: list[int],
        counts: list[int],
        known: list[list[Card]],
        traits: House,
    ) -> None:
        facing = bool(self.effects[top].draws or self.view.penalty)
        for place, seat in enumerate(order):
            if seat not in self.rivals or not (cards := known[seat]):
                continue
            fitting, size = _fitting(cards, top, color), counts[seat]
            stuck = ONE * len(cards) // size * (not fitting)
            goes_out = ONE * (size == 1 and bool(fitting))
            movers = ONE * (size > 1 and self._movers(fitting) > 0)
            traits.twin_known |= ONE * (bool(self.view.rules.book.off_turn) and top in cards)
            if place < facing:
                heaviest = max(card.effect.draws for card in cards)
                traits.next_answers = ONE * (0 < heaviest >= top.effect.draws)
            elif place == facing:
                traits.next_fits, traits.next_goes_out = ONE * bool(fitting), goes_out
                traits.next_stuck, traits.next_stuck_in_danger = stuck, stuck // size
                traits.next_moves_hands = movers
                traits.next_moves_hands_late = 2 * movers // counts[self.seat]
                traits.next_attacks = ONE * any(card.effect.stops_next for card in fitting)
            else:
                if place == facing + 1:
                    traits.second_stuck, traits.second_goes_out = stuck // size, goes_out
                traits.others_go_out |= goes_out
                traits.others_move_hands |= 2 * movers // counts[self.seat]

    def _partner(
        self, partner: int, color: Color | None, order: list[int], counts: list[int], traits: House
    ) -> None:
        danger, clues = ONE // counts[partner], self.memory.rival(partner)
        follows = order[bool(traits.draws or self.view.penalty)] == partner
        traits.partner_follows, traits.partner_follows_in_danger = ONE * follows, danger * follows
        could_hold = min(of_color(clues.doubt, color_number(color)), 3)
        traits.partner_lacks = danger * (3 - could_hold) // 3
        traits.partner_likes = danger * (clues.liked == color_number(color))
        traits.partner_loses_turn = danger * (self.view.turn == partner)
