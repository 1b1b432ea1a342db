"""Learning the base rules, in the kernel: the networks for a `duel` and for a `table`."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from unomesa.engine import PRESETS
from unomesa.engine.rules import MAX_PLAYERS
from unomesa.kernel.games import BASELINE, EASY, HARD, NORMAL
from unomesa.kernel.hard import ROW_SIZE
from unomesa.kernel.learning import LONGEST_ROUND, Lessons, explore
from unomesa.kernel.rng import key_for
from unomesa.kernel.state import SCRATCH, Array, matrix_of, new_states
from unomesa.lab.training.fitting import Fit, advantages, errors, whole
from unomesa.policy.stakes import loss_stake_for, win_stake_for
from unomesa.policy.weights import UNITS

_FAMILY = PRESETS["family"]
# Mostly `family`; the others teach what it never offers, such as bluffing and drawing at will.
RULE_SETS = {
    _FAMILY: 0.62,
    PRESETS["official"]: 0.18,
    PRESETS["strict"]: 0.08,
    _FAMILY.with_switches(stacking="mixed", draw4="free", draw_at_will=True): 0.08,
    _FAMILY.with_switches(stacking="mixed", draw4="free", draw_until_playable=True): 0.04,
}
PLAYERS = {"duel": {2: 1.0}, "table": {3: 0.17, 4: 0.7, 5: 0.08, 6: 0.05}}
RIVALS = {
    "duel": {HARD: 0.55, NORMAL: 0.15, BASELINE: 0.25, EASY: 0.05},
    "table": {HARD: 0.5, NORMAL: 0.42, BASELINE: 0.04, EASY: 0.04},
}
RATE, CRITIC_RATE = 2e-4, 1e-3
TD_LAMBDA = 0.7
TEMPERATURE = (
    0.02,
    0.006,
)  # at first and at last: a move this much worse is tried 0.4 times as often
_TABLES = 20_000


def learn(name: str, seed: int, steps: int, rounds: int, on_step: Callable[[], object]) -> Array:
    """One network, from nothing, in `steps` steps of `rounds` rounds each."""
    chance = np.random.default_rng(int(key_for(seed)))
    player, critic = Fit(ROW_SIZE, UNITS, 0.003, chance), Fit(ROW_SIZE, 64, 0.02, chance)
    tables, bots = _tables(name, max(_TABLES, 2 * rounds), chance)
    room, scratches = _empty_lessons(200 * rounds + 32 * LONGEST_ROUND), np.zeros(1, SCRATCH)
    for step in range(steps):
        left = 1 - step / steps
        first = chance.integers(len(tables) - rounds)
        choices = explore(
            tables[first : first + rounds],
            bots[first : first + rounds],
            scratches,
            matrix_of(whole(player.weights)),
            (
                key_for(seed),
                step * rounds,
                TEMPERATURE[1] + (TEMPERATURE[0] - TEMPERATURE[1]) * left**2,
            ),
            room,
            np.zeros(MAX_PLAYERS, np.int64),
        )
        rows = room.ends[choices - 1]
        lessons = Lessons(*(a[:rows] for a in room[:2]), *(a[:choices] for a in room[2:]))
        advantage = advantages(critic, lessons, TD_LAMBDA, CRITIC_RATE * (0.1 + left))
        blame = errors(lessons, player.scores(lessons.rows), advantage)
        player.step(lessons.rows, blame, RATE * (0.05 + left))
        on_step()
    return whole(player.settled)


def _tables(name: str, count: int, chance: np.random.Generator) -> tuple[Array, Array]:
    """Tables of every kind, each with its stakes and its bots. Seat 0 always learns."""
    kinds = [(rules, players) for rules in RULE_SETS for players in PLAYERS[name]]
    odds = [RULE_SETS[rules] * PLAYERS[name][players] for rules, players in kinds]
    tables = np.concatenate([new_states(*kind) for kind in kinds])
    tables = tables[chance.choice(len(kinds), count, p=odds)]
    for place in np.flatnonzero(chance.random(count) < 0.3):  # the others are single rounds
        players, needs = int(tables["players"][place]), chance.integers(1, 500, 2).tolist()
        lowest_wins = chance.random() < 0.5
        tables["win_stake"][place] = win_stake_for(players, needs[0])
        tables["loss_stake"][place] = (win_stake_for if lowest_wins else loss_stake_for)(
            players, needs[1]
        )
    bots = chance.choice(list(RIVALS[name]), (count, MAX_PLAYERS), p=list(RIVALS[name].values()))
    bots[:, 0] = HARD
    return tables, bots


def _empty_lessons(rows: int) -> Lessons:
    (odds, rewards), (ends, made, later) = np.zeros((2, rows), "f4"), np.zeros((3, rows), "i8")
    return Lessons(np.zeros((rows, ROW_SIZE), "f4"), odds, ends, made, later, rewards)
