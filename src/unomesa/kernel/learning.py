"""Self-play for `uno tune`: rounds in which `hard` explores, and the sums that improve it."""

from __future__ import annotations

import numpy as np

from unomesa.kernel.hard import TRAIT_COUNT, look, make_watched_move, score
from unomesa.kernel.jit import compiled, entry, inlined, lowest
from unomesa.kernel.legality import legal_moves
from unomesa.kernel.rng import fraction, seed_game
from unomesa.kernel.simple import choose_easy
from unomesa.kernel.state import CHALLENGEABLE, OVER, Array, Sheet, Struct
from unomesa.kernel.traits import ONE
from unomesa.kernel.turns import deal, reward
from unomesa.kernel.weights import SCORE_ONE

MOST_MOVES = 64


@entry
def explore(
    states: Array,
    sheets: Array,
    weights: Array,
    key: np.uint64,
    games: tuple[int, int],
    scratch: tuple[Array, Array, Array],
    sums: Array,
) -> None:
    """Play rounds on each table in turn, and add up the equations of a least-squares fit.

    A seat's `leaning` is how the traits of its choices differed from what it chose on average.
    The fit predicts its reward from that, so it says what more of each trait would be worth.
    """
    options, odds, leanings = scratch
    for game in range(games[0], games[1]):
        state = states[game % len(states)]
        seed_game(state, key, game)
        deal(state, 0)
        # `hard` seldom bluffs, so it learns to challenge from `easy`, in a quarter of such rounds.
        spars = state.draw4 == CHALLENGEABLE and game // len(states) % 4 == 3
        for seat in range(state.players):
            for trait in range(TRAIT_COUNT):
                leanings[seat, trait] = 0.0
        while state.phase != OVER:
            moves = legal_moves(state)
            move = lowest(moves)
            if spars and state.turn == 0:
                move = choose_easy(state, moves)
            elif moves & moves - 1:
                move = try_move(state, moves, sheets[0], weights, options, odds, leanings)
            make_watched_move(state, move)
        for seat in range(state.players):
            gain = reward(state, seat)
            for row in range(TRAIT_COUNT):
                leaning = leanings[seat, row]
                if leaning:
                    for column in range(TRAIT_COUNT):
                        sums[row, column] += leaning * leanings[seat, column]
                    sums[row, TRAIT_COUNT] += leaning * gain


@compiled
def try_move(
    state: Struct,
    moves: int,
    sheet: Sheet,
    weights: Array,
    options: Array,
    odds: Array,
    leanings: Array,
) -> int:
    """Choose by the softmax of the scores, and add the choice to the seat's leaning."""
    sight, rest, best = look(state), moves, -1e18
    while rest:
        move = lowest(rest)
        rest &= rest - 1
        odds[move] = score(sight, move, sheet, weights) / SCORE_ONE
        best = max(best, odds[move])
        for trait in range(TRAIT_COUNT):
            options[move, trait] = sheet.values[trait] * (1 / ONE)
    rest, total = moves, 0.0
    while rest:
        move = lowest(rest)
        rest &= rest - 1
        odds[move] = decay(best - odds[move])
        total += odds[move]
    rest, chosen, mark = moves, -1, fraction(state) * total
    while rest:
        move = lowest(rest)
        rest &= rest - 1
        mark -= odds[move]
        share = -odds[move] / total
        if chosen < 0 and (mark <= 0 or not rest):
            chosen, share = move, share + 1
        for trait in range(TRAIT_COUNT):
            leanings[state.turn, trait] += share * options[move, trait]
    return chosen


@inlined
def decay(gap: float) -> float:
    """Nearly exp(-gap), by arithmetic alone: maths libraries differ in their last digit."""
    odds = 1 / (1 + gap / 256)
    for _ in range(8):
        odds *= odds
    return odds
