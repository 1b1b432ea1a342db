"""Playouts for `expert`: deal the hidden cards by their likelihoods, and let `hard` finish."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from unomesa.engine import Card, Color, View
from unomesa.engine.editions import CLASSIC
from unomesa.kernel.bits import NUMBER_OF, color_number, once_and_twice, suit
from unomesa.kernel.hard import choose_hard, make_watched_move
from unomesa.kernel.jit import compiled, entry, inlined, lowest
from unomesa.kernel.legality import legal_moves
from unomesa.kernel.piles import give, off_the_pile
from unomesa.kernel.rng import fraction, key_for, seed_game
from unomesa.kernel.state import (
    DRAWN,
    NAMING,
    NOBODY,
    OVER,
    PLAYING,
    SHEET,
    Array,
    Struct,
    new_states,
)
from unomesa.kernel.traits import Rival
from unomesa.kernel.turns import reward
from unomesa.kernel.weights import weights_for

GROUP = np.dtype([("seat", "i8"), ("start", "f8"), ("end", "f8"), ("likelihood", "f8", 64)])
WINS, REWARD, PLAYOUTS = range(3)
_ROOT, _WORLD, _PLAYOUT = range(3)
_NUMBERS = [NUMBER_OF[card] for card in CLASSIC.faces]


class Search:
    """One decision. It is given a view and what was inferred from it, so it cannot peek."""

    def __init__(
        self,
        view: View,
        unseen: Sequence[Card],
        groups: Sequence[Sequence[tuple[float, Sequence[float]]]],
        rivals: Sequence[Rival],
        accused: int | None,
        color_before: Color | None,
        seed: int,
    ) -> None:
        """`groups` and `rivals` go by seat. A group is its count and a likelihood for each face."""
        seats = [seat for seat in range(view.players) if seat not in view.out]
        self._states = new_states(view.rules, len(seats), 3)
        root = self._states[_ROOT]
        _copy_table(root, view, unseen)
        root["turn"] = seats.index(view.seat or 0)
        root["suspect"] = NOBODY if accused is None else seats.index(accused)
        root["color_before"] = color_number(color_before)
        for place, seat in enumerate(seats):
            root["doubt"][place], root["liked"][place] = rivals[seat].doubt, rivals[seat].liked
        _copy_hand(root, root["turn"], view.hand)
        self._groups = _as_records([groups[seat] for seat in seats])
        self._pile_count = view.pile_count
        self._weights = np.array(weights_for(len(seats)), np.int32)
        self._key, self._worlds = key_for(seed), 0
        self._totals = np.zeros((64, 3))

    def run(self, moves: Sequence[int], worlds: int, most_moves: int) -> None:
        """Play each move out in the same new worlds, stopping early after `most_moves` in all."""
        first, self._worlds = self._worlds, self._worlds + worlds
        play_out(
            self._states,
            self._groups,
            np.zeros(1, SHEET),
            self._weights,
            self._key,
            (sum(1 << move for move in moves), self._pile_count, first, self._worlds, most_moves),
            self._totals,
        )

    def totals(self, move: int) -> tuple[float, float, int]:
        """The move's wins, summed reward and playouts so far."""
        wins, summed, playouts = self._totals[move].tolist()
        return wins, summed, int(playouts)


def _copy_table(root: Struct, view: View, unseen: Sequence[Card]) -> None:
    root["phase"] = {"color": NAMING, "play": PLAYING, "drawn": DRAWN}[view.phase]
    root["direction"], root["penalty"] = view.direction, view.penalty
    root["color"], root["top"] = color_number(view.color), NUMBER_OF[view.top]
    root["drawn"] = NUMBER_OF[view.drawn] if view.drawn else 0
    root["gone"], root["gone_twice"] = once_and_twice(view.discards)
    root["pile_size"], root["discard_size"] = len(unseen), len(view.discards)
    root["pile"][: len(unseen)] = [NUMBER_OF[card] for card in unseen]
    root["discards"][: len(view.discards)] = [NUMBER_OF[card] for card in view.discards[::-1]]


def _copy_hand(root: Struct, seat: int, hand: Sequence[Card]) -> None:
    root["held"][seat], root["held_twice"][seat] = once_and_twice(hand)
    root["size"][seat] = len(hand)
    for card in hand:
        root["copies"][seat, NUMBER_OF[card]] += 1


def _as_records(hands: Sequence[Sequence[tuple[float, Sequence[float]]]]) -> Array:
    """Each group covers a stretch of its hand. Those with the fewest faces to take come first."""
    records = np.zeros(sum(map(len, hands)), GROUP)
    row = 0
    for seat, groups in enumerate(hands):
        start = 0.0
        for count, likelihood in groups:
            records["seat"][row], records["start"][row] = seat, start
            records["end"][row] = start = start + count
            records["likelihood"][row, _NUMBERS] = likelihood
            row += 1
    return records[np.argsort((records["likelihood"] > 1e-6).sum(axis=1), kind="stable")]


@entry
def play_out(
    states: Array,
    groups: Array,
    sheets: Array,
    weights: Array,
    key: np.uint64,
    plan: tuple[int, int, int, int, int],
    totals: Array,
) -> None:
    """Every move meets the same worlds and the same random numbers, so luck mostly cancels out."""
    moves, pile_count, first, last, moves_left = plan
    seat, state = states[_ROOT].turn, states[_PLAYOUT]
    for world in range(first, last):
        states[_WORLD] = states[_ROOT]
        seed_game(states[_WORLD], key, world)
        imagine(states[_WORLD], groups, pile_count)
        rest = moves
        while rest:
            states[_PLAYOUT] = states[_WORLD]
            opening = move = lowest(rest)
            rest &= rest - 1
            while True:
                make_watched_move(state, move)
                if state.phase == OVER:
                    break
                legal = legal_moves(state)
                move = lowest(legal)
                if legal & legal - 1:
                    move = choose_hard(state, legal, sheets[0], weights)
            totals[opening, WINS] += state.winner == seat
            totals[opening, REWARD] += reward(state, seat)
            totals[opening, PLAYOUTS] += 1
            moves_left -= state.turn_moves
        if moves_left < 0:
            break


@compiled
def imagine(state: Struct, groups: Array, pile_count: int) -> None:
    """Deal the other hands from the unseen cards, as `Beliefs.sample` does."""
    # One offset rounds every group's count, which keeps each hand's total exact.
    offset = 0.001 + 0.998 * fraction(state)
    for row in range(len(groups)):
        group = groups[row]
        for _ in range(int(group.end + offset) - int(group.start + offset)):
            give(state, group.seat, take_likely(state, group))
    while state.pile_size > pile_count:  # a position need not use the whole deck
        off_the_pile(state)
    if state.suspect != NOBODY:
        state.bluffed = state.held[state.suspect] & suit(state.color_before) != 0


@inlined
def take_likely(state: Struct, group: Struct) -> int:
    """Take a card from the pile, with chances in proportion to the group's likelihoods."""
    for _ in range(8):  # usually one of a few tries is accepted, which is quicker than a scan
        card = off_the_pile(state)
        if fraction(state) < group.likelihood[card]:
            return card
        state.pile_size += 1
    total = 0.0
    for place in range(state.pile_size):
        total += group.likelihood[state.pile[place]]
    mark, place = fraction(state) * total, 0
    state.pile_size -= 1
    while place < state.pile_size:
        mark -= group.likelihood[state.pile[place]]
        if mark < 0:
            break
        place += 1
    card = int(state.pile[place]) & 63
    state.pile[place] = state.pile[state.pile_size]
    return card
