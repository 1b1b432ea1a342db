"""The PettingZoo environment beside RLCard's: python -m benchmarks.env_speed [SECONDS]

Both play whole two-player rounds at random, build an observation at every step, and are timed in
CPU seconds. They take turns, and the medians are compared. Needs the `ai` and `bench` extras.
"""

from __future__ import annotations

import argparse
import json
import statistics
import time
from collections.abc import Callable
from functools import partial

from benchmarks import peer_speed
from unomesa.env import env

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


def main() -> None:
    """Print the figures as one JSON object."""
    parser = argparse.ArgumentParser(description="Environment steps per CPU second.")
    parser.add_argument("seconds", nargs="?", type=float, default=0.3, help="for each turn")
    seconds = parser.parse_args().seconds
    runners: dict[str, Callable[[float], float]] = {
        "rlcard_env": peer_speed.rlcard_env,
        "unomesa_env": unomesa_env,
        "unomesa_env_4_party": partial(unomesa_env, players=4, rules="party"),
    }
    turns = [{name: run(seconds) for name, run in runners.items()} for _ in range(TURNS)]
    rates = {name: round(statistics.median(turn[name] for turn in turns)) for name in runners}
    print(json.dumps(rates | {"ratio": round(rates["unomesa_env"] / rates["rlcard_env"], 2)}))


if __name__ == "__main__":
    main()
