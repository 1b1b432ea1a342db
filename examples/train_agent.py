"""Train an agent that beats `normal`, plot its curve and enter it in the arena.

    python examples/train_agent.py

One small network sees the raw observation, and learns by actor-critic from wins and losses alone.
It needs the `ai` and `plot` extras. Everything but the network is the same with PyTorch or JAX.
"""

import argparse
import os
import time
from pathlib import Path
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads only slow sums as small as these

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from unomesa.bots import Bot
from unomesa.env import PolicyBot, vector_env
from unomesa.lab import arena

Array = NDArray[Any]

GAMES, STEPS, UNITS = 256, 8, 96
STRIDE, PATIENCE, CURIOSITY = 2e-3, 0.7, 0.01
POINT_EVERY = 10_000  # rounds


class Agent:
    """One hidden layer. Its outputs are a score for each action, and then the expected reward."""

    def __init__(self, most: Array, actions: int, chance: np.random.Generator) -> None:
        self.scale = 1 / np.sqrt(most, dtype=np.float32)
        first = chance.normal(0, 0.1, (len(most), UNITS)).astype(np.float32)
        self.weights = [first, np.zeros((UNITS, actions + 1), np.float32)]
        self.moments = [np.zeros((2, *layer.shape), np.float32) for layer in self.weights]

    def think(self, observations: Array, masks: Array) -> tuple[Array, Array, Array, Array]:
        """The inputs, the hidden units, each action's chance and the expected reward."""
        inputs = observations * self.scale
        units = np.maximum(inputs @ self.weights[0], 0)
        outputs = units @ self.weights[1]
        scores = np.where(masks, outputs[..., :-1], -np.inf)
        odds = np.exp(scores - scores.max(-1, keepdims=True))
        return inputs, units, odds / odds.sum(-1, keepdims=True), outputs[..., -1]

    def learn(self, inputs: Array, units: Array, wishes: Array, stride: float) -> None:
        """Move each output the way that `wishes` says, by a step of Adam."""
        behind = wishes @ self.weights[1].T * (units > 0)
        slopes = inputs.T @ behind, units.T @ wishes
        for layer, (mean, square), slope in zip(self.weights, self.moments, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer += stride * mean / (np.sqrt(square) + 1e-3)

    def __call__(self, observation: Array, mask: Array) -> int:
        """Its best action, as `PolicyBot` asks for it."""
        return int(self.think(observation, mask)[2].argmax())


def train(choices: int, seed: int) -> tuple[Agent, list[tuple[int, float]]]:
    """The agent, and its curve: how often it won after so many choices."""
    games, chance = vector_env(GAMES, opponents=["normal"]), np.random.default_rng(seed)
    agent = Agent(games.single_observation_space.high, len(games.action_names), chance)
    thought = agent.think(games.reset(seed=seed)[0], games.action_masks())
    curve, won, ended = [], 0, 0
    for made in range(0, choices, GAMES * STEPS):
        steps = []
        for _ in range(STEPS):
            marks = thought[2].cumsum(1)
            actions = (marks > marks[:, -1:] * chance.random((GAMES, 1))).argmax(1)
            observations, rewards, over, _, _ = games.step(actions)
            steps.append((*thought, actions, rewards, over))
            thought = agent.think(observations, games.action_masks())
            won, ended = won + (rewards > 0).sum(), ended + over.sum()
        inputs, units, odds, values, actions, rewards, over = map(
            np.array, zip(*steps, strict=True)
        )

        # How much better than expected things went after each choice.
        surprises, later, running = np.empty_like(values), thought[3], 0.0
        for step in reversed(range(STEPS)):
            ahead = np.where(over[step], rewards[step], later + PATIENCE * running)
            later, running = values[step], ahead - values[step]
            surprises[step] = running
        odds, surprise, left = np.concatenate(odds), surprises.reshape(-1, 1), 1 - made / choices
        logs = np.log(odds + 1e-9)
        wishes = -odds * (surprise + CURIOSITY * (logs - (odds * logs).sum(1, keepdims=True)))
        wishes[np.arange(len(odds)), actions.ravel()] += surprise[:, 0]
        wishes = np.hstack((wishes, surprise / 4))
        agent.learn(np.concatenate(inputs), np.concatenate(units), wishes, STRIDE * left)
        if ended >= POINT_EVERY:
            curve.append((made, 100 * won / ended))
            won = ended = 0
    return agent, curve


def main() -> None:
    """Train, plot, and play rounds that training never saw."""
    parser = argparse.ArgumentParser(description="Train an agent against the normal bot.")
    parser.add_argument("--choices", type=int, default=12_000_000, help="to learn from")
    parser.add_argument("--rounds", type=int, default=4000, help="to be measured on")
    parser.add_argument("--plot", type=Path, default=Path("curve.png"))
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    started = time.perf_counter()
    agent, curve = train(options.choices, options.seed)
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    axes.plot([made / 1e6 for made, _ in curve], [rate for _, rate in curve])
    axes.axhline(50, color="0.7", linewidth=1)
    axes.set(xlabel="millions of choices", ylabel="% of rounds won against normal")
    figure.savefig(options.plot)
    print(f"Trained for {time.perf_counter() - started:.0f} s. The curve is in {options.plot}.")

    seats: list[Bot | str] = [PolicyBot(agent), "normal"]
    rate = arena.run(seats, rounds=options.rounds, seed=options.seed, balanced=True).win_rates[0]
    print(f"Won {rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%}) against normal in the arena.")


if __name__ == "__main__":
    main()
