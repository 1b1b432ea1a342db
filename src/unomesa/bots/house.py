"""What `hard` notices of house rules and of the other decks, beside the traits in policy/traits.py.

Nothing here says what is good. The `house` network learns that on the engine, and its score is
added to the base one. Each trait asks a card for its `Effect`, so a new card needs none of its own.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

from unomesa.bots.features import hand_without, seats_of, stakes
from unomesa.bots.memory import Memory
from unomesa.engine import Card, Cards, Color, Effect, Move, View
from unomesa.engine.cards import DARK, NO_EFFECT
from unomesa.policy.bits import color_number
from unomesa.policy.clues import of_color
from unomesa.policy.stakes import ONE


@dataclass(init=False)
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


def rows(
    view: View,
    memory: Memory,
    moves: Sequence[Move | None],
    worths: Sequence[float],
    *,
    recall: bool,
) -> list[tuple[int, ...]]:
    """The traits of each option, given the base network's score for each."""
    table = Table(view, memory, recall)
    blank = dict.fromkeys(HOUSE, 0) | vars(table.moment)
    return [tuple((blank | traits).values()) for traits in table.describe(moves, worths)]


def _strength(cards: Sequence[Card]) -> int:
    """How good the cards are, on average."""
    good = sum(2 * card.is_wild + card.effect.stops_next for card in cards)
    return ONE * good // max(len(cards), 1)


def _fitting(cards: Sequence[Card], top: Card, color: Color | None) -> list[Card]:
    return [card for card in cards if card.color is color or card.is_wild or card.rank == top.rank]


@dataclass(slots=True)
class _Outcome:
    """What an option comes to, whichever colour it names."""

    traits: House
    mover_colors: set[Color | None]  # of the cards that are kept and that move hands
    effect: Effect
    counts: Sequence[int]  # once hands have moved, like `known`
    known: dict[int, list[Card]]  # by seat
    moves_hands: bool


class Table:
    """One decision. `moment` has the traits that all its options share."""

    def __init__(self, view: View, memory: Memory, recall: bool) -> None:
        assert view.seat is not None  # a spectator has no moves
        rules, book = view.rules, view.rules.book
        self.view, self.memory, self.seat = view, memory, view.seat
        self.effects, self.loss_stake = book.effects, stakes(view)[1]
        self.order, self.partner, self.rivals = seats_of(view)
        self.fewest = min(map(view.counts.__getitem__, self.rivals))
        recall = recall and rules.seven_zero
        self.known: dict[int, list[Card]] = {}  # by seat
        for seat, cards in enumerate(memory.known if recall else ()):
            if 0 < len(cards) <= view.counts[seat]:
                self.known[seat] = cards
        self.moment = moment = House()
        moment.recalls = ONE * recall
        moment.off_turn = ONE * (view.seat != view.turn)
        moment.hands_move = ONE * rules.seven_zero
        moment.two_sided = ONE * (view.side is not None)
        moment.dark = ONE * (view.side == DARK)
        moment.mercy = book.most_cards and ONE * (len(view.hand) + view.penalty) // book.most_cards
        moment.partner_danger = 0 if self.partner is None else ONE // view.counts[self.partner]
        moment.several = ONE * bool(book.following)

    def describe(
        self, moves: Sequence[Move | None], worths: Sequence[float]
    ) -> list[dict[str, int]]:
        """Each option's own traits, given the base network's score for each. The rest are 0."""
        best, described = max(worths), []
        of_wilds: dict[tuple[Cards, int | None], _Outcome] = {}
        for move, worth in zip(moves, worths, strict=True):
            play = (move.cards, move.target) if move else ((), None)
            if move and move.color:
                outcome = of_wilds[play] = of_wilds.get(play) or self._outcome(*play)
                vars(traits := House()).update(vars(outcome.traits))
            else:
                outcome = self._outcome(*play)
                traits = outcome.traits
            traits.base_gap = int(4 * ONE * max(worth - best, -0.5))
            self._in_color(move, outcome, traits)
            described.append(vars(traits))
        return described

    def _outcome(self, cards: Cards, target: int | None) -> _Outcome:
        view, traits = self.view, House()
        left = hand_without(view, cards)
        if not cards:
            return _Outcome(traits, self._kept(left, traits), NO_EFFECT, view.counts, {}, False)
        top, mover_colors = cards[-1], set()
        effect = view.rules.book.effect_of_several(cards) if len(cards) > 1 else self.effects[top]
        counts, known = list(view.counts), self.known if left else {}
        counts[self.seat] = len(left)
        if moves_hands := effect.moves_hands and bool(left):
            counts, known = self._moving(target, effect, counts, left, traits)
        elif effect.flips:
            self._flipping(left, traits)
            known = {}
        else:
            mover_colors = self._kept(left, traits)
        self._card(top, effect, left, counts, traits)
        return _Outcome(traits, mover_colors, effect, counts, known, moves_hands)

    def _in_color(self, move: Move | None, outcome: _Outcome, traits: House) -> None:
        """The traits that turn on the colour that is left in force, or on the base score."""
        color = (move and (move.color or (move.cards and move.cards[-1].color))) or self.view.color
        if color in outcome.mover_colors:
            traits.movers_in_suit = ONE
        if move is None or not move.cards:
            self._no_card(move, traits)
            return
        if outcome.moves_hands:
            traits.base_gap_moving = traits.base_gap
            if taken := outcome.known.get(self.seat):
                fitting = sum(card.color is color for card in taken)
                traits.takes_fitting = ONE * fitting // outcome.counts[self.seat]
        if outcome.known:
            self._following(move.cards[-1], color, outcome, traits)
        if self.partner is not None:
            self._partner(self.partner, color, outcome, traits)

    def _turns_after(self, effect: Effect) -> tuple[int, ...]:
        """The seats in the order that they will be asked, a penalty's victim first."""
        order = self.order[:0:-1] if effect.reverses else self.order[1:]
        skips = min(effect.skips, len(order))
        if effect.again or (len(order) == 1 and effect.reverses and self._reverse_skips):
            skips = len(order)
        return *order[skips:], self.seat, *order[:skips]

    @property
    def _reverse_skips(self) -> bool:
        return self.view.rules.two_player_reverse_skips

    @cached_property
    def _colors_seen(self) -> list[Color]:
        return [card.color for card in self.view.hand + self.view.discards if card.color]

    def _no_card(self, move: Move | None, traits: House) -> None:
        view = self.view
        if move is None:
            traits.declines = ONE
            if view.turn is not None and view.turn == self.partner:
                traits.partner_follows = ONE
                traits.partner_follows_in_danger = self.moment.partner_danger
        elif move.color and view.top.effect.roulette:
            seen = self._colors_seen
            traits.roulette_seen = ONE * (4 * seen.count(move.color) - len(seen)) // 16
        elif view.pile_back and not (view.penalty or view.drawn):
            traits.draws_strong_back = _strength([view.pile_back]) // 2

    def _card(
        self, top: Card, effect: Effect, left: list[Card], counts: list[int], traits: House
    ) -> None:
        view, late = self.view, ONE // (len(left) or 1)
        if more := len(view.hand) - len(left) - 1:
            traits.sheds = ONE // 2 * min(more, 6)
            traits.sheds_late = 2 * (late - ONE // (len(view.hand) - 1))
        if self.loss_stake:
            traits.true_points = self.loss_stake * view.rules.points(top) // 50
        if view.penalty:
            traits.answers = ONE // 4 * min(view.penalty, 12)
        if view.rules.book.off_turn and not top.is_wild:
            if top not in left:
                traits.twin_unseen = ONE * (top not in view.discards)
            elif effect.moves_hands:
                traits.twin_moves_again = ONE
            else:
                traits.holds_twin, traits.holds_twin_late = ONE, 2 * late
        if effect is NO_EFFECT:
            return
        traits.draws = ONE * effect.draws // 5
        traits.buries = ONE * effect.buries
        traits.spins = ONE * effect.roulette
        traits.until_color = ONE * effect.until_color
        if effect.again:
            follows = bool(_fitting(left, top, top.color))
            traits.goes_again, traits.again_with_card = ONE, ONE * follows
            traits.again_nearly_out = 2 * late * follows
        if effect.draws and effect.reverses and len(self.order) == 2 and self._reverse_skips:
            answers = (c.effect.draws >= effect.draws and not c.effect.reverses for c in left)
            traits.comes_back, traits.comes_back_answered = ONE, ONE * any(answers)
        elif effect.draws and (most := view.rules.book.most_cards):
            after = counts[self._turns_after(effect)[0]] + view.penalty + effect.draws
            traits.presses, traits.knocks_out = (
                ONE * min(after, most) // most,
                ONE * (after >= most),
            )

    def _moving(
        self,
        target: int | None,
        effect: Effect,
        before: list[int],
        left: list[Card],
        traits: House,
    ) -> tuple[list[int], dict[int, list[Card]]]:
        """Each seat's count and known cards once the hands have moved."""
        seat, order, held = self.seat, self.order, self.known | {self.seat: left}
        if target is None:
            givers = dict(zip(order, order[-1:] + order[:-1], strict=True))
        else:
            givers = {seat: target, target: seat}
        counts = [before[givers.get(taker, taker)] for taker in range(len(before))]
        known = {taker: held.get(givers.get(taker, taker), []) for taker in order}
        if effect.pools_hands:
            traits.pools, known = ONE, {}
            for place, taker in enumerate([*order[1:], seat]):
                counts[taker] = (sum(before) + len(order) - 1 - place) // len(order)
        else:
            taken, giver = known[seat], self.memory.rival(givers[seat])
            traits.swaps, traits.passes = ONE * effect.names_seat, ONE * effect.passes_hands
            traits.gives_to_next = ONE * (target == order[1])
            traits.gives_to_last = ONE * (target == order[-1])
            traits.gives_movers = ONE // 2 * min(self._movers(left), 3)
            traits.gives_wilds = ONE // 2 * min(sum(card.is_wild for card in left), 3)
            traits.takes_fresh = ONE - ONE // (1 + min(giver.fresh, giver.size))
            if taken:
                traits.takes_known = ONE * len(taken) // counts[seat]
                traits.takes_wilds = ONE * sum(card.is_wild for card in taken) // counts[seat]
                traits.takes_movers = ONE // 2 * min(self._movers(taken), 3)
        change, danger = before[seat] - counts[seat], ONE // counts[seat] - ONE // before[seat]
        if change > 0:
            traits.cards_gained, traits.danger_gained = ONE // 4 * min(change, 12), 2 * danger
        else:
            traits.cards_lost, traits.danger_lost = ONE // 4 * min(-change, 12), -2 * danger
        was, now = self.fewest, min(map(counts.__getitem__, self.rivals))
        traits.rival_danger_change = 2 * (ONE // now - ONE // was)
        traits.next_danger_change = 2 * (ONE // counts[order[1]] - ONE // before[order[1]])
        if self.partner is not None:
            was, now = (min(sizes[seat], sizes[self.partner]) for sizes in (before, counts))
            traits.team_danger_change = 2 * (ONE // now - ONE // was)
            was, now = before[self.partner], counts[self.partner]
            traits.partner_danger_change = 2 * (ONE // now - ONE // was)
            traits.swaps_with_partner = ONE * (target == self.partner)
        return counts, known

    def _movers(self, cards: Sequence[Card]) -> int:
        return sum(self.effects[card].moves_hands for card in cards)

    def _kept(self, left: list[Card], traits: House) -> set[Color | None]:
        """Describe the hand that is kept, and return the colours of its cards that move hands."""
        size, effects, mover_colors = len(left), self.effects, set()
        swaps = agains = draw_cards = heaviest = 0
        for card in left:
            if (effect := effects[card]) is NO_EFFECT:
                continue
            if effect.moves_hands:
                mover_colors.add(card.color)
                swaps += effect.names_seat
                if effect.passes_hands:
                    traits.passes_kept = ONE
            elif effect.draws:
                draw_cards += 1
                heaviest = effect.draws if effect.draws > heaviest else heaviest
            elif effect.buries:
                under = [other.color for other in left].count(card.color) - 1
                traits.buriable = max(traits.buriable, ONE // 3 * min(under, 6))
            elif effect.again:
                agains += 1
            elif effect.flips:
                traits.flips_kept = ONE
        if mover_colors:
            self._movers_kept(size, swaps, None in mover_colors, traits)
        if draw_cards:
            traits.draw_cards_kept = ONE // 3 * min(draw_cards, 6)
            traits.heaviest_kept = ONE * heaviest // 6
        if agains:
            traits.agains_kept = ONE // 2 * min(agains, 4)
        if self.view.rules.book.following:
            traits.sets_kept = ONE // 2 * min(len(left) - len({card.rank for card in left}), 5)
        if self.view.rules.book.forbidding and left:
            numbers = sum(card.is_number for card in left)
            traits.no_number_kept = ONE * (not numbers)
            traits.actions_to_clear = 2 * ONE * (len(left) - numbers) // size**2
        return mover_colors

    def _movers_kept(self, size: int, swaps: int, wild: bool, traits: House) -> None:
        traits.swaps_kept, traits.wild_movers_kept = ONE // 2 * min(swaps, 4), ONE * wild
        if size > self.fewest:
            traits.movers_kept_behind = ONE // 4 * min(size - self.fewest, 10)
        elif size > 1:
            traits.movers_kept_ahead = 2 * ONE // size

    def _flipping(self, left: list[Card], traits: House) -> None:
        view = self.view
        leader = min(self.rivals, key=view.counts.__getitem__)
        traits.flips, traits.flips_in_danger = ONE, ONE // view.counts[leader]
        traits.flips_late = ONE // max(len(left), 1)
        traits.flips_own_strength = _strength(left)
        traits.flips_next_strength = _strength(view.backs[self.order[1]])
        traits.flips_leader_strength = _strength(view.backs[leader]) // view.counts[leader]

    def _following(self, top: Card, color: Color | None, outcome: _Outcome, traits: House) -> None:
        facing, counts = bool(self.effects[top].draws or self.view.penalty), outcome.counts
        for place, seat in enumerate(self._turns_after(outcome.effect)):
            if seat not in self.rivals or not (cards := outcome.known.get(seat)):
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

    def _partner(self, partner: int, color: Color | None, outcome: _Outcome, traits: House) -> None:
        danger, clues = ONE // outcome.counts[partner], self.memory.rival(partner)
        order = self._turns_after(outcome.effect)
        follows = order[bool(traits.draws or self.view.penalty)] == partner
        traits.partner_follows, traits.partner_follows_in_danger = ONE * follows, danger * follows
        could_hold = min(of_color(clues.doubt, color_number(color)), 3)
        traits.partner_lacks = danger * (3 - could_hold) // 3
        traits.partner_likes = danger * (clues.liked == color_number(color))
        traits.partner_loses_turn = danger * (self.view.turn == partner)
