"""Tuning `hard` by self-play, with a natural policy gradient. docs/bots.md explains the method.

Nothing here sums in an order, or calls a function, that could differ between machines, so a
seed gives the same weights everywhere.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from unomesa.engine import PRESETS, Rules
from unomesa.kernel.learning import MOST_MOVES, explore
from unomesa.kernel.rng import key_for
from unomesa.kernel.state import SHEET, Array, new_states
from unomesa.kernel.traits import TRAITS
from unomesa.kernel.weights import WEIGHT_ONE

_FAMILY = PRESETS["family"]
# Mostly `family`; the others teach what it never offers, such as bluffing and drawing at will.
RULE_SETS = (
    *[_FAMILY] * 5,
    PRESETS["official"],
    PRESETS["strict"],
    _FAMILY.with_switches(stacking="mixed", draw4="free", draw_at_will=True),
)
TABLE_SIZES = {"duel": (2,), "table": (3, 4, 4, 5)}

STRIDE = 20.0  # how far a step moves a weight, for each unit of reward that it promises
FADE = 0.03  # each step shrinks the weights, which keeps the policy exploring
RIDGE = 0.00002  # for each round: holds rare traits still until there is evidence


def tune(
    seed: int, steps: int, rounds: int, on_step: Callable[[], object] = lambda: None
) -> dict[str, dict[str, int]]:
    """Both sets of weights, from nothing, in `steps` steps of `rounds` rounds each."""
    tuned = {}
    for name, sizes in TABLE_SIZES.items():
        weights = _learn(_tables(RULE_SETS, sizes), seed, steps, rounds, on_step)
        tuned[name] = dict(zip(TRAITS, _whole(weights).tolist(), strict=True))
    return tuned


def _tables(rule_sets: Sequence[Rules], sizes: Sequence[int]) -> Array:
    return np.concatenate([new_states(rules, players) for rules in rule_sets for players in sizes])


def _learn(
    tables: Array, seed: int, steps: int, rounds: int, on_step: Callable[[], object]
) -> Array:
    traits = len(TRAITS)
    weights, settled = np.zeros(traits), np.zeros(traits)
    seats = tables["players"].max()
    scratch = np.zeros((MOST_MOVES, traits)), np.zeros(MOST_MOVES), np.zeros((seats, traits))
    for step in range(steps):
        sums = np.zeros((traits, traits + 1))
        games = (step * rounds, (step + 1) * rounds)
        explore(tables, np.zeros(1, SHEET), _whole(weights), key_for(seed), games, scratch, sums)
        weights += STRIDE * _solve(sums + RIDGE * rounds * np.eye(*sums.shape)) - FADE * weights
        if step >= steps // 2:  # averaging the second half removes most of the noise
            settled += weights / (steps - steps // 2)
        on_step()
    return settled


def _whole(weights: Array) -> Array:
    return np.array(np.rint(weights * WEIGHT_ONE), np.int32)


def _solve(equations: Array) -> Array:
    """Gauss-Jordan elimination, because LAPACK's last digits depend on the processor."""
    for row in range(len(equations)):
        pivot = equations[row] / equations[row, row]
        equations -= equations[:, row, None] * pivot
        equations[row] = pivot
    return equations[:, -1]
