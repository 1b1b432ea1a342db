"""Many games at once, each stopping at a learner's next real choice.

lab/envs/observation.py says what an observation holds, and a test holds `observe` to it.
"""

from __future__ import annotations

import numpy as np

from unomesa.engine.rules import MAX_PLAYERS
from unomesa.kernel.games import choose
from unomesa.kernel.hard import make_watched_move, rival
from unomesa.kernel.intrinsics import prefetch
from unomesa.kernel.jit import compiled, entry, inlined, lowest
from unomesa.kernel.legality import legal_moves
from unomesa.kernel.rng import FOR_CARDS, roll, seed_game
from unomesa.kernel.state import DRAWN, NAMING, OVER, STATE, Array, Scratch, Struct
from unomesa.kernel.turns import deal, round_points, seat_from, set_stakes
from unomesa.policy.bits import DRAW2, DRAW4, WILD
from unomesa.policy.clues import SHOWN, show

LEARNER = -1  # among the bots
PARTS = (
    *("hand", "discards", "top", "drawn", "color", "step", "penalty", "penalty_card"),
    *("reversed", "pile", "turn", "counts", "clues", "scores"),
)
_HAND, _DISCARDS, _TOP, _DRAWN, _COLOR, _STEP, _PENALTY, _PENALTY_CARD = range(8)
_REVERSED, _PILE, _TURN, _COUNTS, _CLUES, _SCORES = range(8, len(PARTS))

_STATE_SIZE = STATE.itemsize
# The cache lines that a small table uses: the start of each field.
_BUSY = np.unique(
    [
        (offset + ahead) // 64 * 64
        for kind, offset, *_ in (STATE.fields or {}).values()
        for ahead in range(0, min(kind.itemsize, 40 + kind.itemsize // 10), 32)
    ]
)

MATCH = np.dtype([("dealer", "i8"), ("scores", "i8", MAX_PLAYERS)], align=True)


@entry
def advance(
    tables: tuple[Array, Array, Array],
    policy: tuple[Array, Array],
    layout: tuple[Array, Array, Array, Array],
    key: np.uint64,
    actions: Array,
    restarts: bool,
    seen: tuple[Array, Array, Array],
    told: tuple[Array, Array],
) -> None:
    """Take an action in each game; with no actions, start them all afresh from the key.

    `winners` gets the seat that won an episode, -1 while it goes on, and -2 for a masked action.
    Unless it `restarts` at once, a game that has ended waits for a negative action.
    """
    (states, matches, bots), (scratches, weights) = tables, policy
    (blank, starts, move_of, action_of), (rows, last_rows, masks) = layout, seen
    seats, winners = told
    for game in range(len(states)):
        state, match, winners[game] = states[game], matches[game], -1
        for offset in _BUSY:  # so many games do not fit in the processor's nearer caches
            prefetch(states, (game + 1) * _STATE_SIZE + offset)
        deals = not len(actions) or actions[game] < 0
        if not deals:
            move, seat = move_of[actions[game]], state.turn
            is_action = action_of[int(state.phase == NAMING), move] == actions[game]
            if not (is_action and legal_moves(state) >> move & 1):
                winners[game] = -2
            else:
                make_watched_move(state, move)
                if not play_on(state, match, bots, scratches[0], weights):
                    winners[game] = state.winner
            if winners[game] != -1:
                observe(state, match, seat, blank, starts, last_rows[game])
                if not restarts:
                    continue
        elif not len(actions):
            seed_game(state, key, game)
        while deals or winners[game] != -1:
            for seat in range(state.players):
                match.scores[seat] = 0
            match.dealer = roll(state, FOR_CARDS, state.players)
            deal_next(state, match)
            if play_on(state, match, bots, scratches[0], weights):
                break
        seats[game] = state.turn
        observe(state, match, state.turn, blank, starts, rows[game])
        moves = legal_moves(state)
        while moves:
            masks[game, action_of[int(state.phase == NAMING), lowest(moves)]] = True
            moves &= moves - 1


@inlined
def deal_next(state: Struct, match: Struct) -> None:
    """The deal moves up a seat."""
    match.dealer = seat_from(state, match.dealer, 1)
    deal(state, match.dealer)
    if state.target:
        set_stakes(state, match.scores)


@compiled
def play_on(state: Struct, match: Struct, bots: Array, scratch: Scratch, weights: Array) -> bool:
    """Until a learner has a choice. False if the episode ends first."""
    while True:
        if state.phase == OVER:
            if state.target:
                match.scores[state.winner] += round_points(state)
            if match.scores[state.winner] >= state.target:
                return False
            deal_next(state, match)
        if bots[state.turn] != LEARNER:
            move = choose(state, bots[state.turn], scratch, weights)
        else:
            moves = legal_moves(state)
            if moves & moves - 1:
                return True
            move = lowest(moves)
        make_watched_move(state, move)


@compiled
def observe(
    state: Struct, match: Struct, seat: int, blank: Array, starts: Array, row: Array
) -> None:
    """What the seat sees. `blank` already has what never changes, such as the rules."""
    for place in range(np.uint64(len(row))):
        row[place] = blank[place]
    _count(state.copies[seat], row[starts[_HAND] :])
    _count(state.discarded, row[starts[_DISCARDS] :])
    row[starts[_TOP] + _place(state.top)] = 1
    if state.phase == DRAWN and seat == state.turn:
        row[starts[_DRAWN] + _place(state.drawn)] = 1
    if state.phase != NAMING:
        row[starts[_COLOR] + state.color] = 1
    if state.phase != OVER:
        row[starts[_STEP] + state.phase] = row[starts[_TURN]] = 1
    if state.penalty:
        row[starts[_PENALTY]] = state.penalty
        row[starts[_PENALTY_CARD] + (state.top & 15 != DRAW2)] = 1
    row[starts[_REVERSED]] = state.direction < 0
    row[starts[_PILE]] = (state.pile_size + 9) // 10
    for away in range(state.players):
        other = seat + away - state.players * (seat + away >= state.players)
        row[starts[_COUNTS] + away] = state.size[other]
        show(rival(state, other), row[starts[_CLUES] + away * SHOWN :])
        if state.target:
            row[starts[_SCORES] + away] = min(20, 10 * match.scores[other] // state.target)


@inlined
def _place(card: int) -> int:
    return 52 + card - WILD if card & 15 >= WILD else 13 * (card >> 4) + (card & 15)


@inlined
def _count(copies: Array, row: Array) -> None:
    for color in range(4):
        for rank in range(WILD):
            row[13 * color + rank] = copies[16 * color + rank]
    row[52], row[53] = copies[WILD], copies[DRAW4]
