"""Whole rounds and matches between the kernel's bots."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from unomesa.engine import Rules
from unomesa.kernel import BOTS, Totals
from unomesa.kernel.hard import choose_hard, make_watched_move
from unomesa.kernel.jit import compiled, entry, inlined, lowest
from unomesa.kernel.legality import legal_moves
from unomesa.kernel.rng import fraction, key_for, pick, seed_game
from unomesa.kernel.simple import (
    EASY_FORGETS_UNO,
    EASY_NOTICES,
    choose_baseline,
    choose_easy,
    choose_normal,
)
from unomesa.kernel.state import OVER, SCRATCH, Array, Scratch, Struct, new_states, weights_for
from unomesa.kernel.turns import (
    catch,
    deal,
    forget_uno,
    make_move,
    round_points,
    seat_from,
    set_stakes,
)
from unomesa.policy.clues import note_taking

RANDOM, BASELINE, EASY, NORMAL, HARD = range(len(BOTS))
ROUNDS, DECISIONS, DECISIONS_SQUARED, FIRST_SEAT_WINS, BLOCKED = range(5)


def play(
    rules: Rules, bots: Sequence[str], seed: int, games: range, matches: bool
) -> tuple[Totals, Array]:
    """As `kernel.play`, with a row for each game: its winner, rounds and decisions."""
    players = len(bots)
    states = new_states(rules, players)
    if not matches:
        states["target"] = 0
    wins, scores, sums = (np.zeros(size, np.int64) for size in (players, players, 5))
    outcomes = np.empty((len(games), 3), np.int64)
    play_games(
        states,
        np.array([BOTS.index(bot) for bot in bots], np.int64),
        np.zeros(1, SCRATCH),
        weights_for(players),
        key_for(seed),
        (games.start, games.step),
        (wins, scores, sums, outcomes),
    )
    return Totals(tuple(wins.tolist()), *sums.tolist()), outcomes


@entry
def play_games(
    states: Array,
    bots: Array,
    scratches: Array,
    weights: Array,
    key: np.uint64,
    games: tuple[int, int],
    results: tuple[Array, Array, Array, Array],
) -> None:
    """Each game is a match; with a target of 0 that is one round."""
    state, (wins, scores, sums, outcomes) = states[0], results
    all_random = True
    for seat in range(state.players):
        all_random &= bots[seat] == RANDOM
    for row in range(len(outcomes)):
        game, rounds, decisions = games[0] + row * games[1], sums[ROUNDS], sums[DECISIONS]
        seed_game(state, key, game)
        dealer = game % state.players
        for seat in range(state.players):
            scores[seat] = 0
        while True:
            deal(state, dealer)
            if state.target:
                set_stakes(state, scores)
            if all_random:
                play_at_random(state)
            else:
                play_round(state, bots, scratches[0], weights)
            dealer = seat_from(state, dealer, 1)
            sums[ROUNDS] += 1
            sums[DECISIONS] += state.turn_moves
            sums[DECISIONS_SQUARED] += state.turn_moves * state.turn_moves
            sums[FIRST_SEAT_WINS] += state.winner == dealer
            sums[BLOCKED] += state.blocked
            if state.target:
                scores[state.winner] += round_points(state)
            if scores[state.winner] >= state.target:
                break
        wins[state.winner] += 1
        outcomes[row, 0], outcomes[row, 1] = state.winner, sums[ROUNDS] - rounds
        outcomes[row, 2] = sums[DECISIONS] - decisions


@compiled
def play_at_random(state: Struct) -> None:
    """When every seat is `random`, nobody keeps clues or forgets "Uno"."""
    while state.phase != OVER:
        make_move(state, pick(state, legal_moves(state)))


@compiled
def play_round(state: Struct, bots: Array, scratch: Scratch, weights: Array) -> None:
    """Play a dealt round to its end."""
    while state.phase != OVER:
        if state.exposed:
            hear_calls(state, bots)
        seat, size = state.turn, state.size[state.turn]
        make_watched_move(state, choose(state, bots[seat], scratch, weights))
        down_to_one = size == 2 and state.size[seat] == 1
        if bots[seat] == EASY and down_to_one and fraction(state) < EASY_FORGETS_UNO:
            forget_uno(state, seat)


@inlined
def choose(state: Struct, bot: int, scratch: Scratch, weights: Array) -> int:
    """The turn move of the bot on turn."""
    moves = legal_moves(state)
    if not moves & moves - 1:
        return lowest(moves)
    if bot == HARD:
        return choose_hard(state, moves, scratch, weights)
    if bot == BASELINE:
        return choose_baseline(state, moves)
    if bot == NORMAL:
        return choose_normal(state, moves)
    return choose_easy(state, moves) if bot == EASY else pick(state, moves)


@compiled
def hear_calls(state: Struct, bots: Array) -> None:
    """Each seat gets one chance to say "Uno" or to catch. The seat on turn is last, and goes on."""
    seat = seat_from(state, state.turn, state.direction)
    while state.exposed:
        calls = bots[seat] >= NORMAL or (bots[seat] == EASY and fraction(state) < EASY_NOTICES)
        if calls and state.exposed >> seat & 1:
            state.exposed &= ~(1 << seat)
        elif calls:
            caught = lowest(state.exposed)
            catch(state, caught)
            note_taking(state.clues[caught], state.size[caught] - 1)
        if seat != state.turn:
            seat = seat_from(state, seat, state.direction)
        elif not calls:
            break
