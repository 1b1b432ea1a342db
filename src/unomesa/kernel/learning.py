"""The compiled part of `uno tune`: rounds in which `hard` explores, and sums over its choices."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from unomesa.kernel.forced_win import forced_wins
from unomesa.kernel.games import HARD, choose
from unomesa.kernel.hard import ROW_SIZE, make_watched_move, score, set_scene, sight_of
from unomesa.kernel.jit import compiled, entry, inlined, lowest
from unomesa.kernel.legality import legal_moves
from unomesa.kernel.rng import fraction, seed_game
from unomesa.kernel.state import OVER, Array, Scratch, Struct
from unomesa.kernel.turns import deal, reward
from unomesa.policy.clues import Rival
from unomesa.policy.sight import Sight
from unomesa.policy.stakes import ONE
from unomesa.policy.weights import SCORE_ONE

MOST_MOVES = 64
LONGEST_ROUND = 400  # turn moves: a round between bots that know nothing yet need never end


class Lessons(NamedTuple):
    """Choices, in the order that they were made. Each has a row for each move that it had."""

    rows: Array  # the scene and the traits, in ONEs
    odds: Array  # by row: the chance with which that move was made
    ends: Array  # by choice: where its rows end
    made: Array  # by choice: the row of the move that was made
    later: Array  # by choice: that seat's next choice in the round, or -1
    rewards: Array  # by choice: for the last one, what the round brought


@entry
def explore(
    states: Array,
    bots: Array,
    scratches: Array,
    weights: Array,
    chance: tuple[np.uint64, int, float],
    lessons: Lessons,
    latest: Array,
) -> int:
    """Play a round on each table, and return how many choices its seats of `hard` have had."""
    key, first_game, temperature = chance
    choices = 0
    for table in range(len(states)):
        state = states[table]
        seed_game(state, key, first_game + table)
        deal(state, table % state.players)
        for seat in range(state.players):
            latest[seat] = -1
        start = lessons.ends[choices - 1] if choices else 0
        if start + LONGEST_ROUND * 16 > len(lessons.rows):
            break
        while state.phase != OVER and state.turn_moves < LONGEST_ROUND:
            moves, seat = legal_moves(state), state.turn
            bot, roomy = bots[table, seat], start + MOST_MOVES < len(lessons.rows)
            if bot != HARD or not (moves & moves - 1 and roomy):
                move = choose(state, bot, scratches[0], weights)
            else:
                # Its choice among forced wins is a lesson too: the last card can add to the points.
                moves = forced_wins(state, moves, scratches[0]) or moves
                move = try_move(state, moves, scratches[0], weights, temperature, lessons, choices)
                start, lessons.later[choices] = lessons.ends[choices], -1
                if latest[seat] >= 0:
                    lessons.later[latest[seat]] = choices
                latest[seat], choices = choices, choices + 1
            make_watched_move(state, move)
        for seat in range(state.players):
            if latest[seat] >= 0:
                lessons.rewards[latest[seat]] = reward(state, seat)
    return choices


@compiled
def try_move(
    state: Struct,
    moves: int,
    scratch: Scratch,
    weights: Array,
    temperature: float,
    lessons: Lessons,
    choice: int,
) -> int:
    """Choose by lot, the better moves more often, and write the choice down."""
    sight = sight_of(state)
    lacks = set_scene(sight, scratch, weights)
    start = end = lessons.ends[choice - 1] if choice else 0
    rest = moves
    while rest:
        lessons.odds[end] = score(sight, lacks, lowest(rest), scratch, weights) / SCORE_ONE
        for trait in range(ROW_SIZE):
            lessons.rows[end, trait] = scratch.values[trait] * np.float32(1 / ONE)
        rest, end = rest & rest - 1, end + 1
    made = draw_lots(lessons.odds[start:end], temperature, fraction(state))
    lessons.ends[choice], lessons.made[choice] = end, start + made
    for _ in range(made):
        moves &= moves - 1
    return lowest(moves)


@inlined
def draw_lots(scores: Array, temperature: float, mark: float) -> int:
    """Turn scores into chances, in place, and pick one. Even a bad move is tried now and then."""
    best, total = scores[0], 0.0
    for worth in scores:
        best = max(best, worth)
    for move in range(len(scores)):
        scores[move] = (1 + (best - scores[move]) / (4 * temperature)) ** -4
        total += scores[move]
    made = 0
    for move in range(len(scores)):
        scores[move] /= total
        mark -= scores[move]
        made += mark > 0
    return min(made, len(scores) - 1)


@entry
def pick_by_lot(scores: Array, temperature: float, mark: float) -> int:
    """`draw_lots`, for rounds on the engine."""
    return draw_lots(scores, temperature, mark)


@entry
def write_row(
    rivals: tuple[tuple[int, ...], ...],
    rest: tuple[int, ...],
    move: int,
    scratches: Array,
    weights: Array,
    row: Array,
) -> float:
    """A move's row and its score, for rounds on the engine. Plain tuples are quicker to pass."""
    sight = Sight(Rival(*rivals[0]), Rival(*rivals[1]), Rival(*rivals[2]), *rest)
    worth = score(sight, set_scene(sight, scratches[0], weights), move, scratches[0], weights)
    for trait in range(ROW_SIZE):
        row[trait] = scratches[0].values[trait]
    return worth / SCORE_ONE


@entry
def average_rows(lessons: Lessons, averages: Array) -> None:
    """Add each choice's rows, by their odds, to its row of `averages`."""
    row = 0
    for choice in range(len(lessons.ends)):
        while row < lessons.ends[choice]:
            for trait in range(averages.shape[1]):
                averages[choice, trait] += lessons.odds[row] * lessons.rows[row, trait]
            row += 1


@entry
def look_back(lessons: Lessons, values: Array, td_lambda: float, returns: Array) -> None:
    """What each choice led to: the seat's later prospects, ever less, and at last its reward."""
    for choice in range(len(values) - 1, -1, -1):
        later = lessons.later[choice]
        if later < 0:
            returns[choice] = lessons.rewards[choice]
        else:
            returns[choice] = values[later] + td_lambda * (returns[later] - values[later])
