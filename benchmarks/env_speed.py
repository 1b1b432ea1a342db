"""The environments beside RLCard's: python -m benchmarks.env_speed [SECONDS]

All play whole rounds with random actions, build an observation at every step, and are timed in CPU
seconds. A step of a Gymnasium environment is a learner's real choice: the opponent's moves and the
forced ones are paid for but not counted, while RLCard and PettingZoo count every move. They take
turns, and the medians are compared. Needs the `ai` and `bench` extras.
"""

from __future__ import annotations

import argparse
import json
import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks import peer_speed
from unomesa.env import env, gym_env, vector_env

TURNS = 15


def unomesa_env(seconds: float, players: int = 2, rules: str = "family") -> float:
    """Decisions per second through PettingZoo's usual loop. Its closing steps are not counted."""
    game = env(players, rules)
    for number, agent in enumerate(game.possible_agents):
        game.action_space(agent).seed(number)
    game.reset(seed=0)
    decisions, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        game.reset()
        for agent in game.agent_iter():
            seen, _, over, _, _ = game.last()
            game.step(None if over else game.action_space(agent).sample(seen["action_mask"]))
            decisions += not over
    return decisions / elapsed


def vector(seconds: float, opponent: str, rules: str = "family", games: int = 1024) -> float:
    """Real choices per second. Picking the random actions is the learner's work, and not timed."""
    batch, chance = vector_env(games, [opponent], rules), np.random.default_rng(0)
    batch.reset(seed=0)
    choices, elapsed = 0, 0.0
    while elapsed < seconds:
        masks = batch.action_masks()
        actions = (chance.integers(1, 256, masks.shape, np.uint8) * masks).argmax(1)
        start = time.process_time()
        batch.step(actions)
        choices, elapsed = choices + games, elapsed + time.process_time() - start
    return choices / elapsed


def single(seconds: float) -> float:
    """Real choices per second against `hard`, one game at a time."""
    game, choice = gym_env(["hard"]), np.random.default_rng(0).choice
    game.reset(seed=0)
    choices, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        if game.step(choice(game.action_masks().nonzero()[0]))[2]:
            game.reset()
        choices += 1
    return choices / elapsed


def main() -> None:
    """Print the figures as one JSON object."""
    parser = argparse.ArgumentParser(description="Environment steps per CPU second.")
    parser.add_argument("seconds", nargs="?", type=float, default=0.3, help="for each turn")
    seconds = parser.parse_args().seconds
    runners: dict[str, Callable[[float], float]] = {
        "rlcard_env": peer_speed.rlcard_env,
        "unomesa_env": unomesa_env,
        "unomesa_env_4_party": partial(unomesa_env, players=4, rules="party"),
        "gym_env_hard": single,
        **{
            f"vector_env_{bot}": partial(vector, opponent=bot) for bot in ("hard", "normal", "self")
        },
        "vector_env_party": partial(vector, opponent="normal", rules="party", games=32),
    }
    turns = [{name: run(seconds) for name, run in runners.items()} for _ in range(TURNS)]
    rates = {name: round(statistics.median(turn[name] for turn in turns)) for name in runners}
    ratios = {name: round(rate / rates["rlcard_env"], 2) for name, rate in rates.items()}
    print(json.dumps(rates | {"ratio": ratios["unomesa_env"], "ratios": ratios}))


if __name__ == "__main__":
    main()
