"""Playouts for `expert`: deal the hidden cards by their likelihoods, and let `hard` finish."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from unomesa.engine import Card, Color, View
from unomesa.engine.editions import CLASSIC
from unomesa.kernel.games import HARD
from unomesa.kernel.hard import make_watched_move
from unomesa.kernel.jit import compiled, entry, inlined
from unomesa.kernel.loading import load_hand, load_suspect, load_table, seats_in_play
from unomesa.kernel.piles import give, off_the_pile
from unomesa.kernel.playouts import finish
from unomesa.kernel.rng import fraction, key_for, seed_seats
from unomesa.kernel.state import NOBODY, SCRATCH, Array, Struct, new_states, weights_for
from unomesa.kernel.turns import reward
from unomesa.policy.bits import NUMBER_OF, suit
from unomesa.policy.clues import Rival

GROUP = np.dtype([("seat", "i8"), ("start", "f8"), ("end", "f8"), ("likelihood", "f8", 64)])
_ROOT, _WORLD, _PLAYOUT = range(3)
_SETTING_UP = 4  # what starting a playout costs for each seat, in the work of `finish`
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
        stakes: tuple[int, int],
        seed: int,
    ) -> None:
        """`groups` and `rivals` go by seat. A group is its count and a likelihood for each face."""
        seats = seats_in_play(view)
        self._states = new_states(view.rules, len(seats), 3)
        root = self._states[_ROOT]
        load_table(root, view, unseen, rivals)
        load_hand(root, root["turn"], view.hand)
        if accused is not None:
            load_suspect(root, seats.index(accused), color_before)
        root["win_stake"], root["loss_stake"] = stakes
        self._groups = _as_records([groups[seat] for seat in seats])
        self._pile_count, self._bots = view.pile_count, np.full(len(seats), HARD, np.int64)
        self._key, self._worlds = key_for(seed), 0

    def run(self, moves: Sequence[int], worlds: int, most_work: int) -> tuple[Array, int]:
        """Each move's reward in each of so many new worlds, and how much work that took.

        It stops early, after at least one world, when it has done `most_work`.
        """
        rewards = np.empty((worlds, len(moves)))
        played, spent = play_out(
            self._states,
            self._groups,
            (self._bots, np.zeros(1, SCRATCH), weights_for(len(self._bots))),
            self._key,
            np.array(moves, np.int64),
            (self._pile_count, self._worlds, most_work),
            rewards,
        )
        self._worlds += played
        return rewards[:played], spent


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
    players: tuple[Array, Array, Array],
    key: np.uint64,
    moves: Array,
    plan: tuple[int, int, int],
    rewards: Array,
) -> tuple[int, int]:
    """Every move meets the same worlds and the same random numbers, so luck mostly cancels out."""
    (bots, scratches, weights), (pile_count, first, most_work) = players, plan
    seat, state, world, spent = states[_ROOT].turn, states[_PLAYOUT], 0, 0
    while world < len(rewards) and not (world and spent >= most_work):
        states[_WORLD] = states[_ROOT]
        seed_seats(states[_WORLD], key, first + world)
        imagine(states[_WORLD], groups, pile_count)
        for place in range(len(moves)):
            states[_PLAYOUT] = states[_WORLD]
            make_watched_move(state, moves[place])
            spent += finish(state, bots, scratches[0], weights) + _SETTING_UP * state.players
            rewards[world, place] = reward(state, seat)
        world += 1
    return world, spent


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
    state.apart = max(state.pile_size, 1)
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
